// Unpacks a file down to the texts in it, none of which is larger than one game may be.
import { InputError } from '../../game/errors';
import { isClutter } from '../file-names';
import { Expansion } from '../limits';
import { checkReadableBytes } from '../unread-formats';
import { membersOf } from './archives';
import { partsOf, type FoundText } from './parts';
import { ByteReader, byteText, gunzipped, isGzip, type Chunks } from './streams';

export type { FoundText };

export interface Unreadable {
  readonly name: string;
  readonly error: InputError;
}

/** Packing within packing: a zip of tar.gz files of gzip logs is four deep. */
const DEEPEST = 4;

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
