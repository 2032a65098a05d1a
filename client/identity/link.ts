// A device link is `#/player/CHECKSUM.KEY?room=ID`. The checksum comes first, so that a link that
// is cut short anywhere fails it.
import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { PLAYER_KEY_PATTERN } from '../../protocol/players';
import { LINKS, type Route } from '../app/routes';
import { KEY_BYTES } from './player';

/** Earlier releases' links have no checksum, but every key that they generated has this form. */
const GENERATED_KEY = new RegExp(`^[\\da-f]{${2 * KEY_BYTES}}$`);

const checksum = (key: string, room = ''): string =>
  bytesToHex(sha256(`${key} ${room}`)).slice(0, 8);

export function deviceLink(key: string, room?: string): string {
  return LINKS.player(`${checksum(key, room)}.${key}`, room);
}

interface Offer {
  readonly key: string;
  readonly room: string | undefined;
  /** Whether the key is certainly whole. If not, only having games shows that it is. */
  readonly isWhole: boolean;
}

/** Returns null if the link is damaged. */
export function readDeviceLink({ id = '', query }: Route): Offer | null {
  const room = query.get('room') ?? undefined;
  const [, sum, key = ''] = /^(?:(\w+)\.)?(.*)$/.exec(id) ?? [];
  if (!PLAYER_KEY_PATTERN.test(key) || (sum && sum !== checksum(key, room))) return null;
  return { key, room, isWhole: Boolean(sum) || GENERATED_KEY.test(key) };
}
