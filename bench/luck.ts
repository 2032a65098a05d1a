// How much noise the luck model removes, what that costs, and that it favours nobody.
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { resolveRules, type Transcript } from 'bgio-riichi';
import { luckOf } from 'bgio-riichi/bots';
import { LUCK_UNIT, type PlayedGame } from '../arena/statistics/tally';
import { report } from './report';
import { Stopwatch } from './timed-games';

/** The compiled simulator, which is what `riichi simulate` runs. */
const { simulate } =
  require('../dist/arena/run/node/simulate') as typeof import('../arena/run/node/simulate');

/** Never fit or tune on this seed. */
const SEED = 'luck bench';
const DEFENDER = join(__dirname, '..', 'examples', 'defensive-bot.ts');
const UNUSUAL = join(__dirname, 'bots', 'unusual.ts');
const TIMED_GAMES = 200;

/** By actor, each game's rank and luck. */
type Samples = { ranks: number[]; lucks: number[] }[];

async function play(
  actors: string[],
  games: number,
  onGame?: (game: PlayedGame) => void,
): Promise<Samples> {
  const rules = resolveRules(actors.length === 3 ? 'tenhou-sanma' : 'tenhou');
  const samples: Samples = actors.map(() => ({ ranks: [], lucks: [] }));
  const count = (game: PlayedGame): void => {
    if (game.faults.length > 0) throw new Error(`a bot failed: ${game.faults[0].message}`);
    game.seating.forEach((actor, seat) => {
      samples[actor].ranks.push(game.outcome.ranks[seat]);
      samples[actor].lucks.push(game.luck![seat] / LUCK_UNIT);
    });
    onGame?.(game);
  };
  await simulate(
    { rules, seed: SEED, actors, duplicate: false, engine: 'direct', luck: true },
    {
      games,
      threads: availableParallelism(),
      keepsTranscripts: onGame !== undefined,
      onGames: (played) => played.forEach(count),
    },
  );
  return samples;
}

const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

function varianceOf(values: readonly number[]): number {
  const mean = meanOf(values);
  return meanOf(values.map((value) => (value - mean) ** 2));
}

function reportVariance(what: string, samples: Samples, most: number): void {
  const plain = meanOf(samples.map(({ ranks }) => varianceOf(ranks)));
  const adjusted = meanOf(
    samples.map(({ ranks, lucks }) => varianceOf(ranks.map((rank, game) => rank + lucks[game]))),
  );
  const share = (100 * adjusted) / plain;
  const figure = `${share.toFixed(1)}% of the variance, ${samples[0].ranks.length} games`;
  report(what, figure, `${most}%`, share <= most);
}

function reportCost(games: readonly Transcript[]): void {
  // The first pass fills the shanten tables and compiles the code, as a run's first games do.
  games.forEach((game) => luckOf(game));
  const watch = new Stopwatch();
  watch.time(() => games.forEach((game) => luckOf(game)), false);
  const cost = watch.milliseconds / games.length;
  report("  Luck's CPU a game", `${cost.toFixed(0)} ms`, '50 ms', cost <= 50);
}

export async function benchLuck(): Promise<void> {
  for (const seats of [4, 3]) {
    const racers = Array<string>(seats - 1).fill('EfficiencyBot');
    const [defender] = await play([DEFENDER, ...racers], 2000);
    reportVariance(`Defender among ${seats - 1} EfficiencyBots`, [defender], 45);

    const timed: Transcript[] = [];
    const experts = await play(Array<string>(seats).fill('ExpertBot'), 600, ({ transcript }) => {
      if (timed.length < TIMED_GAMES) timed.push(transcript!);
    });
    reportVariance(`${seats} ExpertBots`, experts, 35);
    reportCost(timed);
  }
}

/** One of four 95% intervals misses its mean in nearly a fifth of runs, with no bias at all. */
export async function benchLuckBias(): Promise<void> {
  const actors = {
    Unusual: UNUSUAL,
    Defender: DEFENDER,
    EfficiencyBot: 'EfficiencyBot',
    RandomLegal: 'RandomLegal',
  };
  const samples = await play(Object.values(actors), 50_000);
  Object.keys(actors).forEach((name, actor) => {
    const { ranks, lucks } = samples[actor];
    const mean = meanOf(lucks);
    const margin = 1.96 * Math.sqrt(varianceOf(lucks) / lucks.length);
    const figure = `${mean.toFixed(4)} ± ${margin.toFixed(4)}, ${lucks.length} games, rank ${meanOf(ranks).toFixed(2)}`;
    report(`Mean luck of ${name}`, figure, '0', Math.abs(mean) <= margin);
  });
}
