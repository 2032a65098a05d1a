// The server's lobby: boardgame.io's routes, and ours beside them.
import type { LobbyAPI } from 'boardgame.io';
import { LobbyClient } from 'boardgame.io/client';
import type { Gameover } from '../../game/bgio/state';
import type { Transcript } from '../../game/records/record';
import type { Rules } from '../../game/rules/options';
import { resolveRules, type RulesInput } from '../../game/rules/resolve';
import type { SeatData } from '../play/client-props';
import { forgetSeat, heldSeats, rememberSeat, type HeldSeat } from './seats';

const GAME = 'riichi';
const MOST_UNLISTED_SHOWN = 5;

/** The address that this page came from, without the last slash. */
export const SERVER = new URL('.', location.href).href.slice(0, -1);

const lobby = new LobbyClient({ server: SERVER });

export interface Clock {
  readonly turnSeconds: number;
  readonly bankSeconds: number;
}

interface Setup {
  readonly rules?: RulesInput;
  /** A bot's name for each of its seats. */
  readonly bots: Readonly<Record<string, string>>;
  readonly clock: Clock | null;
  readonly botDelayMs?: number;
  readonly solo?: boolean;
}

export interface Match extends Omit<LobbyAPI.Match, 'players'> {
  readonly players: readonly SeatData[];
  readonly setupData: Setup;
  readonly gameover?: Gameover;
}

interface BotList {
  readonly bots: readonly string[];
  readonly default: string;
}

async function request(path: string, body?: object): Promise<Response> {
  const response = await fetch(
    SERVER + path,
    body && { method: 'POST', body: JSON.stringify(body) },
  );
  if (!response.ok) throw new Error(await response.text());
  return response;
}

const matchPath = (id: string): string => `/games/${GAME}/${encodeURIComponent(id)}`;

export function rulesOf({ setupData, players }: Match): Rules {
  return resolveRules(setupData.rules ?? { seats: players.length as Rules['seats'] });
}

export function hasStarted(players: readonly SeatData[]): boolean {
  return players.every(({ name }) => name !== undefined);
}

export async function loadBots(): Promise<BotList> {
  return (await request('/bots')).json() as Promise<BotList>;
}

export async function loadMatch(id: string): Promise<Match> {
  return (await lobby.getMatch(GAME, encodeURIComponent(id))) as Match;
}

/** A finished match stays as it is, so it is asked for once. */
const finished = new Map<string, Match>();

async function loadUnlisted({ matchID }: HeldSeat): Promise<Match[]> {
  try {
    const match = finished.get(matchID) ?? (await loadMatch(matchID));
    if (match.gameover) finished.set(matchID, match);
    return [match];
  } catch (error) {
    if ((error as Error).message.endsWith('404')) forgetSeat(matchID);
    return [];
  }
}

/** The listed matches and this browser's own private ones, the newest first. */
export async function loadMatches(): Promise<Match[]> {
  const { matches } = await lobby.listMatches(GAME);
  const unlisted = heldSeats()
    .filter(({ isUnlisted }) => isUnlisted)
    .slice(0, MOST_UNLISTED_SHOWN);
  const own = await Promise.all(unlisted.map(loadUnlisted));
  return [...(matches as Match[]), ...own.flat()].sort((a, b) => b.updatedAt - a.updatedAt);
}

export async function takeSeat(
  { matchID, unlisted }: Pick<Match, 'matchID' | 'unlisted'>,
  playerName: string,
  seat?: number | string,
): Promise<void> {
  const joined = await lobby.joinMatch(GAME, matchID, { playerName, playerID: seat?.toString() });
  const { playerID, playerCredentials: credentials } = joined;
  rememberSeat({ matchID, playerID, credentials, isUnlisted: unlisted ?? false });
}

/** Opens a room and takes its first free seat, if it has one. Gives the match's ID. */
export async function openRoom(
  setupData: Setup,
  playerName: string,
  unlisted = false,
): Promise<string> {
  const numPlayers = resolveRules(setupData.rules).seats;
  const { matchID } = await lobby.createMatch(GAME, { numPlayers, setupData, unlisted });
  if (Object.keys(setupData.bots).length < numPlayers) {
    await takeSeat({ matchID, unlisted }, playerName);
  }
  return matchID;
}

export async function leaveSeat({ matchID, playerID, credentials }: HeldSeat): Promise<void> {
  await lobby.leaveMatch(GAME, matchID, { playerID, credentials });
  forgetSeat(matchID);
}

/** Fills one empty seat, or all of them. */
export async function seatBots(
  { matchID, playerID, credentials }: HeldSeat,
  seat?: number,
): Promise<void> {
  await request(`${matchPath(matchID)}/bots`, { playerID, credentials, seat });
}

/** Takes the same seat in the rematch, unless someone else has. Gives its ID. */
export async function playAgain(
  { matchID, playerID, credentials }: HeldSeat,
  playerName: string,
): Promise<string> {
  const { nextMatchID } = await lobby.playAgain(GAME, matchID, { playerID, credentials });
  const next = await loadMatch(nextMatchID);
  if (next.players[Number(playerID)].name === undefined) await takeSeat(next, playerName, playerID);
  return nextMatchID;
}

export async function loadTranscript(id: string): Promise<Transcript> {
  const [{ transcriptOf }, response] = await Promise.all([
    import('../replay/records'),
    request(`${matchPath(id)}/record`),
  ]);
  return transcriptOf(await response.text());
}
