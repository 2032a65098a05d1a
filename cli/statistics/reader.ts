// Reads the games of `riichi stats`, each once, and keeps track of where a run can resume.
import { resolve } from 'node:path';
import { PlayerRatings } from '../../arena/statistics/players';
import { InputError } from '../../game/errors';
import { gameIdentity, type GameIdentity } from '../../records/identity';
import { walkRecords, type WalkOptions } from '../../records/node/walk';
import type { Transcript } from '../../records/record';
import { SeenGames } from '../../records/seen-games';
import { GameLoader, type NamedGame } from '../records';
import type { StatsBookmark, StatsProgress, StatsRequest } from './progress';

export const INITIAL_BOOKMARK: StatsBookmark = { files: 0, skipped: 0, exitCode: 0, records: 0 };
const FILES_CHANGED = 'files were added or removed since this run began: use a new --resume file';

/** A record that has been read. */
export interface Entry {
  /** Null for a copy of an earlier game, or if `--player` excludes all of its players. */
  readonly game: Transcript | null;
  /** Null if `--player` excludes the game. A copy under other names may still be counted. */
  readonly identity: GameIdentity | null;
  /** By seat. Null for a player that `--player` excludes. */
  readonly names: readonly (string | null)[];
  /** How many records have been read that `--player` does not exclude. */
  readonly records: number;
  readonly bookmark: StatsBookmark;
}

/** The names by seat, in NFC, since an accented letter may be one code point or two. */
function selectPlayers({ players }: Transcript, wanted?: readonly string[]): (string | null)[] {
  return players
    .map((player) => player.normalize())
    .map((player) =>
      (wanted?.some((name) => name.normalize() === player) ?? true) ? player : null,
    );
}

function walkOptions({ changes, ladder }: StatsRequest): WalkOptions {
  return {
    changes,
    lenient: true,
    async *readDatabase(path) {
      yield* (await import('../../server/storage/read-records')).readStoredRecords(path, ladder);
    },
  };
}

/** Reads the games, each with a bookmark from which to resume after it. */
export class GameReader {
  /** It also counts the bad files. */
  readonly source: GameLoader;
  /** How many files have been reached. `file` is the latest. */
  files = 0;
  private file = '';
  private records: number;
  private bookmark: StatsBookmark;

  /** `outputs` are the command's own files, which are ignored if they are among the records. */
  constructor(
    private readonly request: StatsRequest,
    private readonly start: StatsBookmark,
    private readonly outputs: readonly (string | undefined)[],
  ) {
    const ignores = (file: string): boolean => this.shouldSkip(file);
    this.source = new GameLoader(request.paths, { ...walkOptions(request), ignores });
    [this.bookmark, this.records] = [start, start.records];
    this.source.skipped = start.skipped;
    this.source.exitCode = start.exitCode;
  }

  /** Games after the bookmark that were counted before an interruption are in `seen` already. */
  async *entries(seen: SeenGames): AsyncGenerator<Entry> {
    for await (const { game } of this.source.completeFirst(this.withBookmarks())) {
      const names = selectPlayers(game, this.request.player);
      const identity = names.some((player) => player !== null) ? gameIdentity(game) : null;
      if (identity) this.records++;
      const isNew = identity && seen.add(identity) === 'new';
      const { records, bookmark } = this;
      yield { game: isNew ? game : null, identity, names, records, bookmark };
    }
    if (this.start.nextFile && this.files <= this.start.files) throw new InputError(FILES_CHANGED);
  }

  /** Passes the games on, and moves the bookmark to each file at which it is safe to resume. */
  private async *withBookmarks(): AsyncGenerator<NamedGame> {
    let canReadAgain = true;
    for await (const found of this.source.inOrder()) {
      // Single-round files are buffered until they are joined into a game. After a file with a
      // whole game that buffer is empty, so it is safe to resume at that file.
      const isWholeFile = found.name === this.file && found.game.rounds.length > 1;
      const { skipped, exitCode, deferred } = this.source;
      const deferredFiles = deferred.map(({ name }) => name);
      if (isWholeFile && canReadAgain && this.files > this.start.files) {
        const position = { files: this.files - 1, nextFile: found.name, records: this.records };
        this.bookmark = { ...position, deferredFiles, skipped, exitCode };
      }
      yield found;
      // A resumed run reads the deferred games again, which it can do only for whole files.
      if (deferred.length > deferredFiles.length && !isWholeFile) canReadAgain = false;
    }
  }

  private shouldSkip(file: string): boolean {
    if (this.outputs.includes(resolve(file))) return true;
    const { files, nextFile = file, deferredFiles } = this.start;
    if (this.files === files && file !== nextFile) throw new InputError(FILES_CHANGED);
    this.file = file;
    return this.files++ < files && !deferredFiles?.includes(file);
  }
}

/** Restores the games that a run has read. A progress file of version 1 does not hold them. */
export async function restoreSeen({
  request,
  bookmark,
  seen: stored,
}: StatsProgress): Promise<{ seen: SeenGames; bookmark: StatsBookmark }> {
  if (typeof stored === 'string') {
    return { seen: new SeenGames(Buffer.from(stored, 'base64')), bookmark };
  }
  const { paths, player } = request;
  const seen = new SeenGames();
  let [records, gamesAfter] = [0, 0];
  for await (const found of walkRecords(paths, walkOptions(request))) {
    if (found.error) continue;
    const isAfter = gamesAfter > 0 || found.name === (bookmark.nextFile ?? found.name);
    if (isAfter && ++gamesAfter > stored) break;
    if (selectPlayers(found.game, player).every((name) => name === null)) continue;
    seen.add(gameIdentity(found.game));
    if (!isAfter) records++;
  }
  return { seen, bookmark: { ...bookmark, records } };
}

/** Restores the ratings' games. For a progress file before version 3, it reads them again. */
export async function restoreRatings(
  { request, orders, games, players }: StatsProgress,
  counted: SeenGames,
): Promise<PlayerRatings> {
  const ratings = new PlayerRatings(orders);
  if (orders) return ratings;
  const known = new SeenGames(counted.toBytes());
  const reader = new GameReader(request, INITIAL_BOOKMARK, [request.csv, request.report]);
  const missing = new Set(players.map(({ name }) => name));
  let remaining = games;
  for await (const { game, identity, names } of reader.entries(new SeenGames())) {
    if (remaining === 0) break;
    if (!game?.outcome || known.add(identity!) === 'new') continue;
    ratings.add(game);
    for (const name of names) missing.delete(name!);
    remaining--;
  }
  if (remaining > 0 || missing.size > 0) throw new InputError(FILES_CHANGED);
  return ratings;
}
