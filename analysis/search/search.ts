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
import { discardOn, handAfter, type Branch, type HandAtlas, type HandId } from './atlas';
import { Arrivals, type HandGraph, type HandNode } from './graph';
import { WaitScorer, meanPointsOf, noChances, type Chances, type Waits } from './waits';

// A valued hand has a slot in the store: a row of gains and a row of win chances, both by the
// draws left, then its mean points and its gain if a draw comes next. No seat has 20 draws.
const WINS = 20;
const POINTS = 2 * WINS;
const ON_DRAW = POINTS + 1;
const SLOT = ON_DRAW + 1;
/** Searches never overlap, so they share one store. */
let store = new Float64Array(1024 * SLOT);

/** Arrivals with their discards chosen. A hand has at most one draw and one call for each kind. */
class Edges {
  size = 0;
  readonly chance = new Float64Array(KIND_COUNT);
  readonly slot = new Int32Array(KIND_COUNT);
  readonly costNow = new Float64Array(KIND_COUNT);
  readonly costLater = new Float64Array(KIND_COUNT);
}

/** Those of the hand that is being solved. */
const draws = new Edges();
const calls = new Edges();
const BOTH = [draws, calls];

/** Those of the first hand, and by shanten those of the hands ahead of it. Tenpai has none. */
const firstArrivals = new Arrivals();
const ARRIVALS = [new Arrivals(), new Arrivals(), new Arrivals()];

const concealed = noCounts();
const NO_CHANCES = noChances();

export class Search {
  private slots = 0;
  /** By a hand's place in the graph, and by the likeness of tenpai hands. */
  private readonly slotByPlace: number[] = [];
  private readonly slotByLikeness: number[] = [];
  private readonly atlas: HandAtlas;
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
    this.atlas = situation.atlas;
    this.scorer = new WaitScorer(situation, graph);
    this.mayRiichi = canAffordRiichi(table, seat);
  }

  /** Without riichi for now. Only this first hand may take a detour, which keeps the search small. */
  silent(hand: HandNode): HandValue {
    const { graph } = this;
    if (hand.shanten > 1) return this.valueAt(this.slotOf(hand.id));
    const arrivals = firstArrivals.clear();
    if (hand.shanten === 1) graph.addArrivals(hand.id, arrivals);
    graph.addDetours(hand, arrivals);
    if (hand.shanten === 0) {
      return this.valueAt(this.solve(arrivals, this.scorer.waitsOf(hand.id).silent, 0));
    }
    const widening = this.situation.parameters.wideningAfterDetours * this.wideningOf(hand.id);
    return this.valueAt(this.solve(arrivals, null, widening));
  }

  riichi(hand: HandNode): HandValue {
    return this.valueAt(this.solveInRiichi(this.scorer.waitsOf(hand.id).riichi!));
  }

  /** For a tenpai hand that must wait for its turn, and may declare riichi then. */
  undecided(hand: HandNode): HandValue {
    const silent = this.silent(hand);
    if (!hand.family.isClosed || !this.mayRiichi || this.situation.draws < 2) return silent;
    const riichi = this.riichi(hand);
    return riichi.gain > silent.gain ? riichi : silent;
  }

  /** The speed that unsearched detours would add to a hand, as a share of its own. */
  private wideningOf(hand: HandId): number {
    const { parameters } = this.situation;
    const shanten = this.atlas.shantenOf(hand);
    const family = this.atlas.familyOf(hand);
    const counts = this.atlas.concealedIn(hand, concealed);
    // Seven pairs and thirteen orphans have few better shapes to find.
    const isRegular = family.melds.length > 0 || regularShanten(counts, 4) === shanten;
    const usual = shanten === 1 ? parameters.wideningOneAway : parameters.wideningTwoAway;
    const gained = usual * (family.isClosed ? 1 : parameters.openWidening);
    const shapeFactor = isRegular ? 1 : parameters.irregularWidening;
    return (shapeFactor * gained) / (this.graph.speedOf(hand) + parameters.wideningDamper);
  }

  private valueAt(slot: number): HandValue {
    const left = this.situation.draws;
    return {
      gain: store[slot + left],
      gainOnDraw: store[slot + ON_DRAW],
      winChance: store[slot + WINS + left],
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

  private slotOf(hand: HandId): number {
    const { slotByPlace } = this;
    const place = this.atlas.placeOf(hand);
    while (slotByPlace.length <= place) slotByPlace.push(-1);
    if (slotByPlace[place] < 0) slotByPlace[place] = this.solveAhead(hand);
    return slotByPlace[place];
  }

  private solveAhead(hand: HandId): number {
    const shanten = this.atlas.shantenOf(hand);
    if (shanten === 0) {
      const likeness = this.scorer.likenessOf(hand);
      while (this.slotByLikeness.length <= likeness) this.slotByLikeness.push(-1);
      if (this.slotByLikeness[likeness] >= 0) return this.slotByLikeness[likeness];
      return (this.slotByLikeness[likeness] = this.solveTenpai(this.scorer.waitsOf(hand)));
    }
    const arrivals = ARRIVALS[shanten].clear();
    this.graph.addArrivals(hand, arrivals);
    return this.solve(arrivals, null, this.wideningOf(hand));
  }

  private setEdges(arrivals: Arrivals): void {
    const { size, starts, branches } = arrivals;
    // The hands ahead are solved first, since each of them sets the edges too.
    for (let at = 0; at < starts[size]; at++) this.slotOf(handAfter(branches[at]));
    draws.size = calls.size = 0;
    for (let index = 0; index < size; index++) {
      const branch = this.bestOf(branches, starts[index], starts[index + 1]);
      const edges = arrivals.isCall[index] ? calls : draws;
      const edge = edges.size++;
      edges.chance[edge] = arrivals.chance[index];
      edges.slot[edge] = this.slotAfter(branch);
      edges.costNow[edge] = this.situation.costNow[discardOn(branch)];
      edges.costLater[edge] = this.situation.costLater[discardOn(branch)];
    }
  }

  /** Its hand must have been solved. */
  private slotAfter(branch: Branch): number {
    return this.slotByPlace[this.atlas.placeOf(handAfter(branch))];
  }

  /** The best discard after an arrival, judged at about the time when the tile comes. */
  private bestOf(branches: Int32Array, start: number, end: number): Branch {
    let best = branches[start];
    if (end === start + 1) return best;
    const { costNow, costLater, silent, parameters } = this.situation;
    const left = Math.floor(parameters.leftAtArrival * this.horizon);
    const later = parameters.exposure * silent.newThreat[left];
    let most = -Infinity;
    for (let at = start; at < end; at++) {
      const discard = discardOn(branches[at]);
      const value = store[this.slotAfter(branches[at]) + left];
      const gain = value - costNow[discard] - later * costLater[discard];
      if (gain <= most) continue;
      best = branches[at];
      most = gain;
    }
    return best;
  }

  /** For each time at which the hand may be reached, takes the better of riichi and silence. */
  private solveTenpai({ silent, riichi }: Waits): number {
    const slot = this.solve(ARRIVALS[0], silent, 0);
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

  /** Values a hand that may change by these arrivals and, if it is tenpai, win by these waits. */
  private solve(arrivals: Arrivals, waits: Chances | null, widening: number): number {
    this.setEdges(arrivals);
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
      const width = widening > 0 ? 1 + widening * Math.min(1, (left - 1) / drawsToWiden) : 1;
      let gain = tsumoWorth - tsumo * idle[left] + (1 - tsumo) * stay;
      let wins = tsumo + (1 - tsumo) * stayWins;
      for (let edge = 0; edge < draws.size; edge++) {
        const next = draws.slot[edge] + left - 1;
        const more = values[next] - draws.costNow[edge] - later * draws.costLater[edge] - stay;
        if (more <= 0) continue;
        gain += width * draws.chance[edge] * more;
        wins += width * draws.chance[edge] * (values[next + WINS] - stayWins);
      }
      values[slot + ON_DRAW] = gain;

      // Before the opponents' discards, of which only the first that is worth a call gets one.
      let offers = 0;
      let callGain = 0;
      let callWins = 0;
      for (let edge = 0; edge < calls.size; edge++) {
        const next = calls.slot[edge] + left - 1;
        const more = values[next] - calls.costNow[edge] - later * calls.costLater[edge] - gain;
        if (more <= 0) continue;
        offers += calls.chance[edge];
        callGain += calls.chance[edge] * more;
        callWins += calls.chance[edge] * (values[next + WINS] - wins);
      }
      const called = offers > 0 ? supply[left] / (1 + (supply[left] * offers) / 2) : 0;
      const survives = survival[left] * (waits ? 1 : 1 - givesWay * readying[left]);
      const inTime = (supply[left] * (1 + survives)) / 2;
      const goesOn = (1 - supply[left] * ron) * survives;
      values[slot + left] =
        inTime * (ronWorth - ron * idle[left]) + goesOn * (gain + called * callGain);
      values[slot + WINS + left] = inTime * ron + goesOn * (wins + called * callWins);
    }
    values[slot + POINTS] =
      waits && ron + tsumo > 0 ? meanPointsOf(waits) : this.meanPointsAfterEdges();
    return slot;
  }

  private meanPointsAfterEdges(): number {
    let weight = 0;
    let points = 0;
    for (const { size, chance, slot } of BOTH) {
      for (let edge = 0; edge < size; edge++) {
        const share = chance[edge] * store[slot[edge] + WINS + this.horizon];
        weight += share;
        points += share * store[slot[edge] + POINTS];
      }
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
