// Finds, reads and replays the records on disk, one game at a time.
import type { RuleSettings } from '../../game/rules/resolve';
import {
  catchFailure,
  findRecords,
  joinRoundFiles,
  type RecordFailure,
  type FoundRecord,
} from '../find';
import type { Transcript } from '../record';
import { replayRecord, type ReplayOptions } from '../replay';
import { extractTexts } from '../unpack/texts';
import { listFiles, readChunks } from './files';

export interface WalkOptions extends ReplayOptions {
  /** Sets rules that the records omit or state wrongly. */
  readonly changes?: RuleSettings;
  /** Selects files to skip, such as the command's own output. */
  readonly ignores?: (file: string) => boolean;
  /** Called before each file is read. */
  readonly onFile?: () => void;
}

/** A replayed game, or the error for a file or game that could not be read or replayed. */
export type FoundGame =
  { readonly name: string; readonly game: Transcript; readonly error?: undefined } | RecordFailure;

export const URL_SOURCE_NAME = 'the address';

function* recordsAt(
  path: string,
  { changes, ignores, onFile }: WalkOptions,
): Generator<FoundRecord> {
  if (/^https?:\/\//.test(path)) {
    return yield* findRecords([{ name: URL_SOURCE_NAME, text: path }], changes);
  }
  for (const file of listFiles(path)) {
    onFile?.();
    if (ignores?.(file)) continue;
    const chunks = readChunks(file);
    try {
      yield* findRecords(extractTexts(file, chunks), changes);
    } finally {
      // This closes a file that was not read to its end.
      chunks.return();
    }
  }
}

/**
 * Yields every game in the given files, folders, archives and Tenhou viewer URLs; `-` is standard
 * input. A bad file does not stop the iteration: its error is yielded instead.
 */
export function* walkRecords(
  paths: readonly string[],
  options: WalkOptions = {},
): Generator<FoundGame> {
  const { lenient } = options;
  for (const path of paths) {
    for (const found of joinRoundFiles(recordsAt(path, options))) {
      const { name } = found;
      yield found.error
        ? found
        : catchFailure(name, () => ({ name, game: replayRecord(found.record, { lenient }) }));
    }
  }
}
