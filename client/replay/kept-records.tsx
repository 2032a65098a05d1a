import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { LINKS } from '../app/routes';
import { IconButton, Problem } from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { useText } from '../locales/text';
import { GameCard } from './game-card';
import { forgetRecord, keptRecords, type KeptRecord } from './shelf';

function Row({ record, onForget }: { record: KeptRecord; onForget: () => void }): ReactNode {
  const { t, language } = useText();
  const { id, players, results, rules, openedAt } = record;
  const when = new Date(openedAt).toLocaleString(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  return (
    <GameCard {...{ rules, players, results }} origin={when}>
      <a className="button" href={LINKS.keptReplay(id)}>
        {t('replay.open')}
      </a>
      <IconButton icon={Trash2} label={t('replay.forget')} onClick={onForget} />
    </GameCard>
  );
}

/** The records that have been opened in this browser. */
export function KeptRecords(): ReactNode {
  const { t } = useText();
  const { value: kept = [] } = useLoaded(keptRecords);
  const [forgotten, setForgotten] = useState<readonly string[]>([]);
  const { run, problem } = useTask();
  const records = kept.filter(({ id }) => !forgotten.includes(id));
  if (records.length === 0) return null;

  const forget = async (id: string): Promise<void> => {
    if (!confirm(t('replay.confirmForget'))) return;
    await forgetRecord(id);
    setForgotten((earlier) => [...earlier, id]);
  };
  return (
    <section className="game-list" aria-label={t('replay.kept')}>
      <h2>{t('replay.kept')}</h2>
      {problem && <Problem title={t('sorry')} cause={problem} />}
      <ul>
        {records.map((record) => (
          <Row key={record.id} record={record} onForget={() => run(() => forget(record.id))} />
        ))}
      </ul>
    </section>
  );
}
