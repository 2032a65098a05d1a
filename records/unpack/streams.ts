// Byte streams, so that an archive is never held in memory as a whole.
import { Gunzip } from 'fflate';
import { messageOf } from '../../game/errors';
import type { UnpackBudget } from '../limits';
import { recordError } from '../messages';

export type Chunks = Iterable<Uint8Array>;

export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array {
  if (chunks.length === 1) return chunks[0];
  const bytes = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

/** One character for each byte, which is enough to find signatures and ASCII words. */
export function byteText(bytes: Uint8Array): string {
  return bytes.reduce((text, byte) => text + String.fromCharCode(byte), '');
}

export class ByteReader {
  /** The number of bytes consumed so far. */
  position = 0;
  private readonly source: Iterator<Uint8Array>;
  private rest: Uint8Array = new Uint8Array();

  constructor(chunks: Chunks) {
    this.source = chunks[Symbol.iterator]();
  }

  /** Returns the next bytes without consuming them; fewer only at the end of the stream. */
  peek(count: number): Uint8Array {
    while (this.rest.length < count) {
      const next = this.source.next();
      if (next.done) break;
      this.rest = this.rest.length > 0 ? concatBytes([this.rest, next.value]) : next.value;
    }
    return this.rest.subarray(0, count);
  }

  *takeUpTo(end = Infinity, chunkSize = Infinity): Generator<Uint8Array> {
    while (this.position < end && this.peek(1).length > 0) {
      const chunk = this.rest.subarray(0, Math.min(end - this.position, chunkSize));
      this.rest = this.rest.subarray(chunk.length);
      this.position += chunk.length;
      yield chunk;
    }
  }

  take(count: number): Uint8Array {
    return concatBytes([...this.takeUpTo(this.position + count)]);
  }
}

/** Deflate expands at most a thousandfold, so a chunk of this size cannot far exceed a limit. */
export const COMPRESSED_CHUNK_BYTES = 8192;

/** Decompresses a stream. Truncated data yields as many bytes as can be recovered. */
export function* gunzipChunks(reader: ByteReader, budget: UnpackBudget): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const stream = new Gunzip((chunk) => {
    ready.push(chunk);
    budget.unpackedBytes += chunk.length;
  });
  for (const chunk of reader.takeUpTo(Infinity, COMPRESSED_CHUNK_BYTES)) {
    try {
      stream.push(chunk);
    } catch (error) {
      throw recordError('archiveDamaged', { format: 'gzip data', detail: messageOf(error) });
    }
    budget.check();
    yield* ready.splice(0);
  }
}

export function isGzip(head: Uint8Array): boolean {
  return head[0] === 0x1f && head[1] === 0x8b;
}
