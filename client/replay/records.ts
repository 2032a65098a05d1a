// The record readers are large, so pages load this file only when they have a record to read.
import { gzipSync, strToU8, zipSync } from 'fflate';
import { findRecords, joinRoundFiles, type FoundRecord } from '../../records/find';
import { MAX_FILE_BYTES } from '../../records/limits';
import { recordError } from '../../records/messages';
import { RecordMismatch, type GameRecord, type Transcript } from '../../records/record';
import { replayRecord } from '../../records/replay';
import { isGzip } from '../../records/unpack/streams';
import { extractTexts } from '../../records/unpack/texts';
import { writeRecord } from '../../records/write';
import { clientError } from '../locales/errors';

/** Opened files are held in memory. This limit is enough for a zip of ten thousand games. */
const MAX_MIB = 64;

/** A fixed timestamp, so that the same files always compress to the same bytes. */
const FIXED_TIME = { gzip: 0, zip: '2000-01-01T00:00' };

interface OpenedGame {
  /** A gzipped file that holds only this game, for storage and for links. */
  readonly packed: Uint8Array;
  readonly transcript: Transcript;
}

/** A game in the visitor's files, or the error for a file that is not a readable game. */
export type ArchiveEntry = FoundRecord & {
  /** Replays the game. Throws if it is unreadable or its play is illegal. */
  open(): OpenedGame;
};

/** Rejects only illegal play. Any other difference becomes a warning. */
function replayLeniently(record: GameRecord): Transcript {
  try {
    return replayRecord(record, { lenient: true });
  } catch (error) {
    if (!(error instanceof RecordMismatch)) throw error;
    throw clientError('illegalPlay', { roundName: error.round, detail: error.message });
  }
}

function recordsInFile(name: string, bytes: Uint8Array): Generator<FoundRecord> {
  return joinRoundFiles(findRecords(extractTexts(name, [bytes])));
}

/** Reads and replays a file that holds one game. */
export function readTranscript(file: Uint8Array | string): Transcript {
  const [found] = recordsInFile('', typeof file === 'string' ? strToU8(file) : file);
  if (!found) throw recordError('emptyArchive');
  if (found.error) throw found.error;
  return replayLeniently(found.record);
}

/** `wholeFile` is given if the file holds only this game. */
function openGame(found: FoundRecord, wholeFile?: Uint8Array): OpenedGame {
  if (found.error) throw found.error;
  const transcript = replayLeniently(found.record);
  const bytes = wholeFile ?? strToU8(found.text?.() ?? writeRecord(transcript));
  const packed = isGzip(bytes) ? bytes : gzipSync(bytes, { level: 9, mtime: FIXED_TIME.gzip });
  return { packed, transcript };
}

function* gamesInFile(name: string, bytes: Uint8Array): Generator<ArchiveEntry, void> {
  const records = recordsInFile(name, bytes);
  let next = records.next();
  if (next.done) throw recordError('emptyArchive');
  for (let isFirst = true; !next.done; isFirst = false) {
    const found = next.value;
    next = records.next();
    const isAlone = isFirst && next.done && bytes.length <= MAX_FILE_BYTES;
    yield { ...found, open: () => openGame(found, isAlone ? bytes : undefined) };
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
export async function readGames(files: readonly File[]): Promise<Iterator<ArchiveEntry, void>> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_MIB * 2 ** 20) {
    throw clientError('filesTooLarge', { limit: `${MAX_MIB} MiB` });
  }
  const contents = await Promise.all(files.map(readFileBytes));
  if (files.length === 1) return gamesInFile(files[0].name, contents[0]);
  // Files from different folders may share a name.
  const areDistinct = new Set(files.map(({ name }) => name)).size === files.length;
  const members = files.map(
    ({ name }, at) => [areDistinct ? name : `${at + 1}/${name}`, contents[at]] as const,
  );
  return gamesInFile('', zipSync(Object.fromEntries(members), { level: 0, mtime: FIXED_TIME.zip }));
}
