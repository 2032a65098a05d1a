// Turns games into one shard of a data set. Also the entry point of the data set's workers.
import { observationSize, type Observer } from '../../../analysis/observers/observer';
import { exposeToParent } from '../../../arena/workers/node/expose';
import { redirectStdoutToStderr } from '../../../bots/host/node/console';
import { loadObserver } from '../../../bots/models/node/load-observer';
import { ACTION_COUNT, type Action } from '../../../game/engine/actions';
import type { Seat } from '../../../game/engine/state';
import { borrowView, legalActions, type SeatView } from '../../../game/engine/view';
import { decisionsOf } from '../../../records/decisions';
import { saveFile } from '../../../records/node/save';
import type { Transcript } from '../../../records/record';
import { dealOf, resultOf } from '../../../records/transcript';
import { npzBytes, type NpyArray } from './npz';

/** The version of the arrays' names and meanings. Each version has a fixture. */
const DATASET_VERSION = 1;

const OUTCOME_COLUMNS = 3;

/** The examples [first, end) of some seats in the game with this index. */
export interface GameSlice {
  readonly game: Transcript;
  readonly index: number;
  readonly seats: readonly Seat[];
  readonly first: number;
  readonly end: number;
}

type Example = { view: SeatView; legal: readonly Action[]; action: Action; round: number };

/** The round's score change in thousands, the game's result and the final rank. NaN if unknown. */
function outcomeOf({ rounds, outcome }: Transcript, round: number, seat: Seat): number[] {
  const isLast = round === rounds.length - 1;
  const after = ((isLast && outcome) || resultOf(rounds[round]))?.scores[seat] ?? NaN;
  const change = (after - dealOf(rounds[round]).start.scores[seat]) / 1000;
  return [change, outcome?.results[seat] ?? NaN, outcome?.ranks[seat] ?? NaN];
}

/** Yields the seats' decisions that had more than one legal action and whose action is known. */
function* examplesOf(game: Transcript, seats: readonly Seat[]): Generator<Example> {
  for (const { round, seat, action, state } of decisionsOf(game)) {
    if (!seats.includes(seat)) continue;
    const view = borrowView(state, seat);
    const legal = legalActions(view);
    if (action === null || legal.length === 1) continue;
    yield { view, legal, action, round };
  }
}

export function countExamples(game: Transcript, seats: readonly Seat[]): number {
  return [...examplesOf(game, seats)].length;
}

type Shard = Record<'observation' | 'mask' | 'action' | 'outcome' | 'seat' | 'game', NpyArray>;

function allocateShard(observer: Observer, rows: number): Shard {
  const array = (
    type: NpyArray['type'],
    Values: new (length: number) => NpyArray['values'],
    ...row: number[]
  ): NpyArray => ({
    type,
    shape: [rows, ...row],
    values: new Values(row.reduce((product, length) => product * length, rows)),
  });
  return {
    observation: array('<f4', Float32Array, ...observer.shape),
    mask: array('|b1', Uint8Array, ACTION_COUNT),
    action: array('<i2', Int16Array),
    outcome: array('<f4', Float32Array, OUTCOME_COLUMNS),
    seat: array('|u1', Uint8Array),
    game: array('<i4', Int32Array),
  };
}

/** Writes the shards of one thread, and reuses one shard's memory for them all. */
export class ShardWriter {
  private observer?: Observer;
  private shard?: Shard;

  /** Returns false, and writes nothing, if the file exists. */
  async write(
    path: string,
    slices: readonly GameSlice[],
    observerName: string,
    capacity: number,
  ): Promise<boolean> {
    const observer = (this.observer ??= await loadObserver(observerName));
    const shard = (this.shard ??= allocateShard(observer, capacity));
    const size = observationSize(observer);
    const observations = shard.observation.values as Float32Array;
    shard.mask.values.fill(0);
    let row = 0;
    for (const { game, index, seats, first, end } of slices) {
      let position = 0;
      for (const { view, legal, action, round } of examplesOf(game, seats)) {
        if (position++ < first) continue;
        observer.observe(view, observations.fill(0, row * size, (row + 1) * size), row * size);
        for (const allowed of legal) shard.mask.values[row * ACTION_COUNT + allowed] = 1;
        shard.action.values[row] = action;
        shard.outcome.values.set(outcomeOf(game, round, view.seat), row * OUTCOME_COLUMNS);
        shard.seat.values[row] = view.seat;
        shard.game.values[row++] = index;
        if (position === end) break;
      }
    }
    for (const { shape } of Object.values(shard)) shape[0] = row;
    const version: NpyArray = { type: '<i4', shape: [], values: Int32Array.of(DATASET_VERSION) };
    return saveFile(path, npzBytes({ ...shard, version }));
  }
}

if (require.main === module) {
  redirectStdoutToStderr();
  exposeToParent(new ShardWriter());
}
