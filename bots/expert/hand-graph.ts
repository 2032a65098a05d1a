// The hands that draws and calls can lead to. Each is made once, however it is reached.
import { shantenOf } from '../../game/hand/shanten';
import { usefulKinds } from '../../game/hand/waits';
import { isThreePlayer } from '../../game/rules/tile-set';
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
} from '../../game/tiles/counts';
import { isClosed, type Meld } from '../../game/tiles/meld';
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
} from '../../game/tiles/tile';
import type { Holding } from '../evaluation/holding';
import type { Outlook } from './outlook';

/** What hands share for as long as only draws and discards separate them. */
export interface Frame {
  readonly melds: readonly Meld[];
  readonly melded: Readonly<Counts>;
  readonly isClosed: boolean;
  readonly norths: number;
  /** By suit, the red fives that began in the concealed tiles. */
  readonly reds: readonly number[];
  /** By hash. */
  readonly hands: Map<number, HandNode>;
  /** The frames with one more meld. */
  readonly afterCall: Map<number, Frame>;
}

export interface HandNode {
  readonly frame: Frame;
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

type Tiles = Pick<HandNode, 'counts' | 'frame'>;

/** A tile that may come within a turn, and the hands that it allows. */
export interface Step {
  readonly chance: number;
  readonly isCall: boolean;
  readonly choices: readonly Choice[];
}

/** A discard after a step. */
export interface Choice {
  readonly discard: Kind;
  readonly hand: HandNode;
}

/** The counts of a packed suit's one and nine. */
const TERMINALS = 0o700_000_007;
/** With so few draws left, a tenpai without a yaku is worth calling for. */
const LATE_DRAWS = 5;
/** The discards that are followed after a step, unless it reaches tenpai. */
const MOST_CHOICES = 2;
/** A detour is followed if it multiplies a hand's speed by this. */
const WIDER = 1.1;
/** The same for one that adds value. */
const NEARLY_AS_WIDE = 0.8;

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
  private readonly frames = new Map<string, Frame>();
  /** All the seat's tiles now. A hand with more of a kind drew it; one with fewer discarded it. */
  private readonly origin: Readonly<Counts>;
  private readonly valueHonours: readonly Kind[];

  constructor(private readonly outlook: Outlook) {
    const { view, self } = outlook.table;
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
    if (!this.frames.has(key)) this.frames.set(key, frameOf(melds, norths, reds));
    const counts = countTiles(tiles);
    return this.node(this.frames.get(key)!, counts, shantenOf(counts, 4 - melds.length));
  }

  /** How many more of a kind the hand has than the seat has now. */
  gained({ counts, frame }: Tiles, kind: Kind): number {
    return countOf(counts, kind) + countOf(frame.melded, kind) - countOf(this.origin, kind);
  }

  copiesLeft(hand: Tiles, kind: Kind): number {
    return Math.max(0, this.outlook.table.unseen[kind] - Math.max(0, this.gained(hand, kind)));
  }

  /** The draws and calls that bring a hand which is not tenpai closer to it. */
  stepsOf(hand: HandNode): Step[] {
    const steps: Step[] = [];
    const mayCall = this.mayCall(hand);
    for (const kind of hand.useful) {
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0) continue;
      const counts = copyCounts(hand.counts);
      addKind(counts, kind);
      const choices = this.choicesFrom(hand.frame, counts, hand.shanten - 1, kind);
      steps.push({ chance: copies * this.outlook.drawChance[kind], isCall: false, choices });
      if (mayCall || this.valueHonours.includes(kind)) this.addCalls(steps, hand, kind, copies);
    }
    return steps;
  }

  /** The draws that leave a hand as far from complete as it is, but may make it wider or dearer. */
  detoursOf(hand: HandNode): Step[] {
    const { drawChance, table } = this.outlook;
    const steps: Step[] = [];
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0 || hand.useful.includes(kind)) continue;
      if (hand.shanten > 0 && table.dora[kind] === 0 && !touches(hand, kind)) continue;
      const counts = copyCounts(hand.counts);
      addKind(counts, kind);
      const choices = this.choicesFrom(hand.frame, counts, hand.shanten, kind).filter(
        ({ discard, hand: { speed } }) =>
          hand.shanten === 0 ||
          speed > WIDER * hand.speed ||
          (speed > NEARLY_AS_WIDE * hand.speed && this.addsValue(hand, kind, discard)),
      );
      if (choices.length > 0) {
        steps.push({ chance: copies * drawChance[kind], isCall: false, choices });
      }
    }
    return steps;
  }

  private addsValue(hand: HandNode, drawn: Kind, discard: Kind): boolean {
    const { dora } = this.outlook.table;
    if (dora[drawn] > dora[discard]) return true;
    if (this.valueHonours.includes(drawn)) return countOf(hand.counts, drawn) > 0;
    return isOrphan(discard) && !isOrphan(drawn) && orphansIn(hand) <= 2;
  }

  private node(frame: Frame, counts: Readonly<Counts>, shanten: number): HandNode {
    const hash = hashOf(counts);
    const first = frame.hands.get(hash);
    for (let known = first; known; known = known.next) {
      if (areEqual(known.counts, counts)) return known;
    }
    const useful = usefulKinds(counts, 4 - frame.melds.length);
    const tiles: Tiles = { frame, counts: copyCounts(counts) };
    let speed = 0;
    for (const kind of useful) {
      speed += this.copiesLeft(tiles, kind) * this.outlook.drawChance[kind];
    }
    const hand = { frame, counts: tiles.counts, shanten, useful, speed, next: first, slot: -1 };
    frame.hands.set(hash, hand);
    this.size++;
    return hand;
  }

  /** The discards, other than the kind just taken, that leave this shanten. */
  private choicesFrom(frame: Frame, counts: Counts, shanten: number, taken: Kind): Choice[] {
    const sets = 4 - frame.melds.length;
    const choices: Choice[] = [];
    for (let suit = 0; suit <= HONOURS; suit++) {
      for (let held = heldRanks(counts[suit]); held !== 0; held &= held - 1) {
        const discard = 9 * suit + lowestRank(held);
        if (discard === taken) continue;
        removeKind(counts, discard);
        if (shantenOf(counts, sets) === shanten) {
          choices.push({ discard, hand: this.node(frame, counts, shanten) });
        }
        addKind(counts, discard);
      }
    }
    if (shanten === 0 || choices.length <= MOST_CHOICES) return choices;
    return choices.sort((a, b) => this.promiseOf(b) - this.promiseOf(a)).slice(0, MOST_CHOICES);
  }

  /** A guess at which choices deserve a search. */
  private promiseOf({ discard, hand }: Choice): number {
    const isDora = this.outlook.table.dora[discard] > 0;
    return hand.speed * (isDora ? 0.7 : 1) * (isOrphan(discard) ? 1.1 : 1);
  }

  /** Whether the hand is open already, or could be opened and still have a yaku. */
  private mayCall(hand: HandNode): boolean {
    const { counts, frame, shanten } = hand;
    if (!frame.isClosed || this.outlook.draws <= LATE_DRAWS) return true;
    if (this.valueHonours.some((kind) => countOf(counts, kind) >= 3)) return true;
    const suits = [sumOfRanks(counts[0]), sumOfRanks(counts[1]), sumOfRanks(counts[2])];
    const outsideFlush = suits[0] + suits[1] + suits[2] - Math.max(...suits);
    return Math.min(orphansIn(hand), outsideFlush) <= shanten;
  }

  private addCalls(steps: Step[], hand: HandNode, kind: Kind, copies: number): void {
    const { rules } = this.outlook.table;
    const offered = copies * this.outlook.feedChance(kind, false);
    const pons = this.choicesAfterCall(hand, kind, kind, kind);
    const chis: Choice[] = [];
    if (!isHonour(kind) && !isThreePlayer(rules)) {
      const rank = rankOf(kind);
      if (rank >= 2) chis.push(...this.choicesAfterCall(hand, kind, kind - 2, kind - 1));
      if (rank >= 1 && rank <= 7) {
        chis.push(...this.choicesAfterCall(hand, kind, kind - 1, kind + 1));
      }
      if (rank <= 6) chis.push(...this.choicesAfterCall(hand, kind, kind + 1, kind + 2));
    }
    if (pons.length > 0) {
      steps.push({ chance: (rules.seats - 1) * offered, isCall: true, choices: pons });
    } else if (chis.length > 0) steps.push({ chance: offered, isCall: true, choices: chis });
  }

  private choicesAfterCall(hand: HandNode, called: Kind, low: Kind, high: Kind): Choice[] {
    const { frame, shanten } = hand;
    const needed = low === high ? 2 : 1;
    if (countOf(hand.counts, low) < needed || countOf(hand.counts, high) < needed) return [];
    const counts = copyCounts(hand.counts);
    removeKind(counts, low);
    removeKind(counts, high);
    if (shantenOf(counts, 3 - frame.melds.length) >= shanten) return [];

    const first = Math.min(called, low);
    const key = 2 * first + needed;
    if (!frame.afterCall.has(key)) {
      const meld: Meld =
        low === high
          ? { type: 'pon', tiles: [first, first, first] }
          : { type: 'chi', tiles: [first, first + 1, first + 2] };
      frame.afterCall.set(key, frameOf([...frame.melds, meld], frame.norths, frame.reds));
    }
    return this.choicesFrom(frame.afterCall.get(key)!, counts, shanten - 1, called);
  }
}

function frameOf(melds: readonly Meld[], norths: number, reds: readonly number[]): Frame {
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
