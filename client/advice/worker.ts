// Runs NeuralBot in a Web Worker, so that a review does not block the page.
import { expose } from 'comlink';
import { reviewGame } from '../../analysis/review/review';
import { NeuralBot } from '../../bots/neural-bot';
import { toErrorInfo } from '../locales/errors';
import type { AdviceService } from './adviser';

const bot = new NeuralBot();

/** comlink drops an Error's code and parameters, so they are thrown as plain data. */
async function withPlainErrors<Result>(compute: () => Result): Promise<Result> {
  try {
    return compute();
  } catch (error) {
    throw toErrorInfo(error);
  }
}

expose({
  advise: (view) => withPlainErrors(() => bot.advise(view)),
  review: (transcript, seat) => withPlainErrors(() => [...reviewGame(transcript, seat, bot)]),
} satisfies AdviceService);
