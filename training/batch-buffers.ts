// The arrays that a batch of games writes into.
import { ACTION_COUNT } from '../game/engine/actions';
import { InputError } from '../game/errors';
import type { Setup } from './setup';

/** Each array has a row for each game. Those that are optional are written if they are there. */
export interface BatchBuffers {
  readonly observations: Float32Array;
  readonly masks: Uint8Array;
  /** The seat that is to choose. */
  readonly seats: Uint8Array;
  /** By seat, since the step before. */
  readonly rewards: Float32Array;
  /** 1 where that step ended a game. The rewards are then its last, and the rest is of a new game. */
  readonly dones: Uint8Array;
  /** 1 where that step ended a round. */
  readonly roundEnds?: Uint8Array;
  /** By seat, the final ranks where that step ended a game, and otherwise 0. */
  readonly ranks?: Uint8Array;
  /** With `luck`: by seat, what the tiles have brought since the action, within its round. */
  readonly luck?: Float32Array;
  /** What the `teacher` would do. */
  readonly teacherActions?: Int16Array;
  /** What the `stateObserver` makes of the whole state. */
  readonly states?: Float32Array;
}

/** By NumPy's name for it. */
export const ARRAY_TYPES = {
  float32: Float32Array,
  int16: Int16Array,
  uint8: Uint8Array,
  bool: Uint8Array,
} as const;

export interface Column {
  readonly name: keyof BatchBuffers;
  readonly type: keyof typeof ARRAY_TYPES;
  /** Of one row. */
  readonly shape: readonly number[];
  readonly width: number;
  readonly isOptional: boolean;
}

export function columnsOf({
  rules,
  observer,
  stateObserver,
  teacher,
  reportsLuck,
}: Setup): Column[] {
  const column = (
    name: Column['name'],
    type: Column['type'],
    shape: readonly number[],
    isOptional = false,
  ): Column => ({ name, type, shape, width: shape.reduce((a, b) => a * b, 1), isOptional });
  return [
    column('observations', 'float32', observer.shape),
    column('masks', 'bool', [ACTION_COUNT]),
    column('seats', 'uint8', []),
    column('rewards', 'float32', [rules.seats]),
    column('dones', 'bool', []),
    column('roundEnds', 'bool', [], true),
    column('ranks', 'uint8', [rules.seats], true),
    ...(reportsLuck ? [column('luck', 'float32', [rules.seats])] : []),
    ...(teacher ? [column('teacherActions', 'int16', [])] : []),
    ...(stateObserver ? [column('states', 'float32', stateObserver.shape)] : []),
  ];
}

export function buffersFor(
  columns: readonly Column[],
  rows: number,
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): BatchBuffers {
  const entries = columns.map(({ name, type, width }) => {
    const Type = ARRAY_TYPES[type];
    return [name, new Type(new Memory(rows * width * Type.BYTES_PER_ELEMENT) as ArrayBuffer)];
  });
  return Object.fromEntries(entries) as BatchBuffers;
}

export function checkBuffers(
  buffers: BatchBuffers,
  columns: readonly Column[],
  rows: number,
): void {
  for (const { name, type, width, isOptional } of columns) {
    const array = buffers?.[name];
    if (isOptional && array === undefined) continue;
    const Type = ARRAY_TYPES[type];
    // Not instanceof: the array may come from another realm.
    if (array?.[Symbol.toStringTag] === Type.name && array.length === rows * width) continue;
    throw new InputError(`${name} must be a ${Type.name} of length ${rows * width}`);
  }
}
