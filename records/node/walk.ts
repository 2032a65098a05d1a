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
import { extractTexts, type FoundText } from '../unpack/unpack';
import { inputFile, listFiles } from './files';

export interface WalkOptions extends ReplayOptions {
  /** Sets rules that the records omit or state wrongly. */
  readonly changes?: RuleSettings;
  /** Selects files to skip, such as the command's own output. */
  readonly ignores?: (file: string) => boolean;
  /** Called before each file is read. */
  readonly onFile?: () => void;
  /** Once this is true, the current file is only checked for damage, and no other is read. */
  readonly isDone?: () => boolean;
  /** Reads the records in an SQLite file. It yields null if the database is of another kind. */
  readonly readDatabase?: (path: string) => AsyncIterable<FoundText | null>;
}

/** A replayed game, or the error for a file or game that could not be read or replayed. */
export type FoundGame =
  { readonly name: string; readonly game: Transcript; readonly error?: undefined } | RecordFailure;

export const URL_SOURCE_NAME = 'the address';

async function* textsAt(
  path: string,
  { ignores, onFile, isDone, readDatabase }: WalkOptions,
): AsyncGenerator<FoundText> {
  if (/^https?:\/\//.test(path)) return yield { name: URL_SOURCE_NAME, text: path };
  for (const listed of listFiles(path)) {
    onFile?.();
    if (ignores?.(listed.name)) continue;
    const file = inputFile(listed);
    try {
      for await (const text of extractTexts(file)) {
        const isDatabase = text.error?.code === 'sqliteDatabase' && text.name === listed.name;
        if (isDatabase && readDatabase && file.seekable!()) {
          for await (const stored of readDatabase(listed.name)) yield stored ?? text;
        } else if (text.error || !isDone?.()) yield text;
      }
    } finally {
      file.close();
    }
    if (isDone?.()) return;
  }
}

/**
 * Yields every record in a file, folder, archive or Tenhou viewer URL; `-` is standard input. A bad
 * file does not stop the iteration: its error is yielded instead.
 */
export function recordsAt(path: string, options: WalkOptions): AsyncGenerator<FoundRecord> {
  return joinRoundFiles(findRecords(textsAt(path, options), options.changes));
}

export function replayFound(found: FoundRecord, { lenient }: ReplayOptions): FoundGame {
  const { name } = found;
  if (found.error) return found;
  return catchFailure(name, () => ({ name, game: replayRecord(found.record, { lenient }) }));
}

/** Replays every record in the paths. */
export async function* walkRecords(
  paths: readonly string[],
  options: WalkOptions = {},
): AsyncGenerator<FoundGame> {
  for (const path of paths) {
    for await (const found of recordsAt(path, options)) yield replayFound(found, options);
  }
}
