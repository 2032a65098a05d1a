// Hash-based routing, so that the server needs only one HTML file and works under any path.
import { useEffect, useSyncExternalStore } from 'react';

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

/** It differs from `location.hash` between a navigation and its `hashchange` event. */
let shownHash = location.hash;
let route = parseRoute(0);

function subscribe(listener: () => void): () => void {
  const onChange = (): void => {
    shownHash = location.hash;
    route = parseRoute(route.visit + 1);
    listener();
  };
  // A link may have been opened between loading and the first render.
  if (route.visit === 0 && location.hash !== shownHash) onChange();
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

/** Keeps a page's state in the URL, without navigating. An empty link leaves the URL as it is. */
export function useUrl(link: string): void {
  useEffect(() => {
    if (!link) return;
    const { visit } = route;
    const timer = setTimeout(() => {
      // After a navigation, the history entry is another page's.
      if (route.visit !== visit || location.hash !== shownHash) return;
      history.replaceState(null, '', link);
      shownHash = location.hash;
    }, DELAY_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [link]);
}
