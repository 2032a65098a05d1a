// The arrays of a data set, a fixed number of rows at a time.
import { observationSize, type Observer } from '../analysis/observers/observer';
import { ACTION_COUNT, type Action } from '../game/engine/actions';
import type { Seat } from '../game/engine/state';
import { borrowView, legalActions, type SeatView } from '../game/engine/view';
import { InputError } from '../game/errors';
import { decisionsOf } from '../records/decisions';
import type { Transcript } from '../records/record';
import { dealOf, resultOf } from '../records/transcript';
import type { NpyArray } from './npy';

/** Of the arrays' names and meanings. Each version has a fixture. */
const DATASET_VERSION = 1;

const OUTCOME_COLUMNS = 3;
const MAX_BYTES = 2 ** 30;

export interface Example {
  readonly view: SeatView;
  readonly legal: readonly Action[];
  readonly action: Action;
  /** The round's change of score in thousands, the game's result and its rank; NaN if unknown. */
  readonly outcome: readonly number[];
}

function outcomeOf({ rounds, outcome }: Transcript, round: number, seat: Seat): number[] {
  const isLast = round === rounds.length - 1;
  const after = ((isLast && outcome) || resultOf(rounds[round]))?.scores[seat] ?? NaN;
  const change = (after - dealOf(rounds[round]).start.scores[seat]) / 1000;
  return [change, outcome?.results[seat] ?? NaN, outcome?.ranks[seat] ?? NaN];
}

/** Some seats' decisions with more than one legal action, where the record tells which was taken. */
export function* examplesOf(game: Transcript, seats: readonly Seat[]): Generator<Example> {
  for (const { round, seat, action, state } of decisionsOf(game)) {
    if (!seats.includes(seat)) continue;
    const view = borrowView(state, seat);
    const legal = legalActions(view);
    if (action === null || legal.length === 1) continue;
    yield { view, legal, action, outcome: outcomeOf(game, round, seat) };
  }
}

export function countExamples(game: Transcript, seats: readonly Seat[]): number {
  const examples = examplesOf(game, seats);
  let count = 0;
  while (!examples.next().done) count++;
  return count;
}

export function checkCapacity(observer: Observer, capacity: number): void {
  const rowBytes = observationSize(observer) * Float32Array.BYTES_PER_ELEMENT;
  const most = Math.floor(MAX_BYTES / rowBytes);
  if (capacity <= most) return;
  throw new InputError(`a shard's observations may take 1 GiB, which is ${most} of these`);
}

export class Shard {
  rows = 0;
  private readonly size: number;
  private readonly observations: Float32Array;
  private readonly masks: Uint8Array;
  private readonly actions: Int16Array;
  private readonly outcomes: Float32Array;
  private readonly seats: Uint8Array;
  private readonly games: Int32Array;

  constructor(
    private readonly observer: Observer,
    readonly capacity: number,
  ) {
    this.size = observationSize(observer);
    this.observations = new Float32Array(capacity * this.size);
    this.masks = new Uint8Array(capacity * ACTION_COUNT);
    this.actions = new Int16Array(capacity);
    this.outcomes = new Float32Array(capacity * OUTCOME_COLUMNS);
    this.seats = new Uint8Array(capacity);
    this.games = new Int32Array(capacity);
  }

  /** The shard must not be full. */
  add({ view, legal, action, outcome }: Example, game: number): void {
    const row = this.rows;
    this.observer.observe(view, this.observations, row * this.size);
    for (const allowed of legal) this.masks[row * ACTION_COUNT + allowed] = 1;
    this.actions[row] = action;
    this.outcomes.set(outcome, row * OUTCOME_COLUMNS);
    this.seats[row] = view.seat;
    this.games[row] = game;
    this.rows++;
  }

  /** They share the shard's memory, so use them before it is cleared. */
  arrays(): Record<string, NpyArray> {
    const { rows } = this;
    return {
      observation: {
        type: '<f4',
        shape: [rows, ...this.observer.shape],
        values: this.observations,
      },
      mask: { type: '|b1', shape: [rows, ACTION_COUNT], values: this.masks },
      action: { type: '<i2', shape: [rows], values: this.actions },
      outcome: { type: '<f4', shape: [rows, OUTCOME_COLUMNS], values: this.outcomes },
      seat: { type: '|u1', shape: [rows], values: this.seats },
      game: { type: '<i4', shape: [rows], values: this.games },
      version: { type: '<i4', shape: [], values: Int32Array.of(DATASET_VERSION) },
    };
  }

  clear(): void {
    this.observations.fill(0, 0, this.rows * this.size);
    this.masks.fill(0);
    this.rows = 0;
  }
}
