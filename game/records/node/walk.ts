// The one way in which records on disk are found and opened, a game at a time.
import { InputError } from '../../errors';
import type { RuleSettings } from '../../rules/resolve';
import { readRecord } from '../read';
import { RecordMismatch, type Transcript } from '../record';
import { replayRecord, type ReplayOptions } from '../replay';
import { filesAt, readBytes } from './files';

export interface WalkOptions extends ReplayOptions {
  /** For rules that the records do not state, or state wrongly. */
  readonly changes?: RuleSettings;
  /** Files to pass over, such as the command's own output. */
  readonly ignores?: (file: string) => boolean;
  /** Called before each file is read. */
  readonly onFile?: () => void;
}

/** A game, or the reason why what was found at `name` is of no use. */
export type FoundGame =
  | { readonly name: string; readonly game: Transcript; readonly error?: undefined }
  | { readonly name: string; readonly error: InputError | RecordMismatch };

function open(source: string, { changes, lenient }: WalkOptions): FoundGame {
  const isAddress = /^https?:\/\//.test(source);
  const name = isAddress ? 'the address' : source;
  try {
    const record = readRecord(isAddress ? source : readBytes(source), changes);
    return { name, game: replayRecord(record, { lenient }) };
  } catch (error) {
    if (error instanceof InputError || error instanceof RecordMismatch) return { name, error };
    throw error;
  }
}

/**
 * Every game in some files, folders and viewer addresses; `-` is standard input.
 * A bad file never stops the walk: its error is yielded in its place.
 */
export function* walkRecords(
  paths: readonly string[],
  options: WalkOptions = {},
): Generator<FoundGame> {
  for (const path of paths) {
    for (const file of filesAt(path)) {
      options.onFile?.();
      if (!options.ignores?.(file)) yield open(file, options);
    }
  }
}
