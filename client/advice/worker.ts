// NeuralBot in a Web Worker, so that a review does not freeze the page.
import { expose } from 'comlink';
import { reviewGame } from '../../analysis/review/review';
import { NeuralBot } from '../../bots/neural-bot';
import type { Adviser } from './adviser';

const bot = new NeuralBot();

expose({
  advise: async (view) => bot.advise(view),
  review: async (transcript, seat) => [...reviewGame(transcript, seat, bot)],
} satisfies Adviser);
