// How fast each kind of bot plays: games per second, and CPU time per decision.
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  ExpertBot,
  MctsBot,
  NeuralBot,
  PolicyBot,
  playGame,
  type BotClass,
} from 'bgio-riichi/bots';
import { medianSeconds, runCommand, simulateArguments } from './command';
import { formatRate, report } from './report';
import { Stopwatch, timed } from './timed-games';

const MY_BOT = join(__dirname, '..', 'examples', 'my-bot.ts');
const DISCARDS_DRAW = join(__dirname, 'bots', 'discards-draw.ts');
const READS_ONLY = join(__dirname, 'bots', 'reads-only.ts');

const WARM_UP_GAMES = 3;
const TIMED_GAMES = 12;

const four = <Item>(item: Item): Item[] => [item, item, item, item];

/** The numbers of games are chosen so that each run takes a few seconds. */
const WORKLOADS = [
  { label: 'Four EfficiencyBot', actors: four('EfficiencyBot'), games: 2500 },
  { label: 'Four examples/my-bot.ts', actors: four(MY_BOT), games: 1500 },
  { label: 'Four files that discard their draw', actors: four(DISCARDS_DRAW), games: 3000 },
  { label: 'The same file with readsOnly', actors: four(READS_ONLY), games: 12_000 },
  { label: 'Four PolicyBot', actors: four('PolicyBot'), games: 2000 },
  { label: 'Four ExpertBot', actors: four('ExpertBot'), games: 20 },
  {
    label: 'RandomDiscard + 3 TiitoitsuBot',
    actors: ['RandomDiscard', 'TiitoitsuBot', 'TiitoitsuBot', 'TiitoitsuBot'],
    games: 12_000,
  },
];

/** The first run of a new file also compiles it, which must not slow its games. */
function compareFirstRun(): void {
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  try {
    const file = join(folder, 'my-bot.ts');
    copyFileSync(MY_BOT, file);
    const run = (): number => runCommand(simulateArguments(four(file), 1500, 1)).seconds;
    const ratio = run() / run();
    report('First run after an edit', `${ratio.toFixed(2)}× as long`, '1.3×', ratio <= 1.3);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Wall-clock rates of `riichi simulate` on one thread, including start-up. */
export function benchBots(): void {
  for (const { label, actors, games } of WORKLOADS) {
    const { seconds, peakMegabytes } = runCommand(simulateArguments(actors, games, 1));
    report(
      label,
      `${formatRate(games / seconds)} (${games} games, ${peakMegabytes.toFixed(0)} MB)`,
    );
  }
  compareFirstRun();
}

/**
 * Each bot's mean CPU time per decision, including `observe`, in games among four copies of itself.
 * The bots alternate game by game, so that a change in the machine's load affects them equally.
 */
export async function millisecondsPerDecision(classes: readonly BotClass[]): Promise<number[]> {
  const watches = classes.map(() => new Stopwatch());
  for (let game = 0; game < WARM_UP_GAMES + TIMED_GAMES; game++) {
    for (const [index, Bot] of classes.entries()) {
      const watch = game < WARM_UP_GAMES ? new Stopwatch() : watches[index];
      await playGame({ seed: `decisions ${game}`, bots: four(timed(Bot, watch)) });
    }
  }
  return watches.map(({ milliseconds, laps }) => milliseconds / laps.length);
}

export async function benchDecisions(): Promise<void> {
  const classes = [PolicyBot, ExpertBot, NeuralBot, MctsBot];
  for (const [index, time] of (await millisecondsPerDecision(classes)).entries()) {
    report(`${classes[index].name}'s CPU time per decision`, `${time.toPrecision(2)} ms`);
  }
}

/** `against` is another build's command, whose ExpertBot is then the one to compare with. */
export function benchPolicy(against?: string): void {
  const games = 2000;
  const expert = runCommand(simulateArguments(four('ExpertBot'), games, 1), against);
  const policy = runCommand(simulateArguments(four('PolicyBot'), games, 1));
  const [ours, theirs] = [games / policy.cpuSeconds, games / expert.cpuSeconds];
  const rates = `${formatRate(ours)} against ${formatRate(theirs)}`;
  const ratio = ours / theirs;
  report(
    'PolicyBot against ExpertBot, by CPU',
    `${ratio.toFixed(1)}× (${rates})`,
    '20×',
    ratio >= 20,
  );
  const memory = policy.peakMegabytes;
  report("PolicyBot's peak memory", `${memory.toFixed(0)} MB`, '250 MB', memory < 250);

  const [own, simple] = ['PolicyBot', 'EfficiencyBot'].map((bot) =>
    medianSeconds(simulateArguments(four(bot), 1, 1)),
  );
  const times = `${own.toFixed(2)} s against ${simple.toFixed(2)} s`;
  report(
    'One game, against EfficiencyBot',
    `${(own / simple).toFixed(2)}× (${times})`,
    '2×',
    own <= 2 * simple,
  );
}
