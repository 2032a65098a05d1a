// The record readers are large, so pages load this file only when they have a record to read.
import { gzipSync, strToU8, zipSync } from 'fflate';
import { InputError } from '../../game/errors';
import { recordsIn, withRoundsJoined, type FoundRecord } from '../../records/find';
import { MAX_FILE_BYTES } from '../../records/limits';
import { RecordMismatch, type GameRecord, type Transcript } from '../../records/record';
import { replayRecord } from '../../records/replay';
import { isGzip } from '../../records/unpack/streams';
import { textsIn } from '../../records/unpack/texts';
import { writeRecord } from '../../records/write';

/** What is opened at once is held in memory. This is enough for a zip of ten thousand games. */
const MAX_MIB = 64;

/** Archives carry no real time, so that the same files always pack to the same bytes. */
const NO_TIME = { gzip: 0, zip: '2000-01-01T00:00' };

export interface OpenedGame {
  /** A file that holds this game alone, gzipped. That is how it is kept and sent. */
  readonly packed: Uint8Array;
  readonly transcript: Transcript;
}

/** A game in the visitor's files, or the reason why what is at `name` is none. */
export type FoundGame = FoundRecord & {
  /** Throws if it is no game, or if its play is illegal. */
  open(): OpenedGame;
};

/** Only illegal play is refused. Any other difference becomes a warning. */
function replayed(record: GameRecord): Transcript {
  try {
    return replayRecord(record, { lenient: true });
  } catch (error) {
    if (!(error instanceof RecordMismatch)) throw error;
    throw new InputError(`the play in ${error.round} breaks the rules: ${error.message}`);
  }
}

function recordsInFile(name: string, bytes: Uint8Array): Generator<FoundRecord> {
  return withRoundsJoined(recordsIn(textsIn(name, [bytes])));
}

/** For a file that holds one game. */
export function transcriptOf(file: Uint8Array | string): Transcript {
  const [found] = recordsInFile('', typeof file === 'string' ? strToU8(file) : file);
  if (!found) throw new InputError('the archive is empty');
  if (found.error) throw found.error;
  return replayed(found.record);
}

/** `wholeFile` is given where it holds nothing else. */
function opened(found: FoundRecord, wholeFile?: Uint8Array): OpenedGame {
  if (found.error) throw found.error;
  const transcript = replayed(found.record);
  const bytes = wholeFile ?? strToU8(found.text?.() ?? writeRecord(transcript));
  const packed = isGzip(bytes) ? bytes : gzipSync(bytes, { level: 9, mtime: NO_TIME.gzip });
  return { packed, transcript };
}

function* gamesInFile(name: string, bytes: Uint8Array): Generator<FoundGame, void> {
  const records = recordsInFile(name, bytes);
  let next = records.next();
  if (next.done) throw new InputError('the archive is empty');
  for (let isFirst = true; !next.done; isFirst = false) {
    const found = next.value;
    next = records.next();
    const isAlone = isFirst && next.done && bytes.length <= MAX_FILE_BYTES;
    yield { ...found, open: () => opened(found, isAlone ? bytes : undefined) };
  }
}

async function bytesOf(file: File): Promise<Uint8Array> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError(`${file.name} cannot be read; if it is a folder, choose the files in it`);
  }
}

/** The games are read as they are asked for. Several files count as one archive. */
export async function gamesIn(files: readonly File[]): Promise<Iterator<FoundGame, void>> {
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_MIB * 2 ** 20) {
    throw new InputError(`this is larger than the limit of ${MAX_MIB} MiB`);
  }
  const contents = await Promise.all(files.map(bytesOf));
  if (files.length === 1) return gamesInFile(files[0].name, contents[0]);
  // Files from different folders may share a name.
  const areDistinct = new Set(files.map(({ name }) => name)).size === files.length;
  const members = files.map(
    ({ name }, at) => [areDistinct ? name : `${at + 1}/${name}`, contents[at]] as const,
  );
  return gamesInFile('', zipSync(Object.fromEntries(members), { level: 0, mtime: NO_TIME.zip }));
}
