// The lists of games on the replay page: those of an archive, and those opened before.
import { Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Rules } from '../../game/rules/options';
import { LINKS, navigate } from '../app/routes';
import { Cause, Problem, IconButton } from '../common/controls';
import { Button } from '../common/controls';
import { useTask, useLoaded } from '../common/hooks';
import { formatSigned, translateRuleValue } from '../locales/text';
import { useText } from '../locales/text';
import { toPlayerInfos } from '../table/model';
import { storeRecord, deleteStoredRecord, listStoredRecords } from './record-store';
import type { ArchiveEntry } from './records';
import './game-list.css';

interface GameCardProps {
  readonly rules: Rules;
  readonly players: readonly string[];
  readonly results?: readonly number[] | null;
  /** Shown after the game's length: when it was opened, or its file name. */
  readonly origin: string;
  /** The card's buttons. */
  readonly children: ReactNode;
}

/** A game in a list of records. */
function GameCard({ rules, players, results, origin, children }: GameCardProps): ReactNode {
  const { t } = useText();
  return (
    <li className="game-card">
      <ul>
        {toPlayerInfos(players, t).map(({ name }, seat) => (
          <li key={seat}>
            <bdi>{name}</bdi>
            {results && (
              <span data-sign={Math.sign(results[seat])}>{formatSigned(results[seat], 1)}</span>
            )}
          </li>
        ))}
      </ul>
      <p className="muted">
        {translateRuleValue(rules.length, t)} · <bdi>{origin}</bdi>
      </p>
      {children}
    </li>
  );
}

const PAGE_SIZE = 50;

/** An archive's games are read a page at a time, and each is stored only once it is opened. */
export interface Archive {
  readonly games: readonly ArchiveEntry[];
  /** How many records were left out as copies of those games. */
  readonly copies: number;
  /** Null once every game has been read. */
  readonly unread: AsyncIterator<ArchiveEntry, void> | null;
}

export async function withNextPage({ games: earlier, copies, unread }: Archive): Promise<Archive> {
  const games = [...earlier];
  while (games.length < earlier.length + PAGE_SIZE) {
    const next = await unread!.next();
    if (next.done) return { games, copies, unread: null };
    if (next.value.isCopy) copies++;
    else games.push(next.value);
  }
  return { games, copies, unread };
}

/** `logs.zip/final.riichi.json#2` gives `final-2`. Pasted text has no name. */
function baseName(path: string): string | undefined {
  const [, file, number] = /([^/]*?)(#\d+)?$/.exec(path)!;
  const stem = file.replace(/(\.[a-z][a-z\d]*)+$|^\.$/i, '');
  return stem ? stem + (number ?? '').replace('#', '-') : undefined;
}

export async function storeAndOpen(game: ArchiveEntry): Promise<void> {
  const { packed, transcript, seat } = game.open();
  const id = await storeRecord(packed, transcript, { name: baseName(game.name), seat });
  navigate(LINKS.keptReplay(id));
}

function ArchiveCard({ game }: { readonly game: ArchiveEntry }): ReactNode {
  const { t } = useText();
  const { run, problem } = useTask();
  const name = game.name.replace(/^\//, '');
  if (game.error) {
    return (
      <li className="game-card unreadable">
        <bdi>{name}</bdi>
        <Cause cause={game.error} />
      </li>
    );
  }
  const { rules, players, final } = game.record;
  return (
    <GameCard {...{ rules, players }} results={final?.results} origin={name}>
      <Button onClick={() => run(() => storeAndOpen(game))}>{t('replay.open')}</Button>
      {problem && <Problem title={t('replay.unreadable')} cause={problem} />}
    </GameCard>
  );
}

interface ArchiveListProps {
  readonly archive: Archive;
  readonly isBusy: boolean;
  onMore(): void;
}

export function ArchiveList({ archive, isBusy, onMore }: ArchiveListProps): ReactNode {
  const { t } = useText();
  return (
    <section className="game-list" aria-label={t('replay.chooseGame')}>
      <h2>{t('replay.chooseGame')}</h2>
      {archive.copies > 0 && (
        <p className="muted">{t('replay.copies', { count: archive.copies })}</p>
      )}
      <ul>
        {archive.games.map((game, index) => (
          <ArchiveCard key={`${index} ${game.name}`} game={game} />
        ))}
      </ul>
      {archive.unread && (
        <Button disabled={isBusy} onClick={onMore}>
          {t('replay.more')}
        </Button>
      )}
    </section>
  );
}

/** The records that have been opened in this browser. */
export function StoredRecords(): ReactNode {
  const { t, language } = useText();
  const { value: stored = [] } = useLoaded(listStoredRecords);
  const [deletedIds, setDeletedIds] = useState<readonly string[]>([]);
  const { run, problem } = useTask();
  const records = stored.filter(({ id }) => !deletedIds.includes(id));
  if (records.length === 0) return null;

  const formatTime = (time: number): string =>
    new Date(time).toLocaleString(language, { dateStyle: 'medium', timeStyle: 'short' });
  const remove = (id: string): void => {
    if (!confirm(t('replay.confirmForget'))) return;
    run(() => deleteStoredRecord(id).then(() => setDeletedIds((earlier) => [...earlier, id])));
  };
  return (
    <section className="game-list" aria-label={t('replay.kept')}>
      <h2>{t('replay.kept')}</h2>
      {problem && <Problem title={t('sorry')} cause={problem} />}
      <ul>
        {records.map(({ id, openedAt, rules, players, results }) => (
          <GameCard key={id} {...{ rules, players, results }} origin={formatTime(openedAt)}>
            <a className="button" href={LINKS.keptReplay(id)}>
              {t('replay.open')}
            </a>
            <IconButton icon={Trash2} label={t('replay.forget')} onClick={() => remove(id)} />
          </GameCard>
        ))}
      </ul>
    </section>
  );
}
