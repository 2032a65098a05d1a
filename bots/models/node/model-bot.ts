// The base of OnnxBot and TensorProcess: encodes views as batches of arrays for a shared model.
import { observationSize, type Observer } from '../../../analysis/observers/observer';
import { ACTION_COUNT, formatAction, type Action } from '../../../game/engine/actions';
import { legalActions, type SeatView } from '../../../game/engine/view';
import { InputError, quote } from '../../../game/errors';
import { cacheUnlessFailed } from '../../errors';
import { RiichiBot, type Answer, type BotOptions } from '../../riichi-bot';

/** The options that OnnxBot and TensorProcess share. */
export interface ModelOptions extends BotOptions {
  /** The observer that the model was trained with: an instance, a name or a module's path. */
  readonly observer?: Observer | string;
}

/** Each array has a row for each decision. */
export interface ModelInputs {
  readonly observations: Float32Array;
  readonly masks: Uint8Array;
  readonly legal: readonly (readonly Action[])[];
}

export interface Model {
  readonly observer: Observer;
  /** Returns one answer for each row. Calls never overlap. */
  readonly predict: (inputs: ModelInputs) => Promise<Answer[]>;
}

/** A tie goes to the lowest action, as with NumPy's `argmax`. */
export function chooseBest(legal: readonly Action[], scoreOf: (action: Action) => number): Answer {
  const options = legal.map((action) => ({ action, score: scoreOf(action) }));
  const invalid = options.find(({ score }) => Number.isNaN(score));
  if (invalid) {
    throw new InputError(`the model's score for "${formatAction(invalid.action)}" is NaN`);
  }
  options.sort((a, b) => b.score - a.score || a.action - b.action);
  return { action: options[0].action, options };
}

type BatchRunner = (views: readonly SeatView[]) => Promise<Answer[]>;

/** Runs one batch at a time. It reuses arrays, since allocation costs more than a small model. */
function createBatchRunner({ observer, predict }: Model): BatchRunner {
  const size = observationSize(observer);
  let observationBuffer = new Float32Array(0);
  let maskBuffer = new Uint8Array(0);
  let lastBatch: Promise<unknown> = Promise.resolve();

  const runBatch: BatchRunner = async (views) => {
    const legal = views.map(legalActions);
    const answers: Answer[] = legal.map(([only]) => only);
    // As in training, the model runs only on decisions with more than one legal action.
    const indices = [...views.keys()].filter((index) => legal[index].length > 1);
    if (indices.length === 0) return answers;

    if (maskBuffer.length < indices.length * ACTION_COUNT) {
      observationBuffer = new Float32Array(indices.length * size);
      maskBuffer = new Uint8Array(indices.length * ACTION_COUNT);
    }
    const observations = observationBuffer.subarray(0, indices.length * size);
    const masks = maskBuffer.subarray(0, indices.length * ACTION_COUNT).fill(0);
    indices.forEach((index, row) => {
      observations.fill(0, row * size, (row + 1) * size);
      observer.observe(views[index], observations, row * size);
      for (const action of legal[index]) masks[row * ACTION_COUNT + action] = 1;
    });
    const inputs = { observations, masks, legal: indices.map((index) => legal[index]) };
    const predictions = await predict(inputs);
    indices.forEach((index, row) => (answers[index] = predictions[row]));
    return answers;
  };

  return (views) => {
    const batch = lastBatch.then(() => runBatch(views));
    lastBatch = batch.catch(() => undefined);
    return batch;
  };
}

/** This thread's loaded models, by observer and then by key. */
const models = new Map<ModelOptions['observer'], Map<string, Promise<BatchRunner>>>();

/** A bot that plays by a model. Each thread loads the model once, for all seats and games. */
export abstract class ModelBot extends RiichiBot {
  static readonly readsOnly = true;

  /** All the bots in a batch come from one actor, so they share a model. */
  static async chooseBatch(views: SeatView[], [bot]: ModelBot[]): Promise<Answer[]> {
    return (await bot.#getRunner())(views);
  }

  readonly #getRunner: () => Promise<BatchRunner>;

  /** Bots with the same `key` and observer share the model that the first of them loads. */
  protected constructor(options: ModelOptions, key: string, load: () => Promise<Model>) {
    super(options);
    const { observer } = options;
    if (!['undefined', 'string', 'object'].includes(typeof observer)) {
      throw new InputError(`observer is an observer, its name or its file, not ${quote(observer)}`);
    }
    const loaded = models.get(observer) ?? new Map<string, Promise<BatchRunner>>();
    models.set(observer, loaded);
    this.#getRunner = () => cacheUnlessFailed(loaded, key, () => load().then(createBatchRunner));
  }

  /** Loads the model now, so that a bad model is one error and not a fault at every decision. */
  async preflight(): Promise<void> {
    await this.#getRunner();
  }

  async choose(view: SeatView): Promise<Answer> {
    return (await ModelBot.chooseBatch([view], [this]))[0];
  }
}
