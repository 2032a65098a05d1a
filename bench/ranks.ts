// The luck-adjusted rank of one bot among copies of another. Each run is long, and resumable.
import { SHIPPED_WEIGHTS } from '../analysis/neural/weights';
import { loadPolicyWeights } from '../analysis/policy/weights';
import { formatPercent } from '../arena/report/text';
import { simulateWithLuck } from './command';
import { report } from './report';

interface Match {
  readonly bot: string;
  readonly others: string;
  readonly seats: number;
  readonly games: number;
  /** The worst acceptable rank. The whole interval must also be better than an equal bot's rank. */
  readonly target: number;
  /** Replaces the default seed, once a result on that one has influenced the bot's design. */
  readonly seed?: string;
}

/** By the name of the benchmark, which is also its default seed. Never train or tune on these seeds. */
export const MATCHES: Readonly<Record<string, Match>> = {
  'policy-rank': { bot: 'PolicyBot', others: 'ExpertBot', seats: 4, games: 4000, target: 2.45 },
  'neural-rank': {
    bot: 'NeuralBot',
    others: 'ExpertBot',
    seats: 4,
    games: 4000,
    target: 2.38,
    seed: 'neural-rank/2',
  },
  'policy-sanma': { bot: 'PolicyBot', others: 'ExpertBot', seats: 3, games: 2000, target: 2 },
  'neural-sanma': { bot: 'NeuralBot', others: 'ExpertBot', seats: 3, games: 2000, target: 2 },
  'mcts-rank': { bot: 'MctsBot', others: 'PolicyBot', seats: 4, games: 2000, target: 2.5 },
};

export function benchRank(name: string): void {
  const { bot, others, seats, target } = MATCHES[name];
  const games = Number(process.env.RIICHI_NEURAL_GAMES ?? MATCHES[name].games);
  const bots = [bot, ...Array<string>(seats - 1).fill(others)];
  const { actors } = simulateWithLuck(bots, games, MATCHES[name].seed ?? name, [
    SHIPPED_WEIGHTS,
    loadPolicyWeights(),
  ]);
  const [{ adjustedRank, adjustedRankCi95, averageRank, averageRankCi95 }] = actors;
  const text = (rank: number, interval: readonly number[]): string =>
    `${rank.toFixed(3)} (${interval.map((end) => end.toFixed(3)).join('–')})`;
  const equal = (seats + 1) / 2;
  report(
    `${bot} among ${seats - 1} ${others}s, ${games} games`,
    `rank ${text(adjustedRank!, adjustedRankCi95!)}, or ${text(averageRank, averageRankCi95!)} with its luck`,
    `${target}, below ${equal}`,
    adjustedRank! <= target && adjustedRankCi95![1] < equal,
  );
  for (const { name, winRate, dealInRate, riichiRate, callRate } of actors) {
    const [wins, dealIns, riichis, calls] = [winRate, dealInRate, riichiRate, callRate].map(
      formatPercent,
    );
    console.log(`  ${name}: wins ${wins}, deals in ${dealIns}, riichi ${riichis}, calls ${calls}`);
  }
}
