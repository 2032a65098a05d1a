// NeuralBot beside ExpertBot. Its rank takes about an hour, so that can stop and go on.
import { resolve } from 'node:path';
import * as bots from 'bgio-riichi/bots';
import { SHIPPED_WEIGHTS } from '../analysis/neural/weights';
import { percent } from '../arena/report/text';
import { simulateWithLuck } from './command';
import { report } from './report';
import { Stopwatch, timed } from './timed-games';

/** Never train or tune on this seed. */
const SEED = 'neural-rank';
const GAMES = Number(process.env.RIICHI_NEURAL_GAMES ?? 4000);
const TIMED_GAMES = 12;
const WARM_UP_GAMES = 3;

type Build = typeof bots;

export function benchNeuralRank(): void {
  const seats = ['NeuralBot', 'ExpertBot', 'ExpertBot', 'ExpertBot'];
  const { actors } = simulateWithLuck(seats, GAMES, SEED, SHIPPED_WEIGHTS);
  const [{ adjustedRank, adjustedRankCi95, averageRank, averageRankCi95 }] = actors;
  const text = (rank: number, interval: readonly number[]): string =>
    `${rank.toFixed(3)} (${interval.map((end) => end.toFixed(3)).join('–')})`;
  report(
    `NeuralBot, ${GAMES} games`,
    `rank ${text(adjustedRank!, adjustedRankCi95!)}, or ${text(averageRank, averageRankCi95)} with its luck`,
    '2.44, below 2.5',
    adjustedRank! <= 2.44 && adjustedRankCi95![1] < 2.5,
  );
  for (const { name, winRate, dealInRate, riichiRate, callRate } of actors) {
    const [wins, dealIns, riichis, calls] = [winRate, dealInRate, riichiRate, callRate].map(
      percent,
    );
    console.log(`  ${name}: wins ${wins}, deals in ${dealIns}, riichi ${riichis}, calls ${calls}`);
  }
}

/** Four of the bot play each game. */
class Contender {
  readonly watch = new Stopwatch();
  readonly outcomes: string[] = [];

  constructor(
    private readonly build: Build,
    private readonly name: 'ExpertBot' | 'NeuralBot',
  ) {}

  get millisecondsEach(): number {
    return this.watch.milliseconds / this.watch.laps.length;
  }

  async play(game: number): Promise<void> {
    const Bot = timed(this.build[this.name], game < WARM_UP_GAMES ? new Stopwatch() : this.watch);
    const seed = `${SEED} time ${game}`;
    const { outcome } = await this.build.playGame({ seed, bots: [Bot, Bot, Bot, Bot] });
    this.outcomes.push(outcome.scores.join());
  }
}

export async function benchNeuralTime(): Promise<void> {
  const release = process.env.RIICHI_RELEASE;
  const [neural, expert] = [new Contender(bots, 'NeuralBot'), new Contender(bots, 'ExpertBot')];
  const first =
    release && new Contender(require(resolve(release, 'dist', 'entries', 'bots.node')) as Build, 'ExpertBot');
  for (let game = 0; game < WARM_UP_GAMES + TIMED_GAMES; game++) {
    for (const contender of first ? [neural, expert, first] : [neural, expert]) {
      await contender.play(game);
    }
  }
  const beside = ({ millisecondsEach: theirs }: Contender): string =>
    `${(neural.millisecondsEach / theirs).toFixed(2)}× (${neural.millisecondsEach.toFixed(2)} ms against ${theirs.toFixed(2)} ms)`;
  console.log(`NeuralBot's CPU a decision, beside ExpertBot's: ${beside(expert)}`);
  if (!first) {
    console.log(
      'Set RIICHI_RELEASE to a build of the first release to compare with its ExpertBot.',
    );
    return;
  }
  const isCheaper = neural.millisecondsEach <= first.millisecondsEach;
  report("Beside the first release's", beside(first), '1×', isCheaper);
  const alike = expert.outcomes.filter((outcome, game) => outcome === first.outcomes[game]).length;
  const all = expert.outcomes.length;
  report('Games that both ExpertBots play alike', `${alike} of ${all}`, 'all', alike === all);
}
