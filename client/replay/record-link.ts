// Encodes a record for a link, as gzip in base64url. It goes in the fragment, which no server sees.
import { clientError } from '../locales/errors';

/** Browsers accept about a million characters; a real game needs about ten thousand. */
export const MAX_LINK_LENGTH = 500_000;

export function toBase64Url(packed: Uint8Array): string {
  const base64 = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

export function fromBase64Url(text: string): Uint8Array {
  try {
    const bytes = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    return Uint8Array.from(bytes, (character) => character.charCodeAt(0));
  } catch {
    throw clientError('linkDamaged');
  }
}
