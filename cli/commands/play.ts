import type { Command } from 'commander';
import { faultText } from '../../arena/match/game-loop';
import { playCommand } from '../../arena/report/games';
import { count } from '../../arena/report/text';
import { saveGame } from '../../arena/run/node/recorder';
import {
  actorsFrom,
  addGameOptions,
  addViewingOptions,
  outputsFrom,
  ruleArguments,
  rulesFrom,
  seedFrom,
  type GameFlags,
  type ViewingFlags,
} from '../options';
import { CheckFailed, print, tell } from '../output';
import { serveUntilLeft } from '../terminal/gui-server';
import { playInTerminal } from '../terminal/play';

interface Flags extends GameFlags, ViewingFlags {
  readonly json?: boolean;
}

const FAULTS_SHOWN = 10;

export function define(command: Command): void {
  addViewingOptions(addGameOptions(command))
    .option('--json', 'print only the result, as JSON')
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const rules = await rulesFrom(flags);
  const actors = actorsFrom(flags, rules);
  const seed = seedFrom(flags);
  const outputs = await outputsFrom(flags);

  const { events, notes, result, faults, server } = await playInTerminal({
    rules,
    seed,
    actors,
    engine: flags.engine,
    pauseSeconds: flags.pause,
    isStepping: flags.step ?? false,
    isSilent: flags.json ?? false,
    isStrict: flags.strict,
    isWatched: flags.view ?? false,
  });
  if (!result) {
    server?.close();
    tell('The game was left unfinished.');
  }
  for (const fault of faults.slice(0, FAULTS_SHOWN)) {
    const { seat, round } = fault;
    tell(`Fault by ${actors[seat]} in seat ${seat}, ${round}: ${faultText(fault)}`);
  }
  if (faults.length > 0) {
    const again = playCommand({ seed, seating: [...actors.keys()] }, actors, ruleArguments(flags));
    tell(`${count(faults.length, 'fault')} in all. To play this game again:\n  ${again}`);
  }
  for (const output of outputs) {
    tell(`Wrote ${saveGame(output, seed, { rules, players: actors, seed, events, notes })}`);
  }
  if (flags.strict && faults.length > 0) {
    throw new CheckFailed('--strict stopped the game at its first fault');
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
  if (server && result) await serveUntilLeft(server);
}
