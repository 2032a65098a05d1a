import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { LINKS } from '../app/routes';
import { IconButton, Problem } from '../common/controls';
import { useLoaded, useTask } from '../common/hooks';
import { useText } from '../locales/text';
import { GameCard } from './game-card';
import { deleteStoredRecord, listStoredRecords, type StoredRecord } from './record-store';

function Row({ record, onDelete }: { record: StoredRecord; onDelete: () => void }): ReactNode {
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
      <IconButton icon={Trash2} label={t('replay.forget')} onClick={onDelete} />
    </GameCard>
  );
}

/** The records that have been opened in this browser. */
export function StoredRecords(): ReactNode {
  const { t } = useText();
  const { value: stored = [] } = useLoaded(listStoredRecords);
  const [deletedIds, setDeletedIds] = useState<readonly string[]>([]);
  const { run, problem } = useTask();
  const records = stored.filter(({ id }) => !deletedIds.includes(id));
  if (records.length === 0) return null;

  const remove = async (id: string): Promise<void> => {
    if (!confirm(t('replay.confirmForget'))) return;
    await deleteStoredRecord(id);
    setDeletedIds((earlier) => [...earlier, id]);
  };
  return (
    <section className="game-list" aria-label={t('replay.kept')}>
      <h2>{t('replay.kept')}</h2>
      {problem && <Problem title={t('sorry')} cause={problem} />}
      <ul>
        {records.map((record) => (
          <Row key={record.id} record={record} onDelete={() => run(() => remove(record.id))} />
        ))}
      </ul>
    </section>
  );
}
