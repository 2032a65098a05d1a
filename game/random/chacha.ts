/** 256 bits as eight signed 32-bit words. */
export type Key = readonly number[];

/** 96 bits that pick one of a key's streams. */
export type Nonce = readonly [number, number, number];

/** "expand 32-byte k" */
const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const BLOCK_WORDS = 16;
const COUNTER = 12;

const input = new Int32Array(BLOCK_WORDS);
const block = new Int32Array(BLOCK_WORDS);

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

function quarterRound(first: number, second: number, third: number, fourth: number): void {
  let a = block[first];
  let b = block[second];
  let c = block[third];
  let d = block[fourth];
  d = rotate(d ^ (a = (a + b) | 0), 16);
  b = rotate(b ^ (c = (c + d) | 0), 12);
  d = rotate(d ^ (a = (a + b) | 0), 8);
  b = rotate(b ^ (c = (c + d) | 0), 7);
  block[first] = a;
  block[second] = b;
  block[third] = c;
  block[fourth] = d;
}

/**
 * One 64-byte block of the ChaCha20 key stream (RFC 8439). The next call overwrites it.
 * Written out here because every deal needs a few, and a library call costs more than the block.
 */
export function chachaBlock(key: Key, nonce: Nonce, counter: number): Int32Array {
  for (let index = 0; index < 4; index++) input[index] = CONSTANTS[index];
  for (let index = 0; index < 8; index++) input[4 + index] = key[index];
  input[COUNTER] = counter;
  for (let index = 0; index < 3; index++) input[COUNTER + 1 + index] = nonce[index];
  for (let index = 0; index < BLOCK_WORDS; index++) block[index] = input[index];

  for (let doubleRound = 0; doubleRound < 10; doubleRound++) {
    for (let column = 0; column < 4; column++) {
      quarterRound(column, 4 + column, 8 + column, 12 + column);
    }
    for (let top = 0; top < 4; top++) {
      quarterRound(top, 4 + ((top + 1) & 3), 8 + ((top + 2) & 3), 12 + ((top + 3) & 3));
    }
  }
  for (let index = 0; index < BLOCK_WORDS; index++) block[index] += input[index];
  return block;
}

/** Shuffles up to 256 items in place, without bias, from the key stream (Fisher–Yates). */
export function shuffleSecurely(items: number[], key: Key, nonce: Nonce): void {
  let remaining = items.length;
  for (let counter = 0; remaining > 1; counter++) {
    const words = chachaBlock(key, nonce, counter);
    for (let index = 0; index < 64 && remaining > 1; index++) {
      const byte = (words[index >> 2] >>> (8 * (index & 3))) & 255;
      // Lemire's method: scale the byte, and drop the few values that would favour some items.
      const scaled = byte * remaining;
      const fraction = scaled & 255;
      if (fraction < remaining && fraction < 256 % remaining) continue;
      const picked = items[scaled >> 8];
      items[scaled >> 8] = items[--remaining];
      items[remaining] = picked;
    }
  }
}
