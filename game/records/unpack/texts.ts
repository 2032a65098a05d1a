// Unpacks a file down to the texts in it, none of which is larger than one game may be.
import { InputError } from '../../errors';
import { decodeText } from '../decode';
import { isClutter } from '../file-names';
import { Expansion, MAX_FILE_BYTES, tooLargeError } from '../limits';
import { checkReadableBytes } from '../unread-formats';
import { membersOf } from './archives';
import { ByteReader, byteText, gunzipped, isGzip, joined, type Chunks } from './streams';

export interface FoundText {
  readonly name: string;
  readonly text: string;
  /** Only for a part of a file that is too large to take whole. */
  readonly firstLine?: number;
  readonly error?: undefined;
}

export interface Unreadable {
  readonly name: string;
  readonly error: InputError;
}

/** Packing within packing: a zip of tar.gz files of gzip logs is four deep. */
const DEEPEST = 4;
const NEWLINE = 10;
const GAME_START = /^(?:<mjloggm|https?:|[[{].*"(?:start_game|format|log|head|mjai_log)")/;
const JSON_START_LENGTH = 2000;

/** Every format ends in ASCII. Anything after that is a cut, perhaps within a character. */
function textOf(bytes: Uint8Array): string {
  return decodeText(bytes.subarray(0, bytes.findLastIndex((byte) => byte < 0x80) + 1 || undefined));
}

/** Where the last game begins, or 0. Files that were joined need not have ended their last line. */
function lastGameStart(bytes: Uint8Array): number {
  const text = new TextDecoder('latin1').decode(bytes);
  const starts = Array.from(text.matchAll(/\n(?=[<h[{])|\}(?=\{)|>(?=<mjloggm)/g), ({ index }) => index + 1);
  const isGame = (start: number, at: number): boolean =>
    GAME_START.test(text.slice(start, Math.min(start + JSON_START_LENGTH, starts[at + 1] ?? Infinity)));
  return starts.findLast(isGame) ?? 0;
}

function* partsOf(name: string, reader: ByteReader, isUnpacked: boolean): Generator<FoundText> {
  let firstLine: number | undefined;
  let rest: Uint8Array = new Uint8Array();
  for (;;) {
    const bytes = joined([rest, reader.take(MAX_FILE_BYTES - rest.length)]);
    if (reader.peek(1).length === 0) return yield { name, text: textOf(bytes), firstLine };

    const end = lastGameStart(bytes);
    if (end === 0) throw tooLargeError(isUnpacked ? 'this unpacks to a file' : undefined);
    const part = bytes.subarray(0, end);
    yield { name, text: textOf(part), firstLine: (firstLine ??= 1) };
    firstLine = part.reduce((line, byte) => line + Number(byte === NEWLINE), firstLine);
    rest = bytes.subarray(end);
  }
}

function* unpack(
  name: string,
  chunks: Chunks,
  expansion: Expansion,
  depth: number,
): Generator<FoundText | Unreadable> {
  try {
    if (depth > DEEPEST) throw new InputError(`this is packed more than ${DEEPEST} deep`);
    const reader = new ByteReader(chunks);
    if (isGzip(reader.peek(2))) {
      return yield* unpack(name, gunzipped(reader, expansion), expansion, depth + 1);
    }
    const members = membersOf(reader, expansion);
    if (!members) {
      checkReadableBytes(byteText(reader.peek(64)));
      return yield* partsOf(name, reader, depth > 0);
    }
    for (const member of members) {
      expansion.files++;
      expansion.check();
      const path = member.name.replaceAll('\\', '/').replace(/^\.\//, '');
      if (path.endsWith('/') || path.split('/').some(isClutter)) continue;
      yield* unpack(`${name}/${path}`, member.chunks, expansion, depth + 1);
      if (expansion.isRefused) return;
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    yield { name, error };
  }
}

/** A file in an archive is named `archive/path`. One that cannot be unpacked does not stop the rest. */
export function textsIn(name: string, chunks: Chunks): Generator<FoundText | Unreadable> {
  const expansion = new Expansion();
  function* counted(): Generator<Uint8Array> {
    for (const chunk of chunks) {
      expansion.packedBytes += chunk.length;
      yield chunk;
    }
  }
  return unpack(name, counted(), expansion, 0);
}
