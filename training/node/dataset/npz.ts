import { constants, crc32, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { npyParts, type NpyArray } from '../../npy';

const DEFLATE = 8;
/** Zip's earliest day, so that the same arrays give the same file. */
const FIXED_TIME = new Date(1980, 0, 1, 12);

/** What `numpy.savez_compressed` writes. Node's zlib packs it, in an eighth of fflate's time. */
export function npzBytes(arrays: Readonly<Record<string, NpyArray>>): Uint8Array {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [name, array] of Object.entries(arrays)) {
    const [head, body] = npyParts(array);
    const file: ZipInputFile = {
      filename: `${name}.npy`,
      size: head.length + body.length,
      crc: crc32(body, crc32(head)),
      compression: DEFLATE,
      mtime: FIXED_TIME,
    };
    zip.add(file);
    // A flush ends the head on a whole byte and leaves the stream open for the body.
    file.ondata!(null, deflateRawSync(head, { finishFlush: constants.Z_SYNC_FLUSH }), false);
    file.ondata!(null, deflateRawSync(body, { level: constants.Z_BEST_SPEED }), true);
  }
  zip.end();
  return Buffer.concat(chunks);
}
