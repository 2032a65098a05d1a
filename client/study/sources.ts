// Where the games of a study come from: the visitor's files, or their games on this server.
import { descending, rollups } from 'd3-array';
import { seatsNamed } from '../../analysis/review/seats';
import type { Seat } from '../../game/engine/state';
import type { PlayerGame } from '../../protocol/lobby';
import type { Transcript } from '../../records/record';
import { LINKS } from '../app/routes';
import { loadOwnGames, loadTranscript } from '../lobby/api';
import { toErrorInfo, type ErrorInfo } from '../locales/errors';
import { storeRecord } from '../replay/record-store';
import type { ArchiveEntry } from '../replay/records';

/** What an example needs of its game. */
export interface GameSource {
  /** A file's name, or when the game ended in milliseconds since 1970. */
  readonly label: string | number;
  /** The link that replays the game at this query string. A file is stored in the browser first. */
  linkAt(position: string): Promise<string>;
}

export type StudiedGame =
  | {
      readonly source: GameSource;
      readonly transcript: Transcript;
      readonly seats: readonly Seat[];
    }
  | { readonly label: string; readonly problem: ErrorInfo };

/** Whom to review in each file: a player's name, a seat, or null for the seat that the file names. */
export type Subject = string | Seat | null;

async function* entriesIn(files: readonly File[]): AsyncGenerator<ArchiveEntry> {
  const { readGames } = await import('../replay/records');
  const byName = files.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const entries = await readGames(byName);
  yield* { [Symbol.asyncIterator]: () => entries };
}

const GAMES_TO_SCAN = 50;
const MAX_NAMES = 20;

/** The choices of whom to review, the likeliest first. Only the first games are read. */
export async function findSubjects(files: readonly File[]): Promise<Subject[]> {
  const names: string[] = [];
  let [games, seats, namesSeat] = [0, 0, false];
  let firstError: Error | undefined;
  for await (const entry of entriesIn(files)) {
    firstError ??= entry.error;
    if (entry.error || entry.isCopy) continue;
    const { players, rules, viewpoint } = entry.record;
    names.push(...new Set(players.filter(Boolean).map((name) => name.normalize())));
    seats = Math.max(seats, rules.seats);
    namesSeat ||= viewpoint !== undefined;
    if (++games === GAMES_TO_SCAN) break;
  }
  if (games === 0) throw firstError!;
  const counts = rollups(names, (all) => all.length, String).sort((a, b) => descending(a[1], b[1]));
  const subjects: Subject[] = counts.slice(0, MAX_NAMES).map(([name]) => name);
  const hasClearName = counts.length > 0 && counts[0][1] > (counts[1]?.[1] ?? 0);
  if (namesSeat) subjects.splice(Number(hasClearName), 0, null);
  return [...subjects, ...Array(seats).keys()];
}

export async function* gamesInFiles(
  files: readonly File[],
  subject: Subject,
): AsyncGenerator<StudiedGame> {
  for await (const entry of entriesIn(files)) {
    if (entry.isCopy) continue;
    const label = entry.name.replace(/^\//, '');
    try {
      const { packed, transcript, seat: named } = entry.open();
      const seat = subject ?? named ?? Infinity;
      const seats = typeof seat === 'string' ? seatsNamed(transcript, [seat]) : [seat];
      const linkAt = async (position: string): Promise<string> =>
        `${LINKS.keptReplay(await storeRecord(packed, transcript))}&${position}`;
      yield {
        source: { label, linkAt },
        transcript,
        seats: seats.filter((one) => one < transcript.rules.seats),
      };
    } catch (error) {
      yield { label, problem: toErrorInfo(error) };
    }
  }
}

const PAGE_SIZE = 20;
export const MAX_OWN_GAMES = 100;

/** The player's latest finished games, oldest first. */
export async function* ownGames(): AsyncGenerator<StudiedGame> {
  // A game that finishes between two requests shifts the pages by one.
  const games = new Map<string, PlayerGame>();
  for (let skip = 0, total = 1; skip < Math.min(total, MAX_OWN_GAMES); skip += PAGE_SIZE) {
    const { finished, finishedInAll } = await loadOwnGames(PAGE_SIZE, skip);
    for (const game of finished) games.set(game.match.matchID, game);
    total = finishedInAll;
  }
  for (const [id, { match, playerID }] of [...games].reverse()) {
    const linkAt = async (position: string): Promise<string> =>
      `${LINKS.matchReplay(id)}?${position}`;
    try {
      const transcript = await loadTranscript(id);
      yield { source: { label: match.updatedAt, linkAt }, transcript, seats: [Number(playerID)] };
    } catch (error) {
      yield { label: id, problem: toErrorInfo(error) };
    }
  }
}
