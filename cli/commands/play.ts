import type { Command } from 'commander';
import {
  actorsFrom,
  addGameOptions,
  addViewingOptions,
  outputsFrom,
  rulesFrom,
  seedFrom,
  type GameFlags,
  type ViewingFlags,
} from '../options';
import { print, tell } from '../output';

interface Flags extends GameFlags, ViewingFlags {
  readonly json?: boolean;
}

export function addPlay(program: Command): void {
  const command = program
    .command('play')
    .description('play one game in the terminal; -0 Manual seats you');
  addViewingOptions(addGameOptions(command))
    .option('--json', 'print only the result, as JSON')
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const { playInTerminal } = await import('../terminal/play');
  const rules = await rulesFrom(flags);
  const actors = actorsFrom(flags, rules);
  const seed = await seedFrom(flags);
  const outputs = await outputsFrom(flags, rules);

  const { events, result } = await playInTerminal({
    rules,
    seed,
    actors,
    engine: flags.engine,
    pauseSeconds: flags.pause,
    isStepping: flags.step ?? false,
    isSilent: flags.json ?? false,
  });
  if (!result) tell('The game was left unfinished.');
  for (const { seat, round, message } of result?.faults ?? []) {
    tell(`Fault by ${actors[seat]} in seat ${seat}, ${round}: ${message}`);
  }
  for (const output of outputs) {
    const { saveGame } = await import('../../bots/node/recorder');
    tell(`Wrote ${saveGame(output, seed, { rules, players: actors, seed, events })}`);
  }
  if (flags.json && result) {
    const { scores, ranks, results } = result.outcome;
    await print(
      JSON.stringify({
        seed,
        actors,
        scores,
        ranks,
        results,
        rounds: result.rounds,
        faults: result.faults,
      }),
    );
  }
}
