// A forecast of the rest of the round at one decision, which all of the seat's options share.
import { KINDS, isRed, kindOf, without, type Kind, type Tile } from '../../game/tiles/tile';
import type { ExpertParameters } from '../expert/parameters';
import { floatArray, floatsByKind } from '../features/encoding';
import type { TableSummary } from '../features/table-summary';
import { dealInRisk, estimateThreats, type Threat } from '../opponents/threats';
import type { Payoffs, Utility } from '../placement/payoffs';
import type { HandGraphCache } from './hand-graph-cache';
import { computeTimeline, drawsAfterDiscard, utilityOfWin, type RoundTimeline } from './timeline';

const byKind = (value: number): number[] => floatArray(KINDS.length, value);

/** The value of playing on with a hand. A gain is utility minus the timeline's baseline. */
export interface HandValue {
  /** The gain just after the seat's discard. */
  readonly gain: Utility;
  /** The gain if the seat draws next. */
  readonly gainOnDraw: Utility;
  /** The chance of winning if the seat never folds, and the mean points of those wins. */
  readonly winChance: number;
  readonly points: number;
}

/** A seat's estimates of the hidden tiles. */
export interface Beliefs {
  readonly threats: readonly Threat[];
  /** By kind, how much likelier than the average unseen tile a copy is to be drawn. */
  readonly wallFactor: readonly number[];
}

/** Refines the linear models' estimates, as the neural opponent model does. */
export type BeliefRefiner = (table: TableSummary, linear: Beliefs) => Beliefs;

// Scratch arrays so that `foldCost` does not allocate. The first two are indexed by kind.
const copiesHeld = new Int32Array(KINDS.length);
const costs = new Float64Array(KINDS.length);
const safestFirst = new Int32Array(KINDS.length);

const isSafer = (kind: Kind, other: Kind): boolean =>
  costs[kind] * copiesHeld[other] < costs[other] * copiesHeld[kind];

export class Situation {
  readonly parameters: ExpertParameters;
  readonly threats: readonly Threat[];
  /** The seat's remaining draws after a discard now. */
  readonly draws: number;
  /** The fraction of the opponents who discard after the seat's last draw. */
  readonly lastDiscardShare: number;
  /** The forecast if the seat does not declare riichi. */
  readonly timeline: RoundTimeline;
  /** The timeline's baseline utility now. */
  readonly baseline: Utility;
  /** By kind, the chance that one given copy is the next draw. */
  readonly drawChance: readonly number[];
  /** By kind, the expected cost of a discard against the opponents who may be tenpai now. */
  readonly costNow = byKind(0);
  /** By kind, its expected cost against the other opponents, if they all became tenpai. */
  readonly costLater = byKind(0);
  /** Both costs, and the present deal-in risk, of discarding the average draw. */
  readonly meanDraw = { costNow: 0, costLater: 0, risk: 0 };
  /** The expected deal-in cost of pushing on later turns. rough-value.ts does not include it. */
  readonly pushCost: Utility;
  /** The expected cost of folding at a later turn, after the safest discard now. */
  readonly baseFoldCost: Utility;
  /** The cache of `feedChance`, without riichi and with it. NaN marks a missing entry. */
  private readonly feedChances = [byKind(NaN), byKind(NaN)];
  /** By kind, the factor by which the refined beliefs changed the chance of drawing it. */
  private readonly refinement: readonly number[];
  private riichiCache?: RoundTimeline;

  constructor(
    readonly table: TableSummary,
    readonly payoffs: Payoffs,
    readonly graphCache: HandGraphCache,
    refineBeliefs?: BeliefRefiner,
  ) {
    const { estimators, parameters } = payoffs;
    const { unseen, view } = table;
    const { tilesLeft, rules } = view.table;
    const linear: Beliefs = {
      threats: estimateThreats(estimators, parameters, table),
      wallFactor: floatsByKind((kind) => (unseen[kind] > 0 ? estimators.wall({ table, kind }) : 0)),
    };
    const { threats, wallFactor } = refineBeliefs?.(table, linear) ?? linear;
    this.parameters = parameters;
    this.threats = threats;
    this.refinement = floatsByKind((kind) => wallFactor[kind] / linear.wallFactor[kind] || 1);
    this.draws = drawsAfterDiscard(view.table);
    this.lastDiscardShare = (tilesLeft % rules.seats) / this.threats.length;
    this.timeline = computeTimeline(this, false);
    this.baseline = this.timeline.baseline[this.draws];

    const total = wallFactor.reduce((sum, weight, kind) => sum + weight * unseen[kind], 0);
    this.drawChance = floatsByKind((kind) => wallFactor[kind] / total);
    for (const threat of this.threats) this.addCosts(threat);
    this.pushCost = Math.min(parameters.turnsOfPushing, this.draws) * this.meanDraw.costNow;
    const { tiles } = view.hand;
    const safest = tiles.reduce((a, b) => (this.discardCost(b) < this.discardCost(a) ? b : a));
    this.baseFoldCost = this.foldCost(without(tiles, [safest]), null);
  }

  /** The forecast once the seat has declared riichi. */
  get riichiTimeline(): RoundTimeline {
    const { parameters, threats, table } = this;
    const payoffs = table.self.inRiichi ? this.payoffs : this.payoffs.afterDeposit();
    return (this.riichiCache ??= computeTimeline({ parameters, threats, table, payoffs }, true));
  }

  /** The chance that one given copy of a kind is a given opponent's next discard. */
  feedChance(kind: Kind, riichi: boolean): number {
    const { table, payoffs } = this;
    const cache = this.feedChances[Number(riichi)];
    if (Number.isNaN(cache[kind])) {
      // A needed tile is usually discarded just after it is drawn, so scale with the wall factor.
      const feed = payoffs.estimators.feed({ table, kind, riichi });
      cache[kind] = (this.refinement[kind] * feed) / table.unseenTotal;
    }
    return cache[kind];
  }

  /** The chance that no opponent wins before the seat has only `drawsLeft` draws left. */
  survivalUntil(drawsLeft: number): number {
    let chance = 1;
    for (let left = this.draws; left >= 0 && left > drawsLeft; left--) {
      chance *= this.timeline.survival[left];
    }
    return chance;
  }

  dealInChance(tile: Tile | null): number {
    return tile === null ? 0 : dealInRisk(this.threats, kindOf(tile));
  }

  discardCost(tile: Tile | null): Utility {
    if (tile === null) return 0;
    return this.costNow[kindOf(tile)] * (isRed(tile) ? this.parameters.redFiveCost : 1);
  }

  /**
   * The expected cost of folding with these tiles, safest first, given that nobody won on `passed`:
   *
   *   sum over kinds of P(the kind must be discarded) * P(the round lasts until then) * cost
   */
  foldCost(tiles: readonly Tile[], passed: Tile | null): Utility {
    const { costNow, costLater, draws } = this;
    const { survival, newThreat } = this.timeline;
    const { needsSafeTile, needKept, turnsKept } = this.parameters;
    const threatSoon = newThreat[Math.max(0, draws - turnsKept)];
    const passedKind = passed === null ? -1 : kindOf(passed);

    // Once one copy has passed, the others are safe, so sort the kinds by their cost per copy.
    for (const tile of tiles) copiesHeld[kindOf(tile)] = 0;
    let kinds = 0;
    for (const tile of tiles) {
      if (copiesHeld[kindOf(tile)]++ === 0) safestFirst[kinds++] = kindOf(tile);
    }
    for (let next = 0; next < kinds; next++) {
      const kind = safestFirst[next];
      costs[kind] = (kind === passedKind ? 0 : costNow[kind]) + threatSoon * costLater[kind];
      let slot = next;
      for (; slot > 0 && isSafer(kind, safestFirst[slot - 1]); slot--) {
        safestFirst[slot] = safestFirst[slot - 1];
      }
      safestFirst[slot] = kind;
    }

    let total = 0;
    // The chance that the seat has to discard the next kind from its hand.
    let need = needsSafeTile;
    let left = draws;
    for (let index = 0; index < kinds && left > 0; index++) {
      const kind = safestFirst[index];
      total += need * survival[left] * costs[kind];
      // With the safe draws in between, each tile lasts two turns.
      for (let used = 0; used < copiesHeld[kind] && left > 0; used++, left -= 2) {
        need *= needKept * survival[left] * survival[left - 1];
      }
    }
    return total;
  }

  private addCosts(threat: Threat): void {
    const { unseen, dora, view } = this.table;
    const { tenpai, danger, laterDanger, opponent } = threat;
    const lossTo = (base: number): Utility =>
      Math.max(0, this.baseline - utilityOfWin(this, opponent.seat, view.seat, base));
    const loss = lossTo(threat.base);
    const lossOnDora = lossTo(threat.baseOnDora);
    const lossLater = lossTo(threat.eventualBase);
    for (const kind of KINDS) {
      const now = tenpai * danger[kind] * (dora[kind] > 0 ? lossOnDora : loss);
      const later = (1 - tenpai) * laterDanger[kind] * lossLater;
      const drawn = unseen[kind] * this.drawChance[kind];
      this.costNow[kind] += now;
      this.costLater[kind] += later;
      this.meanDraw.costNow += drawn * now;
      this.meanDraw.costLater += drawn * later;
      this.meanDraw.risk += drawn * tenpai * danger[kind];
    }
  }
}
