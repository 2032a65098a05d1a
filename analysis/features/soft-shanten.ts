// Soft shanten: the total weight of the complete hands that a hand could become, by yaku route.
//
//   weight of a complete hand = product over kinds of C(copies left, missing) * PER_TILE ** missing
//
// Its logarithm falls by about one step for each missing tile, like shanten, but it also reflects
// spare tiles and second-best shapes. It is search/yaku-plans.ts as a table look-up: a number
// suit's weights ignore the discards and the dora, so they depend on its packed counts alone.
import { tableIndex } from '../../game/hand/profiles';
import { heldKinds, thirteenOrphansShanten } from '../../game/hand/shanten';
import { sizeOfMask } from '../../game/hand/useful';
import { isThreePlayer } from '../../game/rules/tile-set';
import {
  countAtRank,
  countOf,
  emptyCounts,
  pairedRanks,
  sumOfRanks,
  unitOf,
  type Counts,
} from '../../game/tiles/counts';
import { COPIES, EAST, HONOURS, suitOf, type Kind, type Suit } from '../../game/tiles/tile';
import { grown } from '../../game/typed-arrays';
import { RANKS } from './encoding';
import { pairsIn } from './kinds';
import {
  BINOMIAL,
  NO_TILES,
  SuitWeigher,
  completeWeight,
  convolve,
  emptyWeights,
  type SetWeights,
} from './set-weights';
import type { MeldSummary, TableSummary } from './table-summary';

// These factors are ExpertBot's tuned defaults, rounded. Trained policies depend on them.
const PER_TILE = 0.012;
/** How much easier a call makes it to get a tile. */
const EASE = { chi: 1.2, ponOfPair: 2.3, ponOfSingle: 1.4, ponOfOrphan: 1.3 };
/** A closed hand avoids terminals, honours and triplets, which cost it tanyao and pinfu. */
const CLOSED = { orphan: 0.83, triplet: 0.81 };
/** The factor for each han of a value honour or a dora. */
const PER_HAN = 1.7;
export const LOG_PER_HAN = Math.log(PER_HAN);

/** The weight of the complete hands with each yaku. Routes overlap. */
export class Routes {
  /** Without a call, so that riichi is possible. */
  closed = NaN;
  valueHonour = NaN;
  simples = NaN;
  flush = NaN;
  triplets = NaN;
  sevenPairs = NaN;
  thirteenOrphans = NaN;
}

/** One group of tiles' weights without calls, with calls, and with calls but only simples. */
interface Styles<Weights = SetWeights> {
  readonly closed: Weights;
  readonly open: Weights;
  readonly simples: Weights;
}

const emptyStyles = (): Styles<number[]> => ({
  closed: emptyWeights(),
  open: emptyWeights(),
  simples: emptyWeights(),
});

function convolveStyles(first: Styles, second: Styles, both: Styles<number[]>): Styles {
  convolve(first.closed, second.closed, both.closed);
  convolve(first.open, second.open, both.open);
  convolve(first.simples, second.simples, both.simples);
  return both;
}

function weightOf(held: number, wanted: number, left: number, perTile: number): number {
  let weight = wanted > held ? BINOMIAL[left][wanted - held] : 1;
  for (let copy = held; copy < wanted; copy++) weight *= perTile;
  return weight;
}

function ponEase(held: number, isOrphan: boolean): number {
  if (held >= 3) return 1;
  return (held === 2 ? EASE.ponOfPair : EASE.ponOfSingle) * (isOrphan ? EASE.ponOfOrphan : 1);
}

const weigher = new SuitWeigher(RANKS);

const CELLS = NO_TILES.length;
const ENTRY_SIZE = 3 * CELLS;

/** The weights of a number suit, computed on first use. */
class SuitTable {
  /** By table index, an offset in `entries`, or 0. A Map is slower. */
  private readonly offsets = new Int32Array((COPIES + 1) ** RANKS);
  /** Each entry's three styles are adjacent, because look-ups mostly miss the CPU's cache. */
  private entries = new Float64Array(1024 * ENTRY_SIZE);
  private size = ENTRY_SIZE;

  constructor(
    private readonly chiEase: number,
    private readonly hasSimples: boolean,
  ) {}

  read(counts: number, into: Styles<number[]>): Styles {
    const at = (this.offsets[tableIndex(counts)] ||= this.add(counts));
    const { entries } = this;
    const { closed, open, simples } = into;
    for (let cell = 0; cell < CELLS; cell++) {
      closed[cell] = entries[at + cell];
      open[cell] = entries[at + CELLS + cell];
      simples[cell] = entries[at + 2 * CELLS + cell];
    }
    return into;
  }

  private add(counts: number): number {
    if (this.size === this.entries.length) {
      this.entries = grown(this.entries, 2 * this.size);
    }
    for (const style of ['closed', 'open', 'simples'] as const) {
      this.entries.set(this.weigh(counts, style), this.size);
      this.size += CELLS;
    }
    return this.size - ENTRY_SIZE;
  }

  private weigh(counts: number, style: keyof Styles): SetWeights {
    const isClosed = style === 'closed';
    const ease = isClosed ? 1 : this.chiEase;
    const perOrphan = isClosed ? CLOSED.orphan : Number(style === 'open');
    for (let rank = 0; rank < RANKS; rank++) {
      const out = weigher.weights[rank];
      const held = countAtRank(counts, rank);
      const isOrphan = rank === 0 || rank === RANKS - 1;
      const factor = isOrphan ? perOrphan : Number(this.hasSimples);
      out.byCopies[0] = 1;
      for (let copies = 1; copies <= COPIES; copies++) {
        out.byCopies[copies] = factor * weightOf(held, copies, COPIES - held, ease * PER_TILE);
      }
      out.triplet = isClosed ? CLOSED.triplet : ponEase(held, isOrphan) / (held < 3 ? ease : 1);
      out.maxRuns = factor > 0 ? Math.min(3, held + 1) : 0;
    }
    return weigher.compute(0);
  }
}

const WITH_CHI = new SuitTable(EASE.chi, true);
const WITHOUT_CHI = new SuitTable(1, true);
const FOUR_PLAYERS = [WITH_CHI, WITH_CHI, WITH_CHI];
const THREE_PLAYERS = [new SuitTable(1, false), WITHOUT_CHI, WITHOUT_CHI];

/** Multiplies the weights by one more kind, which can be the pair, a triplet or unused. */
function addHonour(weights: number[], pair: number, triplet: number): void {
  for (let cell = weights.length - 2; cell > 0; cell -= 2) {
    weights[cell + 1] += pair * weights[cell] + triplet * weights[cell - 1];
    weights[cell] += triplet * weights[cell - 2];
  }
  weights[1] += pair * weights[0];
}

/** The honours' weights, which are cheap enough to compute from the unseen tiles and the dora. */
class HonourWeights implements Styles {
  readonly closed = emptyWeights();
  /** With calls: the arrangements that give the hand a yaku, and all of them. */
  readonly open = emptyWeights();
  readonly any = emptyWeights();
  readonly simples = NO_TILES;

  compute({ unseen, dora, self }: TableSummary, counts: number, hasYaku: boolean): this {
    const { closed, open, any } = this;
    for (let cell = 0; cell < any.length; cell++) {
      closed[cell] = open[cell] = any[cell] = NO_TILES[cell];
    }
    for (let kind = EAST; kind < unseen.length; kind++) {
      const held = countAtRank(counts, kind - EAST);
      // Sets of a kind that the hand lacks altogether are negligible.
      if (held === 0) continue;
      const han = self.yakuhaiHan(kind);
      const perCopy = dora[kind] > 0 ? PER_HAN : 1;
      const pair = weightOf(held, 2, unseen[kind], PER_TILE) * perCopy * perCopy;
      const value = han === 0 ? 1 : han === 1 ? PER_HAN : PER_HAN * PER_HAN;
      const triplet =
        weightOf(held, 3, unseen[kind], PER_TILE) * (perCopy * perCopy * perCopy) * value;
      const pon = triplet * ponEase(held, true);
      addHonour(closed, CLOSED.orphan * pair, CLOSED.orphan * CLOSED.triplet * triplet);
      addHonour(any, pair, pon);
      addHonour(open, pair, han > 0 ? 0 : pon);
    }
    // Until here, `open` had the arrangements without a value honour.
    for (let cell = 0; cell < any.length; cell++) {
      open[cell] = hasYaku ? any[cell] : (any[cell] - open[cell]) / PER_HAN;
    }
    return this;
  }
}

const powersOf = (factor: number): number[] => Array.from({ length: 15 }, (_, n) => factor ** n);
/** By missing tiles, the approximate weight of one way to complete each special route. */
const TRIPLETS = powersOf(5 * PER_TILE);
const PAIRS = powersOf(3 * PER_TILE);
const ORPHANS = powersOf(6 * PER_TILE);

function choose(n: number, k: number): number {
  return k === 0 ? 1 : (choose(n, k - 1) * Math.max(0, n - k + 1)) / k;
}

/** By the number of pairs and of single tiles. The constant stands for pairs of new kinds. */
const SEVEN_PAIRS = Array.from({ length: 8 }, (_, pairs) =>
  Float64Array.from({ length: 15 }, (_, singles) => {
    return (choose(singles, 7 - pairs) + 0.3) * PAIRS[7 - pairs];
  }),
);

function tripletsIn(counts: Readonly<Counts>): number {
  const inSuit = (suit: number): number => pairedRanks(counts[suit] - pairedRanks(counts[suit]));
  return sumOfRanks(inSuit(0) + inSuit(1) + inSuit(2) + inSuit(3));
}

/** Weighs a hand, and the hand that each discard leaves. A discard changes only its own suit. */
export class SoftShanten {
  private table!: TableSummary;
  private tables = FOUR_PLAYERS;
  private readonly counts = emptyCounts();
  private melds!: MeldSummary;
  private sets = 0;
  private readonly honours = new HonourWeights();
  private readonly otherHonours = new HonourWeights();
  private readonly numbers = [emptyStyles(), emptyStyles(), emptyStyles()];
  private readonly otherNumbers = emptyStyles();
  private readonly suits: readonly Styles[] = [...this.numbers, this.honours];
  /** Man with pin, and sou with the honours. Then, by suit, the three other suits together. */
  private readonly halves = [emptyStyles(), emptyStyles()];
  private readonly others = this.suits.map(emptyStyles);
  /** A bit for each suit whose `others` are up to date. */
  private knownOthers = 0;
  /** By number suit, the weight of its flush. */
  private readonly flushes = new Float64Array(HONOURS);
  /** How many kinds are held at least once, twice and three times. */
  private kinds = 0;
  private pairs = 0;
  private triplets = 0;

  load(table: TableSummary, counts: Readonly<Counts>, sets: number, melds: MeldSummary): void {
    const { suits, halves } = this;
    this.table = table;
    this.tables = isThreePlayer(table.rules) ? THREE_PLAYERS : FOUR_PLAYERS;
    this.sets = sets;
    this.melds = melds;
    this.honours.compute(table, counts[HONOURS], melds.valueHan > 0);
    this.counts[HONOURS] = counts[HONOURS];
    for (let suit = 0; suit < HONOURS; suit++) {
      this.counts[suit] = counts[suit];
      this.tables[suit].read(counts[suit], this.numbers[suit]);
      this.flushes[suit] = this.flushOf(suit, suits[suit], this.honours);
    }
    convolveStyles(suits[0], suits[1], halves[0]);
    convolveStyles(suits[2], suits[3], halves[1]);
    this.knownOthers = 0;
    this.kinds = heldKinds(counts);
    this.pairs = sizeOfMask(pairsIn(counts));
    this.triplets = tripletsIn(counts);
  }

  /** Writes the routes of the loaded hand without one tile of a kind, or with all for -1. */
  weigh(discard: Kind, routes: Routes): void {
    const { table, melds, sets, counts } = this;
    const suit = discard < 0 ? 0 : suitOf(discard);
    const unit = discard < 0 ? 0 : unitOf(discard);
    this.weighPairs(discard < 0 ? 0 : countOf(counts, discard), routes);
    counts[suit] -= unit;
    routes.thirteenOrphans = sets === 4 ? ORPHANS[thirteenOrphansShanten(counts) + 1] : 0;
    const honours =
      suit === HONOURS
        ? this.otherHonours.compute(table, counts[suit], melds.valueHan > 0)
        : this.honours;
    const own =
      suit === HONOURS ? honours : this.tables[suit].read(counts[suit], this.otherNumbers);
    counts[suit] += unit;

    const others = this.othersOf(suit);
    routes.closed = melds.calls > 0 ? 0 : completeWeight(own.closed, others.closed, sets);
    routes.valueHonour = completeWeight(own.open, others.open, sets);
    const allowsSimples = table.rules.openTanyao && !melds.hasOrphan;
    routes.simples = allowsSimples ? completeWeight(own.simples, others.simples, sets) : 0;
    let flushes = 0;
    for (let flush = 0; flush < HONOURS; flush++) {
      if (suit === HONOURS) flushes += this.flushOf(flush, this.suits[flush], honours);
      else flushes += flush === suit ? this.flushOf(flush, own, honours) : this.flushes[flush];
    }
    routes.flush = flushes;
  }

  private flushOf(suit: Suit, { open }: Styles, honours: HonourWeights): number {
    const isMixed = (this.melds.suits & ~((1 << suit) | (1 << HONOURS))) !== 0;
    return isMixed ? 0 : completeWeight(open, honours.any, this.sets);
  }

  private othersOf(suit: Suit): Styles {
    if (((this.knownOthers >> suit) & 1) === 0) {
      convolveStyles(this.suits[suit ^ 1], this.halves[1 - (suit >> 1)], this.others[suit]);
      this.knownOthers |= 1 << suit;
    }
    return this.others[suit];
  }

  /** Seven pairs and all triplets, after discarding a kind that is held `copies` times. */
  private weighPairs(copies: number, routes: Routes): void {
    const { sets } = this;
    const pairs = this.pairs - Number(copies === 2);
    const singles = this.kinds - Number(copies === 1) - pairs;
    routes.sevenPairs = sets === 4 ? SEVEN_PAIRS[pairs][singles] : 0;

    const blocks = Math.min(pairs, sets + 1);
    const triplets = this.triplets - Number(copies === 3);
    const tiles = triplets + 2 * blocks + Math.min(singles, sets + 1 - blocks);
    routes.triplets = this.melds.hasChi ? 0 : TRIPLETS[3 * sets + 2 - tiles];
  }
}
