// The arrays that a batch of games writes into.
import { ACTION_COUNT } from '../game/engine/actions';
import type { EnvironmentConfig } from './config';

/** The output arrays of a batch, with one row per game. Optional ones are written if present. */
export interface BatchBuffers {
  readonly observations: Float32Array;
  readonly masks: Uint8Array;
  /** The seat to act. */
  readonly seats: Uint8Array;
  /** By seat, the reward since the previous step. */
  readonly rewards: Float32Array;
  /** 1 if the step ended a game. `rewards` is then from that game, and the rest from the next. */
  readonly dones: Uint8Array;
  /** 1 if the step ended a round. */
  readonly roundEnds?: Uint8Array;
  /** By seat, the final rank if the step ended a game, and otherwise 0. */
  readonly ranks?: Uint8Array;
  /** With `luck`: by seat, the luck of the tiles since the action, within its round. */
  readonly luck?: Float32Array;
  /** With a `teacher`: its action. */
  readonly teacherActions?: Int16Array;
  /** With a `stateObserver`: its observation of the full state. */
  readonly states?: Float32Array;
}

/** Typed arrays by NumPy dtype. */
export const ARRAY_TYPES = {
  float32: Float32Array,
  int16: Int16Array,
  uint8: Uint8Array,
  bool: Uint8Array,
} as const;

/** Describes one of the buffers. */
export interface BufferSpec {
  readonly name: keyof BatchBuffers;
  readonly type: keyof typeof ARRAY_TYPES;
  /** The shape of one row, and its number of values. */
  readonly shape: readonly number[];
  readonly width: number;
  readonly isOptional: boolean;
}

export function bufferSpecs(config: EnvironmentConfig): BufferSpec[] {
  const { rules, observer, stateObserver, teacher, reportsLuck } = config;
  const spec = (
    name: BufferSpec['name'],
    type: BufferSpec['type'],
    shape: readonly number[],
    isOptional = false,
  ): BufferSpec => ({ name, type, shape, width: shape.reduce((a, b) => a * b, 1), isOptional });
  return [
    spec('observations', 'float32', observer.shape),
    spec('masks', 'bool', [ACTION_COUNT]),
    spec('seats', 'uint8', []),
    spec('rewards', 'float32', [rules.seats]),
    spec('dones', 'bool', []),
    spec('roundEnds', 'bool', [], true),
    spec('ranks', 'uint8', [rules.seats], true),
    ...(reportsLuck ? [spec('luck', 'float32', [rules.seats])] : []),
    ...(teacher ? [spec('teacherActions', 'int16', [])] : []),
    ...(stateObserver ? [spec('states', 'float32', stateObserver.shape)] : []),
  ];
}

export function bytesPerRow({ type, width }: BufferSpec): number {
  return width * ARRAY_TYPES[type].BYTES_PER_ELEMENT;
}

export function allocateBuffers(
  specs: readonly BufferSpec[],
  rows: number,
  Memory: new (bytes: number) => ArrayBufferLike = ArrayBuffer,
): BatchBuffers {
  const entries = specs.map((spec) => {
    const memory = new Memory(rows * bytesPerRow(spec)) as ArrayBuffer;
    return [spec.name, new ARRAY_TYPES[spec.type](memory)];
  });
  return Object.fromEntries(entries) as BatchBuffers;
}
