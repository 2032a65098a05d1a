// The hands that a seat's searches have met, and which lead to which. None of that depends on the
// unseen tiles, and one decision meets much the same hands as the last, so it is kept for a round.
import type { Seat, Table } from '../../../game/engine/state';
import {
  honoursProfile,
  merge,
  missingTiles,
  numberSuitProfile,
} from '../../../game/hand/profiles';
import { shantenOf, specialShanten } from '../../../game/hand/shanten';
import { usefulKinds } from '../../../game/hand/useful';
import {
  addKind,
  copyCounts,
  countOf,
  countTiles,
  heldRanks,
  lowestRank,
  noCounts,
  removeKind,
  type Counts,
} from '../../../game/tiles/counts';
import { isClosed, type Meld } from '../../../game/tiles/meld';
import {
  HONOURS,
  KIND_COUNT,
  isHonour,
  isRed,
  kindOf,
  rankOf,
  suitOf,
  type Kind,
} from '../../../game/tiles/tile';
import type { Holding } from '../holding';
import type { WinSize } from '../payoffs';

/** What hands share for as long as only draws and discards separate them. */
export interface HandFamily {
  readonly melds: readonly Meld[];
  readonly melded: Readonly<Counts>;
  readonly isClosed: boolean;
  readonly norths: number;
  /** By suit, the red fives that began in the concealed tiles. */
  readonly reds: readonly number[];
  /** The families with one more meld. */
  readonly afterCall: Map<number, HandFamily>;
}

/** A win on one wait, as if in riichi where the hand is closed, and without concealed red fives. */
export interface ScoredWait {
  /** Equal for waits that score the same. */
  readonly id: number;
  readonly ron: WinSize;
  readonly tsumo: WinSize;
  readonly hasOwnYaku: boolean;
}

export interface HandNode {
  readonly family: HandFamily;
  readonly counts: Readonly<Counts>;
  readonly shanten: number;
  readonly useful: readonly Kind[];
  /** Another hand in the same bucket. */
  readonly next: HandNode | undefined;
  /** Filled in when first asked for. The detours are by kind, the rest in the order of `useful`. */
  afterDetour: (readonly Branch[] | undefined)[] | null;
  afterDraw: (readonly Branch[] | undefined)[] | null;
  afterCalls: (Calls | undefined)[] | null;
  waits: (ScoredWait | null | undefined)[] | null;

  /** The last graph that reached the hand. The fields below are that graph's. */
  graph: number;
  /** The chance that a draw is useful. */
  speed: number;
  /** Where the search keeps the hand's values, or -1. */
  slot: number;
}

/** A discard after a draw or call, and the hand that it leaves. */
export interface Branch {
  readonly discard: Kind;
  readonly hand: HandNode;
}

/** The branches of each call of one kind that lowers shanten. */
export interface Calls {
  readonly pon: readonly Branch[];
  readonly chis: readonly (readonly Branch[])[];
}

const NO_BRANCHES: readonly Branch[] = [];
const NO_CALLS: Calls = { pon: NO_BRANCHES, chis: [] };
/** A round needs a few thousand. This bounds the memory of a caller that never leaves one. */
const MOST_HANDS = 50_000;

const BUCKET_BITS = 13;

function bucketOf(counts: Readonly<Counts>): number {
  const mixed = Math.imul(counts[0], 0x9e3779b1) ^ Math.imul(counts[1], 0x85ebca6b);
  const hash = (mixed >>> 3) ^ Math.imul(counts[2], 0xc2b2ae35) ^ Math.imul(counts[3], 0x27d4eb2f);
  return Math.imul(hash, 0x9e3779b1) >>> (32 - BUCKET_BITS);
}

function areEqual(a: Readonly<Counts>, b: Readonly<Counts>): boolean {
  return a[0] === b[0] && a[1] === b[1] && a[2] === b[2] && a[3] === b[3];
}

export class HandAtlas {
  private size = 0;
  private readonly buckets = new Array<HandNode | undefined>(1 << BUCKET_BITS);
  private readonly families = new Map<string, HandFamily>();
  private readonly rules: Table['rules'];
  private readonly scoring: string;

  constructor(table: Readonly<Table>, seat: Seat) {
    this.rules = table.rules;
    this.scoring = scoringOf(table, seat);
  }

  /** Whether its waits still score the same. */
  holdsFor(table: Readonly<Table>, seat: Seat): boolean {
    return (
      this.size < MOST_HANDS &&
      this.rules === table.rules &&
      this.scoring === scoringOf(table, seat)
    );
  }

  handOf({ tiles, melds, norths }: Holding): HandNode {
    const reds = [0, 0, 0];
    for (const tile of tiles) if (isRed(tile)) reds[suitOf(kindOf(tile))]++;
    let key = String.fromCharCode(reds[0], reds[1], reds[2], norths);
    for (const meld of melds) key += meld.type + String.fromCharCode(...meld.tiles);
    let family = this.families.get(key);
    if (!family) this.families.set(key, (family = familyOf(melds.slice(), norths, reds)));
    const counts = countTiles(tiles);
    return this.node(family, counts, shantenOf(counts, 4 - melds.length));
  }

  /** The discards that keep the step which the useful kind at that index gains. */
  afterDraw(hand: HandNode, index: number): readonly Branch[] {
    const known = (hand.afterDraw ??= new Array(hand.useful.length));
    return (known[index] ??= this.branchesWith(hand, hand.useful[index], hand.shanten - 1));
  }

  /** The discards that keep the shanten after a draw that is not useful. */
  afterDetour(hand: HandNode, kind: Kind): readonly Branch[] {
    const known = (hand.afterDetour ??= new Array(KIND_COUNT));
    return (known[kind] ??= this.branchesWith(hand, kind, hand.shanten));
  }

  /** For the useful kind at that index. */
  afterCalls(hand: HandNode, index: number): Calls {
    const known = (hand.afterCalls ??= new Array(hand.useful.length));
    if (known[index]) return known[index];
    const kind = hand.useful[index];
    const chis: (readonly Branch[])[] = [];
    const addChi = (low: Kind, high: Kind): void => {
      const branches = this.afterCall(hand, kind, low, high);
      if (branches.length > 0) chis.push(branches);
    };
    if (!isHonour(kind) && this.rules.seats === 4) {
      const rank = rankOf(kind);
      if (rank >= 2) addChi(kind - 2, kind - 1);
      if (rank >= 1 && rank <= 7) addChi(kind - 1, kind + 1);
      if (rank <= 6) addChi(kind + 1, kind + 2);
    }
    const pon = this.afterCall(hand, kind, kind, kind);
    return (known[index] = pon.length + chis.length > 0 ? { pon, chis: chis.slice() } : NO_CALLS);
  }

  private branchesWith(hand: HandNode, drawn: Kind, shanten: number): readonly Branch[] {
    const counts = copyCounts(hand.counts);
    addKind(counts, drawn);
    return this.branchesFrom(hand.family, counts, shanten, drawn);
  }

  private afterCall(hand: HandNode, called: Kind, low: Kind, high: Kind): readonly Branch[] {
    const { family, shanten } = hand;
    const needed = low === high ? 2 : 1;
    if (countOf(hand.counts, low) < needed || countOf(hand.counts, high) < needed) {
      return NO_BRANCHES;
    }
    const counts = copyCounts(hand.counts);
    removeKind(counts, low);
    removeKind(counts, high);
    if (shantenOf(counts, 3 - family.melds.length) >= shanten) return NO_BRANCHES;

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

  /** The discards, other than the kind just taken, that leave this shanten. */
  private branchesFrom(family: HandFamily, counts: Counts, shanten: number, taken: Kind): Branch[] {
    const sets = 4 - family.melds.length;
    const mayBeSpecial = sets === 4 && specialShanten(counts) <= shanten;
    const man = numberSuitProfile(counts[0]);
    const pin = numberSuitProfile(counts[1]);
    const sou = numberSuitProfile(counts[2]);
    const honours = honoursProfile(counts[3]);
    const branches: Branch[] = [];
    for (let suit = 0; suit <= HONOURS; suit++) {
      // A discard changes one suit, so the other three are merged once for all its ranks.
      const others =
        suit < 2
          ? merge(suit === 0 ? pin : man, merge(sou, honours))
          : merge(merge(man, pin), suit === 2 ? honours : sou);
      for (let held = heldRanks(counts[suit]); held !== 0; held &= held - 1) {
        const discard = 9 * suit + lowestRank(held);
        if (discard === taken) continue;
        removeKind(counts, discard);
        const own =
          suit === HONOURS ? honoursProfile(counts[suit]) : numberSuitProfile(counts[suit]);
        const regular = missingTiles(merge(others, own), sets) - 1;
        if ((mayBeSpecial ? Math.min(regular, specialShanten(counts)) : regular) === shanten) {
          branches.push({ discard, hand: this.node(family, counts, shanten) });
        }
        addKind(counts, discard);
      }
    }
    // An array that was pushed to has room to spare, which the collector would copy about.
    return branches.slice();
  }

  private node(family: HandFamily, counts: Readonly<Counts>, shanten: number): HandNode {
    const bucket = bucketOf(counts);
    const first = this.buckets[bucket];
    for (let known = first; known; known = known.next) {
      if (known.family === family && areEqual(known.counts, counts)) return known;
    }
    const hand: HandNode = {
      family,
      counts: copyCounts(counts),
      shanten,
      useful: usefulKinds(counts, 4 - family.melds.length).slice(),
      next: first,
      afterDetour: null,
      afterDraw: null,
      afterCalls: null,
      waits: null,
      graph: -1,
      speed: NaN,
      slot: -1,
    };
    this.buckets[bucket] = hand;
    this.size++;
    return hand;
  }
}

function scoringOf({ wind, dealer, doraIndicators }: Readonly<Table>, seat: Seat): string {
  return String.fromCharCode(wind, dealer, seat, ...doraIndicators);
}

function familyOf(melds: readonly Meld[], norths: number, reds: readonly number[]): HandFamily {
  const melded = noCounts();
  for (const { tiles } of melds) for (const tile of tiles) addKind(melded, kindOf(tile));
  return {
    melds,
    melded,
    isClosed: isClosed(melds),
    norths,
    reds,
    afterCall: new Map(),
  };
}
