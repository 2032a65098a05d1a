// npm run bench [-- PART...]: measures the compiled package against its targets.
import { cpus } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { benchBots, benchDecisions, benchPolicy } from './bot-speed';
import { medianSeconds, simulateNops } from './command';
import type { Comparison } from './compare';
import { benchLadder } from './ladder';
import { benchLeague } from './league';
import { benchCapacity, benchLobby } from './lobby-capacity';
import { benchLuck, benchLuckBias } from './luck';
import { benchMcts } from './mcts';
import { benchMjai } from './mjai';
import { benchBatching, benchPython } from './python';
import { benchPythonBots, benchPythonScores } from './python-bots';
import { benchQueue } from './queue';
import { MATCHES, benchRank } from './ranks';
import { benchRecords } from './records';
import { formatRate, report } from './report';
import { benchReview } from './review';
import { collectHands, compareGames, compareScoring, compareShanten } from './speed';
import { benchStats } from './stats';
import { benchNeuralPeer, benchStrength } from './strength';
import { benchTrials } from './trials';
import { benchWinChance } from './win-chance';
import { benchDataset, benchEnvironment, benchSearch } from './search';

function reportRatio(label: string, { ours, peer, ratio }: Comparison, target: number): void {
  report(
    label,
    `${ratio.toFixed(0)}× (${formatRate(ours)} against ${formatRate(peer)})`,
    `${target}×`,
    ratio >= target,
  );
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  // For `capacity` and `policy`: another build's dist/cli/main.js, to measure side by side.
  options: { against: { type: 'string' } },
});

const PARTS: Record<string, () => void | Promise<void>> = {
  bots: benchBots,
  decisions: benchDecisions,
  policy: () => benchPolicy(values.against),

  async games() {
    reportRatio('Games, four Nop', await compareGames(['Nop', 'Nop', 'Nop', 'Nop']), 60);
    const mixed = ['RandomDiscard', 'TiitoitsuBot', 'TiitoitsuBot', 'TiitoitsuBot'];
    reportRatio('Games, RandomDiscard + 3 TiitoitsuBot', await compareGames(mixed), 60);
  },

  async hands() {
    const hands = await collectHands();
    reportRatio('Shanten', await compareShanten(hands), 15);
    reportRatio('Scoring', await compareScoring(hands), 15);
  },

  startup() {
    const game = medianSeconds(['simulate', '-s', '1', '-g', '1']);
    report('A run of one game', `${game.toFixed(2)} s`, '0.5 s', game < 0.5);
    const myBot = join(__dirname, '..', 'examples', 'my-bot.ts');
    const withFile = medianSeconds(['simulate', '-s', '1', '-g', '1', '-0', myBot]);
    report('One game with a .ts bot', `${withFile.toFixed(2)} s`, '0.7 s', withFile < 0.7);
    const hand = medianSeconds(['calc', 'm123p23488s124563']);
    report('calc on one hand', `${hand.toFixed(2)} s`, '0.3 s', hand < 0.3);
  },

  threads() {
    // ABBA order, so that a drift in the machine's speed favours neither.
    const runs = [1, 2, 2, 1].map((threads) => simulateNops(200_000, threads));
    const one = (runs[0].seconds + runs[3].seconds) / 2;
    const two = (runs[1].seconds + runs[2].seconds) / 2;
    const gain = one / two;
    const times = `${two.toFixed(1)} s against ${one.toFixed(1)} s`;
    report('Two threads, 200,000 games', `${gain.toFixed(2)}× (${times})`, '1.7×', gain >= 1.7);

    const [short, long] = [simulateNops(20_000, 2).peakMegabytes, runs[1].peakMegabytes];
    const peaks = `${short.toFixed(0)} MB and ${long.toFixed(0)} MB`;
    report(
      'Peak memory, 20,000 and 200,000 games',
      peaks,
      '250 MB, within 10%',
      long < Math.min(250, 1.1 * short),
    );
  },

  queue: benchQueue,
  mjai: benchMjai,

  async search() {
    await benchSearch();
    benchEnvironment();
  },

  dataset: benchDataset,
  python: benchPython,
  'python-bots': benchPythonBots,
  'python-scores': benchPythonScores,
  batching: benchBatching,
  mcts: benchMcts,
  league: benchLeague,
  luck: benchLuck,
  'luck-bias': benchLuckBias,
  trials: benchTrials,
  records: benchRecords,
  stats: benchStats,
  review: benchReview,
  'win-chance': benchWinChance,
  strength: benchStrength,
  ...Object.fromEntries(Object.keys(MATCHES).map((name) => [name, () => benchRank(name)])),
  'neural-peer': benchNeuralPeer,

  lobby: benchLobby,
  ladder: benchLadder,
  capacity: () => benchCapacity(values.against),
};

/** These take many minutes each, so they run only when they are named. */
const LONG_PARTS = [
  'capacity',
  'policy',
  'league',
  'luck',
  'luck-bias',
  'win-chance',
  'strength',
  ...Object.keys(MATCHES),
  'neural-peer',
];

async function main(): Promise<void> {
  const chosen =
    positionals.length > 0
      ? positionals
      : Object.keys(PARTS).filter((name) => !LONG_PARTS.includes(name));
  const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) {
    console.error(`There is no part ${unknown}; the parts are ${Object.keys(PARTS).join(', ')}.`);
    process.exit(2);
  }
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}. Ratios are to majiang-core unless a part says otherwise.\n`,
  );
  for (const name of chosen) await PARTS[name]();
}

void main();
