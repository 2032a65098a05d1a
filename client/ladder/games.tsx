// A ladder's finished games, a page at a time.
import { useCallback, useState, type ReactNode } from 'react';
import { GAMES_PER_PAGE, type LadderGame, type LadderGamesResponse } from '../../protocol/ladders';
import { LINKS } from '../app/routes';
import { Button } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { formatSigned, useText } from '../locales/text';
import { askLadder, loadGames } from './api';
import { TaskButton, Time, type LadderProps } from './parts';

function GameRow(props: LadderProps & { game: LadderGame; name?: string }): ReactNode {
  const { ladder, refresh, game, name } = props;
  const { matchID, names, ranks, results, isVoid } = game;
  const { t } = useText();
  const seats = [...names.keys()].sort((a, b) => ranks[a] - ranks[b]);
  const ownSeat = name === undefined ? '' : `?seat=${names.indexOf(name)}`;
  return (
    <li className="match" data-void={isVoid}>
      <ul className="seats">
        {seats.map((seat) => (
          <li key={seat} data-own={names[seat] === name}>
            <bdi>{names[seat]}</bdi>
            <span data-sign={Math.sign(results[seat])}>{formatSigned(results[seat], 1)}</span>
          </li>
        ))}
      </ul>
      <p className="muted">
        <Time at={game.finishedAt} />{' '}
        {isVoid && <span className="badge absent">{t('ladder.void')}</span>}
      </p>
      <div className="match-actions">
        <a className="button" href={LINKS.matchReplay(matchID) + ownSeat}>
          {t('lobby.replay')}
        </a>
        {ladder.isOwner && (
          <TaskButton
            task={() => askLadder(ladder.id, 'void', { matchID, isVoid: !isVoid }).then(refresh)}
          >
            {t(isVoid ? 'ladder.restore' : 'ladder.makeVoid')}
          </TaskButton>
        )}
      </div>
    </li>
  );
}

interface GamesPage {
  readonly page: LadderGamesResponse | undefined;
  readonly skip: number;
  readonly setSkip: (skip: number) => void;
}

/** Loads the page again whenever the number of games that count has changed. */
export function useGames({ id, games }: LadderProps['ladder'], name?: string): GamesPage {
  const [skip, setSkip] = useState(0);
  const load = useCallback(
    async () => ({ ...(await loadGames(id, skip, name)), counted: games }),
    [id, skip, name, games],
  );
  return { page: useLoaded(load).value, skip, setSkip };
}

export function Games(props: LadderProps & GamesPage & { readonly name?: string }): ReactNode {
  const { page, skip, setSkip, ...row } = props;
  const { t } = useText();
  // The list is frozen while the pointer is over it, so that no other game moves under a click.
  const [frozen, setFrozen] = useState<LadderGamesResponse['games'] | null>(null);
  if (!page) return null;
  const latest = (game: LadderGame): LadderGame =>
    page.games.find(({ matchID }) => matchID === game.matchID) ?? game;
  return (
    <section className="matches ladder-games" aria-label={t('lobby.finished')}>
      <h2>{t('lobby.finished')}</h2>
      {page.total === 0 && <p className="empty">{t('lobby.noFinished')}</p>}
      <ul onPointerEnter={() => setFrozen(page.games)} onPointerLeave={() => setFrozen(null)}>
        {(frozen ?? page.games).map(latest).map((game) => (
          <GameRow key={game.matchID} {...row} game={game} />
        ))}
      </ul>
      {page.total > GAMES_PER_PAGE && (
        <div className="buttons">
          <Button disabled={skip === 0} onClick={() => setSkip(skip - GAMES_PER_PAGE)}>
            {t('ladder.newer')}
          </Button>
          <Button
            disabled={skip + GAMES_PER_PAGE >= page.total}
            onClick={() => setSkip(skip + GAMES_PER_PAGE)}
          >
            {t('ladder.older')}
          </Button>
        </div>
      )}
    </section>
  );
}
