// The types of the routes that manage player keys.

/** 22 base64url characters hold at least 128 bits. */
export const PLAYER_KEY_PATTERN = /^[\w-]{22,128}$/;

/** How many players one browser holds: the current one, and those that it has switched from. */
export const MAX_BROWSER_KEYS = 16;

/** The response of `/players/session`. */
export interface SessionResponse {
  /** The browser's keys that are still valid, the current one first. */
  readonly keys: readonly string[];
}

/** The response of `/players/claim`. */
export interface ClaimResponse {
  /** How many seats were left out, because the key has another seat in the same match. */
  readonly conflicts?: number;
}
