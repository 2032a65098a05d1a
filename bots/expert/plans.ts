// Weighs all the complete hands that a holding could become, grouped by their way to a yaku.
//
// A complete hand's weight shrinks for each tile that is still missing and grows for each dora.
// The sum splits by suit, so a few thousand steps cover them all, and it sees what shanten cannot:
// spare tiles, second-best shapes and distant yaku. The factors below are set so that the sums
// agree with the search on hands that are near enough for both.
import { isThreePlayer } from '../../game/rules/tile-set';
import { countAtRank, countOf, countTiles, type Counts } from '../../game/tiles/counts';
import { isClosed, meldKind } from '../../game/tiles/meld';
import {
  COPIES,
  HONOURS,
  KINDS,
  isFive,
  isHonour,
  isOrphan,
  isRed,
  kindOf,
  redFive,
  suitOf,
  type Kind,
  type Suit,
} from '../../game/tiles/tile';
import type { Holding } from '../evaluation/holding';
import { NO_TILES, complete, layOut, product, type Layouts } from './layouts';
import type { Outlook } from './outlook';

export interface Plan {
  readonly weight: number;
  /** On average, and without dora. A yakuman is not counted in han. */
  readonly han: number | 'yakuman';
}

/** Which sets a layout may use, and how they can be finished. */
const STYLES = { closed: 0, open: 1, simples: 2, triplets: 3, noValueHonours: 4 } as const;
type Style = (typeof STYLES)[keyof typeof STYLES];

/** The weight of each unseen copy of a missing tile. */
const MISSING = 0.013;
/** What being able to call multiplies that by. */
const CHI = 1.2;
const PON_OF_PAIR = 2.3;
const PON_OF_SINGLE = 1.4;
const PON_OF_ORPHAN = 1.3;
/** These stand in for the tanyao and pinfu that a closed hand gives up. */
const CLOSED_ORPHAN = 0.83;
const CLOSED_TRIPLET = 0.81;
/** What is left of a weight in an open hand, and again for each of its melds. */
const OPEN = 0.9;
const EACH_MELD = 0.8;
/** What a plan's weight is multiplied by, where that is not 1. */
const APPEAL = { sevenPairs: 0.5, simples: 1.3, halfFlush: 2.2 };
/** What each plan scores on average. Those that stay closed count their riichi. */
const HAN = {
  closed: 2.8,
  sevenPairs: 3.6,
  valueHonour: 1,
  simples: 1,
  triplets: 2.4,
  halfFlush: 2.2,
  fullFlush: 5,
};

/** By unseen copies and then by copies wanted, the number of ways to get them. */
const WAYS = [
  [1, 0, 0, 0, 0],
  [1, 1, 0, 0, 0],
  [1, 2, 1, 0, 0],
  [1, 3, 3, 1, 0],
  [1, 4, 6, 4, 1],
];

const ORPHANS = KINDS.filter(isOrphan);
const NUMBER_SUITS: readonly Suit[] = [0, 1, 2];

export class Planner {
  private readonly known = new Map<number, Layouts>();

  /** `perHan` is what one more han multiplies a weight by. */
  constructor(
    private readonly outlook: Outlook,
    private readonly perHan: number,
  ) {}

  /** The weights count the dora among the concealed tiles, except for the red fives. */
  plansOf({ tiles, melds }: Holding): Plan[] {
    const { self, rules } = this.outlook.table;
    const counts = countTiles(tiles);
    const sets = 4 - melds.length;
    const suitIn = (style: Style, suit: Suit): Layouts =>
      this.layouts(style, suit, counts[suit], tiles.includes(redFive(suit)));
    const numbersIn = (style: Style): Layouts =>
      product(product(suitIn(style, 0), suitIn(style, 1)), suitIn(style, 2));
    const wholeIn = (style: Style): number =>
      complete(numbersIn(style), suitIn(style, HONOURS), sets);

    // Layouts reward keeping a red five, so that only those which drop one lose by it.
    const closed = this.perHan ** -tiles.filter(isRed).length;
    const open = closed * (isClosed(melds) ? 1 : OPEN * EACH_MELD ** melds.length);
    const melded = melds.flatMap((meld) => meld.tiles.map(kindOf));
    const valueHan = melds.reduce((sum, meld) => sum + self.hanFor(meldKind(meld)), 0);
    const plans: Plan[] = [];
    const add = (weight: number, han: Plan['han']): void => {
      if (weight > 0) plans.push({ weight, han });
    };

    if (isClosed(melds)) add(closed * wholeIn(STYLES.closed), HAN.closed + valueHan);
    if (sets === 4) {
      add(APPEAL.sevenPairs * this.sevenPairs(counts), HAN.sevenPairs);
      add(this.thirteenOrphans(counts), 'yakuman');
    }

    const numbers = numbersIn(STYLES.open);
    const honours = suitIn(STYLES.open, HONOURS);
    const any = complete(numbers, honours, sets);
    if (valueHan > 0) add(open * any, valueHan);
    else {
      const withoutYaku = complete(numbers, suitIn(STYLES.noValueHonours, HONOURS), sets);
      add((open * (any - withoutYaku)) / this.perHan, HAN.valueHonour);
    }
    if (rules.openTanyao && !melded.some(isOrphan)) {
      add(APPEAL.simples * open * complete(numbersIn(STYLES.simples), NO_TILES, sets), HAN.simples);
    }
    if (melds.every(({ type }) => type !== 'chi')) {
      add(open * wholeIn(STYLES.triplets), HAN.triplets + valueHan);
    }
    for (const suit of NUMBER_SUITS) {
      if (!melded.every((kind) => isHonour(kind) || suitOf(kind) === suit)) continue;
      const flush = suitIn(STYLES.open, suit);
      add(APPEAL.halfFlush * open * complete(flush, honours, sets), HAN.halfFlush + valueHan);
      if (!melded.some(isHonour)) add(open * complete(flush, NO_TILES, sets), HAN.fullFlush);
    }
    return plans;
  }

  /** The weight of having `wanted` copies of a kind. `ease` is a factor for each missing one. */
  private weightOf(kind: Kind, held: number, wanted: number, ease: number): number {
    const { table, drawChance } = this.outlook;
    const missing = Math.max(0, wanted - held);
    const perCopy = ease * MISSING * drawChance[kind] * table.unseenTotal;
    let weight = WAYS[table.unseen[kind]][missing];
    for (let copy = 0; copy < missing; copy++) weight *= perCopy;
    for (let han = table.dora[kind] * wanted; han > 0; han--) weight *= this.perHan;
    return weight;
  }

  private sevenPairs(counts: Readonly<Counts>): number {
    const byPairs = [1, 0, 0, 0, 0, 0, 0, 0];
    for (const kind of KINDS) {
      const held = countOf(counts, kind);
      // There is room for few single tiles, so a pair from nothing is harder than two draws.
      const weight = this.weightOf(kind, held, 2, held === 0 ? 0.4 : 1);
      for (let pairs = 7; pairs > 0; pairs--) byPairs[pairs] += weight * byPairs[pairs - 1];
    }
    return byPairs[7];
  }

  private thirteenOrphans(counts: Readonly<Counts>): number {
    let single = 1;
    let paired = 0;
    for (const kind of ORPHANS) {
      const held = countOf(counts, kind);
      const one = this.weightOf(kind, held, 1, 1.5);
      paired = paired * one + single * this.weightOf(kind, held, 2, 1.5);
      single *= one;
    }
    return paired;
  }

  private layouts(style: Style, suit: Suit, ranks: number, hasRed: boolean): Layouts {
    const key = ranks * 64 + style * 8 + suit * 2 + Number(hasRed);
    let layouts = this.known.get(key);
    if (!layouts) this.known.set(key, (layouts = this.layOutSuit(style, suit, ranks, hasRed)));
    return layouts;
  }

  private layOutSuit(style: Style, suit: Suit, ranks: number, hasRed: boolean): Layouts {
    const hasRuns = suit !== HONOURS && style !== STYLES.triplets;
    const canChi = hasRuns && style !== STYLES.closed && !isThreePlayer(this.outlook.table.rules);
    const ease = canChi ? CHI : 1;
    const perOrphan = style === STYLES.simples ? 0 : style === STYLES.closed ? CLOSED_ORPHAN : 1;

    return layOut(suit === HONOURS ? 7 : 9, (rank, weights) => {
      const kind = 9 * suit + rank;
      const held = countAtRank(ranks, rank);
      const factor = isOrphan(kind) ? perOrphan : hasRed && isFive(kind) ? this.perHan : 1;
      weights.byCopies[0] = 1;
      for (let copies = 1; copies <= COPIES; copies++) {
        weights.byCopies[copies] = factor * this.weightOf(kind, held, copies, ease);
      }
      weights.triplet = this.tripletFactor(style, kind, held, ease);
      // Layouts whose runs lack two copies of one kind weigh too little to matter.
      weights.mostRuns = hasRuns ? Math.min(3, held + 1) : 0;
    });
  }

  private tripletFactor(style: Style, kind: Kind, held: number, ease: number): number {
    const valueHan = isHonour(kind) ? this.outlook.table.self.hanFor(kind) : 0;
    const value =
      valueHan === 0 ? 1 : style === STYLES.noValueHonours ? 0 : this.perHan ** valueHan;
    if (style === STYLES.closed) return value * CLOSED_TRIPLET;
    if (held >= 3) return value;
    const pon = (held === 2 ? PON_OF_PAIR : PON_OF_SINGLE) * (isOrphan(kind) ? PON_OF_ORPHAN : 1);
    return (value * pon) / ease;
  }
}
