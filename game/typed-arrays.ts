type Growable = Int32Array | Float32Array | Float64Array;

/** Returns a longer copy of a typed array, padded with zeros. */
export function grown<Values extends Growable>(values: Values, length: number): Values {
  const larger = new (values.constructor as new (length: number) => Values)(length);
  larger.set(values);
  return larger;
}
