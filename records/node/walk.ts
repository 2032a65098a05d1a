// The one way in which records on disk are found and opened, a game at a time.
import type { RuleSettings } from '../../game/rules/resolve';
import { orFailure, recordsIn, withRoundsJoined, type Failure, type FoundRecord } from '../find';
import type { Transcript } from '../record';
import { replayRecord, type ReplayOptions } from '../replay';
import { textsIn } from '../unpack/texts';
import { fileChunks, filesAt } from './files';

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
  { readonly name: string; readonly game: Transcript; readonly error?: undefined } | Failure;

export const ADDRESS_NAME = 'the address';

function* recordsAt(
  path: string,
  { changes, ignores, onFile }: WalkOptions,
): Generator<FoundRecord> {
  if (/^https?:\/\//.test(path)) {
    return yield* recordsIn([{ name: ADDRESS_NAME, text: path }], changes);
  }
  for (const file of filesAt(path)) {
    onFile?.();
    if (ignores?.(file)) continue;
    const chunks = fileChunks(file);
    try {
      yield* recordsIn(textsIn(file, chunks), changes);
    } finally {
      // This closes a file that was not read to its end.
      chunks.return();
    }
  }
}

/**
 * Every game in some files, folders, archives and viewer addresses; `-` is standard input.
 * A bad file never stops the walk: its error is yielded in its place.
 */
export function* walkRecords(
  paths: readonly string[],
  options: WalkOptions = {},
): Generator<FoundGame> {
  const { lenient } = options;
  for (const path of paths) {
    for (const found of withRoundsJoined(recordsAt(path, options))) {
      const { name } = found;
      yield found.error
        ? found
        : orFailure(name, () => ({ name, game: replayRecord(found.record, { lenient }) }));
    }
  }
}
