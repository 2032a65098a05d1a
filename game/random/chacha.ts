/** 256 bits as eight signed 32-bit words. */
export type Key = readonly number[];

/** 96 bits that pick one of a key's streams. */
export type Nonce = readonly [number, number, number];

/** "expand 32-byte k" */
const CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];

const input = Int32Array.from({ length: 16 }, (_, index) => CONSTANTS[index] ?? 0);
const block = new Int32Array(16);

/**
 * One 64-byte block of the ChaCha20 key stream (RFC 8439). The next call overwrites it.
 * Every deal needs three, and with the state in local variables each is several times faster.
 */
// prettier-ignore
export function chachaBlock(key: Key, nonce: Nonce, counter: number): Int32Array {
  for (let index = 0; index < 8; index++) input[4 + index] = key[index];
  input[12] = counter;
  for (let index = 0; index < 3; index++) input[13 + index] = nonce[index];

  let a0 = input[0],  a1 = input[1],  a2 = input[2],  a3 = input[3];
  let b0 = input[4],  b1 = input[5],  b2 = input[6],  b3 = input[7];
  let c0 = input[8],  c1 = input[9],  c2 = input[10], c3 = input[11];
  let d0 = input[12], d1 = input[13], d2 = input[14], d3 = input[15];

  for (let round = 0; round < 20; round += 2) {
    // A quarter round on each column, in two halves.
    a0 = (a0 + b0) | 0; d0 = rotate(d0 ^ a0, 16); c0 = (c0 + d0) | 0; b0 = rotate(b0 ^ c0, 12);
    a1 = (a1 + b1) | 0; d1 = rotate(d1 ^ a1, 16); c1 = (c1 + d1) | 0; b1 = rotate(b1 ^ c1, 12);
    a2 = (a2 + b2) | 0; d2 = rotate(d2 ^ a2, 16); c2 = (c2 + d2) | 0; b2 = rotate(b2 ^ c2, 12);
    a3 = (a3 + b3) | 0; d3 = rotate(d3 ^ a3, 16); c3 = (c3 + d3) | 0; b3 = rotate(b3 ^ c3, 12);
    a0 = (a0 + b0) | 0; d0 = rotate(d0 ^ a0,  8); c0 = (c0 + d0) | 0; b0 = rotate(b0 ^ c0,  7);
    a1 = (a1 + b1) | 0; d1 = rotate(d1 ^ a1,  8); c1 = (c1 + d1) | 0; b1 = rotate(b1 ^ c1,  7);
    a2 = (a2 + b2) | 0; d2 = rotate(d2 ^ a2,  8); c2 = (c2 + d2) | 0; b2 = rotate(b2 ^ c2,  7);
    a3 = (a3 + b3) | 0; d3 = rotate(d3 ^ a3,  8); c3 = (c3 + d3) | 0; b3 = rotate(b3 ^ c3,  7);
    // The same on each diagonal.
    a0 = (a0 + b1) | 0; d3 = rotate(d3 ^ a0, 16); c2 = (c2 + d3) | 0; b1 = rotate(b1 ^ c2, 12);
    a1 = (a1 + b2) | 0; d0 = rotate(d0 ^ a1, 16); c3 = (c3 + d0) | 0; b2 = rotate(b2 ^ c3, 12);
    a2 = (a2 + b3) | 0; d1 = rotate(d1 ^ a2, 16); c0 = (c0 + d1) | 0; b3 = rotate(b3 ^ c0, 12);
    a3 = (a3 + b0) | 0; d2 = rotate(d2 ^ a3, 16); c1 = (c1 + d2) | 0; b0 = rotate(b0 ^ c1, 12);
    a0 = (a0 + b1) | 0; d3 = rotate(d3 ^ a0,  8); c2 = (c2 + d3) | 0; b1 = rotate(b1 ^ c2,  7);
    a1 = (a1 + b2) | 0; d0 = rotate(d0 ^ a1,  8); c3 = (c3 + d0) | 0; b2 = rotate(b2 ^ c3,  7);
    a2 = (a2 + b3) | 0; d1 = rotate(d1 ^ a2,  8); c0 = (c0 + d1) | 0; b3 = rotate(b3 ^ c0,  7);
    a3 = (a3 + b0) | 0; d2 = rotate(d2 ^ a3,  8); c1 = (c1 + d2) | 0; b0 = rotate(b0 ^ c1,  7);
  }

  block[0] = a0;  block[1] = a1;  block[2] = a2;  block[3] = a3;
  block[4] = b0;  block[5] = b1;  block[6] = b2;  block[7] = b3;
  block[8] = c0;  block[9] = c1;  block[10] = c2; block[11] = c3;
  block[12] = d0; block[13] = d1; block[14] = d2; block[15] = d3;
  for (let index = 0; index < 16; index++) block[index] += input[index];
  return block;
}

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** By number of items: how many of a byte's 256 values must be rejected to avoid bias. */
const REJECTION_THRESHOLDS = Uint8Array.from({ length: 257 }, (_, items) => 256 % items);

/** Shuffles up to 256 items in place, without bias, from the key stream (Fisher–Yates). */
export function shuffleSecurely(items: number[], key: Key, nonce: Nonce): void {
  let remaining = items.length;
  for (let counter = 0; remaining > 1; counter++) {
    const words = chachaBlock(key, nonce, counter);
    for (let index = 0; index < 64 && remaining > 1; index++) {
      const byte = (words[index >> 2] >>> (8 * (index & 3))) & 255;
      // Lemire's method: scale the byte, and reject the few values that would cause bias.
      const scaled = byte * remaining;
      if ((scaled & 255) < REJECTION_THRESHOLDS[remaining]) continue;
      const picked = items[scaled >> 8];
      items[scaled >> 8] = items[--remaining];
      items[remaining] = picked;
    }
  }
}
