// Plays a planned run, and keeps its files and its progress bar up to date.
import { StoppedAtFault } from '../../arena/match/match';
import { CsvFile, formatCsvHeader, formatCsvRows } from '../../arena/report/node/csv';
import { playCommand } from '../../arena/report/node/games';
import { formatEvidence } from '../../arena/report/summary';
import { count } from '../../arena/report/text';
import type { BotIncident } from '../../arena/run/node/job';
import type { ProgressFile } from '../../arena/run/node/progress-file';
import { BotCrashError, formatIncident, runStudy } from '../../arena/run/node/simulate';
import { VERSION } from '../../arena/run/node/version';
import { gamesPlayed, type Experiment, type RunPlan, type RunProgress } from '../../arena/run/plan';
import type { Study } from '../../arena/run/study';
import { sequentialTest } from '../../arena/statistics/sequential';
import type { NamedFault, PlayedGame } from '../../arena/statistics/tally';
import { InputError, withMessage } from '../../game/errors';
import { outputsFrom } from '../options';
import { notify, startProgress } from '../progress';
import { openQueuePool, withInterruptSignal } from './long-run';
import type { RunFlags } from './plan';
import type { ResultPrinter } from './results';

/** Why a run ended early, unless it was Ctrl-C. */
interface StopCause {
  /** The fault at which a strict run stopped. */
  readonly fault?: NamedFault;
  readonly failure?: InputError;
}

function describeIncident(incident: BotIncident, { ruleFlags }: RunPlan): string {
  const command = playCommand(incident.seed, incident.players, ruleFlags);
  return `${formatIncident(incident)}\nTo play that game again:\n  ${command}`;
}

async function catchStopCause(plan: RunPlan, task: () => Promise<void> | void): Promise<StopCause> {
  try {
    await task();
    return {};
  } catch (error) {
    if (error instanceof StoppedAtFault) return { fault: error.fault as NamedFault };
    if (!(error instanceof InputError)) throw error;
    if (!(error instanceof BotCrashError)) return { failure: error };
    return { failure: withMessage(error, describeIncident(error.incident, plan)) };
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
    const status = `${formatEvidence(evidence)} after ${count(tally.games, 'game')}`;
    bar.update(Math.abs(evidence), status);
  };
  update();
  return { update, stop: () => bar.stop() };
}

/** Plays until the run ends, fails or is interrupted, and returns the state that it reached. */
export async function executePlan(
  plan: RunPlan,
  study: Study,
  flags: RunFlags,
  file: ProgressFile<RunProgress> | null,
  printer: ResultPrinter,
): Promise<StopCause & { state: RunProgress }> {
  const { threads, redis, strict, decisionTimeout, concurrency } = flags;
  const saved = file?.saved;
  const outputs = await outputsFrom(plan);

  const started = performance.now();
  const openCsv = (path: string): CsvFile =>
    new CsvFile(path, formatCsvHeader(study.lineup), saved?.csvBytes ?? 0);
  // A new file is created with its first rows, so that a run which cannot start overwrites nothing.
  let csv = plan.csv && saved ? openCsv(plan.csv) : undefined;
  async function onGames(games: readonly PlayedGame[], experiment: Experiment): Promise<void> {
    if (plan.csv) (csv ??= openCsv(plan.csv)).add(formatCsvRows(games, experiment));
    if (printer.printsGames) await printer.printGames(games, experiment);
  }

  const secondsBefore = saved?.elapsedSeconds ?? 0;
  let elapsedSeconds = secondsBefore;
  const getState = (): RunProgress => ({
    playedBy: VERSION,
    plan,
    ...study.totals,
    elapsedSeconds,
    csvBytes: csv?.bytes ?? 0,
  });
  // Games that scroll by on the same terminal show progress well enough.
  const bar = printer.printsGames && process.stdout.isTTY ? null : await startBar(plan, study);
  let gamesWritten = gamesPlayed(study.totals);
  function onProgress(): void {
    elapsedSeconds = Math.round(1000 * secondsBefore + performance.now() - started) / 1000;
    gamesWritten = gamesPlayed(study.totals);
    bar?.update();
    if (file?.isSaveDue) file.save(getState());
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
      outputs,
      strict,
      decisionTimeout,
      concurrency,
      onSlow,
      onGames: plan.csv || printer.printsGames ? onGames : undefined,
      onProgress,
    }).finally(() => bar?.stop());
  const cause = await catchStopCause(plan, () => withInterruptSignal(play));
  // If rows or records could not be written, keep the previous save, so those games are replayed.
  const isConsistent = gamesWritten > 0 && gamesWritten === gamesPlayed(study.totals);
  const saveFailure = isConsistent && (await catchStopCause(plan, () => file?.save(getState())));
  return { state: getState(), ...saveFailure, ...cause };
}
