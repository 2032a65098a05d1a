// A record inside a link, after the `#`, which browsers send to no server: gzip in base64url.
import { InputError } from '../../game/errors';

/** Browsers take about a million characters, and a real game needs some ten thousand. */
export const LONGEST_LINK = 500_000;

export function toLinkText(packed: Uint8Array): string {
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromLinkText(text: string): Uint8Array {
  try {
    const bytes = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
  } catch {
    throw new InputError('the link is damaged: copy all of it');
  }
}
