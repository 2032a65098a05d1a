// The games that `stats` counts, each with a bookmark from which to go on after it.
import { basename, dirname, resolve } from 'node:path';
import { InputError } from '../../game/errors';
import type { Transcript } from '../../records/record';
import { UsableGames, isSameGame } from '../records';
import type { StatsRequest } from './progress';

/** Passing over whole files is quick. Games have to be read, to be passed over. */
export interface Bookmark {
  readonly files: number;
  /** The file after those, by which a change among them is noticed. */
  readonly nextFile?: string;
  /** These two tell of the bad ones among those files. */
  readonly skipped: number;
  readonly exitCode: number;
  /** From the next file on. */
  readonly games: number;
}

export const INITIAL_BOOKMARK: Bookmark = { files: 0, skipped: 0, exitCode: 0, games: 0 };

interface NamedGame {
  readonly name: string;
  readonly game: Transcript;
}

/** `--out` names a game's files alike, so its formats follow one another. */
function isSameGameInOtherFormat(previous: NamedGame, current: NamedGame): boolean {
  const stem = ({ name }: NamedGame): string =>
    `${dirname(name)}/${basename(name).split('.')[0]}`;
  return stem(previous) === stem(current) && isSameGame(previous.game, current.game);
}

export class GameReader {
  /** It knows of the bad files so far. */
  readonly source: UsableGames;
  /** How many files have been reached, and the last of them. */
  files = 0;
  private file = '';

  /** `outputs` are the command's own files, which may lie among the records. */
  constructor(
    { paths, changes }: StatsRequest,
    private readonly start: Bookmark,
    private readonly outputs: readonly (string | undefined)[],
  ) {
    const ignores = (file: string): boolean => this.shouldSkip(file);
    this.source = new UsableGames(paths, { changes, lenient: true, ignores });
    this.source.skipped = start.skipped;
    this.source.exitCode = start.exitCode;
  }

  *games(): Generator<{ game: Transcript; bookmark: Bookmark }> {
    let bookmark = { ...this.start, games: 0 };
    let gamesToSkip = this.start.games;
    let last: NamedGame | undefined;
    for (const found of this.source) {
      const { name, game } = found;
      // Files of one round wait to be joined. A file of a whole game leaves none waiting.
      if (name === this.file && game.rounds.length > 1) {
        const { skipped, exitCode } = this.source;
        bookmark = { files: this.files - 1, nextFile: name, skipped, exitCode, games: 0 };
      }
      bookmark = { ...bookmark, games: bookmark.games + 1 };
      if (gamesToSkip-- <= 0 && !(last && isSameGameInOtherFormat(last, found))) yield { game, bookmark };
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
  return new InputError('files have come or gone since this count began: resume into another file');
}
