// Reads a text file of any length a piece at a time.
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { detect } from 'encoding-japanese';
import { InputError } from '../../game/errors';
import { decodeText } from '../../records/decode';
import { namingFile } from '../../records/node/file-errors';

const LONGEST_LINE_BYTES = 1 << 20;
const [LF, CR] = [0x0a, 0x0d];

type Chunks = AsyncGenerator<Buffer>;
type Decoder = (chunks: Chunks) => AsyncIterable<Buffer>;

/** The same bytes, decoded by whatever their first chunk calls for. */
async function* decodedBy(chunks: Chunks, decoderFor: (first: Buffer) => Decoder | null): Chunks {
  const first = await chunks.next();
  if (first.done) return;
  async function* all(): Chunks {
    yield first.value as Buffer;
    yield* chunks;
  }
  yield* decoderFor(first.value)?.(all()) ?? all();
}

function gunzipper(first: Buffer): Decoder | null {
  if (first[0] !== 0x1f || first[1] !== 0x8b) return null;
  // The stream that it gives reports any error to its reader.
  return (chunks) => pipeline(chunks, createGunzip(), () => {});
}

/** In UTF-16 a line cannot be cut off by its bytes, so that becomes UTF-8 first. */
function utf16Decoder(first: Buffer): Decoder | null {
  if (!detect(first, 'UTF16')) return null;
  const decoder = new TextDecoder(first[0] === 0xfe || first[0] === 0 ? 'utf-16be' : 'utf-16le');
  return async function* (chunks) {
    for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  };
}

async function* readLines(path: string): AsyncGenerator<string> {
  const file = path === '-' ? process.stdin : createReadStream(path);
  const bytes = file[Symbol.asyncIterator]() as Chunks;
  let rest = Buffer.alloc(0);
  for await (const chunk of decodedBy(decodedBy(bytes, gunzipper), utf16Decoder)) {
    const held = Buffer.concat([rest, chunk]);
    // A CR at the very end may be half of a CRLF.
    const end = Math.max(held.lastIndexOf(LF), held.subarray(0, -1).lastIndexOf(CR)) + 1;
    rest = held.subarray(end);
    yield* decodeText(held.subarray(0, end))
      .split(/\r\n?|\n/)
      .slice(0, -1);
    if (rest.length > LONGEST_LINE_BYTES) throw new InputError('a line is longer than 1 MB');
  }
  yield decodeText(rest);
}

/** Each line of a file, or of standard input for `-`, in any encoding that records may have. */
export async function* linesOf(path: string): AsyncGenerator<string> {
  try {
    yield* readLines(path);
  } catch (error) {
    namingFile(path, () => {
      throw error;
    });
  }
}
