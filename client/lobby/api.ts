// The server's lobby: boardgame.io's routes, and ours beside them.
import { resolveRules } from '../../game/rules/resolve';
import {
  REFUSAL_CAUSE_HEADER,
  REFUSAL_HEADER,
  SEATS_IN_CLAIM,
  type MatchSetup,
  type OwnGames,
  type OwnStatistics,
  type PublicMatch,
  type RefusalCode,
  type Visit,
} from '../../protocol/lobby';
import type { Transcript } from '../../records/record';
import { TRANSLATORS } from '../locales/text';
import {
  forgetSeat,
  knownKey,
  playerKey,
  rememberSeat,
  seatIn,
  setKey,
  unkeyedSeats,
  type HeldSeat,
} from './seats';

/** The address that this page came from, without the last slash. */
export const SERVER = new URL('.', location.href).href.slice(0, -1);

const GAME = '/games/riichi';
/** A network that has gone silent would otherwise keep a button busy for minutes. */
const ANSWER_MILLISECONDS = 12_000;

/** An error for a refusal or an outage, worded in the page's language. */
function serverError(code: RefusalCode | 'unreachable'): Error {
  const { t } = TRANSLATORS[document.documentElement.lang === 'ja' ? 'ja' : 'en'];
  return Object.assign(new Error(t(`refusals.${code}`)), { code, isTranslated: true });
}

async function request(path: string, body?: object): Promise<Response> {
  const response = await fetch(SERVER + path, {
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
    signal: AbortSignal.timeout(ANSWER_MILLISECONDS),
  }).catch(() => {
    throw serverError('unreachable');
  });
  if (response.ok) return response;
  // A response without our header most likely comes from a proxy.
  const fallback = response.status < 500 ? 'badRequest' : 'unreachable';
  const code = (response.headers.get(REFUSAL_HEADER) ?? fallback) as RefusalCode;
  const message = await response.text();
  if (code !== 'badRequest' || !message) throw serverError(code);
  // The server's own error says what was wrong. It is translated by its code and parameters.
  const cause = JSON.parse(response.headers.get(REFUSAL_CAUSE_HEADER) ?? '{}') as object;
  throw Object.assign(new Error(message), cause);
}

async function ask<Answer>(path: string, body?: object): Promise<Answer> {
  return (await request(path, body)).json() as Promise<Answer>;
}

const matchPath = (id: string): string => `${GAME}/${encodeURIComponent(id)}`;

export function loadBots(): Promise<{ readonly bots: readonly string[] }> {
  return ask('/bots');
}

/** The listed matches, the newest first. */
export async function loadMatches(): Promise<PublicMatch[]> {
  const { matches } = await ask<{ matches: PublicMatch[] }>(GAME);
  return matches.sort((a, b) => b.updatedAt - a.updatedAt);
}

/** Ties the seats that only this browser knows to the player's key. */
async function carrySeatsOver(): Promise<void> {
  const unkeyed = unkeyedSeats();
  while (unkeyed.length > 0) {
    const seats = unkeyed.splice(-SEATS_IN_CLAIM);
    const claims = seats.map(({ matchID, credentials }) => ({ matchID, credentials }));
    await ask('/players/claim', { playerKey: playerKey(), seats: claims });
    for (const seat of seats.reverse()) rememberSeat({ ...seat, isKeyed: true });
  }
}

export async function loadOwnGames(most: number, skip = 0): Promise<OwnGames> {
  await carrySeatsOver();
  if (!knownKey()) return { unfinished: [], finished: [], finishedInAll: 0 };
  return ask('/players/games', { playerKey: playerKey(), most, skip });
}

export async function loadOwnStatistics(): Promise<OwnStatistics> {
  await carrySeatsOver();
  return ask('/players/statistics', { playerKey: playerKey() });
}

/** Makes this browser that key's player. The games that it has played so far come along. */
export async function adoptKey(key: string): Promise<void> {
  await carrySeatsOver();
  await ask('/players/claim', { playerKey: key, formerKey: knownKey() });
  setKey(key);
}

export interface OwnVisit extends Visit {
  readonly seat: HeldSeat | null;
}

/** A match, and this player's seat in it, on whichever device they took it. */
export async function visitMatch(matchID: string): Promise<OwnVisit> {
  const held = seatIn(matchID);
  const proof = { playerKey: knownKey(), seatCredentials: held?.credentials };
  const { match, seat } = await ask<Visit>(`${matchPath(matchID)}/visit`, proof);
  const own = seat && { isKeyed: !held, ...seatIn(matchID), ...seat, matchID };
  if (own) rememberSeat(own);
  return { match, seat: own };
}

interface Joined {
  readonly playerID: string;
  readonly playerCredentials: string;
}

function keepSeat(matchID: string, { playerID, playerCredentials }: Joined): void {
  rememberSeat({ matchID, playerID, credentials: playerCredentials, isKeyed: true });
}

/** Without a seat's number, the first that is empty. */
export async function takeSeat(matchID: string, playerName: string, seat?: number): Promise<void> {
  const body = { playerName, playerKey: playerKey(), playerID: seat };
  keepSeat(matchID, await ask(`${matchPath(matchID)}/join`, body));
}

/** Opens a room as its host, unless bots fill it. Gives the match's ID. */
export async function openRoom(
  setupData: MatchSetup,
  playerName: string,
  unlisted = false,
): Promise<string> {
  const numPlayers = resolveRules(setupData.rules).seats;
  const hasSeat = Object.keys(setupData.bots).length < numPlayers;
  const host = hasSeat ? { playerName, playerKey: playerKey() } : undefined;
  const body = { numPlayers, setupData, unlisted, host };
  const created = await ask<Joined & { matchID: string }>(`${GAME}/create`, body);
  if (hasSeat) keepSeat(created.matchID, created);
  return created.matchID;
}

type SeatRoute = 'bots' | 'changeSeat' | 'leave' | 'playAgain' | 'remove' | 'start' | 'update';

/** A request that takes a seat's credentials. */
export function askAs<Answer = void>(
  { matchID, playerID, credentials }: HeldSeat,
  route: SeatRoute,
  body: object = {},
): Promise<Answer> {
  return ask(`${matchPath(matchID)}/${route}`, { playerID, credentials, ...body });
}

/** Leaves a room, or gives up a game. */
export async function leaveMatch(matchID: string): Promise<void> {
  const { seat } = await visitMatch(matchID);
  if (seat) await askAs(seat, 'leave');
  forgetSeat(matchID);
}

/** Takes this player's seat in the rematch, which the first to ask opens. Gives its ID. */
export async function playAgain(seat: HeldSeat, playerName: string): Promise<string> {
  const next = await askAs<Partial<Joined> & { nextMatchID: string }>(seat, 'playAgain', {
    keepSeats: true,
  });
  // No seat is held for one who has left that room, or in a room that another program opened.
  if (next.playerCredentials) keepSeat(next.nextMatchID, next as Joined);
  else await takeSeat(next.nextMatchID, playerName);
  return next.nextMatchID;
}

export async function loadTranscript(id: string): Promise<Transcript> {
  const [{ transcriptOf }, response] = await Promise.all([
    import('../replay/records'),
    request(`${matchPath(id)}/record`),
  ]);
  return transcriptOf(await response.text());
}
