// What `simulate`, `league` and `tune` do: parse the options, play the run and print its results.
import { InvalidArgumentError, Option, type Command } from 'commander';
import { MAX_CONCURRENCY, MAX_RUN_GAMES } from '../../arena/limits';
import { StrictFaultError } from '../../arena/match/match';
import { formatCsvRows } from '../../arena/report/node/csv';
import {
  formatFaultLine,
  playCommand,
  formatGameJson,
  formatGameLine,
} from '../../arena/report/node/games';
import { formatEvidence } from '../../arena/report/simulation';
import { formatCount, formatInteger } from '../../arena/report/text';
import type { BotIncident } from '../../arena/run/node/job';
import { lockFile } from '../../arena/run/node/lock';
import type { ProgressFile } from '../../arena/run/node/progress-file';
import { BotCrashError, formatIncident, runStudy } from '../../arena/run/node/runner';
import { VERSION } from '../../arena/run/node/version';
import {
  actorsToFingerprint,
  gamesPlayed,
  type Experiment,
  type RunKind,
  type RunPlan,
  type RunProgress,
  type RunState,
} from '../../arena/run/plan';
import { createStudy, type Study } from '../../arena/run/study';
import { sequentialTest } from '../../arena/statistics/sequential';
import {
  countFaults,
  toNamedFault,
  type NamedFault,
  type PlayedGame,
} from '../../arena/statistics/tally';
import { InputError, withMessage } from '../../game/errors';
import { addGameOptions, integerParser } from '../options';
import {
  CheckFailedError,
  EXIT,
  printMessage,
  print,
  write,
  notify,
  startProgress,
} from '../output';
import {
  addLongRunOptions,
  openQueuePool,
  reportInterruption,
  withInterruptSignal,
} from './long-run';
import { checkSameBots, createPlan, decisionTimeoutOf, resumePlan, type RunFlags } from './plan';
import { RunFiles } from './run-files';

function reportFaults({ plan, tally, tuning }: RunState): void {
  const { faults, firstFaults } = tuning ?? {
    faults: countFaults(tally),
    firstFaults: tally.firstFaults.map((fault) => toNamedFault(fault, plan.experiment.actors)),
  };
  for (const fault of firstFaults) printMessage(formatFaultLine(fault, plan.ruleFlags));
  if (faults > 0) {
    printMessage(`${formatCount(faults, 'fault')} in all, each replaced by the default action.`);
  }
}

/** With `--json`, games are streamed into the results object, so that memory does not grow. */
class ResultPrinter {
  private hasPrintedGames = false;

  constructor(
    private readonly flags: RunFlags,
    private readonly csvHeader: string,
  ) {}

  get printsGames(): boolean {
    return this.flags.each === true || this.flags.csv === true;
  }

  printGames(games: readonly PlayedGame[], experiment: Experiment, csvRows: string): Promise<void> {
    if (this.flags.csv === true) {
      return write((games[0]?.index === 0 ? this.csvHeader : '') + csvRows);
    }
    return write(games.map((game) => this.formatGame(game, experiment)).join(''));
  }

  /** Call this instead of `printResults` to leave the streamed JSON valid. */
  async closeWithoutResults(): Promise<void> {
    if (this.hasPrintedGames && this.flags.json) await print('\n]}');
  }

  async printResults(state: RunState, results: unknown, formatText: () => string): Promise<void> {
    const { flags, hasPrintedGames } = this;
    const json = JSON.stringify(results);
    if (flags.json) await print(hasPrintedGames ? `\n],${json.slice(1)}` : json);
    else if (flags.csv === true) printMessage(formatText());
    else await print((hasPrintedGames ? '\n' : '') + formatText());

    reportFaults(state);
  }

  private formatGame(game: PlayedGame, experiment: Experiment): string {
    const isFirst = !this.hasPrintedGames;
    this.hasPrintedGames = true;
    if (this.flags.json) {
      return `${isFirst ? '{"each":[' : ','}\n${formatGameJson(game, experiment)}`;
    }
    return `${formatGameLine(game, experiment.actors)}\n`;
  }
}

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
    .option('-g, --games <count>', 'number of games to play', integerParser(1, MAX_RUN_GAMES))
    .option(
      '--concurrency <games>',
      'concurrent games on each thread, for a Python bot or one with chooseBatch',
      integerParser(1, MAX_CONCURRENCY),
    );
  addLongRunOptions(addGameOptions(command, seats), 'game');
  return command.option('--each', "print each game's seed, seating and result");
}

async function openProgress(path: string): Promise<ProgressFile<RunProgress>> {
  await lockFile(path);
  return (await import('../../arena/run/node/progress-file')).openRunProgress(path);
}

export async function runCommand<Results>(
  command: Command,
  flags: RunFlags,
  summarise: (state: RunState) => Results,
  formatText: (results: Results, state: RunState) => string,
): Promise<void> {
  if (flags.csv === true && (flags.json || flags.each)) {
    throw new InputError('--csv needs a file name when it is combined with --json or --each');
  }
  const kind = command.name() as RunKind;
  const file = flags.resume === undefined ? null : await openProgress(flags.resume);
  const saved = file?.saved;
  const plan = await (saved ? resumePlan(command, flags, saved) : createPlan(kind, flags));
  const study = createStudy(plan, saved);
  if (saved) await checkSameBots(saved, study.isOver);
  const files = new RunFiles(plan, study, saved);
  await files.claim(flags);
  const gamesBefore = gamesPlayed(study.totals);
  const outOf = (games: number): string =>
    `${formatInteger(games)} of ${formatCount(study.games, 'game')}`;
  if (saved) printMessage(`Resuming after ${outOf(gamesBefore)}.`);
  if (saved && !saved.fingerprints && !study.isOver) {
    printMessage(
      `Version ${saved.playedBy} played those games and took no fingerprints, so its bots cannot be checked.`,
    );
  }

  const printer = new ResultPrinter(flags, files.csvHeader);
  const { state, failure, save } = await executePlan(plan, study, flags, file, files, printer);
  if (failure instanceof StrictFaultError) {
    await printer.closeWithoutResults();
    printMessage(formatFaultLine(failure.fault as NamedFault, plan.ruleFlags));
    throw new CheckFailedError('--strict stopped the run at its first fault');
  }
  const games = gamesPlayed(state);
  if (games > (failure ? gamesBefore : 0)) {
    const results = summarise(state);
    await printer.printResults(state, results, () => formatText(results, state));
    await files.saveReport(state);
    // The report's hash lets a resumed run replace it.
    if (plan.report) save();
  }
  if (failure) throw failure;
  if (study.isOver) return;

  reportInterruption(kind, flags, games, outOf(games));
  // Exit explicitly, since a game may still be running on this thread.
  process.stdout.write('', () => process.exit(EXIT.interrupted));
}

function describeIncident(incident: BotIncident, { ruleFlags }: RunPlan): string {
  const command = playCommand(incident.seed, incident.players, ruleFlags);
  return `${formatIncident(incident)}\nTo play that game again:\n  ${command}`;
}

/** Returns the error if the task ends with a strict fault or bad input. Rethrows any other. */
async function catchFailure(plan: RunPlan, task: () => unknown): Promise<Error | null> {
  try {
    await task();
    return null;
  } catch (error) {
    if (error instanceof BotCrashError) {
      return withMessage(error, describeIncident(error.incident, plan));
    }
    if (error instanceof StrictFaultError || error instanceof InputError) return error;
    throw error;
  }
}

/** The bar shows the evidence of a sequential test, or otherwise the games played. */
async function startBar(plan: RunPlan, study: Study): Promise<{ update(): void; stop(): void }> {
  const { experiment, untilDecided } = plan;
  const bar = await startProgress(untilDecided ? 1 : study.games, untilDecided ? null : 'games');
  const update = (): void => {
    if (!untilDecided) return bar.update(gamesPlayed(study.totals));
    const { tally } = study.totals;
    const { evidence } = sequentialTest(tally, experiment.actors, untilDecided);
    const status = `${formatEvidence(evidence)} after ${formatCount(tally.games, 'game')}`;
    bar.update(Math.abs(evidence), status);
  };
  update();
  return { update, stop: () => bar.stop() };
}

/** Plays until the run ends, fails or is interrupted, and returns the state that it reached. */
async function executePlan(
  plan: RunPlan,
  study: Study,
  flags: RunFlags,
  file: ProgressFile<RunProgress> | null,
  files: RunFiles,
  printer: ResultPrinter,
): Promise<{ state: RunState; failure: Error | null; save: () => void }> {
  const { threads, redis, strict, concurrency } = flags;
  const saved = file?.saved;
  const started = performance.now();
  let fingerprints = saved?.fingerprints;
  async function onGames(
    games: readonly PlayedGame[],
    experiment: Experiment,
    playedIds: readonly string[],
  ): Promise<void> {
    // Only the variants of a tuning run have no fingerprint from the run's start.
    const ids = experiment.actors.map(
      (actor, index) => fingerprints![actor]?.id ?? playedIds[index],
    );
    const hasRows = files.csv !== undefined || flags.csv === true;
    const rows = hasRows
      ? formatCsvRows(games, experiment, files.hasFingerprintColumns ? ids : undefined)
      : '';
    files.csv?.add(rows);
    if (printer.printsGames) await printer.printGames(games, experiment, rows);
  }

  const secondsBefore = saved?.elapsedSeconds ?? 0;
  let elapsedSeconds = secondsBefore;
  const { gamesWithoutFingerprint } = saved ?? {};
  const getState = (): RunState => ({
    plan,
    ...study.totals,
    elapsedSeconds,
    fingerprints,
    gamesWithoutFingerprint,
  });
  const playedBy = saved && study.isOver ? saved.playedBy : VERSION;
  function save(): void {
    // If rows or records could not be written, keep the previous save, so those games are replayed.
    if (gamesWritten === 0 || gamesWritten !== gamesPlayed(study.totals)) return;
    file?.save({ playedBy, ...getState(), ...files.describe() });
  }
  // Games that scroll by on the same terminal show progress well enough.
  const bar = printer.printsGames && process.stdout.isTTY ? null : await startBar(plan, study);
  let gamesWritten = gamesPlayed(study.totals);
  function onProgress(): void {
    elapsedSeconds = Math.round(1000 * secondsBefore + performance.now() - started) / 1000;
    gamesWritten = gamesPlayed(study.totals);
    bar?.update();
    if (file?.isSaveDue) save();
  }

  const warnedAbout = new Set<string>();
  function onSlow(incident: BotIncident): void {
    const name = incident.players[incident.seat];
    if (!warnedAbout.has(name)) notify(`warning: ${describeIncident(incident, plan)}`);
    warnedAbout.add(name);
  }

  const play = (signal: AbortSignal): Promise<void> =>
    runStudy(study, {
      threads,
      openPool: redis === undefined ? undefined : (lineup) => openQueuePool(lineup, flags, signal),
      signal,
      actors: actorsToFingerprint(plan),
      expected: fingerprints,
      onStart(taken) {
        fingerprints ??= taken;
        files.start();
      },
      outputs: files.records,
      strict,
      decisionTimeout: decisionTimeoutOf(plan),
      concurrency,
      onSlow,
      onGames: plan.csv || printer.printsGames ? onGames : undefined,
      onProgress,
    }).finally(() => bar?.stop());
  const failure = await catchFailure(plan, () => withInterruptSignal(play));
  const saveFailure = await catchFailure(plan, save);
  return { state: getState(), failure: failure ?? saveFailure, save };
}
