import { randomId } from '../match/seating';

/** With it, a token can be told from a player key, and found in a text even if it is cut short. */
const PREFIX = 'riichi_bot_';

export const createToken = (): string => PREFIX + randomId(24);

export const isToken = (text: string): boolean => text.startsWith(PREFIX);

/** A program may send its token where a reply is expected, and wrong replies are logged. */
export function hideTokens(text: string): string {
  return text.replace(new RegExp(`${PREFIX}[\\w-]*`, 'g'), '[token]');
}
