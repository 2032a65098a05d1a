import type { SeatView } from '../../game/engine/view';
import { InputError, quote } from '../../game/errors';

/** Turns what one seat knows into numbers. */
export interface Observer {
  /** The dimensions of one observation, outermost first. */
  readonly shape: readonly number[];
  /** Writes one observation into zeros that begin at `offset`. It must not change or keep the view. */
  observe(view: SeatView, out: Float32Array, offset: number): void;
}

const MOST_VALUES = 1_000_000;

/** How many numbers an observation has. Throws if this is no observer. */
export function observationSize(observer: Observer): number {
  if (typeof observer?.observe !== 'function') {
    throw new InputError('an observer needs an observe(view, out, offset) method');
  }
  const { shape } = observer;
  const isShape =
    Array.isArray(shape) && shape.every((length) => Number.isInteger(length) && length > 0);
  const size = isShape ? shape.reduce((product, length) => product * length, 1) : NaN;
  if (size <= MOST_VALUES) return size;
  throw new InputError(
    `an observer's shape is a list of lengths for up to ${MOST_VALUES} values, not ${quote(shape)}`,
  );
}
