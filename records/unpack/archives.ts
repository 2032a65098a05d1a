// The files in a zip or tar archive, in the order in which they are stored.
import { Unzip, UnzipInflate } from 'fflate';
import { InputError, messageOf } from '../../game/errors';
import { decodeText } from '../decode';
import type { Expansion } from '../limits';
import { PACKED_CHUNK, byteText, type ByteReader, type Chunks } from './streams';

/** Its chunks can be read only until the next member is asked for. */
interface Member {
  readonly name: string;
  readonly chunks: Chunks;
}

interface ZipEntry {
  readonly name: string;
  ready: Uint8Array[] | null;
  isWhole: boolean;
  damage?: string;
}

const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED_BIT = 1;

function* zipMembers(reader: ByteReader, expansion: Expansion): Generator<Member> {
  if (reader.peek(7)[6] & ENCRYPTED_BIT) {
    throw new InputError('this zip has a password; unpack it first');
  }
  const entries: ZipEntry[] = [];
  const unzip = new Unzip((file) => {
    if (file.compression !== STORED && file.compression !== DEFLATED) {
      throw new InputError(`this zip is packed by method ${file.compression}; unpack it first`);
    }
    const entry: ZipEntry = { name: file.name, ready: [], isWhole: false };
    entries.push(entry);
    file.ondata = (error, chunk, isLast) => {
      if (error) return void (entry.damage ??= error.message);
      expansion.unpackedBytes += chunk.length;
      entry.ready?.push(chunk);
      entry.isWhole = isLast;
    };
    file.start();
  });
  unzip.register(UnzipInflate);

  const input = reader.takeUpTo(Infinity, PACKED_CHUNK);
  const feed = (): boolean => {
    const next = input.next();
    try {
      if (!next.done) unzip.push(next.value);
    } catch (error) {
      throw error instanceof InputError
        ? error
        : new InputError(`the zip is damaged: ${messageOf(error)}`);
    }
    expansion.check();
    return !next.done;
  };
  function* chunksOf(entry: ZipEntry): Generator<Uint8Array> {
    do {
      if (entry.damage) throw new InputError(`the zip is damaged here: ${entry.damage}`);
      yield* entry.ready!.splice(0);
    } while (!entry.isWhole && feed());
  }

  let last: ZipEntry | undefined;
  do {
    while (entries.length > 0) {
      last = entries.shift()!;
      yield { name: last.name, chunks: chunksOf(last) };
      last.ready = null;
    }
  } while (feed());
  if (last && !last.isWhole && !last.damage) throw new InputError('the zip is cut short');
}

const TAR_BLOCK = 512;
const LONGEST_TAR_NAME = 4096;

function* tarMembers(reader: ByteReader): Generator<Member> {
  let longName: string | undefined;
  for (;;) {
    const header = reader.take(TAR_BLOCK);
    if (header.length < TAR_BLOCK) throw new InputError('the tar archive is cut short');
    if (header[0] === 0) return;
    const field = (start: number, end: number): Uint8Array =>
      header.subarray(start, Math.min(end, header.indexOf(0, start) >>> 0));
    const size = parseInt(byteText(field(124, 136)), 8);
    if (!(size >= 0)) throw new InputError('the tar archive is damaged');
    const [type, start] = [byteText(field(156, 157)), reader.position];

    // A name that does not fit the header comes before it: GNU's alone, POSIX's among other fields.
    if (type === 'L' || type === 'x') {
      const bytes = reader.take(Math.min(size, LONGEST_TAR_NAME));
      const text = decodeText(bytes.filter((byte) => byte !== 0));
      longName = type === 'L' ? text : /^\d+ path=(.*)$/m.exec(text)?.[1];
    } else {
      const path = [field(345, 500), field(0, 100)].map(decodeText).filter(Boolean).join('/');
      const chunks = reader.takeUpTo(start + size);
      if (type === '0' || type === '') yield { name: longName ?? path, chunks };
      longName = undefined;
    }
    const rest = reader.takeUpTo(start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK);
    while (!rest.next().done);
  }
}

/** Null if the bytes are no archive. */
export function membersOf(reader: ByteReader, expansion: Expansion): Iterable<Member> | null {
  const head = byteText(reader.peek(262));
  if (head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')) {
    return zipMembers(reader, expansion);
  }
  return head.slice(257) === 'ustar' ? tarMembers(reader) : null;
}
