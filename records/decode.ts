// Decodes a file's bytes to text, whatever its encoding.
import { convert } from 'encoding-japanese';
import { InputError, messageOf, quote } from '../game/errors';
import { MAX_FILE_BYTES, UnpackBudget, tooLargeError } from './limits';
import { ByteReader, gunzipChunks, isGzip } from './unpack/streams';

export function checkTextOrBytes(file: Uint8Array | string): void {
  if (typeof file === 'string' || ArrayBuffer.isView(file)) return;
  throw new InputError(`expected text or bytes, not ${quote(file)}`);
}

function gunzipIfNeeded(bytes: Uint8Array): Uint8Array {
  if (!isGzip(bytes)) return bytes;
  const inner = new ByteReader(gunzipChunks(new ByteReader([bytes]), new UnpackBudget()));
  const whole = inner.take(MAX_FILE_BYTES + 1);
  if (whole.length > MAX_FILE_BYTES) throw tooLargeError(true);
  return whole;
}

/** Reads UTF-8, UTF-16 or Shift JIS, plain or gzip, and drops a byte order mark. */
export function decodeText(input: Uint8Array | string): string {
  if (input.length > MAX_FILE_BYTES) throw tooLargeError();
  const text =
    typeof input === 'string'
      ? input
      : convert(gunzipIfNeeded(input), { to: 'UNICODE', type: 'string' });
  return text.replace(/^\ufeff/, '');
}

/** Decodes percent escapes leniently, because browsers partly decode a URL when it is copied. */
export function decodePercent(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (run) => {
    try {
      return decodeURIComponent(run);
    } catch {
      return run;
    }
  });
}

/** Parses one strict JSON value, in any encoding that `decodeText` reads. */
export function decodeJson(input: Uint8Array): unknown {
  const text = decodeText(input);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not JSON: ${messageOf(error)}`);
  }
}
