// NeuralBot in a Web Worker, so that a review does not freeze the page.
import { expose } from 'comlink';
import { NeuralBot } from '../../bots/neural/neural-bot';
import { reviewGame } from '../../bots/review/review';
import type { Adviser } from './adviser';

const bot = new NeuralBot();

expose({
  advise: async (view) => bot.advise(view),
  review: async (transcript, seat) => [...reviewGame(transcript, seat, bot)],
} satisfies Adviser);
