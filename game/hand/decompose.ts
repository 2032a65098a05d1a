import {
  copyCounts,
  countAtRank,
  lowestRank,
  sumOfRanks,
  unitOf,
  type Counts,
} from '../tiles/counts';
import { isKan, meldKind, type Meld } from '../tiles/meld';
import { HONOURS, KINDS, type Kind } from '../tiles/tile';

/** A run, triplet or kan in a complete hand. */
export interface TileSet {
  readonly type: 'run' | 'triplet' | 'kan';
  /** Its kind, or the lowest kind of a run. */
  readonly kind: Kind;
  /** Whether it was made with another player's tile. */
  readonly open: boolean;
}

/** One way to split a complete hand into a pair and four sets, of which the melds come last. */
export interface Decomposition {
  readonly pair: Kind;
  readonly sets: readonly TileSet[];
}

const RUNS = KINDS.map((kind): TileSet => ({ type: 'run', kind, open: false }));
const TRIPLETS = KINDS.map((kind): TileSet => ({ type: 'triplet', kind, open: false }));
const NO_PAIR = -1;

/** The sets found so far. One array serves every search, as growing a new one is slow. */
const stack: TileSet[] = [RUNS[0], RUNS[0], RUNS[0], RUNS[0]];

function setOfMeld(meld: Meld): TileSet {
  const type = meld.type === 'chi' ? 'run' : isKan(meld) ? 'kan' : 'triplet';
  return { type, kind: meldKind(meld), open: meld.type !== 'closedKan' };
}

/** Every decomposition of 14 tiles; none unless they are a complete regular hand. */
export function decompose(concealed: Readonly<Counts>, melds: readonly Meld[]): Decomposition[] {
  for (let index = 0; index < melds.length; index++) {
    stack[4 - melds.length + index] = setOfMeld(melds[index]);
  }
  const decompositions: Decomposition[] = [];
  split(copyCounts(concealed), 0, NO_PAIR, 0, decompositions);
  return decompositions;
}

/** The lowest tile left must be in a triplet, the pair or a run. Tries each in turn. */
function split(
  rest: Counts,
  suit: number,
  pair: Kind,
  depth: number,
  found: Decomposition[],
): void {
  while (suit < 4 && rest[suit] === 0) suit++;
  if (suit === 4) {
    if (pair !== NO_PAIR) found.push({ pair, sets: [stack[0], stack[1], stack[2], stack[3]] });
    return;
  }
  const ranks = rest[suit];
  const rank = lowestRank(ranks);
  const kind = suit * 9 + rank;
  const held = countAtRank(ranks, rank);
  const unit = unitOf(rank);

  if (held >= 3) {
    rest[suit] = ranks - 3 * unit;
    stack[depth] = TRIPLETS[kind];
    split(rest, suit, pair, depth + 1, found);
  }
  if (held >= 2 && pair === NO_PAIR && sumOfRanks(ranks) % 3 === 2) {
    rest[suit] = ranks - 2 * unit;
    split(rest, suit, kind, depth, found);
  }
  // Runs take all the copies that are left, so that no decomposition is found twice.
  const hasRuns = countAtRank(ranks, rank + 1) >= held && countAtRank(ranks, rank + 2) >= held;
  if (hasRuns && suit !== HONOURS) {
    rest[suit] = ranks - held * 0o111 * unit;
    for (let run = 0; run < held; run++) stack[depth + run] = RUNS[kind];
    split(rest, suit, pair, depth + held, found);
  }
  rest[suit] = ranks;
}

export function setContains(set: TileSet, kind: Kind): boolean {
  return set.type === 'run' ? kind >= set.kind && kind <= set.kind + 2 : kind === set.kind;
}
