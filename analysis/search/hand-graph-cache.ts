// Caches the hands that a seat's searches have reached, and the draws and calls that link them.
// This graph does not depend on the unseen tiles, and consecutive decisions reach mostly the same
// hands, so the cache is kept for a round.
//
// A round reaches thousands of hands. As objects, they would cost more in garbage collection than
// in search, so they are records in one Int32Array. Callers see only opaque numeric handles.
import type { Seat, Table } from '../../game/engine/state';
import { shantenOf } from '../../game/hand/shanten';
import { findSpare } from '../../game/hand/spare';
import { findUseful, sizeOfMask } from '../../game/hand/useful';
import { areSameRules } from '../../game/rules/resolve';
import {
  addKind,
  countAtRank,
  countOf,
  countTiles,
  heldRanks,
  lowestRank,
  emptyCounts,
  removeKind,
  unitOf,
  type Counts,
} from '../../game/tiles/counts';
import { isClosed, type Meld } from '../../game/tiles/meld';
import {
  KIND_COUNT,
  isHonour,
  isRed,
  kindOf,
  rankOf,
  suitOf,
  type Kind,
} from '../../game/tiles/tile';
import { grown } from '../../game/typed-arrays';
import type { HandTiles } from '../features/hand-tiles';

/** The part of a hand that the search never changes by a draw or a discard. */
interface FixedTiles extends Omit<HandTiles, 'tiles'> {
  /** By suit, the red fives among the concealed tiles at the root of the search. */
  readonly reds: readonly number[];
}

export interface MeldState extends FixedTiles {
  readonly id: number;
  readonly melded: Readonly<Counts>;
  readonly isClosed: boolean;
}

/** A handle to a hand: the offset of its record. */
export type HandId = number;

// A record's first four cells are the packed counts of its tiles, melds included. Then come:
const MELD_STATE = 4;
const SHANTEN = 5;
/** The next hand in the same hash bucket. */
const NEXT = 6;
/** The last traversal that visited the hand, and the hand's index in that traversal. */
const TRAVERSAL = 7;
const NODE_INDEX = 8;
/** Offsets of two lazy edge tables: for draws that keep the shanten, and for useful kinds. */
const DETOURS = 9;
const LINKS = 10;
/** The number of useful kinds (those that lower shanten), followed by the kinds themselves. */
const USEFUL_COUNT = 11;
const USEFUL = 12;

/** Each useful kind links to the branches after its draw, after a pon and after a chi. */
const [DRAW, PON, CHI] = [0, 1, 2];
const LINKS_PER_KIND = 3;

/** A discard after a draw or call, packed with the hand that it leaves. */
export type Branch = number;
export const discardIn = (branch: Branch): Kind => branch & 63;
export const handAfter = (branch: Branch): HandId => branch >> 6;

/** A handle to a list of branches: the offset of its length, which the branches follow. */
export type BranchList = number;
const NO_BRANCHES: BranchList = 1;
/** Marks a link that has not been computed. No record starts at this offset. */
const NULL_LINK = 0;

/** A run (such as 123) as packed counts, which have three bits for each rank. */
const RUN = 0o111;

/** A round needs about 30,000 cells. This bounds memory for a caller that stays in one round. */
const MAX_CELLS = 1 << 21;
const INITIAL_CELLS = 1 << 13;
const BUCKET_BITS = 11;

function bucketOf(man: number, pin: number, sou: number, honours: number): number {
  const mixed = Math.imul(man, 0x9e3779b1) ^ Math.imul(pin, 0x85ebca6b);
  const hash = (mixed >>> 3) ^ Math.imul(sou, 0xc2b2ae35) ^ Math.imul(honours, 0x27d4eb2f);
  return Math.imul(hash, 0x9e3779b1) >>> (32 - BUCKET_BITS);
}

// Scratch space, to avoid allocation.
const [concealed, spare, useful] = [emptyCounts(), emptyCounts(), emptyCounts()];
const found = new Int32Array(KIND_COUNT);

export class HandGraphCache {
  private cells = new Int32Array(INITIAL_CELLS);
  private size = NO_BRANCHES + 1;
  private traversals = 0;
  private readonly buckets = new Int32Array(1 << BUCKET_BITS);
  private readonly meldStates: MeldState[] = [];
  /** A string key describes the melds in full. A number is a parent's id and one further call. */
  private readonly meldStatesByKey = new Map<string | number, MeldState>();
  private readonly rules: Table['rules'];
  private readonly scoringKey: string;

  constructor(table: Readonly<Table>, seat: Seat) {
    this.rules = table.rules;
    this.scoringKey = scoringKeyOf(table, seat);
  }

  /** Whether the cache has room, and its cached waits still score the same. */
  isValidFor(table: Readonly<Table>, seat: Seat): boolean {
    return (
      this.size < MAX_CELLS &&
      areSameRules(this.rules, table.rules) &&
      this.scoringKey === scoringKeyOf(table, seat)
    );
  }

  handOf({ tiles, melds, norths }: HandTiles): HandId {
    const reds = [0, 0, 0];
    for (const tile of tiles) if (isRed(tile)) reds[suitOf(kindOf(tile))]++;
    let key = String.fromCharCode(reds[0], reds[1], reds[2], norths);
    for (const meld of melds) key += meld.type + String.fromCharCode(...meld.tiles);
    const meldState =
      this.meldStatesByKey.get(key) ?? this.addMeldState(key, { melds: [...melds], norths, reds });
    return this.intern(meldState, countTiles(tiles));
  }

  meldStateOf(hand: HandId): MeldState {
    return this.meldStates[this.cells[hand + MELD_STATE]];
  }

  shantenOf(hand: HandId): number {
    return this.cells[hand + SHANTEN];
  }

  /** The hand's copies of a kind, including those in its melds. */
  copiesIn(hand: HandId, kind: Kind): number {
    return countAtRank(this.cells[hand + suitOf(kind)], rankOf(kind));
  }

  concealedIn(hand: HandId, into: Counts): Counts {
    const { melded } = this.meldStateOf(hand);
    for (let suit = 0; suit < 4; suit++) into[suit] = this.cells[hand + suit] - melded[suit];
    return into;
  }

  usefulCount(hand: HandId): number {
    return this.cells[hand + USEFUL_COUNT];
  }

  usefulKind(hand: HandId, index: number): Kind {
    return this.cells[hand + USEFUL + index];
  }

  /** Starts a traversal, in which the caller numbers the hands. It clears all earlier numbers. */
  beginTraversal(): void {
    this.traversals++;
  }

  /** The hand's index in the current traversal, or -1 if it has none. */
  indexOf(hand: HandId): number {
    return this.cells[hand + TRAVERSAL] === this.traversals ? this.cells[hand + NODE_INDEX] : -1;
  }

  setIndex(hand: HandId, index: number): void {
    this.cells[hand + TRAVERSAL] = this.traversals;
    this.cells[hand + NODE_INDEX] = index;
  }

  /** WaitScorer's id for the wait at `index`, or 0. A tenpai hand's unused draw link stores it. */
  cachedWait(hand: HandId, index: number): number {
    const link = this.linkOf(hand, index, DRAW);
    return this.cells[link];
  }

  cacheWait(hand: HandId, index: number, waitId: number): void {
    this.setLink(this.linkOf(hand, index, DRAW), waitId);
  }

  lengthOf(branches: BranchList): number {
    return this.cells[branches];
  }

  branchAt(branches: BranchList, index: number): Branch {
    return this.cells[branches + 1 + index];
  }

  /** The discards that keep the lower shanten after drawing the useful kind at `index`. */
  afterDraw(hand: HandId, index: number): BranchList {
    const link = this.linkOf(hand, index, DRAW);
    const kind = this.usefulKind(hand, index);
    return this.cells[link] || this.setLink(link, this.expandDraw(hand, kind, 1));
  }

  /** The discards that keep the shanten after a draw that is not useful. */
  afterDetour(hand: HandId, kind: Kind): BranchList {
    const links =
      this.cells[hand + DETOURS] || this.setLink(hand + DETOURS, this.allocate(KIND_COUNT));
    return this.cells[links + kind] || this.setLink(links + kind, this.expandDraw(hand, kind, 0));
  }

  /** The discards after a pon of the useful kind at `index`. Empty unless it lowers shanten. */
  afterPon(hand: HandId, index: number): BranchList {
    const kind = this.usefulKind(hand, index);
    if (this.copiesIn(hand, kind) < 2) return NO_BRANCHES;
    const link = this.linkOf(hand, index, PON);
    return this.cells[link] || this.setLink(link, this.expandCall(hand, kind, 'pon', kind));
  }

  /** The discards after a call that keeps the shanten. `first` is the meld's lowest kind. */
  afterDetourCall(hand: HandId, called: Kind, type: 'chi' | 'pon', first: Kind): BranchList {
    return this.expandCall(hand, called, type, first, 0);
  }

  /** Like `afterPon`, for a chi in which `below` tiles rank below the called one. */
  afterChi(hand: HandId, index: number, below: number): BranchList {
    const kind = this.usefulKind(hand, index);
    const lowest = rankOf(kind) - below;
    if (isHonour(kind) || lowest < 0 || this.rules.seats !== 4) return NO_BRANCHES;
    const held = heldRanks(this.cells[hand + suitOf(kind)]) | unitOf(kind);
    if (((held >> (3 * lowest)) & RUN) !== RUN) return NO_BRANCHES;
    const link = this.linkOf(hand, index, CHI);
    const chiLinks = this.cells[link] || this.setLink(link, this.allocate(3));
    const cell = chiLinks + below;
    return this.cells[cell] || this.setLink(cell, this.expandCall(hand, kind, 'chi', kind - below));
  }

  private linkOf(hand: HandId, index: number, which: number): number {
    const links =
      this.cells[hand + LINKS] ||
      this.setLink(hand + LINKS, this.allocate(LINKS_PER_KIND * this.usefulCount(hand)));
    return links + LINKS_PER_KIND * index + which;
  }

  /** A method, so that `cells` is read after `target` is computed, which may reallocate it. */
  private setLink(cell: number, target: number): number {
    return (this.cells[cell] = target);
  }

  /** Allocates `count` zeroed cells and returns their offset. */
  private allocate(count: number): number {
    this.size += count;
    if (this.size > this.cells.length) {
      this.cells = grown(this.cells, 2 * this.cells.length);
    }
    return this.size - count;
  }

  private expandDraw(hand: HandId, drawn: Kind, shantenDrop: number): BranchList {
    addKind(this.concealedIn(hand, concealed), drawn);
    return this.expandDiscards(this.meldStateOf(hand), this.shantenOf(hand) - shantenDrop, drawn);
  }

  /** `first` is the meld's lowest kind. */
  private expandCall(
    hand: HandId,
    called: Kind,
    type: 'chi' | 'pon',
    first: Kind,
    shantenDrop = 1,
  ): BranchList {
    addKind(this.concealedIn(hand, concealed), called);
    for (let tile = 0; tile < 3; tile++) {
      const kind = type === 'chi' ? first + tile : first;
      if (countOf(concealed, kind) === 0) return NO_BRANCHES;
      removeKind(concealed, kind);
    }
    const meldState = this.meldStateOf(hand);
    const shanten = this.shantenOf(hand) - shantenDrop;
    if (shantenOf(concealed, 3 - meldState.melds.length) > shanten) return NO_BRANCHES;
    return this.expandDiscards(this.meldStateAfter(meldState, type, first), shanten, called);
  }

  private meldStateAfter(meldState: MeldState, type: 'chi' | 'pon', first: Kind): MeldState {
    const step = Number(type === 'chi');
    const key = 2 * (meldState.id * KIND_COUNT + first) + step;
    if (this.meldStatesByKey.has(key)) return this.meldStatesByKey.get(key)!;
    const meld: Meld = { type, tiles: [first, first + step, first + 2 * step] };
    return this.addMeldState(key, { ...meldState, melds: [...meldState.melds, meld] });
  }

  private addMeldState(key: string | number, { melds, norths, reds }: FixedTiles): MeldState {
    const melded = emptyCounts();
    for (const { tiles } of melds) for (const tile of tiles) addKind(melded, kindOf(tile));
    const id = this.meldStates.length;
    this.meldStates.push({ id, melds, melded, isClosed: isClosed(melds), norths, reds });
    this.meldStatesByKey.set(key, this.meldStates[id]);
    return this.meldStates[id];
  }

  /** The discards from `concealed`, other than the kind just taken, that leave this shanten. */
  private expandDiscards(meldState: MeldState, shanten: number, taken: Kind): BranchList {
    findSpare(concealed, 4 - meldState.melds.length, shanten, spare);
    let length = 0;
    for (let suit = 0; suit < 4; suit++) {
      const held = concealed[suit];
      for (let ranks = spare[suit]; ranks !== 0; ranks &= ranks - 1) {
        const kind = 9 * suit + lowestRank(ranks);
        if (kind === taken) continue;
        concealed[suit] = held - (ranks & -ranks);
        const hand = this.intern(meldState, concealed);
        if (this.shantenOf(hand) === shanten) found[length++] = (hand << 6) | kind;
      }
      concealed[suit] = held;
    }
    const branches = this.allocate(1 + length);
    this.cells[branches] = length;
    for (let index = 0; index < length; index++) this.cells[branches + 1 + index] = found[index];
    return branches;
  }

  /** Finds the hand's record, or creates it. */
  private intern({ id, melds, melded }: MeldState, counts: Readonly<Counts>): HandId {
    const man = counts[0] + melded[0];
    const pin = counts[1] + melded[1];
    const sou = counts[2] + melded[2];
    const honours = counts[3] + melded[3];
    const bucket = bucketOf(man, pin, sou, honours);
    let { cells } = this;
    for (let entry = this.buckets[bucket]; entry !== NULL_LINK; entry = cells[entry + NEXT]) {
      if (cells[entry] !== man || cells[entry + 1] !== pin || cells[entry + 2] !== sou) continue;
      if (cells[entry + 3] === honours && cells[entry + MELD_STATE] === id) return entry;
    }

    const shanten = findUseful(counts, 4 - melds.length, useful);
    const hand = this.allocate(USEFUL + sizeOfMask(useful));
    ({ cells } = this);
    cells[hand] = man;
    cells[hand + 1] = pin;
    cells[hand + 2] = sou;
    cells[hand + 3] = honours;
    cells[hand + MELD_STATE] = id;
    cells[hand + SHANTEN] = shanten;
    cells[hand + NEXT] = this.buckets[bucket];
    let count = 0;
    for (let suit = 0; suit < 4; suit++) {
      for (let ranks = useful[suit]; ranks !== 0; ranks &= ranks - 1) {
        cells[hand + USEFUL + count++] = 9 * suit + lowestRank(ranks);
      }
    }
    cells[hand + USEFUL_COUNT] = count;
    return (this.buckets[bucket] = hand);
  }
}

function scoringKeyOf({ wind, dealer, doraIndicators }: Readonly<Table>, seat: Seat): string {
  return String.fromCharCode(wind, dealer, seat, ...doraIndicators);
}
