// Streams the lines of a text file, which may be gzipped and in any encoding that records may use.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { detect } from 'encoding-japanese';
import { InputError } from '../../game/errors';
import { decodeText } from '../../records/decode';
import { withFileName } from '../../records/node/file-errors';

const MAX_LINE_BYTES = 1 << 20;
const [LF, CR] = [0x0a, 0x0d];

type Chunks = AsyncGenerator<Buffer>;
type Decoder = (chunks: Chunks) => AsyncIterable<Buffer>;

/** Selects a decoder by the first chunk. With none, the bytes pass through unchanged. */
async function* decodeChunks(chunks: Chunks, select: (first: Buffer) => Decoder | null): Chunks {
  const first = await chunks.next();
  if (first.done) return;
  async function* all(): Chunks {
    yield first.value as Buffer;
    yield* chunks;
  }
  yield* select(first.value)?.(all()) ?? all();
}

function gzipDecoder(first: Buffer): Decoder | null {
  if (first[0] !== 0x1f || first[1] !== 0x8b) return null;
  // The callback can be empty, since iterating over the returned stream throws any error.
  return (chunks) => pipeline(chunks, createGunzip(), () => {});
}

/** UTF-16 cannot be split at newline bytes, so it is converted to UTF-8 first. */
function utf16Decoder(first: Buffer): Decoder | null {
  if (!detect(first, 'UTF16')) return null;
  const decoder = new TextDecoder(first[0] === 0xfe || first[0] === 0 ? 'utf-16be' : 'utf-16le');
  return async function* (chunks) {
    for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  };
}

/** Yields each line of a file, or of standard input for `-`. Errors name the file. */
export async function* streamLines(path: string): AsyncGenerator<string> {
  try {
    const file = path === '-' ? process.stdin : createReadStream(path);
    const bytes = file[Symbol.asyncIterator]() as Chunks;
    let rest = Buffer.alloc(0);
    for await (const chunk of decodeChunks(decodeChunks(bytes, gzipDecoder), utf16Decoder)) {
      const buffer = Buffer.concat([rest, chunk]);
      // A CR at the very end may be half of a CRLF.
      const end = Math.max(buffer.lastIndexOf(LF), buffer.subarray(0, -1).lastIndexOf(CR)) + 1;
      rest = buffer.subarray(end);
      const text = decodeText(buffer.subarray(0, end));
      yield* text.split(/\r\n?|\n/).slice(0, -1);
      if (rest.length > MAX_LINE_BYTES) throw new InputError('a line is longer than 1 MB');
    }
    yield decodeText(rest);
  } catch (error) {
    withFileName(path, () => {
      throw error;
    });
  }
}
