// Hash-based routing, so that the server needs only one HTML file and works under any path.
import { useSyncExternalStore } from 'react';

export const LINKS = {
  home: '#/',
  replay: '#/replay',
  calculator: '#/calculator',
  position: (line: string): string => `#/calculator?position=${encodeURIComponent(line)}`,
  games: '#/games',
  study: '#/study',
  ladders: '#/ladder',
  ladder: (id: string): string => `#/ladder/${id}`,
  player: (key: string, room?: string): string => `#/player/${key}${room ? `?room=${room}` : ''}`,
  room: (id: string): string => `#/room/${id}`,
  matchReplay: (id: string): string => `#/replay/${id}`,
  keptReplay: (id: string): string => `#/replay?record=${id}`,
};

export interface Route {
  readonly page: string;
  readonly id: string | undefined;
  readonly query: URLSearchParams;
  /** The raw query string, not decoded. */
  readonly search: string;
  /** Increments on every navigation. */
  readonly visit: number;
}

function parseRoute(visit: number): Route {
  const [path, ...query] = location.hash.split('?');
  const [, page = '', id] = path.split('/');
  const search = query.join('?');
  return { page, id: id || undefined, query: new URLSearchParams(search), search, visit };
}

const firstHash = location.hash;
let route = parseRoute(0);
let replaceTimer: number | undefined;

function subscribe(listener: () => void): () => void {
  const onChange = (): void => {
    clearTimeout(replaceTimer);
    route = parseRoute(route.visit + 1);
    listener();
  };
  // A link may have been opened between loading and the first render.
  if (route.visit === 0 && location.hash !== firstHash) onChange();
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

/** Safari limits History API calls to 100 in ten seconds. */
const DELAY_MILLISECONDS = 120;

/** Replaces the URL to reflect the page's state, without navigating. */
export function replaceUrl(link: string): void {
  clearTimeout(replaceTimer);
  replaceTimer = window.setTimeout(() => history.replaceState(null, '', link), DELAY_MILLISECONDS);
}
