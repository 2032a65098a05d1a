import { InvalidArgumentError, type Command } from 'commander';
import { playCommand } from '../../arena/report/node/games';
import { count } from '../../arena/report/text';
import { saveGame } from '../../arena/run/node/recorder';
import { faultText } from '../../bots/host/hosted-bot';
import { InputError } from '../../game/errors';
import {
  actorsFrom,
  addGameOptions,
  addViewingOptions,
  outputsFrom,
  ruleArguments,
  rulesFrom,
  seedFrom,
  wholeNumber,
  type GameFlags,
  type ViewingFlags,
} from '../options';
import { CheckFailed, print, tell } from '../output';
import { serveUntilLeft } from '../terminal/gui-server';
import { playInTerminal } from '../terminal/play';

interface Flags extends GameFlags, ViewingFlags {
  readonly seat?: number;
  readonly actorNumbers?: readonly number[];
  readonly json?: boolean;
}

const FAULTS_SHOWN = 10;

function actorNumbers(text: string): number[] {
  if (/^\d+(,\d+){2,3}$/.test(text)) return text.split(',').map(Number);
  throw new InvalidArgumentError('Expected a number for each seat, such as 2,0,3,1.');
}

export function define(command: Command): void {
  addViewingOptions(addGameOptions(command))
    .option(
      '--seat <seat>',
      'the seat from which -v shows the table (default: 0)',
      wholeNumber(0, 3),
    )
    .option(
      '--actor-numbers <list>',
      'by seat, the numbers that -v puts before the names',
      actorNumbers,
    )
    .option('--json', 'print only the result, as JSON')
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const rules = await rulesFrom(flags);
  const actors = actorsFrom(flags, rules);
  const { seat: viewpoint = 0, actorNumbers: numbers } = flags;
  if (viewpoint >= rules.seats || (numbers && numbers.length !== rules.seats)) {
    throw new InputError(`--seat and --actor-numbers must fit these rules' ${rules.seats} seats`);
  }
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
    decisionTimeout: flags.decisionTimeout,
    isWatched: flags.view ?? false,
    viewpoint,
    shownNames: numbers ? actors.map((actor, seat) => `${numbers[seat]} ${actor}`) : actors,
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
    const again = playCommand(seed, actors, ruleArguments(flags));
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
