// What a hand near tenpai is worth, worked out backwards from the last draw. At each turn the seat
// takes the best of advancing, calling, waiting and folding.
import { canAffordRiichi } from '../../game/engine/legality';
import { regularShanten } from '../../game/hand/shanten';
import type { Choice, HandGraph, HandNode, Step } from './hand-graph';
import type { Outlook } from './outlook';
import type { Prospect } from './prospect';
import type { Worth } from './stakes';
import { WaitScorer, meanPointsOf, noChances, type Chances, type Waits } from './waits';

// A valued hand has a slot in the store: a row of gains and a row of win chances, both by the
// draws left, then its mean points and its gain if a draw comes next. No seat has 20 draws.
const WINS = 20;
const POINTS = 2 * WINS;
const ON_DRAW = POINTS + 1;
const SLOT = ON_DRAW + 1;
/** Searches never overlap, so they share one store. */
let store = new Float64Array(1024 * SLOT);

/** The share of new threats that a hand goes on discarding into. */
const TENPAI_EXPOSURE = 0.85;
const EXPOSURE = 0.5;
/** The chance that a hand which is not tenpai is given up when an opponent's becomes so. */
const GIVES_WAY = 0.2;
/** What the safer and the riskier half of the useless draws cost, as multiples of their mean. */
const SAFER_DRAW = 0.3;
const RISKIER_DRAW = 1.7;
/** The share of its draws that a seat typically has left when a step comes. */
const LEFT_AT_STEP = 0.7;

/** A step with its discard chosen. */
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

/** The speed that a hand would gain by the detours that are not searched, as a share of its own. */
function wideningOf({ shanten, speed, frame, counts }: HandNode): number {
  // Seven pairs and thirteen orphans have few better shapes to find.
  const isRegular = frame.melds.length > 0 || regularShanten(counts, 4) === shanten;
  const gained = (shanten === 1 ? 0.03 : 0.085) * (frame.isClosed ? 1 : 1.1);
  return ((isRegular ? 1 : 0.3) * gained) / (speed + 0.03);
}

/** What is left of that for a hand whose first detour is searched. */
const WIDENING_AFTER_DETOURS = 0.4;
/** With fewer draws than this, there is less time to widen. */
const DRAWS_TO_WIDEN = 8;

export class Search {
  private slots = 0;
  private readonly scorer: WaitScorer;
  private readonly mayRiichi: boolean;

  /** `horizon` is the most draws that any option leaves; `fold` the gain of giving up later. */
  constructor(
    private readonly outlook: Outlook,
    private readonly graph: HandGraph,
    private readonly horizon: number,
    private readonly fold: Worth,
  ) {
    const { table, seat } = outlook.table.view;
    this.scorer = new WaitScorer(outlook, graph);
    this.mayRiichi = canAffordRiichi(table, seat);
  }

  /** Without riichi for now. Only this first hand may take a detour, which keeps the search small. */
  silent(hand: HandNode): Prospect {
    const { graph } = this;
    if (hand.shanten > 1) return this.prospectAt(this.slotOf(hand));
    if (hand.shanten === 1) {
      const edges = this.edgesOf([...graph.stepsOf(hand), ...graph.detoursOf(hand)]);
      return this.prospectAt(this.play(edges, null, WIDENING_AFTER_DETOURS * wideningOf(hand)));
    }
    const detours = this.edgesOf(graph.detoursOf(hand));
    return this.prospectAt(this.play(detours, this.scorer.waitsOf(hand).silent, 0));
  }

  riichi(hand: HandNode): Prospect {
    return this.prospectAt(this.playInRiichi(this.scorer.waitsOf(hand).riichi!));
  }

  /** For a tenpai hand that must wait for its turn, and may declare riichi then. */
  undecided(hand: HandNode): Prospect {
    const silent = this.silent(hand);
    if (!hand.frame.isClosed || !this.mayRiichi || this.outlook.draws < 2) return silent;
    const riichi = this.riichi(hand);
    return riichi.gain > silent.gain ? riichi : silent;
  }

  private prospectAt(slot: number): Prospect {
    const { draws } = this.outlook;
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
        ? this.play(this.edgesOf(this.graph.stepsOf(hand)), null, wideningOf(hand))
        : this.playTenpai(this.scorer.waitsOf(hand)));
  }

  private edgesOf(steps: readonly Step[]): Edges {
    const draws: Edge[] = [];
    const calls: Edge[] = [];
    for (const { chance, isCall, choices } of steps) {
      const { discard, hand } = this.bestOf(choices);
      const costNow = this.outlook.costNow[discard];
      const costLater = this.outlook.costLater[discard];
      (isCall ? calls : draws).push({ chance, slot: hand.slot, costNow, costLater });
    }
    return { draws, calls };
  }

  /** The best discard after a step, judged at about the time when the step comes. */
  private bestOf(choices: readonly Choice[]): Choice {
    const { costNow, costLater, silent } = this.outlook;
    const left = Math.floor(LEFT_AT_STEP * this.horizon);
    const later = EXPOSURE * silent.newThreat[left];
    let best = choices[0];
    let most = -Infinity;
    for (const choice of choices) {
      const slot = this.slotOf(choice.hand);
      const gain = store[slot + left] - costNow[choice.discard] - later * costLater[choice.discard];
      if (gain <= most) continue;
      best = choice;
      most = gain;
    }
    return best;
  }

  /** For each time at which the hand may be reached, takes the better of riichi and silence. */
  private playTenpai({ silent, riichi }: Waits): number {
    const slot = this.play(NO_EDGES, silent, 0);
    if (!riichi || !this.mayRiichi) return slot;
    const declared = this.playInRiichi(riichi);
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
  private play({ draws, calls }: Edges, waits: Chances | null, widening: number): number {
    const { horizon, fold } = this;
    const { draw, lastDiscards, silent } = this.outlook;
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
      const later = (waits ? TENPAI_EXPOSURE : EXPOSURE) * newThreat[left];
      const cost = draw.costNow + later * draw.costLater;
      const kept = values[slot + left - 1] * (1 - draw.risk);
      const stay =
        (Math.max(fold, kept - SAFER_DRAW * cost) + Math.max(fold, kept - RISKIER_DRAW * cost)) / 2;
      const stayWins = values[slot + WINS + left - 1];

      // Before the draw.
      const width = 1 + widening * Math.min(1, (left - 1) / DRAWS_TO_WIDEN);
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
      const survives = survival[left] * (waits ? 1 : 1 - GIVES_WAY * readying[left]);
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
  private playInRiichi(waits: Chances): number {
    const { ron, ronWorth, tsumo, tsumoWorth } = waits;
    const { draw, lastDiscards, silent, inRiichi } = this.outlook;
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
