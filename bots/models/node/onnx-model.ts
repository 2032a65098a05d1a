// Fits our arrays to whatever shapes and types a model was exported with.
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { observationSize, type Observer } from '../../../analysis/observers/observer';
import { ACTION_COUNT, formatAction, type Action } from '../../../game/engine/actions';
import { InputError, messageOf } from '../../../game/errors';
import { namingFile } from '../../../records/node/file-errors';
import type { ExplainedChoice } from '../../riichi-bot';
import { loadObserver } from './load-observer';
import type { Model, Questions } from './model-bot';
import { loadRuntime, type Port, type Runtime, type Session, type Tensor } from './onnx-runtime';

const INPUTS = ['observation', 'mask'];
const SESSION_OPTIONS = { intraOpNumThreads: 1, interOpNumThreads: 1, logSeverityLevel: 4 };

type Values = Float32Array | Uint8Array;

/** By the ONNX type of an input, how it gets its values. */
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
  /** Null where a batch may have any number of rows. */
  readonly rows: number | null;
  dimsFor(rows: number): readonly number[];
}

const product = (lengths: readonly (number | string)[]): number =>
  lengths.reduce<number>((size, length) => size * (typeof length === 'number' ? length : NaN), 1);

/** How an input takes rows of this shape, which it may have flattened. Null if it cannot. */
function layoutOf({ shape = [] }: Port, row: readonly number[]): Layout | null {
  if (product(shape) === product(row)) return { rows: 1, dimsFor: () => shape as number[] };
  const [first, ...rest] = shape;
  const isSame =
    shape.length === 0 ||
    (rest.length === row.length &&
      rest.every((length, axis) => typeof length !== 'number' || length === row[axis]));
  if (!isSame && product(rest) !== product(row)) return null;
  const dims = isSame ? row : (rest as number[]);
  return { rows: typeof first === 'number' ? first : null, dimsFor: (rows) => [rows, ...dims] };
}

class Input {
  readonly layout: Layout;
  private readonly convert: (values: Values) => Tensor['data'];

  constructor(
    private readonly runtime: Runtime,
    readonly port: Port,
    private readonly row: readonly number[],
  ) {
    const { name, type = 'no tensor', shape = [] } = port;
    const conversions = name === 'mask' ? MASK_CONVERSIONS : CONVERSIONS;
    if (!Object.hasOwn(conversions, type)) {
      throw new InputError(`its ${name} is ${type}, not ${Object.keys(conversions).join(' or ')}`);
    }
    const layout = layoutOf(port, row);
    if (!layout) {
      const advice = name === 'mask' ? '' : ': name its observer with observer=';
      throw new InputError(
        `its ${name} has the shape [${shape.join(', ')}], not [batch, ${row.join(', ')}]${advice}`,
      );
    }
    this.layout = layout;
    this.convert = conversions[type];
  }

  /** Rows past the end repeat the first, for a model whose batches have a fixed size. */
  tensorOf(all: Values, first: number, rows: number): Tensor {
    const width = product(this.row);
    let values = all.subarray(first * width, (first + rows) * width);
    if (values.length < rows * width) {
      const given = values;
      values = new (all.constructor as new (length: number) => Values)(rows * width);
      for (let at = given.length; at < values.length; at += width) {
        values.set(given.subarray(0, width), at);
      }
      values.set(given);
    }
    return new this.runtime.Tensor(
      this.port.type!,
      this.convert(values),
      this.layout.dimsFor(rows),
    );
  }
}

/** Of equal scores the lowest action wins, as with NumPy's `argmax`. */
function bestOf(legal: readonly Action[], scores: Tensor['data'], at: number): ExplainedChoice {
  const options = legal.map((action) => ({ action, score: Number(scores[at + action]) }));
  const broken = options.find(({ score }) => Number.isNaN(score));
  if (broken) throw new InputError(`the model's score for "${formatAction(broken.action)}" is NaN`);
  options.sort((a, b) => b.score - a.score || a.action - b.action);
  return { action: options[0].action, options };
}

class OnnxModel implements Model {
  private readonly inputs: readonly Input[];

  constructor(
    runtime: Runtime,
    private readonly session: Session,
    readonly observer: Observer,
  ) {
    this.inputs = session.inputMetadata.map(
      (port) => new Input(runtime, port, port.name === 'mask' ? [ACTION_COUNT] : observer.shape),
    );
  }

  answer(questions: Questions): Promise<ExplainedChoice[]> {
    return this.run(questions, bestOf);
  }

  private async run<Result>(
    { observations, masks, legal }: Questions,
    read: (legal: readonly Action[], scores: Tensor['data'], at: number) => Result,
  ): Promise<Result[]> {
    const { session, inputs } = this;
    const [output] = session.outputNames;
    const rows = inputs.find(({ layout }) => layout.rows)?.layout.rows ?? legal.length;
    const answers: Result[] = [];
    for (let first = 0; first < legal.length; first += rows) {
      const tensors: Record<string, Tensor> = {};
      for (const input of inputs) {
        const { name } = input.port;
        tensors[name] = input.tensorOf(name === 'mask' ? masks : observations, first, rows);
      }
      const { data, dims, type } = (await session.run(tensors, [output]))[output];
      // Node has no array of float16, so those would come as their bits.
      if (data.length !== rows * ACTION_COUNT || type === 'float16') {
        throw new InputError(
          `its first output is ${type} [${dims.join(', ')}], not float32 [${rows}, ${ACTION_COUNT}] with a score for each action`,
        );
      }
      for (let row = 0; row < rows && first + row < legal.length; row++) {
        answers.push(read(legal[first + row], data, row * ACTION_COUNT));
      }
    }
    return answers;
  }

  /** Two rows show up a model that was traced for one. Scores for zeros mean nothing, so they go unread. */
  async tryOut(): Promise<void> {
    const rows = 2;
    await this.run(
      {
        observations: new Float32Array(rows * observationSize(this.observer)),
        masks: new Uint8Array(rows * ACTION_COUNT).fill(1),
        legal: Array.from({ length: rows }, () => []),
      },
      () => null,
    );
  }
}

async function observerFitting(port: Port): Promise<Observer> {
  const usual = await loadObserver();
  if (layoutOf(port, usual.shape)) return usual;
  const compact = await loadObserver('CompactObserver');
  return layoutOf(port, compact.shape) ? compact : usual;
}

/** Without an observer, it takes the built-in one that fits the model. */
export async function loadOnnxModel(path: string, observer?: Observer): Promise<Model> {
  const runtime = loadRuntime();
  namingFile(path, () => {
    if (!statSync(path).isFile()) throw new InputError('this is not a file');
  });
  try {
    const session = await runtime.InferenceSession.create(resolve(path), SESSION_OPTIONS);
    const names = session.inputMetadata.map(({ name }) => name);
    if (!names.includes('observation') || names.some((name) => !INPUTS.includes(name))) {
      throw new InputError(
        `its inputs must be named observation and, if it has one, mask, not ${names.join(', ')}`,
      );
    }
    const port = session.inputMetadata[names.indexOf('observation')];
    const model = new OnnxModel(runtime, session, observer ?? (await observerFitting(port)));
    await model.tryOut();
    return model;
  } catch (error) {
    const source = error instanceof InputError ? '' : 'onnxruntime cannot run it: ';
    throw new InputError(`${path}: ${source}${messageOf(error).trim()}`);
  }
}
