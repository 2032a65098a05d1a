// Scores the waits of a tenpai hand, and sums its chances of winning in one turn.
import { tilesOnTable } from '../../game/engine/state';
import { copiesInSet } from '../../game/rules/tile-set';
import { paymentFor } from '../../game/score/points';
import type { Score } from '../../game/score/score';
import { emptyCounts } from '../../game/tiles/counts';
import { HONOURS, isRed, kindOf, redFive, type Kind } from '../../game/tiles/tile';
import { floatArray, zerosByKind } from '../features/encoding';
import { hasOwnYaku, scoreWait } from '../features/waits';
import { basePointsOfWin, type Utility, type WinValue } from '../placement/payoffs';
import type { HandGraph } from './hand-graph';
import type { HandGraphCache, HandId } from './hand-graph-cache';
import type { Situation } from './situation';

/** Sums over a hand's waits for one turn. Utilities and points are weighted by their chances. */
export interface WinChances {
  readonly inRiichi: boolean;
  ron: number;
  ronUtility: Utility;
  tsumo: number;
  tsumoUtility: Utility;
  points: number;
}

export function noWinChances(inRiichi = false): WinChances {
  return { inRiichi, ron: 0, ronUtility: 0, tsumo: 0, tsumoUtility: 0, points: 0 };
}

export function meanPointsOf({ points, ron, tsumo }: WinChances): number {
  return points > 0 ? points / (ron + tsumo) : 0;
}

export interface WaitChances {
  /** Without riichi. */
  readonly dama: WinChances;
  /** Null for an open hand. */
  readonly riichi: WinChances | null;
}

/** The score of one wait, assuming riichi if the hand is closed, without concealed red fives. */
interface ScoredWait {
  readonly ron: WinValue;
  readonly tsumo: WinValue;
  readonly hasOwnYaku: boolean;
}

/** An index into `scoredWaits`, shared by waits that score the same. There are a few hundred. */
type WaitId = number;
const NO_YAKU: WaitId = -1;
/** Index 0 is unused, because the hand graph cache uses 0 for a wait that has not been scored. */
const scoredWaits = new Array<ScoredWait>(1);
const waitIds = new Map<number, WaitId>();

/** Han are below 128, and fu go in steps of five. */
const keyOf = ({ yakuman, han, fu }: WinValue): number =>
  yakuman > 0 ? yakuman : han * 64 + fu / 5;
const pickValue = ({ yakuman, han, fu }: WinValue): WinValue => ({ yakuman, han, fu });

function waitIdOf(ron: Score, tsumo: WinValue): WaitId {
  const hasYaku = hasOwnYaku(ron);
  const key = (keyOf(ron) << 14) | (keyOf(tsumo) << 1) | Number(hasYaku);
  if (!waitIds.has(key)) {
    waitIds.set(key, scoredWaits.length);
    scoredWaits.push({ ron: pickValue(ron), tsumo: pickValue(tsumo), hasOwnYaku: hasYaku });
  }
  return waitIds.get(key)!;
}

/** A small id for an equivalence class: the tenpai hands of a decision with equal win chances. */
type WaitClass = number;
/** An upper bound on the traits that `refineClass` takes. */
const TRAIT_LIMIT = 2 ** 21;

export class WaitScorer {
  private readonly cache: HandGraphCache;
  /** A trie that maps a class and one more trait to a narrower class. */
  private readonly waitClasses = new Map<number, WaitClass>();
  private readonly discarded = zerosByKind();
  /** By suit, the chance that an unseen five is red. */
  private readonly redShare = floatArray(HONOURS, 0);

  constructor(
    private readonly situation: Situation,
    private readonly graph: HandGraph,
  ) {
    const { view, rules, self, unseen } = situation.table;
    this.cache = situation.graphCache;
    for (const { tile } of self.player.river) this.discarded[kindOf(tile)]++;
    const seenReds = [...view.hand.tiles, ...tilesOnTable(view.table)].filter(isRed);
    for (let suit = 0; suit < HONOURS; suit++) {
      const red = redFive(suit);
      const left = copiesInSet(rules, red) - seenReds.filter((tile) => tile === red).length;
      this.redShare[suit] = left / Math.max(1, unseen[kindOf(red)]);
    }
  }

  /** `extraRiichiHan` is added to a win in riichi. */
  chancesOf(hand: HandId, extraRiichiHan = 0): WaitChances {
    const { situation, graph, cache } = this;
    const { isClosed } = cache.meldStateOf(hand);
    const opponents = situation.threats.length;
    const dama = noWinChances();
    const riichi = isClosed ? noWinChances(true) : null;
    const isFuriten = this.isFuriten(hand);

    for (let index = 0; index < cache.usefulCount(hand); index++) {
      const kind = cache.usefulKind(hand, index);
      const copies = graph.copiesLeft(hand, kind);
      const id = copies > 0 ? this.waitAt(hand, index) : NO_YAKU;
      if (id === NO_YAKU) continue;
      const wait = scoredWaits[id];
      const reds = this.redsIn(hand, kind);
      const drawn = copies * situation.drawChance[kind];
      const offered = isFuriten ? 0 : copies * opponents;

      const damaHan = reds - Number(isClosed);
      this.add(dama, 'tsumo', drawn, wait.tsumo, damaHan);
      if (wait.hasOwnYaku) {
        this.add(dama, 'ron', offered * situation.feedChance(kind, false), wait.ron, damaHan);
      }
      if (!riichi) continue;
      const riichiHan = reds + extraRiichiHan;
      this.add(riichi, 'tsumo', drawn, wait.tsumo, riichiHan);
      this.add(riichi, 'ron', offered * situation.feedChance(kind, true), wait.ron, riichiHan);
    }
    return { dama, riichi };
  }

  /** Many tenpai hands differ only in irrelevant sets. This reads all that `chancesOf` does. */
  waitClassOf(hand: HandId): WaitClass {
    const { graph, cache } = this;
    let key = 2 * Number(this.isFuriten(hand)) + Number(cache.meldStateOf(hand).isClosed);
    for (let suit = 0; suit < HONOURS; suit++) {
      const gained = Math.max(0, graph.gained(hand, 9 * suit + 4));
      key = 64 * key + 8 * this.redsKept(hand, suit) + gained;
    }
    let waitClass = this.refineClass(0, key);
    for (let index = 0; index < cache.usefulCount(hand); index++) {
      const kind = cache.usefulKind(hand, index);
      const copies = graph.copiesLeft(hand, kind);
      const id = copies > 0 ? this.waitAt(hand, index) : NO_YAKU;
      if (id !== NO_YAKU) waitClass = this.refineClass(waitClass, (id * 64 + kind) * 8 + copies);
    }
    return waitClass;
  }

  private refineClass(waitClass: WaitClass, trait: number): WaitClass {
    const key = waitClass * TRAIT_LIMIT + trait;
    let next = this.waitClasses.get(key);
    if (next === undefined) this.waitClasses.set(key, (next = this.waitClasses.size + 1));
    return next;
  }

  private isFuriten(hand: HandId): boolean {
    for (let index = 0; index < this.cache.usefulCount(hand); index++) {
      const kind = this.cache.usefulKind(hand, index);
      if (this.discarded[kind] > 0 || this.graph.gained(hand, kind) < 0) return true;
    }
    return false;
  }

  private redsKept(hand: HandId, suit: number): number {
    const { reds } = this.cache.meldStateOf(hand);
    return Math.min(this.cache.copiesIn(hand, 9 * suit + 4), reds[suit]);
  }

  private waitAt(hand: HandId, index: number): WaitId {
    return this.cache.cachedWait(hand, index) || this.scoreWait(hand, index);
  }

  private scoreWait(hand: HandId, index: number): WaitId {
    const kind = this.cache.usefulKind(hand, index);
    const score = this.scoreOn(hand, kind, false);
    const id = score ? waitIdOf(score, this.tsumoValue(hand, kind, score)) : NO_YAKU;
    this.cache.cacheWait(hand, index, id);
    return id;
  }

  /**
   * To avoid scoring twice, a tsumo is approximated from the ron: a closed hand gains one han and
   * loses ten fu. It is scored exactly only if it may complete three concealed triplets.
   */
  private tsumoValue(hand: HandId, kind: Kind, ron: Score): WinValue {
    const { shape, yakuman, han, fu } = ron;
    const mayGain =
      shape.wait === 'twoPairs' && shape.sets.filter(({ type }) => type !== 'run').length >= 3;
    const exact = mayGain && this.scoreOn(hand, kind, true);
    if (exact) return exact;
    const { isClosed } = this.cache.meldStateOf(hand);
    return isClosed ? { yakuman, han: han + 1, fu: fu > 25 ? fu - 10 : fu } : ron;
  }

  /** `extraHan` is fractional if a five may turn out red. It is ignored for a yakuman. */
  private add(
    sums: WinChances,
    way: 'ron' | 'tsumo',
    chance: number,
    value: WinValue,
    extraHan: number,
  ): void {
    const { payoffs, table } = this.situation;
    const { yakuman, fu } = value;
    const tsumo = way === 'tsumo';
    const han = value.han + extraHan;
    const base = basePointsOfWin({ yakuman, han: Math.floor(han), fu }, table.rules);
    const utility =
      yakuman > 0
        ? payoffs.ownWinOfBase(base, tsumo)
        : payoffs.ownWin(han, fu, tsumo, sums.inRiichi);
    if (tsumo) {
      sums.tsumo += chance;
      sums.tsumoUtility += chance * utility;
    } else {
      sums.ron += chance;
      sums.ronUtility += chance * utility;
    }
    sums.points += chance * paymentFor(base, table.self.isDealer, tsumo, table.rules).total;
  }

  /** The expected red fives: those that the hand keeps, plus a share of each five it gains. */
  private redsIn(hand: HandId, winning: Kind): number {
    let reds = 0;
    for (let suit = 0; suit < HONOURS; suit++) {
      const five = 9 * suit + 4;
      const gained = Math.max(0, this.graph.gained(hand, five)) + Number(winning === five);
      reds += this.redsKept(hand, suit) + gained * this.redShare[suit];
    }
    return reds;
  }

  private scoreOn(hand: HandId, kind: Kind, tsumo: boolean): Score | null {
    const { cache, situation } = this;
    const concealed = cache.concealedIn(hand, emptyCounts());
    return scoreWait(situation.table.view, cache.meldStateOf(hand), concealed, kind, tsumo);
  }
}
