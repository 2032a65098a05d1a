// The hands that draws and calls can lead to. Each is made once, however it is reached.
import { shantenOf } from '../../../game/hand/shanten';
import { usefulKinds } from '../../../game/hand/useful';
import { isThreePlayer } from '../../../game/rules/tile-set';
import {
  addKind,
  copyCounts,
  countOf,
  countTiles,
  heldRanks,
  lowestRank,
  removeKind,
  sumOfRanks,
  type Counts,
} from '../../../game/tiles/counts';
import { isClosed, type Meld } from '../../../game/tiles/meld';
import {
  EAST,
  HONOURS,
  KINDS,
  KIND_COUNT,
  isHonour,
  isOrphan,
  isRed,
  kindOf,
  rankOf,
  suitOf,
  type Kind,
} from '../../../game/tiles/tile';
import type { Holding } from '../holding';
import type { Situation } from '../situation';

/** What hands share for as long as only draws and discards separate them. */
export interface HandFamily {
  readonly melds: readonly Meld[];
  readonly melded: Readonly<Counts>;
  readonly isClosed: boolean;
  readonly norths: number;
  /** By suit, the red fives that began in the concealed tiles. */
  readonly reds: readonly number[];
  /** By hash. */
  readonly hands: Map<number, HandNode>;
  /** The families with one more meld. */
  readonly afterCall: Map<number, HandFamily>;
}

export interface HandNode {
  readonly family: HandFamily;
  readonly counts: Readonly<Counts>;
  readonly shanten: number;
  readonly useful: readonly Kind[];
  /** The chance that a draw is useful. */
  readonly speed: number;
  /** Another hand with the same hash. */
  readonly next: HandNode | undefined;
  /** Where the search keeps the hand's values, or -1. */
  slot: number;
}

type Tiles = Pick<HandNode, 'counts' | 'family'>;

/** A tile that may come within a turn, and the hands that it allows. */
export interface Arrival {
  readonly chance: number;
  readonly isCall: boolean;
  readonly branches: readonly Branch[];
}

/** A discard after an arrival, and the hand that it leaves. */
export interface Branch {
  readonly discard: Kind;
  readonly hand: HandNode;
}

/** The counts of a packed suit's one and nine. */
const TERMINALS = 0o700_000_007;

function hashOf(counts: Readonly<Counts>): number {
  const mixed = Math.imul(counts[0], 0x9e3779b1) ^ Math.imul(counts[1], 0x85ebca6b);
  return ((mixed >>> 3) ^ Math.imul(counts[2], 0xc2b2ae35) ^ Math.imul(counts[3], 0x27d4eb2f)) >> 2;
}

function areEqual(a: Readonly<Counts>, b: Readonly<Counts>): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];
}

export class HandGraph {
  /** How many hands have been made. */
  size = 0;
  private readonly families = new Map<string, HandFamily>();
  /** All the seat's tiles now. A hand with more of a kind drew it; one with fewer discarded it. */
  private readonly origin: Readonly<Counts>;
  private readonly valueHonours: readonly Kind[];

  constructor(private readonly situation: Situation) {
    const { view, self } = situation.table;
    this.origin = countTiles([
      ...view.hand.tiles,
      ...self.player.melds.flatMap(({ tiles }) => tiles),
    ]);
    this.valueHonours = KINDS.slice(EAST).filter((kind) => self.hanFor(kind) > 0);
  }

  nodeOf({ tiles, melds, norths }: Holding): HandNode {
    const reds = [0, 0, 0];
    for (const tile of tiles) if (isRed(tile)) reds[suitOf(kindOf(tile))]++;
    const key = `${reds.join()} ${norths} ${melds.map((meld) => meld.tiles.join()).join()}`;
    if (!this.families.has(key)) this.families.set(key, familyOf(melds, norths, reds));
    const counts = countTiles(tiles);
    return this.node(this.families.get(key)!, counts, shantenOf(counts, 4 - melds.length));
  }

  /** How many more of a kind the hand has than the seat has now. */
  gained({ counts, family }: Tiles, kind: Kind): number {
    return countOf(counts, kind) + countOf(family.melded, kind) - countOf(this.origin, kind);
  }

  copiesLeft(hand: Tiles, kind: Kind): number {
    return Math.max(0, this.situation.table.unseen[kind] - Math.max(0, this.gained(hand, kind)));
  }

  /** The draws and calls that bring a hand which is not tenpai closer to it. */
  arrivalsOf(hand: HandNode): Arrival[] {
    const arrivals: Arrival[] = [];
    const mayCall = this.mayCall(hand);
    for (const kind of hand.useful) {
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0) continue;
      const counts = copyCounts(hand.counts);
      addKind(counts, kind);
      const branches = this.branchesFrom(hand.family, counts, hand.shanten - 1, kind);
      arrivals.push({ chance: copies * this.situation.drawChance[kind], isCall: false, branches });
      if (mayCall || this.valueHonours.includes(kind)) this.addCalls(arrivals, hand, kind, copies);
    }
    return arrivals;
  }

  /** The draws that leave a hand as far from complete as it is, but may make it wider or dearer. */
  detoursOf(hand: HandNode): Arrival[] {
    const { drawChance, table, parameters } = this.situation;
    const arrivals: Arrival[] = [];
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0 || hand.useful.includes(kind)) continue;
      if (hand.shanten > 0 && table.dora[kind] === 0 && !touches(hand, kind)) continue;
      const counts = copyCounts(hand.counts);
      addKind(counts, kind);
      const branches = this.branchesFrom(hand.family, counts, hand.shanten, kind).filter(
        ({ discard, hand: { speed } }) =>
          hand.shanten === 0 ||
          speed > parameters.widerDetour * hand.speed ||
          (speed > parameters.dearerDetour * hand.speed && this.addsValue(hand, kind, discard)),
      );
      if (branches.length > 0) {
        arrivals.push({ chance: copies * drawChance[kind], isCall: false, branches });
      }
    }
    return arrivals;
  }

  private addsValue(hand: HandNode, drawn: Kind, discard: Kind): boolean {
    const { dora } = this.situation.table;
    const { orphansToClear } = this.situation.parameters;
    if (dora[drawn] > dora[discard]) return true;
    if (this.valueHonours.includes(drawn)) return countOf(hand.counts, drawn) > 0;
    return isOrphan(discard) && !isOrphan(drawn) && orphansIn(hand) <= orphansToClear;
  }

  private node(family: HandFamily, counts: Readonly<Counts>, shanten: number): HandNode {
    const hash = hashOf(counts);
    const first = family.hands.get(hash);
    for (let known = first; known; known = known.next) {
      if (areEqual(known.counts, counts)) return known;
    }
    const useful = usefulKinds(counts, 4 - family.melds.length);
    const tiles: Tiles = { family, counts: copyCounts(counts) };
    let speed = 0;
    for (const kind of useful) {
      speed += this.copiesLeft(tiles, kind) * this.situation.drawChance[kind];
    }
    const hand = { family, counts: tiles.counts, shanten, useful, speed, next: first, slot: -1 };
    family.hands.set(hash, hand);
    this.size++;
    return hand;
  }

  /** The discards, other than the kind just taken, that leave this shanten. */
  private branchesFrom(family: HandFamily, counts: Counts, shanten: number, taken: Kind): Branch[] {
    const sets = 4 - family.melds.length;
    const branches: Branch[] = [];
    for (let suit = 0; suit <= HONOURS; suit++) {
      for (let held = heldRanks(counts[suit]); held !== 0; held &= held - 1) {
        const discard = 9 * suit + lowestRank(held);
        if (discard === taken) continue;
        removeKind(counts, discard);
        if (shantenOf(counts, sets) === shanten) {
          branches.push({ discard, hand: this.node(family, counts, shanten) });
        }
        addKind(counts, discard);
      }
    }
    const { mostBranches } = this.situation.parameters;
    if (shanten === 0 || branches.length <= mostBranches) return branches;
    return branches.sort((a, b) => this.promiseOf(b) - this.promiseOf(a)).slice(0, mostBranches);
  }

  /** A guess at which branches deserve a search. */
  private promiseOf({ discard, hand }: Branch): number {
    const { table, parameters } = this.situation;
    const ifDora = table.dora[discard] > 0 ? parameters.doraDiscardPromise : 1;
    return hand.speed * ifDora * (isOrphan(discard) ? parameters.orphanDiscardPromise : 1);
  }

  /** Whether the hand is open already, or could be opened and still have a yaku. */
  private mayCall(hand: HandNode): boolean {
    const { counts, family, shanten } = hand;
    if (!family.isClosed || this.situation.draws <= this.situation.parameters.lateDraws) {
      return true;
    }
    if (this.valueHonours.some((kind) => countOf(counts, kind) >= 3)) return true;
    const suits = [sumOfRanks(counts[0]), sumOfRanks(counts[1]), sumOfRanks(counts[2])];
    const outsideFlush = suits[0] + suits[1] + suits[2] - Math.max(...suits);
    return Math.min(orphansIn(hand), outsideFlush) <= shanten;
  }

  private addCalls(arrivals: Arrival[], hand: HandNode, kind: Kind, copies: number): void {
    const { rules } = this.situation.table;
    const offered = copies * this.situation.feedChance(kind, false);
    const pons = this.branchesAfterCall(hand, kind, kind, kind);
    const chis: Branch[] = [];
    if (!isHonour(kind) && !isThreePlayer(rules)) {
      const rank = rankOf(kind);
      if (rank >= 2) chis.push(...this.branchesAfterCall(hand, kind, kind - 2, kind - 1));
      if (rank >= 1 && rank <= 7) {
        chis.push(...this.branchesAfterCall(hand, kind, kind - 1, kind + 1));
      }
      if (rank <= 6) chis.push(...this.branchesAfterCall(hand, kind, kind + 1, kind + 2));
    }
    if (pons.length > 0) {
      arrivals.push({ chance: (rules.seats - 1) * offered, isCall: true, branches: pons });
    } else if (chis.length > 0) arrivals.push({ chance: offered, isCall: true, branches: chis });
  }

  private branchesAfterCall(hand: HandNode, called: Kind, low: Kind, high: Kind): Branch[] {
    const { family, shanten } = hand;
    const needed = low === high ? 2 : 1;
    if (countOf(hand.counts, low) < needed || countOf(hand.counts, high) < needed) return [];
    const counts = copyCounts(hand.counts);
    removeKind(counts, low);
    removeKind(counts, high);
    if (shantenOf(counts, 3 - family.melds.length) >= shanten) return [];

    const first = Math.min(called, low);
    const key = 2 * first + needed;
    if (!family.afterCall.has(key)) {
      const meld: Meld =
        low === high
          ? { type: 'pon', tiles: [first, first, first] }
          : { type: 'chi', tiles: [first, first + 1, first + 2] };
      family.afterCall.set(key, familyOf([...family.melds, meld], family.norths, family.reds));
    }
    return this.branchesFrom(family.afterCall.get(key)!, counts, shanten - 1, called);
  }
}

function familyOf(melds: readonly Meld[], norths: number, reds: readonly number[]): HandFamily {
  const melded = countTiles(melds.flatMap(({ tiles }) => tiles));
  return {
    melds,
    melded,
    isClosed: isClosed(melds),
    norths,
    reds,
    hands: new Map(),
    afterCall: new Map(),
  };
}

function orphansIn({ counts }: HandNode): number {
  const terminals = (suit: number): number => sumOfRanks(counts[suit] & TERMINALS);
  return terminals(0) + terminals(1) + terminals(2) + sumOfRanks(counts[HONOURS]);
}

/** Whether the hand holds the kind, or a tile that could share a run with it. */
function touches({ counts }: HandNode, kind: Kind): boolean {
  if (isHonour(kind)) return countOf(counts, kind) > 0;
  const rank = rankOf(kind);
  for (let near = Math.max(0, rank - 2); near <= Math.min(8, rank + 2); near++) {
    if (countOf(counts, kind - rank + near) > 0) return true;
  }
  return false;
}
