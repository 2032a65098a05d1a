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
import { canAffordRiichi } from '../../../game/engine/legality';
import { regularShanten } from '../../../game/hand/shanten';
import type { HandValue } from '../holding';
import type { Worth } from '../payoffs';
import type { Situation } from '../situation';
import type { Arrival, Branch, HandGraph, HandNode } from './graph';
import { WaitScorer, meanPointsOf, noChances, type Chances, type Waits } from './waits';

// A valued hand has a slot in the store: a row of gains and a row of win chances, both by the
// draws left, then its mean points and its gain if a draw comes next. No seat has 20 draws.
const WINS = 20;
const POINTS = 2 * WINS;
const ON_DRAW = POINTS + 1;
const SLOT = ON_DRAW + 1;
/** Searches never overlap, so they share one store. */
let store = new Float64Array(1024 * SLOT);

/** An arrival with its discard chosen. */
interface Edge {
  readonly chance: number;
  readonly slot: number;
  readonly costNow: Worth;
  readonly costLater: Worth;
}

interface Edges {
  readonly draws: readonly Edge[];
  readonly calls: readonly Edge[];
}

const NO_EDGES: Edges = { draws: [], calls: [] };
const NO_CHANCES = noChances();

export class Search {
  private slots = 0;
  private readonly scorer: WaitScorer;
  private readonly mayRiichi: boolean;

  /** `horizon` is the most draws that any option leaves; `fold` the gain of giving up later. */
  constructor(
    private readonly situation: Situation,
    private readonly graph: HandGraph,
    private readonly horizon: number,
    private readonly fold: Worth,
  ) {
    const { table, seat } = situation.table.view;
    this.scorer = new WaitScorer(situation, graph);
    this.mayRiichi = canAffordRiichi(table, seat);
  }

  /** Without riichi for now. Only this first hand may take a detour, which keeps the search small. */
  silent(hand: HandNode): HandValue {
    const { graph } = this;
    if (hand.shanten > 1) return this.valueAt(this.slotOf(hand));
    if (hand.shanten === 1) {
      const edges = this.edgesOf([...graph.arrivalsOf(hand), ...graph.detoursOf(hand)]);
      const widening = this.situation.parameters.wideningAfterDetours * this.wideningOf(hand);
      return this.valueAt(this.solve(edges, null, widening));
    }
    const detours = this.edgesOf(graph.detoursOf(hand));
    return this.valueAt(this.solve(detours, this.scorer.waitsOf(hand).silent, 0));
  }

  riichi(hand: HandNode): HandValue {
    return this.valueAt(this.solveInRiichi(this.scorer.waitsOf(hand).riichi!));
  }

  /** For a tenpai hand that must wait for its turn, and may declare riichi then. */
  undecided(hand: HandNode): HandValue {
    const silent = this.silent(hand);
    if (!hand.family.isClosed || !this.mayRiichi || this.situation.draws < 2) return silent;
    const riichi = this.riichi(hand);
    return riichi.gain > silent.gain ? riichi : silent;
  }

  /** The speed that unsearched detours would add to a hand, as a share of its own. */
  private wideningOf({ shanten, speed, family, counts }: HandNode): number {
    const { parameters } = this.situation;
    // Seven pairs and thirteen orphans have few better shapes to find.
    const isRegular = family.melds.length > 0 || regularShanten(counts, 4) === shanten;
    const usual = shanten === 1 ? parameters.wideningOneAway : parameters.wideningTwoAway;
    const gained = usual * (family.isClosed ? 1 : parameters.openWidening);
    return (
      ((isRegular ? 1 : parameters.irregularWidening) * gained) /
      (speed + parameters.wideningDamper)
    );
  }

  private valueAt(slot: number): HandValue {
    const { draws } = this.situation;
    return {
      gain: store[slot + draws],
      gainOnDraw: store[slot + ON_DRAW],
      winChance: store[slot + WINS + draws],
      points: store[slot + POINTS],
    };
  }

  private newSlot(): number {
    if ((this.slots + 1) * SLOT > store.length) {
      const larger = new Float64Array(2 * store.length);
      larger.set(store);
      store = larger;
    }
    return SLOT * this.slots++;
  }

  private slotOf(hand: HandNode): number {
    if (hand.slot >= 0) return hand.slot;
    return (hand.slot =
      hand.shanten > 0
        ? this.solve(this.edgesOf(this.graph.arrivalsOf(hand)), null, this.wideningOf(hand))
        : this.solveTenpai(this.scorer.waitsOf(hand)));
  }

  private edgesOf(arrivals: readonly Arrival[]): Edges {
    const draws: Edge[] = [];
    const calls: Edge[] = [];
    for (const { chance, isCall, branches } of arrivals) {
      const { discard, hand } = this.bestOf(branches);
      const costNow = this.situation.costNow[discard];
      const costLater = this.situation.costLater[discard];
      (isCall ? calls : draws).push({ chance, slot: hand.slot, costNow, costLater });
    }
    return { draws, calls };
  }

  /** The best discard after an arrival, judged at about the time when the tile comes. */
  private bestOf(branches: readonly Branch[]): Branch {
    const { costNow, costLater, silent, parameters } = this.situation;
    const left = Math.floor(parameters.leftAtArrival * this.horizon);
    const later = parameters.exposure * silent.newThreat[left];
    let best = branches[0];
    let most = -Infinity;
    for (const branch of branches) {
      const slot = this.slotOf(branch.hand);
      const gain = store[slot + left] - costNow[branch.discard] - later * costLater[branch.discard];
      if (gain <= most) continue;
      best = branch;
      most = gain;
    }
    return best;
  }

  /** For each time at which the hand may be reached, takes the better of riichi and silence. */
  private solveTenpai({ silent, riichi }: Waits): number {
    const slot = this.solve(NO_EDGES, silent, 0);
    if (!riichi || !this.mayRiichi) return slot;
    const declared = this.solveInRiichi(riichi);
    for (let left = 1; left <= this.horizon; left++) {
      if (store[declared + left] <= store[slot + left]) continue;
      store[slot + left] = store[declared + left];
      store[slot + WINS + left] = store[declared + WINS + left];
      store[slot + POINTS] = store[declared + POINTS];
    }
    // The riichi's slot was the last one made, and is free again.
    this.slots--;
    return slot;
  }

  /** Values a hand that may change by these edges and, if it is tenpai, win by these waits. */
  private solve({ draws, calls }: Edges, waits: Chances | null, widening: number): number {
    const { horizon, fold } = this;
    const { draw, lastDiscards, silent, parameters } = this.situation;
    const { saferDraw, riskierDraw, givesWay, drawsToWiden } = parameters;
    const exposure = waits ? parameters.tenpaiExposure : parameters.exposure;
    const { survival, idle, readying, newThreat, supply, tenpaiBonus } = silent;
    const { ron, ronWorth, tsumo, tsumoWorth } = waits ?? NO_CHANCES;
    const slot = this.newSlot();
    const values = store;

    const last = lastDiscards * supply[0];
    const bonus = waits ? (1 - last * ron) * survival[0] * tenpaiBonus : 0;
    values[slot] = values[slot + ON_DRAW] = last * (ronWorth - ron * idle[0]) + bonus;
    values[slot + WINS] = last * ron;

    for (let left = 1; left <= horizon; left++) {
      // After a useless draw, the seat may fold rather than discard it.
      const later = exposure * newThreat[left];
      const cost = draw.costNow + later * draw.costLater;
      const kept = values[slot + left - 1] * (1 - draw.risk);
      const stay =
        (Math.max(fold, kept - saferDraw * cost) + Math.max(fold, kept - riskierDraw * cost)) / 2;
      const stayWins = values[slot + WINS + left - 1];

      // Before the draw.
      const width = 1 + widening * Math.min(1, (left - 1) / drawsToWiden);
      let gain = tsumoWorth - tsumo * idle[left] + (1 - tsumo) * stay;
      let wins = tsumo + (1 - tsumo) * stayWins;
      for (let index = 0; index < draws.length; index++) {
        const edge = draws[index];
        const more = values[edge.slot + left - 1] - edge.costNow - later * edge.costLater - stay;
        if (more <= 0) continue;
        gain += width * edge.chance * more;
        wins += width * edge.chance * (values[edge.slot + WINS + left - 1] - stayWins);
      }
      values[slot + ON_DRAW] = gain;

      // Before the opponents' discards, of which only the first that is worth a call gets one.
      let offers = 0;
      let callGain = 0;
      let callWins = 0;
      for (let index = 0; index < calls.length; index++) {
        const edge = calls[index];
        const more = values[edge.slot + left - 1] - edge.costNow - later * edge.costLater - gain;
        if (more <= 0) continue;
        offers += edge.chance;
        callGain += edge.chance * more;
        callWins += edge.chance * (values[edge.slot + WINS + left - 1] - wins);
      }
      const called = supply[left] / (1 + (supply[left] * offers) / 2);
      const survives = survival[left] * (waits ? 1 : 1 - givesWay * readying[left]);
      const inTime = (supply[left] * (1 + survives)) / 2;
      const goesOn = (1 - supply[left] * ron) * survives;
      values[slot + left] =
        inTime * (ronWorth - ron * idle[left]) + goesOn * (gain + called * callGain);
      values[slot + WINS + left] = inTime * ron + goesOn * (wins + called * callWins);
    }
    values[slot + POINTS] =
      waits && ron + tsumo > 0 ? meanPointsOf(waits) : this.meanPointsAfter(draws, calls);
    return slot;
  }

  private meanPointsAfter(draws: readonly Edge[], calls: readonly Edge[]): number {
    let weight = 0;
    let points = 0;
    for (const { chance, slot } of calls.length > 0 ? [...draws, ...calls] : draws) {
      const share = chance * store[slot + WINS + this.horizon];
      weight += share;
      points += share * store[slot + POINTS];
    }
    return weight > 0 ? points / weight : 0;
  }

  /** Values a hand in riichi, which can neither change nor fold. */
  private solveInRiichi(waits: Chances): number {
    const { ron, ronWorth, tsumo, tsumoWorth } = waits;
    const { draw, lastDiscards, silent, inRiichi } = this.situation;
    const { survival, idle, newThreat, supply, tenpaiBonus } = inRiichi;
    const slot = this.newSlot();
    const values = store;

    const last = lastDiscards * supply[0];
    let wins = last * ron;
    let gain = last * (ronWorth - ron * idle[0]) + (1 - wins) * survival[0] * tenpaiBonus;
    let onDraw = gain;
    for (let left = 0; left <= this.horizon; left++) {
      if (left > 0) {
        const cost = draw.costNow + newThreat[left] * draw.costLater;
        const inTime = (supply[left] * (1 + survival[left])) / 2;
        const goesOn = (1 - supply[left] * ron) * survival[left];
        onDraw = tsumoWorth - tsumo * idle[left] + (1 - tsumo) * (gain * (1 - draw.risk) - cost);
        gain = inTime * (ronWorth - ron * idle[left]) + goesOn * onDraw;
        wins = inTime * ron + goesOn * (tsumo + (1 - tsumo) * wins);
      }
      // An idle seat in riichi is worth less by its deposit, and more as opponents fold.
      const shift = idle[left] - silent.idle[left];
      values[slot + left] = gain + shift;
      values[slot + ON_DRAW] = onDraw + shift;
      values[slot + WINS + left] = wins;
    }
    values[slot + POINTS] = meanPointsOf(waits);
    return slot;
  }
}
