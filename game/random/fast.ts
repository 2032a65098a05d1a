/** Returns numbers from 0 up to but not including 1, as Math.random does. */
export type Random = () => number;

/** A fast seeded generator (sfc32) for bots and sampling. It is predictable: never use it for walls. */
export function fastRandom(seed: string): Random {
  let a = 0x243f6a88;
  let b = 0x13198a2e;
  let c = 0x299f31d0;
  let counter = 1;

  const next = (): number => {
    const word = (a + b + counter) | 0;
    counter = (counter + 1) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + word) | 0;
    return (word >>> 0) / 2 ** 32;
  };

  for (let index = 0; index < seed.length; index++) {
    a ^= seed.charCodeAt(index);
    next();
  }
  // Spreads the last characters through the whole state.
  for (let round = 0; round < 12; round++) next();
  return next;
}

export function randomBelow(random: Random, limit: number): number {
  return Math.floor(random() * limit);
}

export function shuffle<Item>(items: Item[], random: Random): void {
  for (let last = items.length - 1; last > 0; last--) {
    const picked = randomBelow(random, last + 1);
    [items[last], items[picked]] = [items[picked], items[last]];
  }
}
