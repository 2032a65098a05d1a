// Turns a file's bytes into text, however it was saved.
import { convert } from 'encoding-japanese';
import { Gunzip } from 'fflate';
import { InputError, messageOf, quote } from '../errors';
import { MAX_FILE_BYTES, tooLargeError } from './limits';

/** Deflate expands at most a thousandfold, so one chunk cannot go far past the limit. */
const GZIP_CHUNK = 1024;

export function isGzip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b;
}

/** An archive that is cut short gives the bytes that it still has. */
function gunzip(packed: Uint8Array): Uint8Array {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stream = new Gunzip((chunk) => {
    chunks.push(chunk);
    size += chunk.length;
  });
  for (let at = 0; at < packed.length && size <= MAX_FILE_BYTES; at += GZIP_CHUNK) {
    try {
      stream.push(packed.subarray(at, at + GZIP_CHUNK));
    } catch (error) {
      throw new InputError(`the gzip data is damaged: ${messageOf(error)}`);
    }
  }
  if (size > MAX_FILE_BYTES) throw tooLargeError('the gzip data unpacks to a file');

  const bytes = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

export function unpacked(bytes: Uint8Array): Uint8Array {
  if (bytes.length > MAX_FILE_BYTES) throw tooLargeError();
  return isGzip(bytes) ? gunzip(bytes) : bytes;
}

export function checkFile(file: Uint8Array | string): void {
  if (typeof file === 'string' || ArrayBuffer.isView(file)) return;
  throw new InputError(`expected text or bytes, not ${quote(file)}`);
}

/** Reads UTF-8, UTF-16 or Shift JIS, plain or gzip, and drops a byte order mark. */
export function decodeText(input: Uint8Array | string): string {
  if (input.length > MAX_FILE_BYTES) throw tooLargeError();
  const text =
    typeof input === 'string' ? input : convert(unpacked(input), { to: 'UNICODE', type: 'string' });
  return text.replace(/^\ufeff/, '');
}

/** Leaves alone what is not encoded, since browsers decode parts of an address when it is copied. */
export function percentDecoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** Reads one JSON value, in whatever encoding it was saved. */
export function decodeJson(input: Uint8Array): unknown {
  const text = decodeText(input);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not JSON: ${messageOf(error)}`);
  }
}
