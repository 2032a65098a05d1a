// Plays a planned run, and keeps its files and its progress bar up to date.
import { StoppedAtFault } from '../../arena/match/match';
import { CsvFile, formatCsvHeader, formatCsvRows } from '../../arena/report/node/csv';
import { playCommand } from '../../arena/report/node/games';
import { formatEvidence } from '../../arena/report/summary';
import { count } from '../../arena/report/text';
import type { BotIncident } from '../../arena/run/node/job';
import { BotCrashError, formatIncident, runStudy } from '../../arena/run/node/simulate';
import { VERSION } from '../../arena/run/node/version';
import { gamesPlayed, type Experiment, type RunPlan, type RunProgress } from '../../arena/run/plan';
import type { Study } from '../../arena/run/study';
import { sequentialTest } from '../../arena/statistics/sequential';
import type { NamedFault, PlayedGame } from '../../arena/statistics/tally';
import { InputError } from '../../game/errors';
import { outputsFrom } from '../options';
import { notify, startProgress } from '../progress';
import { SAVE_MILLISECONDS, openQueuePool, withInterruptSignal, type PoolFlags } from './long-work';

export interface RunFlags extends PoolFlags {
  readonly strict?: boolean;
  readonly decisionTimeout?: number;
  readonly concurrency?: number;
}

interface RunOptions extends RunFlags {
  readonly earlier: RunProgress | null;
  readonly saveProgress?: (progress: RunProgress) => void;
  /** Writes games to standard output. */
  readonly printGames?: (games: readonly PlayedGame[], experiment: Experiment) => Promise<void>;
}

interface Ending {
  readonly progress: RunProgress;
  /** The fault at which a strict run stopped. */
  readonly fault?: NamedFault;
  failure?: InputError;
}

function withCommand(incident: BotIncident, { ruleFlags }: RunPlan): string {
  const command = playCommand(incident.seed, incident.players, ruleFlags);
  return `${formatIncident(incident)}\nTo play that game again:\n  ${command}`;
}

function warningOnceForEachBot(plan: RunPlan): (incident: BotIncident) => void {
  const named = new Set<string>();
  return (incident) => {
    const name = incident.players[incident.seat];
    if (!named.has(name)) notify(`warning: ${withCommand(incident, plan)}`);
    named.add(name);
  };
}

/** A sequential test's bar fills with its evidence, and any other with the games. */
async function startBar(plan: RunPlan, study: Study): Promise<{ update(): void; stop(): void }> {
  const { experiment, untilDecided } = plan;
  const bar = await startProgress(untilDecided ? 1 : study.games, untilDecided ? null : 'games');
  const update = (): void => {
    if (!untilDecided) return bar.update(gamesPlayed(study.totals));
    const { tally } = study.totals;
    const verdict = sequentialTest(tally, experiment.actors, untilDecided);
    bar.update(
      Math.abs(verdict.evidence),
      `${formatEvidence(verdict)} after ${count(tally.games, 'game')}`,
    );
  };
  update();
  return { update, stop: () => bar.stop() };
}

/** What ended the work early, if anything. */
async function causeOf(work: () => Promise<void> | void): Promise<Omit<Ending, 'progress'>> {
  try {
    await work();
    return {};
  } catch (error) {
    if (error instanceof StoppedAtFault) return { fault: error.fault as NamedFault };
    if (error instanceof InputError) return { failure: error };
    throw error;
  }
}

/** Gives how far the run got: to its end, a failure or Ctrl-C. A second Ctrl-C ends the process. */
export async function runPlan(plan: RunPlan, study: Study, options: RunOptions): Promise<Ending> {
  const { earlier, saveProgress, printGames, redis } = options;
  const outputs = await outputsFrom(plan);

  const started = performance.now();
  const openCsv = (path: string): CsvFile =>
    new CsvFile(path, formatCsvHeader(study.lineup), earlier?.csvBytes ?? 0);
  // A new file is begun with its first rows, so that a run which cannot start replaces nothing.
  let csv = plan.csv && earlier ? openCsv(plan.csv) : undefined;
  const onGames = async (played: readonly PlayedGame[], experiment: Experiment): Promise<void> => {
    if (plan.csv) (csv ??= openCsv(plan.csv)).add(formatCsvRows(played, experiment));
    await printGames?.(played, experiment);
  };

  const secondsBefore = earlier?.elapsedSeconds ?? 0;
  let elapsedSeconds = secondsBefore;
  const progress = (): RunProgress => ({
    playedBy: VERSION,
    plan,
    ...study.totals,
    elapsedSeconds,
    csvBytes: csv?.bytes ?? 0,
  });
  // Lines that scroll by on the same terminal show progress well enough.
  const bar = printGames && process.stdout.isTTY ? null : await startBar(plan, study);
  let gamesWritten = gamesPlayed(study.totals);
  let savedAt = -Infinity;
  const onProgress = (): void => {
    elapsedSeconds = Math.round(1000 * secondsBefore + performance.now() - started) / 1000;
    gamesWritten = gamesPlayed(study.totals);
    bar?.update();
    if (performance.now() - savedAt < SAVE_MILLISECONDS) return;
    saveProgress?.(progress());
    savedAt = performance.now();
  };

  const play = (signal: AbortSignal): Promise<void> =>
    runStudy(study, {
      threads: options.threads,
      openPool: redis === undefined ? undefined : (cast) => openQueuePool(cast, options, signal),
      signal,
      outputs,
      strict: options.strict,
      decisionTimeout: options.decisionTimeout,
      concurrency: options.concurrency,
      onSlow: warningOnceForEachBot(plan),
      onGames: plan.csv || printGames ? onGames : undefined,
      onProgress,
    });
  const cause = await causeOf(() => withInterruptSignal(play).finally(() => bar?.stop()));
  if (cause.failure instanceof BotCrashError) {
    cause.failure = new InputError(withCommand(cause.failure.incident, plan));
  }
  // If rows or records could not be written, the last save stands, and their games are played again.
  const isWhole = gamesWritten > 0 && gamesWritten === gamesPlayed(study.totals);
  const lastSave = isWhole && (await causeOf(() => saveProgress?.(progress())));
  return { progress: progress(), ...lastSave, ...cause };
}
