// What `simulate`, `league` and `tune` have in common, from their options to their exit codes.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { formatFaultLine } from '../../arena/report/node/games';
import { count, grouped } from '../../arena/report/text';
import { VERSION } from '../../arena/run/node/version';
import { MAX_CONCURRENCY, MAX_GAMES, gamesPlayed, type RunKind } from '../../arena/run/plan';
import { createStudy } from '../../arena/run/tuning';
import { InputError } from '../../game/errors';
import { addGameOptions, wholeNumber } from '../options';
import { CheckFailed, EXIT, tell } from '../output';
import { addLongRunOptions, adviceToResume } from './long-work';
import { checkOutputFiles } from './output-files';
import { createPlan, resumePlan, type PlanFlags } from './plan';
import { ResultPrinter, type Presentation, type PrintFlags } from './results';
import { runPlan, type RunFlags } from './run';

export interface Flags extends PlanFlags, PrintFlags, RunFlags {
  readonly resume?: string;
  readonly force?: boolean;
}

function numberList(text: string): number[] {
  if (/^\s*[+-]?\d+(\.\d+)?(\s*,\s*[+-]?\d+(\.\d+)?)*\s*$/.test(text)) {
    return text.split(',').map(Number);
  }
  throw new InvalidArgumentError('Expected numbers such as 90,45,0,-135.');
}

export function rankPointsOption(): Option {
  return new Option('--rank-points <list>', 'for each place (default: 90,45,0,-135)').argParser(
    numberList,
  );
}

/** `seats` are those that get an option such as `-1`. */
export function addRunOptions(command: Command, seats?: readonly number[]): Command {
  command
    .option('-g, --games <count>', 'how many games', wholeNumber(1, MAX_GAMES))
    .option(
      '--concurrency <games>',
      'games in flight on each thread, for a bot with chooseBatch',
      wholeNumber(1, MAX_CONCURRENCY),
    );
  return addLongRunOptions(addGameOptions(command, seats), 'game').option(
    '--each',
    "print each game's seed, seating and result",
  );
}

export async function runCommand<Results>(
  command: Command,
  flags: Flags,
  presentation: Presentation<Results>,
): Promise<void> {
  if (flags.csv === true && (flags.json || flags.each)) {
    throw new InputError('--csv needs a file, to go with --json or --each');
  }
  const kind = command.name() as RunKind;
  const file =
    flags.resume === undefined
      ? null
      : (await import('../../arena/run/node/progress-file')).openProgressFile(flags.resume);

  const earlier = file?.earlier ?? null;
  const isGiven = (flag: keyof Flags): boolean =>
    command.getOptionValueSource(String(flag)) === 'cli';
  const plan = await (earlier ? resumePlan(kind, flags, isGiven, earlier) : createPlan(kind, flags));
  const study = createStudy(plan, earlier ?? undefined);
  checkOutputFiles(plan, flags);
  const done = gamesPlayed(study.totals);
  const outOf = (games: number): string => `${grouped(games)} of ${count(study.games, 'game')}`;
  if (earlier) tell(`Resuming after ${outOf(done)}.`);
  if (earlier && earlier.playedBy !== VERSION) {
    tell(
      `Version ${earlier.playedBy} played the first games. Bots may play differently in ${VERSION}.`,
    );
  }

  const printer = new ResultPrinter(flags);
  const { progress, fault, failure } = await runPlan(plan, study, {
    ...flags,
    earlier,
    saveProgress: file?.save,
    printGames: printer.wantsGames ? printer.printGames.bind(printer) : undefined,
  });
  if (fault) {
    await printer.printNoResults();
    tell(formatFaultLine(fault, plan.ruleFlags));
    throw new CheckFailed('--strict stopped the run at its first fault');
  }
  const games = gamesPlayed(progress);
  if (games > (failure ? done : 0)) await printer.printResults(presentation, progress);
  if (failure) throw failure;
  if (study.isOver) return;

  const advice = file && games > 0 ? ` ${adviceToResume(kind, flags.resume!, flags)}` : '';
  tell(`Interrupted after ${outOf(games)}.${advice}`);
  // A game may still be under way on this thread.
  process.stdout.write('', () => process.exit(EXIT.interrupted));
}
