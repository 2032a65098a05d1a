// Evaluates a hand near tenpai by backward induction from the last draw (an expectimax search). At
// each turn the seat takes the best of advancing, calling, waiting and folding.
//
// V(h, n) is the gain of hand h just after its discard, with n draws left. A gain is utility minus
// baseline(n), the utility of a seat that neither wins nor deals in. Backwards through one turn:
//
//   stay    = mean of max(-foldCost, (1 - risk) V(h, n-1) - c)  over a safe and a risky draw cost c
//   next(e) = V(hand after e, n-1) - cost of e's discard        for a draw or call e
//   D       = tsumo (U(tsumo) - baseline(n)) + (1 - tsumo) stay
//             + width * sum over draws e of chance(e) max(0, next(e) - stay)
//   C       = D + called * sum over calls e of chance(e) max(0, next(e) - D)
//   V(h, n) = inTime ron (U(ron) - baseline(n)) + continues C
//
// `stay` is the gain after discarding a useless draw, D the gain before the draw, and C the gain
// before the opponents' discards. `tsumo` and `ron` are the chances of each in one turn, and U is
// their utility. `width` (1 or more) allows for unsearched detours: draws that improve the hand at
// the same shanten. `called` and `inTime` discount calls and ron, as opponents discard fewer needed
// tiles over time, and another call or win may come first. `continues` is the chance of playing on.
//
// V(h, 0) is a ron on the last discards, plus the payment for tenpai. In riichi there is no e and
// no fold. Win chances follow the same policy.
import { canAffordRiichi } from '../../game/engine/legality';
import { regularShanten } from '../../game/hand/shanten';
import { emptyCounts } from '../../game/tiles/counts';
import { KIND_COUNT } from '../../game/tiles/tile';
import { grown } from '../../game/typed-arrays';
import { doubleRiichiHan } from '../features/waits';
import { TransitionList, type HandGraph, type HandNode } from './hand-graph';
import {
  discardIn,
  handAfter,
  type Branch,
  type HandGraphCache,
  type HandId,
} from './hand-graph-cache';
import type { HandValue, Situation } from './situation';
import {
  WaitScorer,
  meanPointsOf,
  noWinChances,
  type WaitChances,
  type WinChances,
} from './wait-scorer';

// Each solved hand has a slot in `valueTable`: its gains and its win chances, both by draws left
// (always fewer than 20), then its mean points and its gain if it draws next.
const WIN_ROW = 20;
const POINTS = 2 * WIN_ROW;
const ON_DRAW = POINTS + 1;
const SLOT_SIZE = ON_DRAW + 1;
/** Searches never overlap, so they share one table. */
let valueTable = new Float64Array(1024 * SLOT_SIZE);

/** Transitions with their best discard chosen. There is at most one for each kind. */
class Edges {
  size = 0;
  readonly chance = new Float64Array(KIND_COUNT);
  readonly slot = new Int32Array(KIND_COUNT);
  readonly costNow = new Float64Array(KIND_COUNT);
  readonly costLater = new Float64Array(KIND_COUNT);

  /** next(e) in the recurrence. `later` weights the cost against opponents not yet tenpai. */
  gainAfter(edge: number, left: number, later: number): number {
    return valueTable[this.slot[edge] + left] - this.costNow[edge] - later * this.costLater[edge];
  }
}

/** The edges of the hand that is being solved. */
const drawEdges = new Edges();
const callEdges = new Edges();
const ALL_EDGES = [drawEdges, callEdges];

/** Scratch lists for the root, and by shanten for its successors. The tenpai list stays empty. */
const rootTransitions = new TransitionList();
const TRANSITIONS = [new TransitionList(), new TransitionList(), new TransitionList()];

const concealed = emptyCounts();
const NO_WIN_CHANCES = noWinChances();

export class HandSearch {
  private slots = 0;
  /** Memoises solved hands by graph index. Tenpai hands that score alike share a wait class. */
  private readonly slotByIndex: number[] = [];
  private readonly slotByWaitClass: number[] = [];
  private readonly cache: HandGraphCache;
  private readonly scorer: WaitScorer;
  private readonly mayRiichi: boolean;

  /** `horizon` is the most draws that any option leaves. */
  constructor(
    private readonly situation: Situation,
    private readonly graph: HandGraph,
    private readonly horizon: number,
  ) {
    const { table, seat } = situation.table.view;
    this.cache = situation.graphCache;
    this.scorer = new WaitScorer(situation, graph);
    this.mayRiichi = canAffordRiichi(table, seat);
  }

  /** Evaluates a root that does not declare riichi now. For speed, only roots take detours. */
  withoutRiichi(hand: HandNode, takesRegularSteps = false): HandValue {
    const { graph } = this;
    const transitions = rootTransitions.clear();
    if (takesRegularSteps) graph.addRegularSteps(hand, transitions);
    if (hand.shanten > 1) {
      if (transitions.size === 0) return this.valueAt(this.slotOf(hand.id));
      graph.addAdvances(hand.id, transitions);
      return this.valueAt(this.solve(transitions, null, this.wideningOf(hand.id)));
    }
    if (hand.shanten === 1) graph.addAdvances(hand.id, transitions);
    graph.addDetours(hand, transitions);
    if (hand.shanten === 0) {
      return this.valueAt(this.solve(transitions, this.scorer.chancesOf(hand.id).dama, 0));
    }
    const widening = this.situation.parameters.wideningAfterDetours * this.wideningOf(hand.id);
    return this.valueAt(this.solve(transitions, null, widening));
  }

  withRiichi(hand: HandNode): HandValue {
    const { riichi } = this.scorer.chancesOf(hand.id, doubleRiichiHan(this.situation.table.view));
    return this.valueAt(this.solveInRiichi(riichi!));
  }

  /** Evaluates a tenpai hand that must wait for its turn, and may declare riichi then. */
  withBestChoice(hand: HandNode): HandValue {
    const dama = this.withoutRiichi(hand);
    if (!hand.meldState.isClosed || !this.mayRiichi || this.situation.draws < 2) return dama;
    const riichi = this.withRiichi(hand);
    return riichi.gain > dama.gain ? riichi : dama;
  }

  /** The relative increase in the chance of a useful draw that unsearched detours would give. */
  private wideningOf(hand: HandId): number {
    const { parameters } = this.situation;
    const shanten = this.cache.shantenOf(hand);
    const meldState = this.cache.meldStateOf(hand);
    const counts = this.cache.concealedIn(hand, concealed);
    // Seven pairs and thirteen orphans have few better shapes to find.
    const isRegular = meldState.melds.length > 0 || regularShanten(counts, 4) === shanten;
    const usual = shanten === 1 ? parameters.wideningOneAway : parameters.wideningTwoAway;
    const gained = usual * (meldState.isClosed ? 1 : parameters.openWidening);
    const shapeFactor = isRegular ? 1 : parameters.irregularWidening;
    return (shapeFactor * gained) / (this.graph.speedOf(hand) + parameters.wideningDamper);
  }

  private valueAt(slot: number): HandValue {
    const left = this.situation.draws;
    return {
      gain: valueTable[slot + left],
      gainOnDraw: valueTable[slot + ON_DRAW],
      winChance: valueTable[slot + WIN_ROW + left],
      points: valueTable[slot + POINTS],
    };
  }

  private allocateSlot(): number {
    if ((this.slots + 1) * SLOT_SIZE > valueTable.length) {
      valueTable = grown(valueTable, 2 * valueTable.length);
    }
    return SLOT_SIZE * this.slots++;
  }

  private slotOf(hand: HandId): number {
    const { slotByIndex } = this;
    const index = this.cache.indexOf(hand);
    while (slotByIndex.length <= index) slotByIndex.push(-1);
    if (slotByIndex[index] < 0) slotByIndex[index] = this.solveSuccessor(hand);
    return slotByIndex[index];
  }

  private solveSuccessor(hand: HandId): number {
    const shanten = this.cache.shantenOf(hand);
    if (shanten === 0) {
      const waitClass = this.scorer.waitClassOf(hand);
      while (this.slotByWaitClass.length <= waitClass) this.slotByWaitClass.push(-1);
      if (this.slotByWaitClass[waitClass] >= 0) return this.slotByWaitClass[waitClass];
      return (this.slotByWaitClass[waitClass] = this.solveTenpai(this.scorer.chancesOf(hand)));
    }
    const transitions = TRANSITIONS[shanten].clear();
    this.graph.addAdvances(hand, transitions);
    return this.solve(transitions, null, this.wideningOf(hand));
  }

  private setEdges(transitions: TransitionList): void {
    const { size, starts, branches } = transitions;
    // Solve the successors first, because solving a hand overwrites the shared edges.
    for (let at = 0; at < starts[size]; at++) this.slotOf(handAfter(branches[at]));
    drawEdges.size = callEdges.size = 0;
    for (let index = 0; index < size; index++) {
      const branch = this.bestBranch(branches, starts[index], starts[index + 1]);
      const edges = transitions.isCall[index] ? callEdges : drawEdges;
      const edge = edges.size++;
      edges.chance[edge] = transitions.chance[index];
      edges.slot[edge] = this.slotAfter(branch);
      edges.costNow[edge] = this.situation.costNow[discardIn(branch)];
      edges.costLater[edge] = this.situation.costLater[discardIn(branch)];
    }
  }

  /** The branch's hand must have been solved. */
  private slotAfter(branch: Branch): number {
    return this.slotByIndex[this.cache.indexOf(handAfter(branch))];
  }

  /** The best discard of a transition, compared at the turn when its tile typically arrives. */
  private bestBranch(branches: Int32Array, start: number, end: number): Branch {
    let best = branches[start];
    if (end === start + 1) return best;
    const { costNow, costLater, timeline, parameters } = this.situation;
    const left = Math.floor(parameters.leftAtArrival * this.horizon);
    const later = parameters.exposure * timeline.newThreat[left];
    let bestGain = -Infinity;
    for (let at = start; at < end; at++) {
      const discard = discardIn(branches[at]);
      const value = valueTable[this.slotAfter(branches[at]) + left];
      const gain = value - costNow[discard] - later * costLater[discard];
      if (gain <= bestGain) continue;
      best = branches[at];
      bestGain = gain;
    }
    return best;
  }

  /** For each number of draws left, takes the better of riichi and dama (staying silent). */
  private solveTenpai({ dama, riichi }: WaitChances): number {
    const slot = this.solve(TRANSITIONS[0], dama, 0);
    if (!riichi || !this.mayRiichi) return slot;
    const declared = this.solveInRiichi(riichi);
    for (let left = 1; left <= this.horizon; left++) {
      if (valueTable[declared + left] <= valueTable[slot + left]) continue;
      valueTable[slot + left] = valueTable[declared + left];
      valueTable[slot + WIN_ROW + left] = valueTable[declared + WIN_ROW + left];
      valueTable[slot + POINTS] = valueTable[declared + POINTS];
    }
    // Free the riichi's slot, which was the last one allocated.
    this.slots--;
    return slot;
  }

  /** Computes V for a hand with these transitions and, if it is tenpai, these waits. */
  private solve(transitions: TransitionList, waits: WinChances | null, widening: number): number {
    this.setEdges(transitions);
    const { horizon, situation } = this;
    const { meanDraw, lastDiscardShare, baseFoldCost, parameters } = situation;
    const { saferDraw, riskierDraw, givesWay, drawsToWiden } = parameters;
    const inRiichi = waits !== null && waits.inRiichi;
    const timeline = inRiichi ? situation.riichiTimeline : situation.timeline;
    const exposure = inRiichi ? 1 : waits ? parameters.tenpaiExposure : parameters.exposure;
    const { survival, baseline, tenpaiRate, newThreat, supply, tenpaiBonus } = timeline;
    const { ron, ronUtility, tsumo, tsumoUtility } = waits ?? NO_WIN_CHANCES;
    const slot = this.allocateSlot();
    const values = valueTable;

    const last = lastDiscardShare * supply[0];
    const bonus = waits ? (1 - last * ron) * survival[0] * tenpaiBonus : 0;
    values[slot] = values[slot + ON_DRAW] = last * (ronUtility - ron * baseline[0]) + bonus;
    values[slot + WIN_ROW] = last * ron;

    for (let left = 1; left <= horizon; left++) {
      // After a useless draw, the seat may fold rather than discard it.
      const later = exposure * newThreat[left];
      const cost = meanDraw.costNow + later * meanDraw.costLater;
      const kept = values[slot + left - 1] * (1 - meanDraw.risk);
      const ifSafer = Math.max(-baseFoldCost, kept - saferDraw * cost);
      const ifRiskier = Math.max(-baseFoldCost, kept - riskierDraw * cost);
      const stay = inRiichi ? kept - cost : (ifSafer + ifRiskier) / 2;
      const stayWinChance = values[slot + WIN_ROW + left - 1];

      // D: the gain before the draw.
      const width = widening > 0 ? 1 + widening * Math.min(1, (left - 1) / drawsToWiden) : 1;
      let gain = tsumoUtility - tsumo * baseline[left] + (1 - tsumo) * stay;
      let winChance = tsumo + (1 - tsumo) * stayWinChance;
      for (let edge = 0; edge < drawEdges.size; edge++) {
        const next = drawEdges.slot[edge] + left - 1;
        const advantage = drawEdges.gainAfter(edge, left - 1, later) - stay;
        if (advantage <= 0) continue;
        gain += width * drawEdges.chance[edge] * advantage;
        winChance += width * drawEdges.chance[edge] * (values[next + WIN_ROW] - stayWinChance);
      }
      values[slot + ON_DRAW] = gain;

      // C: the gain before the opponents' discards. Only the first worthwhile call can be made.
      let callChance = 0;
      let callGain = 0;
      let callWinChance = 0;
      for (let edge = 0; edge < callEdges.size; edge++) {
        const next = callEdges.slot[edge] + left - 1;
        const advantage = callEdges.gainAfter(edge, left - 1, later) - gain;
        if (advantage <= 0) continue;
        callChance += callEdges.chance[edge];
        callGain += callEdges.chance[edge] * advantage;
        callWinChance += callEdges.chance[edge] * (values[next + WIN_ROW] - winChance);
      }
      const called = callChance > 0 ? supply[left] / (1 + (supply[left] * callChance) / 2) : 0;
      const survives = survival[left] * (waits ? 1 : 1 - givesWay * tenpaiRate[left]);
      const inTime = (supply[left] * (1 + survives)) / 2;
      const continues = (1 - supply[left] * ron) * survives;
      values[slot + left] =
        inTime * (ronUtility - ron * baseline[left]) + continues * (gain + called * callGain);
      values[slot + WIN_ROW + left] =
        inTime * ron + continues * (winChance + called * callWinChance);
    }
    values[slot + POINTS] =
      waits && ron + tsumo > 0 ? meanPointsOf(waits) : this.meanPointsAfterEdges();
    return slot;
  }

  private meanPointsAfterEdges(): number {
    let weight = 0;
    let points = 0;
    for (const { size, chance, slot } of ALL_EDGES) {
      for (let edge = 0; edge < size; edge++) {
        const share = chance[edge] * valueTable[slot[edge] + WIN_ROW + this.horizon];
        weight += share;
        points += share * valueTable[slot[edge] + POINTS];
      }
    }
    return weight > 0 ? points / weight : 0;
  }

  /** Computes V for a hand in riichi, which can neither change nor fold. */
  private solveInRiichi(waits: WinChances): number {
    const { timeline, riichiTimeline } = this.situation;
    const slot = this.solve(TRANSITIONS[0], waits, 0);
    // Convert to the baseline without riichi: the deposit is lost, but opponents fold more.
    let shift = 0;
    for (let left = 0; left <= this.horizon; left++) {
      shift = riichiTimeline.baseline[left] - timeline.baseline[left];
      valueTable[slot + left] += shift;
    }
    valueTable[slot + ON_DRAW] += shift;
    return slot;
  }
}
