import type { Seat, State } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { InputError, quote } from '../../game/errors';

/** Encodes one seat's view as an array of numbers. */
export interface Observer {
  /** The dimensions of one observation, outermost first. */
  readonly shape: readonly number[];
  /** Writes an observation at `offset`, where `out` is zeroed. Must not change or keep the view. */
  observe(view: SeatView, out: Float32Array, offset: number): void;
}

/** Encodes the full state, for a critic. It is not an `Observer`, so no bot can be given one. */
export interface StateObserver {
  /** The dimensions of one observation, outermost first. */
  readonly shape: readonly number[];
  /** Writes an observation at `offset`, where `out` is zeroed. Must not change or keep `state`. */
  observeState(state: Readonly<State>, seat: Seat, out: Float32Array, offset: number): void;
}

const MAX_VALUES = 1_000_000;

/** The number of values in an observation. Throws if `observer` is not a valid observer. */
export function observationSize(observer: Observer): number {
  if (typeof observer?.observe !== 'function') {
    throw new InputError(
      'observeState' in Object(observer)
        ? 'an observer of the whole state sees hidden tiles, so it can only be a stateObserver'
        : 'an observer needs an observe(view, out, offset) method',
    );
  }
  return sizeOf(observer.shape);
}

export function stateObservationSize(observer: StateObserver): number {
  if (typeof observer?.observeState === 'function') return sizeOf(observer.shape);
  throw new InputError('a state observer needs an observeState(state, seat, out, offset) method');
}

function sizeOf(shape: readonly number[]): number {
  const isShape =
    Array.isArray(shape) && shape.every((length) => Number.isInteger(length) && length > 0);
  const size = isShape ? shape.reduce((product, length) => product * length, 1) : NaN;
  if (size <= MAX_VALUES) return size;
  throw new InputError(
    `an observer's shape is a list of lengths for up to ${MAX_VALUES} values, not ${quote(shape)}`,
  );
}

/** Validates the arguments of a built-in observer, which users may call directly. */
export function checkObserveArguments(
  view: SeatView,
  out: Float32Array,
  offset: number,
  size: number,
): void {
  if (!view.hand) throw new InputError("an observation needs a seat's view");
  if (offset + size > out.length) throw new InputError(`an observation needs ${size} values`);
}
