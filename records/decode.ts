// Turns a file's bytes into text, however it was saved.
import { convert } from 'encoding-japanese';
import { InputError, messageOf, quote } from '../game/errors';
import { Expansion, MAX_FILE_BYTES, tooLargeError } from './limits';
import { ByteReader, gunzipped, isGzip } from './unpack/streams';

export function checkFile(file: Uint8Array | string): void {
  if (typeof file === 'string' || ArrayBuffer.isView(file)) return;
  throw new InputError(`expected text or bytes, not ${quote(file)}`);
}

function unpacked(bytes: Uint8Array): Uint8Array {
  if (!isGzip(bytes)) return bytes;
  const inner = new ByteReader(gunzipped(new ByteReader([bytes]), new Expansion()));
  const whole = inner.take(MAX_FILE_BYTES + 1);
  if (whole.length > MAX_FILE_BYTES) throw tooLargeError('this unpacks to a file');
  return whole;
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
