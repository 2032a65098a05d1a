// Pages live behind the `#`, so the server has one file to serve, under any path.
import { useSyncExternalStore } from 'react';

export const LINKS = {
  home: '#/',
  replay: '#/replay',
  calculator: '#/calculator',
  games: '#/games',
  player: (key: string, room?: string): string => `#/player/${key}${room ? `?room=${room}` : ''}`,
  room: (id: string): string => `#/room/${id}`,
  matchReplay: (id: string): string => `#/replay/${id}`,
  keptReplay: (id: string): string => `#/replay?record=${id}`,
};

export interface Route {
  readonly page: string;
  readonly id: string | undefined;
  readonly query: URLSearchParams;
  /** The query as it was written. */
  readonly search: string;
  /** Goes up whenever the visitor goes somewhere. */
  readonly visit: number;
}

function parseRoute(visit: number): Route {
  const [path, ...query] = location.hash.split('?');
  const [, page = '', id] = path.split('/');
  const search = query.join('?');
  return { page, id: id || undefined, query: new URLSearchParams(search), search, visit };
}

let route = parseRoute(0);
let replaceTimer: number | undefined;

function subscribe(listener: () => void): () => void {
  const onChange = (): void => {
    clearTimeout(replaceTimer);
    route = parseRoute(route.visit + 1);
    listener();
  };
  window.addEventListener('hashchange', onChange);
  return () => window.removeEventListener('hashchange', onChange);
}

export function useRoute(): Route {
  return useSyncExternalStore(subscribe, () => route);
}

/** Resolves a link of `LINKS`. Without one, returns the current URL. */
export function toAbsoluteUrl(link?: string): string {
  return link ? new URL(link, location.href).href : location.href;
}

export function navigate(link: string): void {
  location.hash = link;
}

/** Safari refuses more than 100 changes of the history in ten seconds. */
const REPLACE_DEBOUNCE_MILLISECONDS = 120;

/** Keeps the address in step with the page, without going anywhere. */
export function noteAddress(link: string): void {
  clearTimeout(replaceTimer);
  replaceTimer = window.setTimeout(
    () => history.replaceState(null, '', link),
    REPLACE_DEBOUNCE_MILLISECONDS,
  );
}
