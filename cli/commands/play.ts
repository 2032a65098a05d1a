import { InvalidArgumentError, type Command } from 'commander';
import { playCommand } from '../../arena/report/node/games';
import { formatCount } from '../../arena/report/text';
import { saveGame } from '../../arena/run/node/recorder';
import { formatFault } from '../../bots/host/hosted-bot';
import { InputError } from '../../game/errors';
import {
  resolveSeatActors,
  addGameOptions,
  addViewingOptions,
  prepareOutputs,
  formatRuleFlags,
  loadRules,
  resolveSeedFlag,
  integerParser,
} from '../options';
import { CheckFailedError, print, printMessage } from '../output';
import { serveUntilClosed } from '../terminal/gui-server';
import { playInTerminal, type PlayFlags } from '../terminal/play';

const MAX_FAULTS_SHOWN = 10;

function parseActorNumbers(text: string): number[] {
  if (/^\d+(,\d+){2,3}$/.test(text)) return text.split(',').map(Number);
  throw new InvalidArgumentError('Expected a number for each seat, such as 2,0,3,1.');
}

export function define(command: Command): void {
  addViewingOptions(addGameOptions(command))
    .option('--seat <seat>', 'viewpoint for -v (default: 0)', integerParser(0, 3))
    .option('--actor-numbers <list>', 'numbers that -v shows before the names', parseActorNumbers)
    .option('--json', 'print only the result, as JSON')
    .action(run);
}

async function run(flags: PlayFlags): Promise<void> {
  const rules = await loadRules(flags);
  const actors = resolveSeatActors(flags, rules);
  const { seat: viewpoint = 0, actorNumbers: numbers } = flags;
  if (viewpoint >= rules.seats || (numbers && numbers.length !== rules.seats)) {
    throw new InputError(`--seat and --actor-numbers must fit these rules' ${rules.seats} seats`);
  }
  const seed = resolveSeedFlag(flags);
  const outputs = await prepareOutputs(flags);

  const { result, faults, server, ...log } = await playInTerminal(rules, seed, actors, flags);
  if (!result) {
    server?.close();
    printMessage('The game was left unfinished.');
  }
  for (const fault of faults.slice(0, MAX_FAULTS_SHOWN)) {
    const { seat, round } = fault;
    printMessage(`Fault by ${actors[seat]} in seat ${seat}, ${round}: ${formatFault(fault)}`);
  }
  if (faults.length > 0) {
    const command = playCommand(seed, actors, formatRuleFlags(flags));
    printMessage(
      `${formatCount(faults.length, 'fault')} in all. To play this game again:\n  ${command}`,
    );
  }
  for (const output of outputs) {
    printMessage(`Wrote ${saveGame(output, seed, { rules, players: actors, seed, ...log })}`);
  }
  if (flags.strict && faults.length > 0) {
    throw new CheckFailedError('--strict stopped the game at its first fault');
  }
  if (flags.json && result) {
    const { scores, ranks, results } = result.outcome;
    const { rounds } = result;
    await print(JSON.stringify({ seed, actors, scores, ranks, results, rounds, faults }));
  }
  if (server && result) await serveUntilClosed(server);
}
