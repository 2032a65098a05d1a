// Polls the player's games on every page, and alerts them when another game needs them.
import { X } from 'lucide-react';
import { createContext, use, useCallback, useState, type ReactNode } from 'react';
import { hasSinglePlayer, type PlayerGame, type PlayerGamesResponse } from '../../protocol/lobby';
import { LINKS, type Route } from '../app/routes';
import { IconButton } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import { loadOwnGames } from './api';

export const REFRESH_MILLISECONDS = 4000;
const IDLE_REFRESH_MILLISECONDS = 30_000;
/** How long after a game to keep polling quickly for a rematch. */
const REMATCH_MILLISECONDS = 30 * 60_000;
const FINISHED_ON_HOME_PAGE = 5;

interface OwnGamesState {
  /** Undefined until the server responds. */
  readonly games?: PlayerGamesResponse;
  refresh(): void;
}

const OwnGamesContext = createContext<OwnGamesState>({ refresh: () => undefined });

export function useOwnGames(): OwnGamesState {
  return use(OwnGamesContext);
}

const hasOtherHumans = ({ match }: PlayerGame): boolean => !hasSinglePlayer(match.players);

/** Nobody is at a suspended game, so it can wait. */
const isAwaited = (game: PlayerGame): boolean => hasOtherHumans(game) && !game.match.suspendedAt;

function alertFor(game: PlayerGame): 'rematch' | 'ladder' | 'started' | null {
  const { isHeld, isConnected } = game.match.players[Number(game.playerID)];
  if (isHeld) return game.match.ladderID ? 'ladder' : 'rematch';
  return game.progress && isAwaited(game) && !isConnected ? 'started' : null;
}

/** Whether a game other than the one on this page may need the player soon. */
function expectsUpdate(
  { unfinished, finished: [last] }: PlayerGamesResponse,
  currentMatchID: string | undefined,
): boolean {
  const others = unfinished.filter(({ match }) => match.matchID !== currentMatchID);
  if (others.some(isAwaited)) return true;
  // A player who is in a game does not need prompt notice of a rematch.
  if (others.length < unfinished.length) return false;
  return last && hasOtherHumans(last) && Date.now() - last.match.updatedAt < REMATCH_MILLISECONDS;
}

function MatchAlert({ games }: { readonly games: readonly PlayerGame[] }): ReactNode {
  const { t } = useText();
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const keyOf = (game: PlayerGame): string => `${alertFor(game)} ${game.match.matchID}`;
  const game = games.find((one) => alertFor(one) && !dismissed.includes(keyOf(one)));
  if (!game) return null;
  return (
    <div className="notice info match-alert" role="alert">
      {t(`lobby.calls.${alertFor(game)!}`)}
      <a className="button primary" href={LINKS.room(game.match.matchID)}>
        {t('lobby.goThere')}
      </a>
      <IconButton
        icon={X}
        label={t('close')}
        onClick={() => setDismissed([...dismissed, keyOf(game)])}
      />
    </div>
  );
}

export function OwnGamesProvider({
  route,
  children,
}: {
  route: Route;
  children: ReactNode;
}): ReactNode {
  const { page, id, visit } = route;
  const currentMatchID = page === 'room' ? id : undefined;
  const [refreshes, setRefreshes] = useState(0);
  const load = useCallback(async () => {
    // The server behind a terminal game has no lobby.
    const games = page === 'terminal' ? undefined : await loadOwnGames(FINISHED_ON_HOME_PAGE);
    return { games, visit, refreshes };
  }, [page, visit, refreshes]);
  const { value } = useLoaded(load, ({ value, problem }) => {
    // On a ladder's page, somebody may be about to reserve a seat for the player.
    const isUrgent =
      problem ??
      (page === 'ladder' || (value?.games && expectsUpdate(value.games, currentMatchID)));
    return isUrgent ? REFRESH_MILLISECONDS : IDLE_REFRESH_MILLISECONDS;
  });
  // Hide a list loaded for the previous page: it is stale, and its rows would shift on refresh.
  const games = value?.visit === visit ? value.games : undefined;
  const others = games?.unfinished.filter(({ match }) => match.matchID !== currentMatchID) ?? [];
  return (
    <OwnGamesContext value={{ games, refresh: () => setRefreshes((count) => count + 1) }}>
      {children}
      <MatchAlert games={others} />
    </OwnGamesContext>
  );
}
