// The options and the flow that `simulate`, `league` and `tune` share.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { formatFaultLine } from '../../arena/report/node/games';
import { count, grouped } from '../../arena/report/text';
import { VERSION } from '../../arena/run/node/version';
import { MAX_CONCURRENCY, MAX_GAMES, gamesPlayed, type RunKind } from '../../arena/run/plan';
import { createStudy } from '../../arena/run/tuning';
import { InputError } from '../../game/errors';
import { addGameOptions, wholeNumber } from '../options';
import { CheckFailed, EXIT, tell } from '../output';
import { addLongRunOptions, checkOutputFiles, reportInterruption } from './long-run';
import { createPlan, resumePlan, type RunFlags } from './plan';
import { ResultPrinter, type ResultFormats } from './results';
import { executePlan } from './run';

function parseNumberList(text: string): number[] {
  if (/^\s*[+-]?\d+(\.\d+)?(\s*,\s*[+-]?\d+(\.\d+)?)*\s*$/.test(text)) {
    return text.split(',').map(Number);
  }
  throw new InvalidArgumentError('Expected numbers such as 90,45,0,-135.');
}

export function rankPointsOption(): Option {
  const help = 'points for each place (default: 90,45,0,-135)';
  return new Option('--rank-points <list>', help).argParser(parseNumberList);
}

/** `seats` lists the seats that get an option such as `-1`. */
export function addRunOptions(command: Command, seats?: readonly number[]): Command {
  command
    .option('-g, --games <count>', 'number of games to play', wholeNumber(1, MAX_GAMES))
    .option(
      '--concurrency <games>',
      'concurrent games on each thread, for a bot that implements chooseBatch',
      wholeNumber(1, MAX_CONCURRENCY),
    );
  addLongRunOptions(addGameOptions(command, seats), 'game');
  return command.option('--each', "print each game's seed, seating and result");
}

export async function runCommand<Results>(
  command: Command,
  flags: RunFlags,
  formats: ResultFormats<Results>,
): Promise<void> {
  if (flags.csv === true && (flags.json || flags.each)) {
    throw new InputError('--csv needs a file name when it is combined with --json or --each');
  }
  const kind = command.name() as RunKind;
  const file =
    flags.resume === undefined
      ? null
      : (await import('../../arena/run/node/progress-file')).openRunProgress(flags.resume);
  const saved = file?.saved;
  const isGiven = (flag: keyof RunFlags): boolean =>
    command.getOptionValueSource(String(flag)) === 'cli';
  const plan = await (saved ? resumePlan(kind, flags, isGiven, saved) : createPlan(kind, flags));
  const study = createStudy(plan, saved);
  checkOutputFiles(plan, flags);
  const gamesBefore = gamesPlayed(study.totals);
  const outOf = (games: number): string => `${grouped(games)} of ${count(study.games, 'game')}`;
  if (saved) tell(`Resuming after ${outOf(gamesBefore)}.`);
  if (saved && saved.playedBy !== VERSION) {
    tell(
      `Version ${saved.playedBy} played the first games. Bots may play differently in ${VERSION}.`,
    );
  }

  const printer = new ResultPrinter(flags);
  const { state, fault, failure } = await executePlan(plan, study, flags, file, printer);
  if (fault) {
    await printer.closeWithoutResults();
    tell(formatFaultLine(fault, plan.ruleFlags));
    throw new CheckFailed('--strict stopped the run at its first fault');
  }
  const games = gamesPlayed(state);
  if (games > (failure ? gamesBefore : 0)) await printer.printResults(formats, state);
  if (failure) throw failure;
  if (study.isOver) return;

  reportInterruption(kind, flags, games, outOf(games));
  // Exit explicitly, since a game may still be running on this thread.
  process.stdout.write('', () => process.exit(EXIT.interrupted));
}
