import { resolve } from 'node:path';
import { InputError } from '../../../game/errors';
import { ModelBot, observerFrom, type ModelOptions } from './model-bot';
import { loadOnnxModel } from './onnx-model';

/** Which model an `OnnxBot` runs. */
export interface OnnxOptions extends ModelOptions {
  /** The path of an .onnx file. */
  readonly model: string;
}

/** Plays the legal action that an ONNX model scores highest. It needs onnxruntime installed. */
export class OnnxBot extends ModelBot {
  static readonly parameters = ['model', 'observer'];

  constructor(options: OnnxOptions) {
    const model = options?.model;
    if (typeof model !== 'string' || model === '') {
      throw new InputError('it needs a file, as in OnnxBot(model=model.onnx)');
    }
    super(options, `onnx ${resolve(model)}`, async () =>
      loadOnnxModel(
        model,
        options.observer === undefined ? undefined : await observerFrom(options),
      ),
    );
  }
}
