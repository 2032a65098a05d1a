// The loader that all model files share. It does not use zod, since loading that would add a
// quarter to the start-up time of a run with the shipped models, which need no validation.
import { InputError, quote } from '../../game/errors';
import type { LayerRows } from './network';

/** Throws an InputError if the value at this path of the file is invalid. */
export type Check = (value: unknown, path: string) => void;

export function invalidAt(path: string, problem: string): InputError {
  const detail = path ? `at ${path}: ${problem}` : problem;
  return Object.assign(new InputError(detail), { code: 'invalidValue', params: { detail } });
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** An object with these fields. If `isPartial`, any may be missing, but no others are allowed. */
export function objectOf(fields: Readonly<Record<string, Check>>, isPartial = false): Check {
  return (value, path) => {
    if (!isObject(value)) throw invalidAt(path, `this should be an object, not ${quote(value)}`);
    for (const name of Object.keys(isPartial ? value : fields)) {
      const inner = path ? `${path}.${name}` : name;
      if (!Object.hasOwn(fields, name)) {
        throw invalidAt(path, `the field ${quote(name)} is unknown`);
      }
      if (value[name] === undefined) throw invalidAt(inner, 'this is missing');
      fields[name](value[name], inner);
    }
  };
}

export function listOf(item: Check): Check {
  return (value, path) => {
    if (!Array.isArray(value)) throw invalidAt(path, `this should be a list, not ${quote(value)}`);
    for (const [index, entry] of value.entries()) item(entry, `${path}[${index}]`);
  };
}

export function weightWithin(max: number): Check {
  return (value, path) => {
    if (typeof value === 'number' && Math.abs(value) <= max) return;
    throw invalidAt(path, `a weight is a number within ±${max}, not ${quote(value)}`);
  };
}

/** Describes one kind of model file. */
interface ModelFormat<Model> {
  /** What messages call such a file, and what writes one. */
  readonly name: string;
  readonly writer: string;
  /** The default model. Its `format` and `version` are those that a file must have. */
  readonly shipped: Model;
  /** The checks of the other fields. A function, since the shipped model needs none. */
  readonly fields: () => Record<string, Check>;
}

/** Validates a model file's parsed JSON, or throws an InputError. Defaults to the shipped model. */
export function loadModel<Model extends { readonly format: string; readonly version: number }>(
  json: unknown,
  { name, writer, shipped, fields }: ModelFormat<Model>,
): Model {
  if (json === undefined || json === shipped) return shipped;
  if (!isObject(json)) throw invalidAt('', `${name} must be an object, not ${quote(json)}`);
  if (json.format !== shipped.format) {
    throw invalidAt('format', `this is not ${name}; ${writer} makes one`);
  }
  if (json.version !== shipped.version) {
    const versions = `${quote(json.version)}, and this release reads version ${shipped.version}`;
    throw invalidAt('version', `the file has version ${versions}`);
  }
  objectOf(fields())(json, '');
  return json as Model;
}

/** The architectures that a network in a model file may have. */
interface NetworkSpec {
  readonly inputs: number;
  readonly maxWeight: number;
  /** A gated layer passes half as many values to the next layer as it has outputs. */
  readonly isGated?: boolean;
  /** Tests the layers' output widths, and states that requirement for the error message. */
  readonly allowsWidths: (widths: number[]) => boolean;
  readonly requirement: string;
}

export function networkOf(spec: NetworkSpec): Check {
  return (value, path) => {
    listOf(listOf(listOf(weightWithin(spec.maxWeight))))(value, path);
    const layers = value as LayerRows[];
    const widths = layers.map((rows) => rows[0]?.length ?? 0);
    const inputs = [spec.inputs, ...widths.map((width) => (spec.isGated ? width / 2 : width))];
    const hasShape = (rows: LayerRows, depth: number): boolean =>
      rows.length === inputs[depth] + 1 && rows.every((row) => row.length === widths[depth]);
    if (!layers.every(hasShape) || !spec.allowsWidths(widths)) {
      throw invalidAt(path, spec.requirement);
    }
  };
}

/** Trained weights stay far below this, and these bounds keep every sum finite. */
const MAX_WEIGHT = 1000;
const MAX_LAYERS = 8;
const MAX_WIDTH = 256;

/** A network of any depth and widths, within limits. */
export function mlpOf(inputs: number, outputs: number, isGated = false): Check {
  const allowsWidths = (widths: number[]): boolean =>
    widths.length <= MAX_LAYERS &&
    widths.at(-1) === outputs &&
    widths.every((width) => width % 4 === 0 && width <= MAX_WIDTH);
  const requirement = `at most ${MAX_LAYERS} layers must lead from ${inputs} inputs to ${outputs} outputs, in widths that are multiples of 4 up to ${MAX_WIDTH}`;
  return networkOf({ inputs, maxWeight: MAX_WEIGHT, isGated, allowsWidths, requirement });
}
