// Runs an ONNX model, converting the input arrays to the shapes and types it was exported with.
import { resolve } from 'node:path';
import { observationSize, type Observer } from '../../../analysis/observers/observer';
import { ACTION_COUNT } from '../../../game/engine/actions';
import { InputError, messageOf } from '../../../game/errors';
import { toInputError } from '../../errors';
import { checkBotOptions, type Answer } from '../../riichi-bot';
import { loadObserver } from './load-observer';
import { ModelBot, chooseBest, type Model, type ModelOptions } from './model-bot';
import {
  createSession,
  loadRuntime,
  type InputMetadata,
  type Runtime,
  type Session,
  type Tensor,
} from './onnx-runtime';

const INPUT_NAMES = ['observation', 'mask'];

type Values = Float32Array | Uint8Array;

/** How to convert an input's values, by its ONNX element type. */
const CONVERSIONS: Readonly<Record<string, (values: Values) => Tensor['data']>> = {
  float32: (values) => (values.BYTES_PER_ELEMENT === 4 ? values : new Float32Array(values)),
  float64: (values) => new Float64Array(values),
};
const MASK_CONVERSIONS: typeof CONVERSIONS = {
  ...CONVERSIONS,
  bool: (values) => values,
  uint8: (values) => values,
  int8: (values) => new Int8Array(values),
  int32: (values) => new Int32Array(values),
  int64: (values) => BigInt64Array.from(values, BigInt),
};

interface Layout {
  /** The fixed batch size, or null if it is dynamic. */
  readonly rows: number | null;
  dims(rows: number): readonly number[];
}

const product = (lengths: readonly (number | string)[]): number =>
  lengths.reduce<number>((size, length) => size * (typeof length === 'number' ? length : NaN), 1);

/** Matches an input to rows of the given shape, which it may flatten. Null if incompatible. */
function findLayout({ shape = [] }: InputMetadata, row: readonly number[]): Layout | null {
  if (product(shape) === product(row)) return { rows: 1, dims: () => shape as number[] };
  const [first, ...rest] = shape;
  const isSame =
    shape.length === 0 ||
    (rest.length === row.length &&
      rest.every((length, axis) => typeof length !== 'number' || length === row[axis]));
  if (!isSame && product(rest) !== product(row)) return null;
  const rowDims = isSame ? row : (rest as number[]);
  return { rows: typeof first === 'number' ? first : null, dims: (rows) => [rows, ...rowDims] };
}

/** For a model with a fixed batch size, a short batch is padded with copies of its first row. */
function sliceRows(all: Values, width: number, first: number, rows: number): Values {
  const values = all.subarray(first * width, (first + rows) * width);
  if (values.length === rows * width) return values;
  const padded = new (all.constructor as new (length: number) => Values)(rows * width);
  padded.set(values);
  for (let offset = values.length; offset < padded.length; offset += width) {
    padded.copyWithin(offset, 0, width);
  }
  return padded;
}

interface InputAdapter extends Layout {
  readonly name: string;
  readonly toTensor: (all: Values, first: number, rows: number) => Tensor;
}

function adaptInput(runtime: Runtime, metadata: InputMetadata, observer: Observer): InputAdapter {
  const { name, type = 'no tensor', shape = [] } = metadata;
  const row = name === 'mask' ? [ACTION_COUNT] : observer.shape;
  const conversions = name === 'mask' ? MASK_CONVERSIONS : CONVERSIONS;
  if (!Object.hasOwn(conversions, type)) {
    throw new InputError(`its ${name} is ${type}, not ${Object.keys(conversions).join(' or ')}`);
  }
  const layout = findLayout(metadata, row);
  if (!layout) {
    const hint = name === 'mask' ? '' : ': name its observer with observer=';
    throw new InputError(
      `its ${name} has the shape [${shape.join(', ')}], not [batch, ${row.join(', ')}]${hint}`,
    );
  }
  const toTensor: InputAdapter['toTensor'] = (all, first, rows) => {
    const values = conversions[type](sliceRows(all, product(row), first, rows));
    return new runtime.Tensor(type, values, layout.dims(rows));
  };
  return { ...layout, name, toTensor };
}

/** A row with no legal actions, as in a dry run, gets no answer and its scores are not read. */
function createPredictor(session: Session, inputs: readonly InputAdapter[]): Model['predict'] {
  const [output] = session.outputNames;
  return async ({ observations, masks, legal }) => {
    const rows = inputs.find((input) => input.rows)?.rows ?? legal.length;
    const answers: Answer[] = [];
    for (let first = 0; first < legal.length; first += rows) {
      const tensors: Record<string, Tensor> = {};
      for (const { name, toTensor } of inputs) {
        tensors[name] = toTensor(name === 'mask' ? masks : observations, first, rows);
      }
      const { data, dims, type } = (await session.run(tensors, [output]))[output];
      // Node has no float16 array, so such scores would arrive as raw bits.
      if (data.length !== rows * ACTION_COUNT || type === 'float16') {
        throw new InputError(
          `its first output is ${type} [${dims.join(', ')}], not float32 [${rows}, ${ACTION_COUNT}] with a score for each action`,
        );
      }
      for (const [row, actions] of legal.slice(first, first + rows).entries()) {
        if (actions.length > 0) {
          answers.push(chooseBest(actions, (action) => Number(data[row * ACTION_COUNT + action])));
        }
      }
    }
    return answers;
  };
}

async function inferObserver(metadata: InputMetadata): Promise<Observer> {
  for (const name of ['TensorObserver', 'PolicyObserver', 'CompactObserver']) {
    const observer = await loadObserver(name);
    if (findLayout(metadata, observer.shape)) return observer;
  }
  return loadObserver();
}

/** The default observer is the built-in one whose shape matches the model. */
async function loadOnnxModel(options: OnnxOptions): Promise<Model> {
  const path = options.model;
  let observer = options.observer === undefined ? undefined : await loadObserver(options.observer);
  const runtime = loadRuntime();
  const session = await createSession(runtime, path, options.provider ?? 'cpu');
  try {
    const names = session.inputMetadata.map(({ name }) => name);
    if (!names.includes('observation') || names.some((name) => !INPUT_NAMES.includes(name))) {
      throw new InputError(
        `its inputs must be named observation and, if it has one, mask, not ${names.join(', ')}`,
      );
    }
    observer ??= await inferObserver(session.inputMetadata[names.indexOf('observation')]);
    const inputs = session.inputMetadata.map((input) => adaptInput(runtime, input, observer!));
    const predict = createPredictor(session, inputs);
    // A dry run on two rows of zeros detects a model that was traced for a batch of one.
    const observations = new Float32Array(2 * observationSize(observer));
    const masks = new Uint8Array(2 * ACTION_COUNT).fill(1);
    await predict({ observations, masks, legal: [[], []] });
    return { observer, predict };
  } catch (error) {
    const source = error instanceof InputError ? '' : 'onnxruntime cannot run it: ';
    throw toInputError(error, `${path}: ${source}${messageOf(error).trim()}`);
  }
}

/** The options of `OnnxBot`: the model file, its observer and the hardware to run it on. */
export interface OnnxOptions extends ModelOptions {
  /** The path of an .onnx file. */
  readonly model: string;
  /** ONNX Runtime's execution provider, such as `cuda`. By default `cpu`. */
  readonly provider?: string;
}

/** A bot that plays the legal action which an ONNX model scores highest. It needs onnxruntime. */
export class OnnxBot extends ModelBot {
  static readonly parameters = ['model', 'observer', 'provider'];

  constructor(options: OnnxOptions) {
    const model = options?.model;
    if (typeof model !== 'string' || model === '') {
      throw new InputError('it needs a file, as in OnnxBot(model=model.onnx)');
    }
    if (new.target === OnnxBot) checkBotOptions(OnnxBot, options);
    super(options, `onnx ${options.provider} ${resolve(model)}`, () => loadOnnxModel(options));
  }
}
