// What a hand near tenpai is worth, worked out backwards from the last draw. At each turn the seat
// takes the best of advancing, calling, waiting and folding.
//
// V(h, n) is the gain of hand h just after its discard, with n draws left. A gain is worth over
// idle(n), that of a seat which neither wins nor deals in. From the end of a turn to its start:
//
//   stay    = mean of max(fold, (1 - risk) V(h, n-1) - c)   over a safe and a risky draw's cost c
//   next(e) = V(hand of e, n-1) - cost of e's discard       for a draw or call e
//   D       = tsumo (its worth - idle(n)) + (1 - tsumo) stay
//             + width * sum over draws e of chance(e) max(0, next(e) - stay)
//   C       = D + called * sum over calls e of chance(e) max(0, next(e) - D)
//   V(h, n) = inTime ron (its worth - idle(n)) + goesOn C
//
// V(h, 0) is a ron on the last discards, plus the payment for tenpai. `tsumo` and `ron` are the
// chances of each in one turn. `width` stands for the detours that are not searched. `called`,
// `inTime` and `goesOn` allow for discards drying up and for opponents winning first. In riichi
// there are no e and no fold. Win chances follow the same choices.
import { canAffordRiichi } from '../../game/engine/legality';
import { regularShanten } from '../../game/hand/shanten';
import { noCounts } from '../../game/tiles/counts';
import { KIND_COUNT } from '../../game/tiles/tile';
import type { Worth } from '../evaluation/payoffs';
import type { HandValue, Situation } from '../evaluation/situation';
import { discardOfBranch, handAfter, type Branch, type HandGraphCache, type HandId } from './atlas';
import { TransitionList, type HandGraph, type HandNode } from './graph';
import {
  WaitScorer,
  meanPointsOf,
  noWinChances,
  type WinChances,
  type TenpaiChances,
} from './waits';

// A valued hand has a slot in the store: a row of gains and a row of win chances, both by the
// draws left, then its mean points and its gain if a draw comes next. No seat has 20 draws.
const WIN_CHANCES = 20;
const POINTS = 2 * WIN_CHANCES;
const ON_DRAW = POINTS + 1;
const SLOT_SIZE = ON_DRAW + 1;
/** Searches never overlap, so they share one store. */
let valueTable = new Float64Array(1024 * SLOT_SIZE);

/** Arrivals with their discards chosen. A hand has at most one draw and one call for each kind. */
class Edges {
  size = 0;
  readonly chance = new Float64Array(KIND_COUNT);
  readonly slot = new Int32Array(KIND_COUNT);
  readonly costNow = new Float64Array(KIND_COUNT);
  readonly costLater = new Float64Array(KIND_COUNT);
}

/** Those of the hand that is being solved. */
const drawEdges = new Edges();
const callEdges = new Edges();
const ALL_EDGES = [drawEdges, callEdges];

/** Those of the first hand, and by shanten those of the hands ahead of it. Tenpai has none. */
const rootTransitions = new TransitionList();
const TRANSITIONS = [new TransitionList(), new TransitionList(), new TransitionList()];

const concealed = noCounts();
const NO_CHANCES = noWinChances();

export class HandSearch {
  private slots = 0;
  /** By a hand's place in the graph, and by the likeness of tenpai hands. */
  private readonly slotByIndex: number[] = [];
  private readonly slotByWaitClass: number[] = [];
  private readonly cache: HandGraphCache;
  private readonly scorer: WaitScorer;
  private readonly mayRiichi: boolean;

  /** `horizon` is the most draws that any option leaves; `fold` the gain of giving up later. */
  constructor(
    private readonly situation: Situation,
    private readonly graph: HandGraph,
    private readonly horizon: number,
    private readonly foldGain: Worth,
  ) {
    const { table, seat } = situation.table.view;
    this.cache = situation.graphCache;
    this.scorer = new WaitScorer(situation, graph);
    this.mayRiichi = canAffordRiichi(table, seat);
  }

  /** Without riichi for now. Only this first hand may take a detour, which keeps the search small. */
  withoutRiichi(hand: HandNode): HandValue {
    const { graph } = this;
    if (hand.shanten > 1) return this.valueAt(this.slotOf(hand.id));
    const transitions = rootTransitions.clear();
    if (hand.shanten === 1) graph.addAdvances(hand.id, transitions);
    graph.addDetours(hand, transitions);
    if (hand.shanten === 0) {
      return this.valueAt(this.solve(transitions, this.scorer.chancesOf(hand.id).dama, 0));
    }
    const widening = this.situation.parameters.wideningAfterDetours * this.wideningOf(hand.id);
    return this.valueAt(this.solve(transitions, null, widening));
  }

  withRiichi(hand: HandNode): HandValue {
    return this.valueAt(this.solveInRiichi(this.scorer.chancesOf(hand.id).riichi!));
  }

  /** For a tenpai hand that must wait for its turn, and may declare riichi then. */
  withBestChoice(hand: HandNode): HandValue {
    const withoutRiichi = this.withoutRiichi(hand);
    if (!hand.meldState.isClosed || !this.mayRiichi || this.situation.draws < 2)
      return withoutRiichi;
    const withRiichi = this.withRiichi(hand);
    return withRiichi.gain > withoutRiichi.gain ? withRiichi : withoutRiichi;
  }

  /** The speed that unsearched detours would add to a hand, as a share of its own. */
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
      winChance: valueTable[slot + WIN_CHANCES + left],
      points: valueTable[slot + POINTS],
    };
  }

  private allocateSlot(): number {
    if ((this.slots + 1) * SLOT_SIZE > valueTable.length) {
      const larger = new Float64Array(2 * valueTable.length);
      larger.set(valueTable);
      valueTable = larger;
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
    // The hands ahead are solved first, since each of them sets the edges too.
    for (let at = 0; at < starts[size]; at++) this.slotOf(handAfter(branches[at]));
    drawEdges.size = callEdges.size = 0;
    for (let index = 0; index < size; index++) {
      const branch = this.bestBranch(branches, starts[index], starts[index + 1]);
      const edges = transitions.isCall[index] ? callEdges : drawEdges;
      const edge = edges.size++;
      edges.chance[edge] = transitions.chance[index];
      edges.slot[edge] = this.slotAfter(branch);
      edges.costNow[edge] = this.situation.costNow[discardOfBranch(branch)];
      edges.costLater[edge] = this.situation.costLater[discardOfBranch(branch)];
    }
  }

  /** Its hand must have been solved. */
  private slotAfter(branch: Branch): number {
    return this.slotByIndex[this.cache.indexOf(handAfter(branch))];
  }

  /** The best discard after an arrival, judged at about the time when the tile comes. */
  private bestBranch(branches: Int32Array, start: number, end: number): Branch {
    let best = branches[start];
    if (end === start + 1) return best;
    const { costNow, costLater, timeline, parameters } = this.situation;
    const left = Math.floor(parameters.leftAtArrival * this.horizon);
    const later = parameters.exposure * timeline.newThreat[left];
    let bestGain = -Infinity;
    for (let at = start; at < end; at++) {
      const discard = discardOfBranch(branches[at]);
      const value = valueTable[this.slotAfter(branches[at]) + left];
      const gain = value - costNow[discard] - later * costLater[discard];
      if (gain <= bestGain) continue;
      best = branches[at];
      bestGain = gain;
    }
    return best;
  }

  /** For each time at which the hand may be reached, takes the better of riichi and silence. */
  private solveTenpai({ dama, riichi }: TenpaiChances): number {
    const slot = this.solve(TRANSITIONS[0], dama, 0);
    if (!riichi || !this.mayRiichi) return slot;
    const declared = this.solveInRiichi(riichi);
    for (let left = 1; left <= this.horizon; left++) {
      if (valueTable[declared + left] <= valueTable[slot + left]) continue;
      valueTable[slot + left] = valueTable[declared + left];
      valueTable[slot + WIN_CHANCES + left] = valueTable[declared + WIN_CHANCES + left];
      valueTable[slot + POINTS] = valueTable[declared + POINTS];
    }
    // The riichi's slot was the last one made, and is free again.
    this.slots--;
    return slot;
  }

  /** Values a hand that may change by these arrivals and, if it is tenpai, win by these waits. */
  private solve(transitions: TransitionList, waits: WinChances | null, widening: number): number {
    this.setEdges(transitions);
    const { horizon, foldGain } = this;
    const { meanDraw, lastDiscardShare, timeline, parameters } = this.situation;
    const { saferDraw, riskierDraw, givesWay, drawsToWiden } = parameters;
    const exposure = waits ? parameters.tenpaiExposure : parameters.exposure;
    const { survival, baseline, tenpaiRate, newThreat, supply, tenpaiBonus } = timeline;
    const { ron, ronUtility, tsumo, tsumoUtility } = waits ?? NO_CHANCES;
    const slot = this.allocateSlot();
    const values = valueTable;

    const last = lastDiscardShare * supply[0];
    const bonus = waits ? (1 - last * ron) * survival[0] * tenpaiBonus : 0;
    values[slot] = values[slot + ON_DRAW] = last * (ronUtility - ron * baseline[0]) + bonus;
    values[slot + WIN_CHANCES] = last * ron;

    for (let left = 1; left <= horizon; left++) {
      // After a useless draw, the seat may fold rather than discard it.
      const later = exposure * newThreat[left];
      const cost = meanDraw.costNow + later * meanDraw.costLater;
      const kept = values[slot + left - 1] * (1 - meanDraw.risk);
      const stay =
        (Math.max(foldGain, kept - saferDraw * cost) +
          Math.max(foldGain, kept - riskierDraw * cost)) /
        2;
      const stayWinChance = values[slot + WIN_CHANCES + left - 1];

      // Before the draw.
      const width = widening > 0 ? 1 + widening * Math.min(1, (left - 1) / drawsToWiden) : 1;
      let gain = tsumoUtility - tsumo * baseline[left] + (1 - tsumo) * stay;
      let winChance = tsumo + (1 - tsumo) * stayWinChance;
      for (let edge = 0; edge < drawEdges.size; edge++) {
        const next = drawEdges.slot[edge] + left - 1;
        const advantage =
          values[next] - drawEdges.costNow[edge] - later * drawEdges.costLater[edge] - stay;
        if (advantage <= 0) continue;
        gain += width * drawEdges.chance[edge] * advantage;
        winChance += width * drawEdges.chance[edge] * (values[next + WIN_CHANCES] - stayWinChance);
      }
      values[slot + ON_DRAW] = gain;

      // Before the opponents' discards, of which only the first that is worth a call gets one.
      let offers = 0;
      let callGain = 0;
      let callWins = 0;
      for (let edge = 0; edge < callEdges.size; edge++) {
        const next = callEdges.slot[edge] + left - 1;
        const advantage =
          values[next] - callEdges.costNow[edge] - later * callEdges.costLater[edge] - gain;
        if (advantage <= 0) continue;
        offers += callEdges.chance[edge];
        callGain += callEdges.chance[edge] * advantage;
        callWins += callEdges.chance[edge] * (values[next + WIN_CHANCES] - winChance);
      }
      const called = offers > 0 ? supply[left] / (1 + (supply[left] * offers) / 2) : 0;
      const survives = survival[left] * (waits ? 1 : 1 - givesWay * tenpaiRate[left]);
      const inTime = (supply[left] * (1 + survives)) / 2;
      const continues = (1 - supply[left] * ron) * survives;
      values[slot + left] =
        inTime * (ronUtility - ron * baseline[left]) + continues * (gain + called * callGain);
      values[slot + WIN_CHANCES + left] =
        inTime * ron + continues * (winChance + called * callWins);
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
        const share = chance[edge] * valueTable[slot[edge] + WIN_CHANCES + this.horizon];
        weight += share;
        points += share * valueTable[slot[edge] + POINTS];
      }
    }
    return weight > 0 ? points / weight : 0;
  }

  /** Values a hand in riichi, which can neither change nor fold. */
  private solveInRiichi(waits: WinChances): number {
    const { ron, ronUtility, tsumo, tsumoUtility } = waits;
    const { meanDraw, lastDiscardShare, timeline, riichiTimeline } = this.situation;
    const { survival, baseline, newThreat, supply, tenpaiBonus } = riichiTimeline;
    const slot = this.allocateSlot();
    const values = valueTable;

    const last = lastDiscardShare * supply[0];
    let winChance = last * ron;
    let gain =
      last * (ronUtility - ron * baseline[0]) + (1 - winChance) * survival[0] * tenpaiBonus;
    let onDraw = gain;
    for (let left = 0; left <= this.horizon; left++) {
      if (left > 0) {
        const cost = meanDraw.costNow + newThreat[left] * meanDraw.costLater;
        const inTime = (supply[left] * (1 + survival[left])) / 2;
        const continues = (1 - supply[left] * ron) * survival[left];
        onDraw =
          tsumoUtility - tsumo * baseline[left] + (1 - tsumo) * (gain * (1 - meanDraw.risk) - cost);
        gain = inTime * (ronUtility - ron * baseline[left]) + continues * onDraw;
        winChance = inTime * ron + continues * (tsumo + (1 - tsumo) * winChance);
      }
      // An idle seat in riichi is worth less by its deposit, and more as opponents fold.
      const shift = baseline[left] - timeline.baseline[left];
      values[slot + left] = gain + shift;
      values[slot + ON_DRAW] = onDraw + shift;
      values[slot + WIN_CHANCES + left] = winChance;
    }
    values[slot + POINTS] = meanPointsOf(waits);
    return slot;
  }
}
