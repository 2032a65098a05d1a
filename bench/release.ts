// This build beside a build of the first release, whose folder RIICHI_RELEASE names.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { rankDiscards, type SeatView, type Tile } from 'bgio-riichi';
import { EfficiencyBot, playGame, type SimulationResults } from 'bgio-riichi/bots';
import { commandIn, medianSeconds, runCommand, simulation, type Run } from './command';
import { compare, median } from './compare';
import { report } from './report';

const MY_BOT = join(__dirname, '..', 'examples', 'my-bot.ts');
const DISCARDS_DRAW = join(__dirname, 'bots', 'discards-draw.ts');
const READS_ONLY = join(__dirname, 'bots', 'reads-only.ts');

const TURNS = 3;
const GAMES_FOR_HANDS = 20;
const MAX_MEGABYTES = 250;

const four = (actor: string): string[] => [actor, actor, actor, actor];

/** The release needs about half a minute for each, so that starting up hardly counts. */
const WORKLOADS = [
  { what: 'Four EfficiencyBot', actors: four('EfficiencyBot'), games: 3000, target: 4 },
  { what: 'Four examples/my-bot.ts', actors: four(MY_BOT), games: 2000, target: 3 },
  {
    what: 'Four files that discard their draw',
    actors: four(DISCARDS_DRAW),
    games: 15_000,
    target: 2,
  },
  { what: 'Four ExpertBot', actors: four('ExpertBot'), games: 100, target: 2 },
  {
    what: 'RandomDiscard + 3 TiitoitsuBot',
    actors: ['RandomDiscard', 'TiitoitsuBot', 'TiitoitsuBot', 'TiitoitsuBot'],
    games: 60_000,
    target: 1.3,
  },
];
const READS_ONLY_GAMES = 60_000;

async function compareRanking(release: string): Promise<void> {
  const hands: Tile[][] = [];
  class Collector extends EfficiencyBot {
    override choose(view: SeatView): number {
      if (view.table.step === 'turn') hands.push(view.hand.tiles);
      return super.choose(view);
    }
  }
  for (let seed = 0; seed < GAMES_FOR_HANDS; seed++) {
    await playGame({ seed, bots: [Collector, Collector, Collector, Collector] });
  }

  const theirs = (require(join(release, 'dist', 'entries')) as typeof import('bgio-riichi'))
    .rankDiscards;
  const isSame = hands.every(
    (hand) => JSON.stringify(rankDiscards(hand)) === JSON.stringify(theirs(hand)),
  );
  const rankAll = (rank: typeof rankDiscards) => (): number =>
    hands.filter((hand) => rank(hand).length > 0).length;
  const { ours, peer, ratio } = await compare(rankAll(rankDiscards), rankAll(theirs));
  reportSpeed('rankDiscards', [ours, peer], ratio, isSame, 5);
}

function reportSpeed(
  what: string,
  rates: readonly number[],
  ratio: number,
  isSame: boolean,
  target: number,
): void {
  const [ours, theirs] = rates.map((rate) => Number(rate.toPrecision(3)).toLocaleString('en-US'));
  const figure = `${ratio.toFixed(2)}× (${ours}/s against ${theirs}/s)${isSame ? '' : ', other results'}`;
  report(what, figure, `${target}× with the same results`, isSame && ratio >= target);
}

/** What any other choice in any game would change. */
function resultsOf({ stdout }: Run): string {
  const { rounds, discards, actors } = JSON.parse(stdout) as SimulationResults;
  const scores = actors.map(({ placements, averageScoreDelta }) => [placements, averageScoreDelta]);
  return JSON.stringify([rounds, discards, scores]);
}

interface Race {
  /** The median of how many times longer the second command took than the first. */
  readonly ratio: number;
  readonly medianSeconds: readonly number[];
  readonly isSame: boolean;
  /** Of the first command. */
  readonly peakMegabytes: number;
}

/** The commands take turns, so that a change in the machine's load hits both alike. */
function race(first: () => Run, second: () => Run): Race {
  const turns = Array.from({ length: TURNS }, () => [first(), second()]);
  return {
    ratio: median(turns.map(([one, other]) => other.seconds / one.seconds)),
    medianSeconds: [0, 1].map((side) => median(turns.map((runs) => runs[side].seconds))),
    isSame: turns.every(([one, other]) => resultsOf(one) === resultsOf(other)),
    peakMegabytes: Math.max(...turns.map(([one]) => one.peakMegabytes)),
  };
}

function compareGames(release: string): number[] {
  return WORKLOADS.map(({ what, actors, games, target }) => {
    const args = simulation(actors, games, 1);
    const result = race(
      () => runCommand(args),
      () => runCommand(args, release),
    );
    const rates = result.medianSeconds.map((seconds) => games / seconds);
    reportSpeed(what, rates, result.ratio, result.isSame, target);
    return result.peakMegabytes;
  });
}

function compareReadsOnly(): number {
  const { ratio, isSame, peakMegabytes } = race(
    () => runCommand(simulation(four(READS_ONLY), READS_ONLY_GAMES, 1)),
    () => runCommand(simulation(four('Nop'), READS_ONLY_GAMES, 1)),
  );
  const figure = `${(1 / ratio).toFixed(2)}× the time of Nop${isSame ? '' : ', other results'}`;
  report('That file with readsOnly', figure, '1.2×', isSame && 1 / ratio <= 1.2);
  return peakMegabytes;
}

export async function benchRelease(): Promise<void> {
  const folder = process.env.RIICHI_RELEASE;
  if (!folder || !existsSync(commandIn(folder))) {
    throw new Error('set RIICHI_RELEASE to the folder of a built checkout of commit a6e9dab');
  }
  const release = resolve(folder);
  console.log(`Beside ${release}:`);
  await compareRanking(release);
  const peak = Math.max(...compareGames(release), compareReadsOnly());

  const oneGame = ['simulate', '-s', '1', '-g', '1', '-0', MY_BOT];
  const [ours, theirs] = [medianSeconds(oneGame), medianSeconds(oneGame, release)];
  const times = `${ours.toFixed(2)} s against ${theirs.toFixed(2)} s`;
  report('One game with a .ts bot', times, '0.7 s', ours < 0.7);
  report(
    'Peak memory in those runs',
    `${peak.toFixed(0)} MB`,
    `${MAX_MEGABYTES} MB`,
    peak < MAX_MEGABYTES,
  );
}
