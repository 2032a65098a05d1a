// What OnnxBot and TensorProcess share: views go in as arrays, and actions come out.
import { observationSize, type Observer } from '../../../analysis/observers/observer';
import { ACTION_COUNT, type Action } from '../../../game/engine/actions';
import { legalActions, type SeatView } from '../../../game/engine/view';
import { InputError, quote } from '../../../game/errors';
import { RiichiBot, type Answer, type BotOptions } from '../../riichi-bot';
import { loadObserver } from './load-observer';

/** The options that every seated model has. */
export interface ModelOptions extends BotOptions {
  /** What the model was trained on: an observer, its name or its file. */
  readonly observer?: Observer | string;
}

/** Each array has a row for each decision. */
export interface Questions {
  readonly observations: Float32Array;
  readonly masks: Uint8Array;
  readonly legal: readonly (readonly Action[])[];
}

export interface Model {
  readonly observer: Observer;
  /** It is called again only once it has answered. */
  answer(questions: Questions): Promise<Answer[]>;
}

/** A model with its arrays, which are kept, since new ones would cost more than a small model. */
class LoadedModel {
  private readonly size: number;
  private observations = new Float32Array(0);
  private masks = new Uint8Array(0);
  private lastBatch: Promise<unknown> = Promise.resolve();

  constructor(private readonly model: Model) {
    this.size = observationSize(model.observer);
  }

  choose(views: readonly SeatView[]): Promise<Answer[]> {
    const batch = this.lastBatch.then(() => this.chooseNow(views));
    this.lastBatch = batch.catch(() => undefined);
    return batch;
  }

  private async chooseNow(views: readonly SeatView[]): Promise<Answer[]> {
    const legal = views.map(legalActions);
    const answers: Answer[] = legal.map(([only]) => only);
    // As in training, the model is asked only where there is a choice.
    const asked = [...views.keys()].filter((index) => legal[index].length > 1);
    if (asked.length === 0) return answers;

    const { size, model } = this;
    if (this.masks.length < asked.length * ACTION_COUNT) {
      this.observations = new Float32Array(asked.length * size);
      this.masks = new Uint8Array(asked.length * ACTION_COUNT);
    }
    const observations = this.observations.subarray(0, asked.length * size);
    const masks = this.masks.subarray(0, asked.length * ACTION_COUNT).fill(0);
    asked.forEach((index, row) => {
      observations.fill(0, row * size, (row + 1) * size);
      model.observer.observe(views[index], observations, row * size);
      for (const action of legal[index]) masks[row * ACTION_COUNT + action] = 1;
    });
    const given = await model.answer({ observations, masks, legal: asked.map((at) => legal[at]) });
    asked.forEach((index, row) => (answers[index] = given[row]));
    return answers;
  }
}

/** This thread's models: by observer, and then by what else they were loaded with. */
const models = new Map<ModelOptions['observer'], Map<string, Promise<LoadedModel>>>();

export async function observerFrom({ observer }: ModelOptions): Promise<Observer> {
  return typeof observer === 'object' ? observer : loadObserver(observer);
}

/** A bot whose choices come from a model, which all its seats and games on a thread share. */
export abstract class ModelBot extends RiichiBot {
  static readonly readsOnly = true;

  /** The bots are of one actor, so they have one model. */
  static async chooseBatch(views: SeatView[], [bot]: ModelBot[]): Promise<Answer[]> {
    return (await bot.#model()).choose(views);
  }

  readonly #model: () => Promise<LoadedModel>;

  /** Bots with the same `key` and observer get the model that the first of them loads. */
  protected constructor(options: ModelOptions, key: string, load: () => Promise<Model>) {
    super(options);
    const { observer } = options;
    if (!['undefined', 'string', 'object'].includes(typeof observer)) {
      throw new InputError(`observer is an observer, its name or its file, not ${quote(observer)}`);
    }
    const loaded = models.get(observer) ?? new Map<string, Promise<LoadedModel>>();
    models.set(observer, loaded);
    this.#model = () => {
      if (!loaded.has(key)) {
        const loading = load().then((model) => new LoadedModel(model));
        // The file may be mended, so a failure is not kept.
        loading.catch(() => loaded.delete(key));
        loaded.set(key, loading);
      }
      return loaded.get(key)!;
    };
  }

  /** Loads the model now, so that a mistake is one error and not a fault at every decision. */
  async preflight(): Promise<void> {
    await this.#model();
  }

  async choose(view: SeatView): Promise<Answer> {
    return (await ModelBot.chooseBatch([view], [this]))[0];
  }
}
