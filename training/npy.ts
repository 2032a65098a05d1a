// NumPy's format for one array, version 1.0.

export interface NpyArray {
  /** As NumPy spells it. */
  readonly type: '<f4' | '<i4' | '<i2' | '|u1' | '|b1';
  readonly shape: readonly number[];
  /** Any values beyond the shape's are left out. */
  readonly values: Float32Array | Int32Array | Int16Array | Uint8Array;
}

const MAGIC = '\x93NUMPY\x01\x00';
const ALIGNMENT = 64;

/** The file in two parts, so that the values need no copy. */
export function npyParts({ type, shape, values }: NpyArray): [head: Uint8Array, body: Uint8Array] {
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
