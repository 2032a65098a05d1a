// The record readers are large, so pages load this file only when they have a record to read.
import { gzipSync, strToU8 } from 'fflate';
import type { Seat } from '../../game/engine/state';
import { catchFailure, findRecords, joinRoundFiles, type FoundRecord } from '../../records/find';
import { isSystemFile } from '../../records/formats';
import { gameIdentity } from '../../records/identity';
import { MAX_FILE_BYTES } from '../../records/limits';
import { recordError } from '../../records/messages';
import { RecordMismatch, type GameRecord, type Transcript } from '../../records/record';
import { replayRecord } from '../../records/replay';
import { SeenGames } from '../../records/seen-games';
import { isGzip } from '../../records/unpack/bytes';
import { extractTexts, fileInMemory, type FoundText } from '../../records/unpack/unpack';
import { writeRecord } from '../../records/write';
import { clientError } from '../locales/errors';

/** Opened files are held in memory. This limit is enough for a zip of ten thousand games. */
const MAX_MIB = 64;
const MAX_BYTES = MAX_MIB * 2 ** 20;

export interface OpenedGame {
  /** A gzipped file that holds only this game, for storage. */
  readonly packed: Uint8Array;
  readonly transcript: Transcript;
  /** The seat that the file names. */
  readonly seat?: Seat;
}

/** A game in the visitor's files, or the error for a file that is not a readable game. */
export type ArchiveEntry = FoundRecord & {
  /** Replays the game. Throws if it is unreadable or its play is illegal. */
  open(): OpenedGame;
  /** Whether an earlier entry holds the same game, and shows at least as much of it. */
  readonly isCopy: boolean;
};

/** Rejects a game only if most of its rounds are bad. Any other difference becomes a warning. */
function replayLeniently(record: GameRecord): Transcript {
  try {
    return replayRecord(record, { lenient: true });
  } catch (error) {
    if (!(error instanceof RecordMismatch)) throw error;
    throw clientError('illegalPlay', { roundName: error.round, detail: error.message });
  }
}

type NamedBytes = readonly [name: string, bytes: Uint8Array];

function recordsIn(files: readonly NamedBytes[]): AsyncGenerator<FoundRecord, void> {
  async function* texts(): AsyncGenerator<FoundText> {
    for (const [name, bytes] of files) yield* extractTexts(fileInMemory(name, bytes, MAX_BYTES));
  }
  return joinRoundFiles(findRecords(texts()));
}

async function firstRecordIn(bytes: Uint8Array): Promise<GameRecord> {
  const { value: found } = await recordsIn([['', bytes]]).next();
  if (!found) throw recordError('emptyArchive');
  if (found.error) throw found.error;
  return found.record;
}

/** Reads and replays a file that holds one game. */
export async function readTranscript(file: Uint8Array | string): Promise<Transcript> {
  return replayLeniently(await firstRecordIn(typeof file === 'string' ? strToU8(file) : file));
}

/** Opens a game that was stored, or that came in a link. */
export async function openPacked(packed: Uint8Array): Promise<OpenedGame> {
  const record = await firstRecordIn(packed);
  return { packed, transcript: replayLeniently(record), seat: record.viewpoint };
}

/** With a fixed timestamp, the same file always compresses to the same bytes. */
export const pack = (bytes: Uint8Array): Uint8Array => gzipSync(bytes, { level: 9, mtime: 0 });

/** `wholeFile` is given if the file holds only this game. */
function openGame(found: FoundRecord, wholeFile?: Uint8Array): OpenedGame {
  if (found.error) throw found.error;
  const transcript = replayLeniently(found.record);
  const bytes = wholeFile ?? strToU8(found.text?.() ?? writeRecord(transcript));
  const packed = isGzip(bytes) ? bytes : pack(bytes);
  return { packed, transcript, seat: found.record.viewpoint };
}

async function* gamesIn(files: readonly NamedBytes[]): AsyncGenerator<ArchiveEntry, void> {
  const [records, seen] = [recordsIn(files), new SeenGames()];
  function isCopy(found: FoundRecord): boolean {
    const game = found.error ? found : catchFailure('', () => replayLeniently(found.record));
    return !('error' in game) && seen.add(gameIdentity(game)) === 'copy';
  }

  let next = await records.next();
  if (next.done) throw recordError('emptyArchive');
  const [[, bytes]] = files;
  for (let isFirst = true; !next.done; isFirst = false) {
    const found = next.value;
    next = await records.next();
    const isAlone = isFirst && next.done && files.length === 1 && bytes.length <= MAX_FILE_BYTES;
    const open = (): OpenedGame => openGame(found, isAlone ? bytes : undefined);
    yield { ...found, open, isCopy: !isAlone && isCopy(found) };
  }
}

async function readFileBytes(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw clientError('fileUnreadable', { name: file.name });
  }
}

/** Reads the games lazily. Several files are treated as one archive. */
export async function readGames(
  files: readonly File[],
): Promise<AsyncIterator<ArchiveEntry, void>> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_BYTES) {
    throw clientError('filesTooLarge', { limit: `${MAX_MIB} MiB` });
  }
  const contents = await Promise.all(files.map(readFileBytes));
  // Files from different folders may share a name.
  const areDistinct = new Set(files.map(({ name }) => name)).size === files.length;
  return gamesIn(
    files.flatMap(({ name }, at): NamedBytes[] =>
      files.length > 1 && isSystemFile(name)
        ? []
        : [[areDistinct ? name : `${at + 1}/${name}`, contents[at]]],
    ),
  );
}
