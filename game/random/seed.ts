import { sha256 } from '@noble/hashes/sha2';
import { randomBytes } from '@noble/hashes/utils';
import { InputError, quote } from '../errors';
import { chachaBlock, type Key } from './chacha';

/** A whole number or any text. A number and its digits as text are the same seed. */
export type Seed = string | number | bigint;

/** The first word of a nonce. Each use of a key has its own, independent stream. */
export const STREAMS = { walls: 0, bots: 1, gameSeeds: 2, seating: 3 } as const;

/** Validates a seed and returns its canonical text. */
export function normalizeSeed(seed: Seed): string {
  const isValid =
    typeof seed === 'string'
      ? seed !== ''
      : (typeof seed === 'bigint' || Number.isSafeInteger(seed)) && seed >= 0;
  if (!isValid) throw new InputError(`a seed is a whole number or some text, not ${quote(seed)}`);
  return String(seed).replace(/^0+(?=\d+$)/, '');
}

function keyFromBytes(bytes: Uint8Array): Key {
  const key: number[] = [];
  for (let at = 0; at < 32; at += 4) {
    key.push(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));
  }
  return key;
}

export function keyFromSeed(seed: Seed): Key {
  return keyFromBytes(sha256(normalizeSeed(seed)));
}

/** A key from the platform's cryptographic generator. */
export function randomKey(): Key {
  return keyFromBytes(randomBytes(32));
}

/** A seed below 2^64 that is derived from a key but does not reveal it. */
export function deriveSeed(key: Key, stream: number, index = 0): string {
  const words = chachaBlock(key, [stream, index, 0], 0);
  return ((BigInt(words[1] >>> 0) << 32n) | BigInt(words[0] >>> 0)).toString();
}

export function randomSeed(): string {
  return deriveSeed(randomKey(), STREAMS.gameSeeds);
}

/** The seed that a game's bots are given. */
export function botSeed(key: Key): string {
  return deriveSeed(key, STREAMS.bots);
}
