// The client for the `/ladders` routes.
import type {
  LadderGamesResponse,
  LadderResponse,
  LadderVisit,
  PublicLadder,
} from '../../protocol/ladders';
import { LINKS } from '../app/routes';
import { SERVER_URL, requestJson } from '../common/request';
import { asPlayer, currentKey, ensureKey } from '../identity/player';
import { toErrorInfo } from '../locales/errors';
import { ladderEn } from './en';
import { ladderJa } from './ja';

export const POLL_MILLISECONDS = 3000;

const pathOf = (id: string): string => `/ladders/${encodeURIComponent(id)}`;

export const urlOf = (id: string, route: string): string => `${SERVER_URL}${pathOf(id)}/${route}`;

export const entrantLink = (id: string, entrant: string): string =>
  `${LINKS.ladder(id)}?${new URLSearchParams({ entrant })}`;

/** Returns `otherwise` for a visitor who has no key, rather than making one. */
function askIfPlayer<Result>(path: string, otherwise: Result): Promise<Result> {
  return asPlayer(async () => {
    const playerKey = await currentKey();
    return playerKey ? requestJson<Result>(path, { playerKey }) : otherwise;
  });
}

export async function loadLadders(): Promise<Record<'own' | 'others', PublicLadder[]>> {
  const [listed, { ladders: own }] = await Promise.all([
    requestJson<{ ladders: PublicLadder[] }>('/ladders'),
    askIfPlayer('/players/ladders', { ladders: [] as PublicLadder[] }),
  ]);
  return { own, others: listed.ladders.filter(({ id }) => !own.some((one) => one.id === id)) };
}

export type VisitedLadder = LadderResponse & LadderVisit;

export async function loadLadder(id: string): Promise<VisitedLadder> {
  const ladder = await requestJson<LadderResponse>(pathOf(id));
  return { ...ladder, ...(await askIfPlayer(`${pathOf(id)}/visit`, { isOwner: false, own: [] })) };
}

export function loadGames(id: string, skip: number, name?: string): Promise<LadderGamesResponse> {
  const query = new URLSearchParams({ skip: String(skip), ...(name !== undefined && { name }) });
  return requestJson(`${pathOf(id)}/games?${query}`);
}

/** Posts as the player. The wording of a ladder's own refusals is downloaded with its pages. */
async function post<Result>(path: string, body: object): Promise<Result> {
  try {
    return await requestJson(path, { playerKey: await ensureKey(), ...body });
  } catch (error) {
    const { code = '' } = toErrorInfo(error);
    const { refusals } = document.documentElement.lang === 'ja' ? ladderJa : ladderEn;
    const message = (refusals as Partial<Record<string, string>>)[code];
    throw message ? Object.assign(error as Error, { message }) : error;
  }
}

export async function createLadder(settings: object): Promise<string> {
  return (await post<{ id: string }>('/ladders', settings)).id;
}

type Route =
  'entrants' | 'token' | 'faults' | 'rooms' | 'remove' | 'void' | 'cancel' | 'close' | 'delete';

export function askLadder<Result = void>(id: string, route: Route, body = {}): Promise<Result> {
  return post(`${pathOf(id)}/${route}`, body);
}
