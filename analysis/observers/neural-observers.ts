// The training data of NeuralBot's networks. examples/neural/README.md describes the rows.
import type { Seat, State } from '../../game/engine/state';
import { borrowView, type SeatView } from '../../game/engine/view';
import { uraIndex } from '../../game/engine/wall';
import { checkFields } from '../../game/messages';
import { kindOf, type Tile } from '../../game/tiles/tile';
import { isDeciding } from '../expert/advice';
import { SHIPPED_CHECKPOINT, estimatorsFor } from '../expert/checkpoint';
import { DEFAULT_PARAMETERS } from '../expert/parameters';
import { RANKS, SUITS } from '../features/encoding';
import { summariseTable } from '../features/table-summary';
import { ActionContext } from '../neural/action-features';
import { MAX_CANDIDATES, selectCandidates } from '../neural/decision-context';
import { RIVER_WIDTH, writeRiverFeatures } from '../neural/river-features';
import { VALUE_INPUTS, writeValueInputs } from '../neural/value-network';
import { loadWeights, type NeuralWeights } from '../neural/weights';
import { ronValue } from '../opponents/models';
import { estimateThreats } from '../opponents/threats';
import { checkObserveArguments, type Observer, type StateObserver } from './observer';
import { PLAYOUT_TURNS, Playouts } from './playouts';

const OPPONENTS = 3;
const PLANE = SUITS * RANKS;
const RIVERS = OPPONENTS * SUITS * RIVER_WIDTH;

/** The inputs of NeuralBot's opponent model: one row per suit of each opponent, in seat order. */
export class RiverObserver implements Observer {
  readonly shape: readonly number[] = [OPPONENTS * SUITS, RIVER_WIDTH];

  /** Allocates an array if `out` is omitted. */
  observe(view: SeatView, out: Float32Array = new Float32Array(RIVERS), offset = 0): Float32Array {
    checkObserveArguments(view, out, offset, RIVERS);
    const table = summariseTable(view);
    const estimators = estimatorsFor(SHIPPED_CHECKPOINT, table.rules);
    estimateThreats(estimators, DEFAULT_PARAMETERS, table).forEach((threat, index) =>
      writeRiverFeatures(table, threat, out, offset + index * SUITS * RIVER_WIDTH),
    );
    return out;
  }
}

/** The targets of NeuralBot's opponent model: each opponent's tiles, waits and ron values. */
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

/** A candidate's action, score, risk, stake and playout. The value network's inputs follow. */
const HEADER_WIDTH = 4 + 2 * PLAYOUT_TURNS;
const PLAYOUT_WIDTH = HEADER_WIDTH + VALUE_INPUTS;

/**
 * The training data of NeuralBot's value network. The first row has NeuralBot's action and the
 * opponent model's targets. Each later row has a candidate action's playout and inputs.
 */
export class PlayoutObserver implements StateObserver {
  static parameters = ['weights'];

  readonly shape: readonly number[] = [1 + MAX_CANDIDATES, PLAYOUT_WIDTH];
  readonly #weights: NeuralWeights;
  readonly #opponents = new OpponentsObserver();
  /** Keyed by table, since each round of each game has its own table object. */
  readonly #rounds = new WeakMap<State['table'], Playouts>();

  constructor(options: { readonly weights?: NeuralWeights } = {}) {
    checkFields('PlayoutObserver', options, PlayoutObserver.parameters);
    this.#weights = loadWeights(options.weights);
  }

  observeState(state: Readonly<State>, seat: Seat, out: Float32Array, offset: number): void {
    const view = borrowView(state, seat);
    if (!isDeciding(view)) return;
    if (!this.#rounds.has(state.table)) this.#rounds.set(state.table, new Playouts(this.#weights));
    const playouts = this.#rounds.get(state.table)!;
    const decision = playouts.decisionAt(view);
    out[offset] = playouts.bestAt(decision).action;
    this.#opponents.observeState(state, seat, out, offset + 1);

    const candidates = selectCandidates(decision);
    if (candidates.length < 2) return;
    const rowOf = (index: number): number => offset + (1 + index) * PLAYOUT_WIDTH;
    // Write the inputs first, because the next search overwrites the buffers they are read from.
    candidates.forEach(({ evaluation }, index) =>
      writeValueInputs(new ActionContext(decision, evaluation), out, rowOf(index) + HEADER_WIDTH),
    );
    const estimates = playouts.evaluate(decision, candidates);
    candidates.forEach(({ evaluation: { action, score }, risk }, index) => {
      const { values, dealInLuck } = playouts.run(state, decision, estimates[index]);
      out.set([action, score, risk, decision.stake, ...values, ...dealInLuck], rowOf(index));
    });
  }
}
