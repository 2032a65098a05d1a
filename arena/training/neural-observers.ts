// What NeuralBot's networks are trained on. docs/neural.md describes the rows.
import { SHIPPED_CHECKPOINT, estimatesFor } from '../../bots/evaluation/checkpoint';
import { DEFAULT_PARAMETERS } from '../../bots/evaluation/parameters';
import { readTable, type TableReading } from '../../bots/evaluation/reading';
import { threatsAt, type Threat } from '../../bots/evaluation/threats';
import { Adviser } from '../../bots/expert/adviser';
import { Decision, isDeciding } from '../../bots/neural/decision';
import { NeuralAdviser } from '../../bots/neural/neural-adviser';
import { MOST_RIVALS, rivalsAt, writeRival } from '../../bots/neural/rivals';
import { RANKS, RIVER_WIDTH, SUITS, writeRiver } from '../../bots/neural/river-features';
import { expectedPlaces } from '../../bots/neural/table-features';
import { checkWeights, type NeuralWeights } from '../../bots/neural/weights';
import type { Seat, State } from '../../game/engine/state';
import { borrowView, legalActions, type SeatView } from '../../game/engine/view';
import { uraIndex } from '../../game/engine/wall';
import { kindOf, type Tile } from '../../game/tiles/tile';
import { ronValue } from './fitting/examples';
import { checkRoom, type Observer, type StateObserver } from './observer';

const OPPONENTS = 3;
const PLANE = SUITS * RANKS;
const RIVERS = OPPONENTS * SUITS * RIVER_WIDTH;
const WITH_RIVALS = RIVERS + MOST_RIVALS * RIVER_WIDTH;

function writeRivers(
  table: TableReading,
  threats: readonly Threat[],
  out: Float32Array,
  offset: number,
): void {
  threats.forEach((threat, index) =>
    writeRiver(table, threat, out, offset + index * SUITS * RIVER_WIDTH),
  );
}

/** The reader's inputs: a row for each suit of each opponent, in the order of their seats. */
export class RiverObserver implements Observer {
  readonly shape: readonly number[] = [OPPONENTS * SUITS, RIVER_WIDTH];

  /** Without `out`, it makes a new array. */
  observe(view: SeatView, out: Float32Array = new Float32Array(RIVERS), offset = 0): Float32Array {
    checkRoom(view, out, offset, RIVERS);
    const table = readTable(view);
    const estimates = estimatesFor(SHIPPED_CHECKPOINT, table.rules);
    writeRivers(table, threatsAt(estimates, DEFAULT_PARAMETERS, table), out, offset);
    return out;
  }
}

/** The reader's inputs, then a row for each action that the judge would weigh, best first. */
export class NeuralObserver implements Observer {
  static parameters = ['weights'];

  readonly shape: readonly number[] = [OPPONENTS * SUITS + MOST_RIVALS, RIVER_WIDTH];
  readonly #newAdviser: () => Adviser;
  /** One for each hand that is in play, since an adviser builds on its last decision. */
  readonly #advisers = new WeakMap<SeatView['hand'], Adviser>();

  /** The search works from the guesses of the reader in `weights`, or else from ExpertBot's. */
  constructor({ weights }: { readonly weights?: NeuralWeights } = {}) {
    if (weights) checkWeights(weights);
    this.#newAdviser = () =>
      weights ? new NeuralAdviser(weights) : new Adviser(SHIPPED_CHECKPOINT, DEFAULT_PARAMETERS);
  }

  /** Without `out`, it makes a new array. A seat with nothing to decide gets zeros. */
  observe(
    view: SeatView,
    out: Float32Array = new Float32Array(WITH_RIVALS),
    offset = 0,
  ): Float32Array {
    checkRoom(view, out, offset, WITH_RIVALS);
    if (!isDeciding(view)) return out;
    if (!this.#advisers.has(view.hand)) this.#advisers.set(view.hand, this.#newAdviser());
    const decision = new Decision(this.#advisers.get(view.hand)!, view, legalActions(view));
    const { situation, stake, idle, standing, appraisals } = decision;
    writeRivers(situation.table, situation.firstGuesses.threats, out, offset);

    let at = offset + RIVERS;
    // An action that ends the round is not judged, and its row holds nothing else.
    out[at] = appraisals[0].action;
    const toPlaces = expectedPlaces(decision) - standing;
    for (const rival of rivalsAt(decision)) {
      const { appraisal, doubt, risk, cost } = rival;
      const { action, score, working } = appraisal;
      const offered = risk > 0 ? kindOf(working.play.offered!) : -1;
      const ifPassed = idle + (score - idle + cost) / (1 - risk);
      const head = [action, score + toPlaces, ifPassed + toPlaces, risk, stake, doubt, offered];
      out.set(head, at);
      writeRival(decision, rival, out, at + head.length);
      at += RIVER_WIDTH;
    }
    return out;
  }
}

/** The reader's answers: each opponent's tiles, waits and ron values, by suit and rank. */
export class OpponentsObserver implements StateObserver {
  readonly shape: readonly number[] = [OPPONENTS, 3, SUITS, RANKS];

  observeState(state: Readonly<State>, seat: Seat, out: Float32Array, offset: number): void {
    const uraAt = (index: number): Tile => state.wall[uraIndex(state.table.rules, index)];
    let at = offset;
    for (const hand of state.hands) {
      if (hand.seat === seat) continue;
      for (const tile of hand.tiles) out[at + kindOf(tile)]++;
      for (const kind of hand.waits) {
        out[at + PLANE + kind] = 1;
        out[at + 2 * PLANE + kind] = ronValue(borrowView(state, hand.seat), kind, uraAt);
      }
      at += 3 * PLANE;
    }
  }
}
