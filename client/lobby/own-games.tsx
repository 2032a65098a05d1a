// Keeps an eye on the player's games from every page, and calls them to one that needs them.
import { X } from 'lucide-react';
import { createContext, use, useCallback, useState, type ReactNode } from 'react';
import type { OwnGame, OwnGames } from '../../protocol/lobby';
import { LINKS } from '../app/routes';
import { IconButton } from '../common/controls';
import { useLoaded } from '../common/hooks';
import { useText } from '../locales/text';
import { loadOwnGames } from './api';

export const REFRESH_MILLISECONDS = 4000;
const IDLE_REFRESH_MILLISECONDS = 30_000;
/** For how long after a game one of its players may well ask for another. */
const REMATCH_MILLISECONDS = 30 * 60_000;
const FINISHED_ON_HOME_PAGE = 5;

interface Watched {
  /** Undefined until the server has answered. */
  readonly games?: OwnGames;
  refresh(): void;
}

const OwnGamesContext = createContext<Watched>({ refresh: () => undefined });

export function useOwnGames(): Watched {
  return use(OwnGamesContext);
}

const hasCompany = ({ match }: OwnGame): boolean =>
  match.players.filter(({ isBot }) => !isBot).length > 1;

function callFor(game: OwnGame): 'rematch' | 'started' | null {
  const { isHeld, isConnected } = game.match.players[Number(game.playerID)];
  if (isHeld) return 'rematch';
  return game.progress && hasCompany(game) && !isConnected ? 'started' : null;
}

/** Whether something may soon happen in a game other than the one on this page. */
function expectsNews(
  { unfinished, finished: [last] }: OwnGames,
  here: string | undefined,
): boolean {
  const others = unfinished.filter(({ match }) => match.matchID !== here);
  if (others.some(hasCompany)) return true;
  // One who is in a game already is in no hurry for a rematch.
  if (others.length < unfinished.length) return false;
  return last && hasCompany(last) && Date.now() - last.match.updatedAt < REMATCH_MILLISECONDS;
}

function Call({ games }: { readonly games: readonly OwnGame[] }): ReactNode {
  const { t } = useText();
  const [dismissed, setDismissed] = useState<readonly string[]>([]);
  const nameOf = (game: OwnGame): string => `${callFor(game)} ${game.match.matchID}`;
  const game = games.find((one) => callFor(one) && !dismissed.includes(nameOf(one)));
  if (!game) return null;
  return (
    <div className="notice news summons" role="alert">
      {t(`lobby.calls.${callFor(game)!}`)}
      <a className="button primary" href={LINKS.room(game.match.matchID)}>
        {t('lobby.goThere')}
      </a>
      <IconButton
        icon={X}
        label={t('close')}
        onClick={() => setDismissed([...dismissed, nameOf(game)])}
      />
    </div>
  );
}

interface Props {
  readonly route: { readonly page: string; readonly id?: string; readonly visit: number };
  readonly children: ReactNode;
}

export function OwnGamesProvider({ route: { page, id, visit }, children }: Props): ReactNode {
  const here = page === 'room' ? id : undefined;
  const [refreshes, setRefreshes] = useState(0);
  const load = useCallback(async () => {
    // A game in a terminal is shown by a server that has no lobby.
    const games = page === 'terminal' ? undefined : await loadOwnGames(FINISHED_ON_HOME_PAGE);
    return { games, visit, refreshes };
  }, [page, visit, refreshes]);
  const { value } = useLoaded(load, ({ value, problem }) => {
    const isUrgent = problem ?? (value?.games && expectsNews(value.games, here));
    return isUrgent ? REFRESH_MILLISECONDS : IDLE_REFRESH_MILLISECONDS;
  });
  // What was loaded for the last page is out of date, and its rows would move when the news came.
  const games = value?.visit === visit ? value.games : undefined;
  return (
    <OwnGamesContext value={{ games, refresh: () => setRefreshes((count) => count + 1) }}>
      {children}
      <Call games={games?.unfinished.filter(({ match }) => match.matchID !== here) ?? []} />
    </OwnGamesContext>
  );
}
