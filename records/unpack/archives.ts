// The files in a zip or tar archive, in the order in which they are stored.
import { Unzip, UnzipInflate } from 'fflate';
import { InputError, messageOf } from '../../game/errors';
import { decodeText } from '../decode';
import type { UnpackBudget } from '../limits';
import { recordError } from '../messages';
import { COMPRESSED_CHUNK_BYTES, byteText, type ByteReader, type Chunks } from './streams';

/** A file in an archive. Its chunks can be read only until the next member is requested. */
interface Member {
  readonly name: string;
  readonly chunks: Chunks;
}

interface ZipEntry {
  readonly name: string;
  ready: Uint8Array[] | null;
  isComplete: boolean;
  damage?: string;
}

const truncated = (format: string): InputError => recordError('archiveTruncated', { format });
const damaged = (format: string, detail: string): InputError =>
  recordError('archiveDamaged', { format, detail });

const [STORED, DEFLATED] = [0, 8];
const ENCRYPTED_BIT = 1;

function* zipMembers(reader: ByteReader, budget: UnpackBudget): Generator<Member> {
  if (reader.peek(7)[6] & ENCRYPTED_BIT) throw recordError('zipEncrypted');
  const entries: ZipEntry[] = [];
  const unzip = new Unzip((file) => {
    if (file.compression !== STORED && file.compression !== DEFLATED) {
      throw recordError('zipMethod', { method: file.compression });
    }
    const entry: ZipEntry = { name: file.name, ready: [], isComplete: false };
    entries.push(entry);
    file.ondata = (error, chunk, isLast) => {
      if (error) return void (entry.damage ??= error.message);
      budget.unpackedBytes += chunk.length;
      entry.ready?.push(chunk);
      entry.isComplete = isLast;
    };
    file.start();
  });
  unzip.register(UnzipInflate);

  const input = reader.takeUpTo(Infinity, COMPRESSED_CHUNK_BYTES);
  const feed = (): boolean => {
    const next = input.next();
    try {
      if (!next.done) unzip.push(next.value);
    } catch (error) {
      throw error instanceof InputError ? error : damaged('zip', messageOf(error));
    }
    budget.check();
    return !next.done;
  };
  function* chunksOf(entry: ZipEntry): Generator<Uint8Array> {
    do {
      if (entry.damage) throw damaged('zip', entry.damage);
      yield* entry.ready!.splice(0);
    } while (!entry.isComplete && feed());
  }

  let last: ZipEntry | undefined;
  do {
    while (entries.length > 0) {
      last = entries.shift()!;
      yield { name: last.name, chunks: chunksOf(last) };
      last.ready = null;
    }
  } while (feed());
  if (last && !last.isComplete && !last.damage) throw truncated('zip');
}

const TAR_BLOCK = 512;
const MAX_TAR_NAME_LENGTH = 4096;

function* tarMembers(reader: ByteReader): Generator<Member> {
  let longName: string | undefined;
  for (;;) {
    const header = reader.take(TAR_BLOCK);
    if (header.length < TAR_BLOCK) throw truncated('tar archive');
    if (header[0] === 0) return;
    const field = (start: number, end: number): Uint8Array =>
      header.subarray(start, Math.min(end, header.indexOf(0, start) >>> 0));
    const size = parseInt(byteText(field(124, 136)), 8);
    if (!(size >= 0)) throw damaged('tar archive', 'a header has an invalid size');
    const [type, start] = [byteText(field(156, 157)), reader.position];

    // A long name precedes the header: alone in GNU's format, among other fields in POSIX's.
    if (type === 'L' || type === 'x') {
      const bytes = reader.take(Math.min(size, MAX_TAR_NAME_LENGTH));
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

/** The members of an archive, or null if the bytes are not an archive. */
export function archiveMembers(reader: ByteReader, budget: UnpackBudget): Iterable<Member> | null {
  const head = byteText(reader.peek(262));
  if (head.startsWith('PK\x03\x04') || head.startsWith('PK\x05\x06')) {
    return zipMembers(reader, budget);
  }
  return head.slice(257) === 'ustar' ? tarMembers(reader) : null;
}
