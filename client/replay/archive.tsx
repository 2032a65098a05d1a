// Lists the games of an archive. They are read a page at a time, and stored once opened.
import type { ReactNode } from 'react';
import { LINKS, navigate } from '../app/routes';
import { Cause, Problem } from '../common/controls';
import { useTask } from '../common/hooks';
import { useText } from '../locales/text';
import { GameCard } from './game-card';
import { storeRecord } from './record-store';
import type { ArchiveEntry } from './records';

const PAGE_SIZE = 50;

export interface Archive {
  readonly games: readonly ArchiveEntry[];
  /** Null once every game has been read. */
  readonly unread: Iterator<ArchiveEntry, void> | null;
}

export function withNextPage({ games: earlier, unread }: Archive): Archive {
  const games = [...earlier];
  while (games.length < earlier.length + PAGE_SIZE) {
    const next = unread!.next();
    if (next.done) return { games, unread: null };
    games.push(next.value);
  }
  return { games, unread };
}

export async function storeAndOpen(game: ArchiveEntry): Promise<void> {
  const { packed, transcript } = game.open();
  navigate(LINKS.keptReplay(await storeRecord(packed, transcript)));
}

function Entry({ game }: { readonly game: ArchiveEntry }): ReactNode {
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
      <button type="button" className="button" onClick={() => run(() => storeAndOpen(game))}>
        {t('replay.open')}
      </button>
      {problem && <Problem title={t('replay.unreadable')} cause={problem} />}
    </GameCard>
  );
}

interface Props {
  readonly archive: Archive;
  readonly onChange: (archive: Archive) => void;
}

export function ArchiveList({ archive, onChange }: Props): ReactNode {
  const { t } = useText();
  return (
    <section className="game-list" aria-label={t('replay.chooseGame')}>
      <h2>{t('replay.chooseGame')}</h2>
      <ul>
        {archive.games.map((game, index) => (
          <Entry key={`${index} ${game.name}`} game={game} />
        ))}
      </ul>
      {archive.unread && (
        <button type="button" className="button" onClick={() => onChange(withNextPage(archive))}>
          {t('replay.more')}
        </button>
      )}
    </section>
  );
}
