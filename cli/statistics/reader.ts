// Reads the games that `stats` counts, each with a bookmark from which to resume after it.
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../../game/errors';
import type { Transcript } from '../../records/record';
import { GameLoader, isSameGame } from '../records';
import type { StatsBookmark, StatsRequest } from './progress';

export const INITIAL_BOOKMARK: StatsBookmark = { files: 0, skipped: 0, exitCode: 0, games: 0 };

interface NamedGame {
  readonly name: string;
  readonly game: Transcript;
}

/** `--out` gives all formats of a game the same stem, so they are read one after another. */
function isOtherFormatOf(previous: NamedGame, current: NamedGame): boolean {
  const stem = ({ name }: NamedGame): string => join(dirname(name), basename(name).split('.')[0]);
  return stem(previous) === stem(current) && isSameGame(previous.game, current.game);
}

export class GameReader {
  /** It also counts the bad files. */
  readonly source: GameLoader;
  /** How many files have been reached. `file` is the latest. */
  files = 0;
  private file = '';

  /** `outputs` are the command's own files, which are ignored if they are among the records. */
  constructor(
    { paths, changes }: StatsRequest,
    private readonly start: StatsBookmark,
    private readonly outputs: readonly (string | undefined)[],
  ) {
    const ignores = (file: string): boolean => this.shouldSkip(file);
    this.source = new GameLoader(paths, { changes, lenient: true, ignores });
    this.source.skipped = start.skipped;
    this.source.exitCode = start.exitCode;
  }

  *games(): Generator<{ game: Transcript; bookmark: StatsBookmark }> {
    let bookmark = { ...this.start, games: 0 };
    let gamesToSkip = this.start.games;
    let last: NamedGame | undefined;
    for (const found of this.source) {
      const { name, game } = found;
      // Single-round files are buffered until they are joined into a game. After a file with a
      // whole game the buffer is empty, so it is safe to resume at that file.
      if (name === this.file && game.rounds.length > 1) {
        const { skipped, exitCode } = this.source;
        bookmark = { files: this.files - 1, nextFile: name, skipped, exitCode, games: 0 };
      }
      bookmark = { ...bookmark, games: bookmark.games + 1 };
      if (gamesToSkip-- <= 0 && !(last && isOtherFormatOf(last, found))) yield { game, bookmark };
      last = found;
    }
    if (gamesToSkip > 0) throw filesChangedError();
  }

  private shouldSkip(file: string): boolean {
    if (this.outputs.includes(resolve(file))) return true;
    const { files, nextFile = file } = this.start;
    if (this.files === files && file !== nextFile) throw filesChangedError();
    this.file = file;
    return this.files++ < files;
  }
}

function filesChangedError(): InputError {
  return new InputError(
    'files were added or removed since this run began: use a new --resume file',
  );
}
