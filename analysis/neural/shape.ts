// What a hand is made of, and how far it is from the yaku that ExpertBot's search sees late.
// In a packed suit, one octal digit counts each rank, so a shift by 3 is a step of one rank.
import { countOf, heldRanks, pairedRanks, sumOfRanks, type Counts } from '../../game/tiles/counts';
import { EAST, HONOURS, KIND_COUNT } from '../../game/tiles/tile';
import type { Reading } from '../evaluation/reading';
import type { HandNode } from '../search/graph';

const TERMINALS = 0o700_000_007;
const FOUR_TO_SIX = 0o000_777_000;
/** The lower tiles of two-sided shapes. */
const TWO_TO_SEVEN = 0o001_111_110;
const THREE_TO_SEVEN = 0o007_777_700;
/** The lower tiles of shapes that wait on a three or a seven alone. */
const ONE_AND_EIGHT = 0o010_000_001;
const RUN = 0o111;

function overNumbers(counts: Readonly<Counts>, ranksOf: (suit: number) => number): number {
  return (
    sumOfRanks(ranksOf(counts[0])) + sumOfRanks(ranksOf(counts[1])) + sumOfRanks(ranksOf(counts[2]))
  );
}

function twoSided(suit: number): number {
  const held = heldRanks(suit);
  return held & (held >> 3) & TWO_TO_SEVEN;
}

/** The lower tiles of shapes that wait on the one rank between them. */
function oneGap(suit: number): number {
  const held = heldRanks(suit);
  return held & (held >> 6) & ~(held >> 3);
}

function atEdge(suit: number): number {
  const held = heldRanks(suit);
  return held & (held >> 3) & ONE_AND_EIGHT & ~((held >> 6) | (held << 3));
}

/** The single tiles with no neighbour within two ranks. */
function loose(suit: number): number {
  const held = heldRanks(suit);
  return held & ~(pairedRanks(suit) | (held << 3) | (held >> 3) | (held << 6) | (held >> 6));
}

export class Shape {
  readonly pairs: number;
  readonly twoSided: number;
  readonly oneGap: number;
  readonly atEdge: number;
  readonly looseNumbers: number;
  readonly looseTerminals: number;
  readonly looseMiddles: number;
  /** The rest count the melds too. */
  readonly orphans: number;
  readonly fourToSix: number;
  /** The number tiles that are not of the longest suit. */
  readonly offSuit: number;
  /** Of the nine kinds that the nearest sanshoku needs, and the nearest ittsu, those held. */
  readonly sanshoku: number = 0;
  readonly ittsu: number;
  /** Value honours: the han of triplets, and the pairs and singles that could still become one. */
  readonly valueHan: number = 0;
  readonly valuePairs: number = 0;
  readonly valueSingles: number = 0;
  readonly otherSingleHonours: number = 0;
  /** Of all single honours, those with at most one copy unseen. They are safe from nearly anybody. */
  readonly spentHonours: number = 0;

  constructor({ counts, family: { melded } }: HandNode, self: Reading, unseen: readonly number[]) {
    const all: Counts = [
      counts[0] + melded[0],
      counts[1] + melded[1],
      counts[2] + melded[2],
      counts[3] + melded[3],
    ];
    this.pairs = overNumbers(counts, pairedRanks) + sumOfRanks(pairedRanks(counts[HONOURS]));
    this.twoSided = overNumbers(counts, twoSided);
    this.oneGap = overNumbers(counts, oneGap);
    this.atEdge = overNumbers(counts, atEdge);
    this.looseNumbers = overNumbers(counts, loose);
    this.looseTerminals = overNumbers(counts, (suit) => loose(suit) & TERMINALS);
    this.looseMiddles = overNumbers(counts, (suit) => loose(suit) & THREE_TO_SEVEN);
    this.orphans = overNumbers(all, (suit) => suit & TERMINALS) + sumOfRanks(all[HONOURS]);
    this.fourToSix = overNumbers(all, (suit) => suit & FOUR_TO_SIX);

    const [man, pin, sou] = [sumOfRanks(all[0]), sumOfRanks(all[1]), sumOfRanks(all[2])];
    this.offSuit = man + pin + sou - Math.max(man, pin, sou);
    const held = [heldRanks(all[0]), heldRanks(all[1]), heldRanks(all[2])];
    this.ittsu = Math.max(sumOfRanks(held[0]), sumOfRanks(held[1]), sumOfRanks(held[2]));
    for (let low = 0; low <= 6; low++) {
      const inRuns = ((held[0] + held[1] + held[2]) >> (3 * low)) & (7 * RUN);
      this.sanshoku = Math.max(this.sanshoku, sumOfRanks(inRuns));
    }

    for (let kind = EAST; kind < KIND_COUNT; kind++) {
      const copies = countOf(all, kind);
      if (copies === 0) continue;
      const han = copies + unseen[kind] >= 3 ? self.hanFor(kind) : 0;
      if (copies >= 3) this.valueHan += han;
      else if (copies === 2) this.valuePairs += han;
      else if (han > 0) this.valueSingles++;
      else this.otherSingleHonours++;
      if (copies === 1 && unseen[kind] <= 1) this.spentHonours++;
    }
  }
}
