import { InvalidArgumentError, type Command } from 'commander';
import { faultLine } from '../../arena/report/games';
import { count, grouped } from '../../arena/report/text';
import { VERSION } from '../../arena/run/node/version';
import { InputError } from '../../game/errors';
import { addGameOptions, threadsOption, wholeNumber } from '../options';
import { CheckFailed, EXIT, tell } from '../output';
import { checkOutputFiles } from '../simulation/output-files';
import { newPlan, resumedPlan, type PlanFlags } from '../simulation/plan';
import { ResultPrinter, type PrintFlags } from '../simulation/results';
import { runPlan } from '../simulation/run';

interface Flags extends PlanFlags, PrintFlags {
  readonly threads: number;
  readonly redis?: string;
  readonly workerWait: number;
  readonly resume?: string;
  readonly force?: boolean;
}

function numberList(text: string): number[] {
  if (/^\s*[+-]?\d+(\.\d+)?(\s*,\s*[+-]?\d+(\.\d+)?)*\s*$/.test(text)) {
    return text.split(',').map(Number);
  }
  throw new InvalidArgumentError('Expected numbers such as 90,45,0,-135.');
}

export function define(command: Command): void {
  command
    .option('-g, --games <count>', 'how many games', wholeNumber(1, 1e9))
    .addOption(threadsOption())
    .option('--duplicate', 'play each seed once in every seat rotation');
  addGameOptions(command)
    .option('--resume <file>', 'keep the progress in this file, and go on from it if it exists')
    .option('--redis <url>', 'let `riichi worker` on other machines play the games')
    .option(
      '--worker-wait <seconds>',
      'how long to wait for a first worker',
      wholeNumber(0, 1e7),
      30,
    )
    .option('--rank-points <list>', 'for each place (default: 90,45,0,-135)', numberList)
    .option('--report <file>', 'write a page of results, in HTML')
    .option('--csv [file]', 'write a row for each game, by default to standard output')
    .option('--force', 'let --report and --csv replace a file that is no such output')
    .option('--each', "print each game's seed, seating and result")
    .option('--json', 'print JSON')
    .action(run);
}

async function run(flags: Flags, command: Command): Promise<void> {
  if (flags.csv === true && (flags.json || flags.each)) {
    throw new InputError('--csv needs a file, to go with --json or --each');
  }
  const file =
    flags.resume === undefined
      ? null
      : (await import('../../arena/run/node/progress-file')).openProgressFile(flags.resume);

  const earlier = file?.earlier ?? null;
  const isGiven = (flag: keyof Flags): boolean =>
    command.getOptionValueSource(String(flag)) === 'cli';
  const plan = await (earlier ? resumedPlan(flags, isGiven, earlier) : newPlan(flags));
  checkOutputFiles(plan, flags);
  const done = earlier?.tally.games ?? 0;
  if (earlier) tell(`Resuming after ${grouped(done)} of ${count(plan.games, 'game')}.`);
  if (earlier && earlier.playedBy !== VERSION) {
    tell(
      `Version ${earlier.playedBy} played the first games. Bots may play differently in ${VERSION}.`,
    );
  }

  const printer = new ResultPrinter(flags, plan.experiment.actors);
  const { fault, failure, ...progress } = await runPlan(plan, {
    ...flags,
    earlier,
    saveProgress: file?.save,
    printGames: printer.wantsGames ? (played) => printer.printGames(played) : undefined,
  });
  if (fault) {
    await printer.printNoResults();
    tell(faultLine(fault, plan));
    throw new CheckFailed('--strict stopped the run at its first fault');
  }
  const { games } = progress.tally;
  const hasResults = failure ? games > done : games > 0;
  if (hasResults) await printer.printResults(progress);
  if (failure) throw failure;
  if (games === plan.games) return;

  const advice = file && games > 0 ? ` Go on with --resume ${flags.resume}` : '';
  tell(`Interrupted after ${grouped(games)} of ${count(plan.games, 'game')}.${advice}`);
  // A game may still be under way on this thread.
  process.stdout.write('', () => process.exit(EXIT.interrupted));
}
