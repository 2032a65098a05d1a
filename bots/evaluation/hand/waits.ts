// What a tenpai hand can win in one turn.
import { NOTHING, seatWind, tilesOnTable } from '../../../game/engine/state';
import { copiesInSet } from '../../../game/rules/tile-set';
import { paymentFor } from '../../../game/score/points';
import { scoreWin, type Score } from '../../../game/score/score';
import type { Win } from '../../../game/score/win';
import { addKind, copyCounts, countOf, type Counts } from '../../../game/tiles/counts';
import { HONOURS, KINDS, isRed, kindOf, redFive, type Kind } from '../../../game/tiles/tile';
import { baseOfScore, type WinSize, type Worth } from '../payoffs';
import type { Situation } from '../situation';
import type { HandNode, ScoredWait } from './atlas';
import type { HandGraph } from './graph';

/** Sums over a hand's waits for one turn. The worths and points are multiplied by their chances. */
export interface Chances {
  readonly inRiichi: boolean;
  ron: number;
  ronWorth: Worth;
  tsumo: number;
  tsumoWorth: Worth;
  points: number;
}

export function noChances(inRiichi = false): Chances {
  return { inRiichi, ron: 0, ronWorth: 0, tsumo: 0, tsumoWorth: 0, points: 0 };
}

export function meanPointsOf({ points, ron, tsumo }: Chances): number {
  return points > 0 ? points / (ron + tsumo) : 0;
}

export interface Waits {
  readonly silent: Chances;
  /** Null for an open hand. */
  readonly riichi: Chances | null;
}

/** Whether the win would have a yaku without riichi. */
export function hasOwnYaku({ yaku }: Score): boolean {
  return yaku.some(({ id }) => id !== 'riichi' && id !== 'dora' && id !== 'akaDora');
}

/** By their figures. There are a few hundred at most, and a whole score would be much to keep. */
const scoredWaits = new Map<number, ScoredWait>();

function scoredWaitOf(ron: Score, tsumo: WinSize): ScoredWait {
  const keyOf = ({ yakuman, han, fu }: WinSize): number =>
    yakuman > 0 ? -yakuman : han * 256 + fu;
  const sizeOf = ({ yakuman, han, fu }: WinSize): WinSize => ({ yakuman, han, fu });
  const isArmed = hasOwnYaku(ron);
  const key = (keyOf(ron) * 2 ** 16 + keyOf(tsumo)) * 2 + Number(isArmed);
  let wait = scoredWaits.get(key);
  if (!wait) {
    wait = { id: scoredWaits.size, ron: sizeOf(ron), tsumo: sizeOf(tsumo), hasOwnYaku: isArmed };
    scoredWaits.set(key, wait);
  }
  return wait;
}

/** Stands for all the tenpai hands of a decision whose waits are worth the same. */
interface Likeness {
  /** Where the search keeps their values, or -1. */
  slot: number;
  /** Those that have one more wait. */
  further: Map<number, Likeness> | null;
}

function likenessAfter(likeness: Likeness, key: number): Likeness {
  const further = (likeness.further ??= new Map());
  let next = further.get(key);
  if (!next) further.set(key, (next = { slot: -1, further: null }));
  return next;
}

function redsKept({ counts, family }: HandNode, suit: number): number {
  const five = 9 * suit + 4;
  return Math.min(countOf(counts, five) + countOf(family.melded, five), family.reds[suit]);
}

export class WaitScorer {
  private readonly likenesses: Likeness = { slot: -1, further: null };
  private readonly discarded = KINDS.map(() => false);
  /** By suit, the chance that an unseen five is red. */
  private readonly redShare: readonly number[];

  constructor(
    private readonly situation: Situation,
    private readonly graph: HandGraph,
  ) {
    const { view, rules, self, unseen } = situation.table;
    for (const { tile } of self.player.river) this.discarded[kindOf(tile)] = true;
    const seenReds = [...view.hand.tiles, ...tilesOnTable(view.table)].filter(isRed);
    this.redShare = [0, 1, 2].map(redFive).map((red) => {
      const left = copiesInSet(rules, red) - seenReds.filter((tile) => tile === red).length;
      return left / Math.max(1, unseen[kindOf(red)]);
    });
  }

  waitsOf(hand: HandNode): Waits {
    const { situation, graph } = this;
    const { isClosed } = hand.family;
    const opponents = situation.threats.length;
    const silent = noChances();
    const riichi = isClosed ? noChances(true) : null;
    const isFuriten = this.isFuriten(hand);

    for (let index = 0; index < hand.useful.length; index++) {
      const kind = hand.useful[index];
      const copies = graph.copiesLeft(hand, kind);
      const wait = copies > 0 ? this.scoredWait(hand, index) : null;
      if (!wait) continue;
      const reds = this.redsIn(hand, kind);
      const drawn = copies * situation.drawChance[kind];
      const offered = isFuriten ? 0 : copies * opponents;

      const silentHan = reds - Number(isClosed);
      this.add(silent, 'tsumo', drawn, wait.tsumo, silentHan);
      if (wait.hasOwnYaku) {
        this.add(silent, 'ron', offered * situation.feedChance(kind, false), wait.ron, silentHan);
      }
      if (!riichi) continue;
      this.add(riichi, 'tsumo', drawn, wait.tsumo, reds);
      this.add(riichi, 'ron', offered * situation.feedChance(kind, true), wait.ron, reds);
    }
    return { silent, riichi };
  }

  /** Many tenpai hands differ only in sets that add nothing. This reads all that `waitsOf` does. */
  likenessOf(hand: HandNode): Likeness {
    const { graph } = this;
    let key = 2 * Number(this.isFuriten(hand)) + Number(hand.family.isClosed);
    for (let suit = 0; suit < HONOURS; suit++) {
      const gained = Math.max(0, graph.gained(hand, 9 * suit + 4));
      key = 64 * key + 8 * redsKept(hand, suit) + gained;
    }
    let likeness = likenessAfter(this.likenesses, key);
    for (let index = 0; index < hand.useful.length; index++) {
      const kind = hand.useful[index];
      const copies = graph.copiesLeft(hand, kind);
      const wait = copies > 0 ? this.scoredWait(hand, index) : null;
      if (wait) likeness = likenessAfter(likeness, (wait.id * 64 + kind) * 8 + copies);
    }
    return likeness;
  }

  private isFuriten(hand: HandNode): boolean {
    const { useful } = hand;
    for (let index = 0; index < useful.length; index++) {
      if (this.discarded[useful[index]] || this.graph.gained(hand, useful[index]) < 0) return true;
    }
    return false;
  }

  /** Null without a yaku. */
  private scoredWait(hand: HandNode, index: number): ScoredWait | null {
    const known = (hand.waits ??= new Array(hand.useful.length));
    if (known[index] !== undefined) return known[index];
    const kind = hand.useful[index];
    const score = this.scoreOn(hand, kind, false);
    return (known[index] = score && scoredWaitOf(score, this.tsumoValue(hand, kind, score)));
  }

  /**
   * To save a second scoring, a tsumo is guessed from the ron: a closed hand gains a han and loses
   * ten fu. Only one that may complete three concealed triplets is scored.
   */
  private tsumoValue(hand: HandNode, kind: Kind, ron: Score): WinSize {
    const { shape, yakuman, han, fu } = ron;
    const triplets = shape.sets.filter(({ type }) => type !== 'run').length;
    const exact = triplets >= 3 && shape.wait === 'twoPairs' && this.scoreOn(hand, kind, true);
    if (exact) return exact;
    return hand.family.isClosed ? { yakuman, han: han + 1, fu: fu > 25 ? fu - 10 : fu } : ron;
  }

  /** `moreHan` has a fraction where a five may turn out red. It does nothing for a yakuman. */
  private add(
    sums: Chances,
    way: 'ron' | 'tsumo',
    chance: number,
    value: WinSize,
    moreHan: number,
  ): void {
    const { payoffs, table } = this.situation;
    const { yakuman, fu } = value;
    const tsumo = way === 'tsumo';
    const han = value.han + moreHan;
    const base = baseOfScore({ yakuman, han: Math.floor(han), fu }, table.rules);
    const worth =
      yakuman > 0
        ? payoffs.ownWinOfBase(base, tsumo)
        : payoffs.ownWin(han, fu, tsumo, sums.inRiichi);
    if (tsumo) {
      sums.tsumo += chance;
      sums.tsumoWorth += chance * worth;
    } else {
      sums.ron += chance;
      sums.ronWorth += chance * worth;
    }
    sums.points += chance * paymentFor(base, table.self.isDealer, tsumo, table.rules).total;
  }

  /** The red fives that the hand keeps, and the share of one for each five that it gains. */
  private redsIn(hand: HandNode, winning: Kind): number {
    let reds = 0;
    for (let suit = 0; suit < HONOURS; suit++) {
      const five = 9 * suit + 4;
      const gained = Math.max(0, this.graph.gained(hand, five)) + Number(winning === five);
      reds += redsKept(hand, suit) + gained * this.redShare[suit];
    }
    return reds;
  }

  /** Scores a closed hand as if in riichi, and any hand without its concealed red fives. */
  private scoreOn({ counts, family }: HandNode, kind: Kind, tsumo: boolean): Score | null {
    const { table, seat } = this.situation.table.view;
    const { melded } = family;
    const concealed: Counts = copyCounts(counts);
    addKind(concealed, kind);
    const all: Counts = [
      concealed[0] + melded[0],
      concealed[1] + melded[1],
      concealed[2] + melded[2],
      concealed[3] + melded[3],
    ];
    const win: Win = {
      // Given the counts, the scorer reads only the winning tile and the red fives from these.
      tiles: [kind],
      melds: family.melds,
      tsumo,
      roundWind: table.wind,
      seatWind: seatWind(table, seat),
      riichi: family.isClosed ? 'single' : 'none',
      ippatsu: false,
      occasion: 'none',
      doraIndicators: table.doraIndicators,
      uraIndicators: NOTHING,
      norths: family.norths,
    };
    return scoreWin(win, table.rules, { concealed, all });
  }
}
