// Writes NumPy's .npz format: a zip of arrays in the .npy format, version 1.0.
import { constants, crc32, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';

export interface NpyArray {
  /** The NumPy dtype. */
  readonly type: '<f4' | '<i4' | '<i2' | '|u1' | '|b1';
  readonly shape: number[];
  /** May be longer than `shape` implies; the excess is not written. */
  readonly values: Float32Array | Int32Array | Int16Array | Uint8Array;
}

const MAGIC = '\x93NUMPY\x01\x00';
const ALIGNMENT = 64;

/** Returns an .npy file as header and data, so that the values need not be copied. */
function npyParts({ type, shape, values }: NpyArray): [head: Uint8Array, body: Uint8Array] {
  const tuple = shape.map((length) => `${length},`).join(' ');
  const fields = `{'descr': '${type}', 'fortran_order': False, 'shape': (${tuple})}`;
  const before = MAGIC.length + 2;
  const length = Math.ceil((before + fields.length + 1) / ALIGNMENT) * ALIGNMENT - before;
  const head = `${MAGIC}${String.fromCharCode(length & 255, length >> 8)}${fields.padEnd(length - 1)}\n`;
  const bytes = shape.reduce((product, size) => product * size, values.BYTES_PER_ELEMENT);
  return [
    Uint8Array.from(head, (character) => character.charCodeAt(0)),
    new Uint8Array(values.buffer, values.byteOffset, bytes),
  ];
}

const DEFLATE = 8;
/** A constant timestamp (zip's earliest date), so that equal arrays give equal files. */
const FIXED_TIME = new Date(1980, 0, 1, 12);

/** Like `numpy.savez_compressed`. It compresses with zlib, which is 8 times as fast as fflate. */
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
    // A sync flush ends the header on a byte boundary and leaves the stream open for the data.
    file.ondata!(null, deflateRawSync(head, { finishFlush: constants.Z_SYNC_FLUSH }), false);
    file.ondata!(null, deflateRawSync(body, { level: constants.Z_BEST_SPEED }), true);
  }
  zip.end();
  return Buffer.concat(chunks);
}
