import { copyCounts, countAtRank, lowestRank, unitOf, type Counts } from '../tiles/counts';
import { HONOURS, KINDS, type Kind } from '../tiles/tile';

/** Three or four tiles that belong together. */
export interface TileSet {
  readonly type: 'run' | 'triplet' | 'kan';
  /** Its kind, or the lowest kind of a run. */
  readonly kind: Kind;
  /** Whether it was made with another player's tile. */
  readonly open: boolean;
}

/** One way to split complete concealed tiles into sets and a pair. */
export interface Reading {
  readonly pair: Kind;
  readonly sets: readonly TileSet[];
}

const RUNS = KINDS.map((kind): TileSet => ({ type: 'run', kind, open: false }));
const TRIPLETS = KINDS.map((kind): TileSet => ({ type: 'triplet', kind, open: false }));
const NO_PAIR = -1;

/** Every way to split the tiles; none unless they are a complete regular hand. */
export function readingsOf(counts: Readonly<Counts>): Reading[] {
  const readings: Reading[] = [];
  split(copyCounts(counts), 0, NO_PAIR, [], readings);
  return readings;
}

/** The lowest tile left must be in a triplet, the pair or a run. Tries each in turn. */
function split(rest: Counts, suit: number, pair: Kind, sets: TileSet[], found: Reading[]): void {
  while (suit <= HONOURS && rest[suit] === 0) suit++;
  if (suit > HONOURS) {
    if (pair !== NO_PAIR) found.push({ pair, sets: sets.slice() });
    return;
  }
  const ranks = rest[suit];
  const rank = lowestRank(ranks);
  const kind = suit * 9 + rank;
  const held = countAtRank(ranks, rank);

  if (held >= 3) {
    rest[suit] = ranks - 3 * unitOf(rank);
    sets.push(TRIPLETS[kind]);
    split(rest, suit, pair, sets, found);
    sets.pop();
  }
  if (held >= 2 && pair === NO_PAIR) {
    rest[suit] = ranks - 2 * unitOf(rank);
    split(rest, suit, kind, sets, found);
  }
  // Runs take all the copies that are left, so that no reading is found twice.
  if (
    suit !== HONOURS &&
    countAtRank(ranks, rank + 1) >= held &&
    countAtRank(ranks, rank + 2) >= held
  ) {
    rest[suit] = ranks - held * 0o111 * unitOf(rank);
    for (let run = 0; run < held; run++) sets.push(RUNS[kind]);
    split(rest, suit, pair, sets, found);
    for (let run = 0; run < held; run++) sets.pop();
  }
  rest[suit] = ranks;
}

export function setHolds(set: TileSet, kind: Kind): boolean {
  return set.type === 'run' ? kind >= set.kind && kind <= set.kind + 2 : kind === set.kind;
}
