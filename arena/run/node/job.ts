// Jobs, which are the units of work of a thread on this machine or another, and pools that run them.
import type { Actor } from '../../../bots/host/actor';
import {
  isModulePath,
  isPythonPath,
  parseActorSpec,
  type Argument,
} from '../../../bots/host/actor-spec';
import { formatFault } from '../../../bots/host/hosted-bot';
import { withBatching } from '../../../bots/host/node/batch';
import {
  BUILT_IN_BOTS,
  resolveOfferedActor,
  type OfferedBots,
} from '../../../bots/host/node/built-in';
import {
  checkFingerprints,
  fingerprintActor,
  fingerprintActors,
  type Fingerprints,
} from '../../../bots/host/node/fingerprint';
import { isModelActor, loadActor, needsOneThread } from '../../../bots/host/node/load-actor';
import { withOwnTimeLimit, withTimeLimit } from '../../../bots/host/node/time-limit';
import type { GameEvent } from '../../../game/engine/events';
import type { Seat } from '../../../game/engine/state';
import type { Rules } from '../../../game/rules/options';
import type { RecordFormat } from '../../../records/formats';
import { saveRunRecord } from '../../../records/node/save';
import { GameLog, EngineReferee, type RefereeClass } from '../../match/game-loop';
import { StrictFaultError, playMatch, type MatchResult } from '../../match/match';
import {
  addSample,
  quantiseLuck,
  toFaultReport,
  type FaultReport,
  type PlayedGame,
} from '../../statistics/tally';
import { createTally, gamesPerSample, createSchedule, type Engine, type Experiment } from '../plan';
import type { GameBatch } from '../study';
import type { BotCallTracker } from './call-tracker';

export interface PlayOptions {
  /** Whether to stop at the first fault. */
  readonly strict?: boolean;
  /** In seconds. A longer decision is a fault. */
  readonly decisionTimeout?: number;
  /** A call into a bot that lasts this many seconds ends the run. */
  readonly hangSeconds?: number;
  /** How many games each thread plays concurrently. */
  readonly concurrency?: number;
  /** Whether the games that are returned include their transcripts. */
  readonly keepsTranscripts?: boolean;
}

/** A range of a run's games. */
export interface Job extends PlayOptions {
  readonly experiment: Experiment & Lineup;
  /** The job fails if the files of these bots are no longer the same. */
  readonly fingerprints?: Fingerprints;
  /** `firstGame` and `games` are multiples of the sample size. */
  readonly firstGame: number;
  readonly games: number;
  /** Whether to return each game as well as the totals. */
  readonly listsGames: boolean;
  /** Records with no folder are returned with the result. */
  readonly outputs: readonly { readonly folder: string | null; readonly format: RecordFormat }[];
}

/** A bot that is blocking its thread, or has crashed it. */
export interface BotIncident {
  readonly game: number;
  readonly seed: string;
  /** The actor in each seat. */
  readonly players: readonly string[];
  readonly seat: Seat;
  readonly message: string;
}

/** A list of actors, with everything that is needed to load them. */
export interface Lineup extends Pick<Experiment, 'actors' | 'rules'> {
  /** On a queue worker, the bots that it offers by name. */
  readonly offered?: OfferedBots;
  /** In a resumed run, the fingerprints of the bots that played its first games. */
  readonly expected?: Fingerprints;
}

export interface JobResult extends GameBatch {
  /** `output` is an index into the job's outputs. */
  readonly records: readonly { game: number; seed: string; output: number; text: string }[];
  readonly milliseconds: number;
  /** The fingerprint of each of the experiment's actors. */
  readonly fingerprintIds: readonly string[];
  /** The fault at which a strict job stopped. */
  readonly stoppedAt?: FaultReport;
  /** What crashed the job's thread. The other fields cover only the games before that. */
  readonly crash?: BotIncident;
}

export async function loadReferee(engine: Engine): Promise<RefereeClass> {
  return engine === 'bgio' ? (await import('../../match/bgio-referee')).BgioReferee : EngineReferee;
}

function resolveActorSpecs({ actors, offered = {} }: Lineup): string[] {
  return actors.map((text) => resolveOfferedActor(text, offered));
}

export function actorNames(lineup: Lineup): string[] {
  return resolveActorSpecs(lineup).map((spec) => parseActorSpec(spec).name);
}

export const hasUserCode = (lineup: Lineup): boolean => actorNames(lineup).some(isModulePath);

/**
 * The main thread must stay free to supervise a user's code. It also outlives the run, and must not
 * keep a model or a reused program that a later run would take for the current one.
 */
export function needsOwnThreads(lineup: Lineup): boolean {
  const keepsFiles = (actor: string): boolean =>
    isModelActor(actor) || parseActorSpec(actor).named.reuse === true;
  return hasUserCode(lineup) || resolveActorSpecs(lineup).some(keepsFiles);
}

/** More games would save few round trips, and their states would not fit in the CPU's cache. */
const MAX_INTERLEAVED_GAMES = 96;

/**
 * Whether to play a job's games concurrently without being asked to. A round trip to Python costs
 * ten times a simple decision, so it should carry many. Other programs would need a process for
 * each game, other users' bots may keep global state, and a time limit is for one decision.
 */
export function interleavesGames(lineup: Lineup, options: PlayOptions): boolean {
  if (options.concurrency !== undefined || options.decisionTimeout !== undefined) return false;
  const others = actorNames(lineup).filter((name) => !Object.hasOwn(BUILT_IN_BOTS, name));
  return others.length > 0 && others.every(isPythonPath);
}

/** Identical specifications share one Actor object. */
async function loadActors(
  lineup: Lineup,
  adapt = (actor: Actor): Actor => actor,
): Promise<Actor[]> {
  const texts = resolveActorSpecs(lineup);
  const loaded = new Map<string, Actor>();
  for (const text of new Set(texts)) loaded.set(text, adapt(await loadActor(text, lineup.rules)));
  return texts.map((text) => loaded.get(text)!);
}

export interface LineupFacts {
  readonly fingerprints: Fingerprints;
  readonly needsOneThread: boolean;
}

/** Checks that the actors load, and that their files did not change meanwhile. */
export async function inspectLineup(lineup: Lineup): Promise<LineupFacts> {
  await checkFingerprints(lineup.expected ?? {});
  const fingerprints = await fingerprintActors(resolveActorSpecs(lineup));
  const actors = await loadActors(lineup);
  await checkFingerprints(fingerprints);
  return { fingerprints, needsOneThread: actors.some(needsOneThread) };
}

/** The static fields of a bot class that `tune` reads. */
interface TunableBotClass {
  readonly defaults?: Readonly<Record<string, unknown>>;
  readonly ranges?: Readonly<Record<string, { readonly isWhole?: boolean } | undefined>>;
}

/** For each of these arguments of the first actor, its value and whether it must be an integer. */
export async function readTunables(
  lineup: Lineup,
  names: readonly string[],
): Promise<{ start?: Argument; isWhole?: boolean }[]> {
  const [{ Bot, options }] = await loadActors(lineup);
  const { defaults, ranges } = Bot as TunableBotClass;
  const starts = { ...defaults, ...options };
  return names.map((name) => {
    const start = starts[name];
    const isArgument = ['string', 'boolean'].includes(typeof start) || Number.isFinite(start);
    return {
      start: isArgument ? (start as Argument) : undefined,
      isWhole: Boolean(ranges?.[name]?.isWhole),
    };
  });
}

type GameEnd =
  { readonly game: PlayedGame; readonly texts: string[] } | Pick<JobResult, 'stoppedAt' | 'crash'>;

/** Returns a function that plays the game with a given index, and serialises its records. */
async function createGamePlayer(
  job: Job,
  threadTracker?: BotCallTracker,
): Promise<(index: number) => Promise<GameEnd>> {
  const { experiment, outputs, keepsTranscripts, strict, decisionTimeout, concurrency = 1 } = job;
  const { rules } = experiment;
  const loaded = await loadActors(experiment, (actor) => {
    const batched = concurrency > 1 ? withBatching(actor) : actor;
    return withTimeLimit(withOwnTimeLimit(batched, job.hangSeconds), decisionTimeout);
  });
  // Python's process is watched by its bots, which know the culprit among concurrent games.
  const isOnThread = (name: string): boolean => isModulePath(name) && !isPythonPath(name);
  const tracker = actorNames(experiment).some(isOnThread) ? threadTracker : undefined;
  const Referee = await loadReferee(experiment.engine);
  const needsRecord = outputs.length > 0 || keepsTranscripts;
  const luckOf = experiment.luck ? (await import('../../../analysis/luck/luck')).luckOf : null;
  const recorder = needsRecord || luckOf ? await import('./recorder') : null;
  const schedule = createSchedule(experiment);

  return async (index) => {
    const { seed, seating } = schedule(index);
    const players = seating.map((actor) => experiment.actors[actor]);
    const seated = seating.map((actor) => loaded[actor]);
    const actors = tracker?.beginGame(index, seated) ?? seated;
    const log = recorder && new GameLog();
    const [listener, onNote] = [log?.listener, needsRecord ? log!.onNote : undefined];
    let result: MatchResult;
    try {
      result = await playMatch({ rules, seed, actors, Referee, listener, onNote, strict });
    } catch (error) {
      if (!(error instanceof StrictFaultError)) throw error;
      tracker?.endGame();
      const { fault, isCrash } = error;
      if (!isCrash) return { stoppedAt: toFaultReport({ index, seed, seating }, fault) };
      const message = formatFault(fault);
      return { crash: { game: index, seed, players, seat: fault.seat, message } };
    }
    // Node reports an unhandled rejection only between turns of the event loop. Yield now, so that
    // it is attributed to this game.
    if (tracker) await new Promise(setImmediate);
    tracker?.endGame();

    const { events = [], notes } = log ?? {};
    const rotation = experiment.duplicate ? index % rules.seats : undefined;
    const transcript = recorder?.transcribe({ rules, players, seed, rotation, events, notes });
    // Keep the spread last. Otherwise V8 creates a hidden class, in old space, for every game.
    const game = {
      index,
      seating,
      transcript: keepsTranscripts ? transcript : undefined,
      luck: luckOf ? quantiseLuck(luckOf(transcript!)!.total) : undefined,
      ...result,
    };
    return { game, texts: outputs.map(({ format }) => recorder!.writeRecord(transcript!, format)) };
  };
}

/** `tracker` lets the main thread see which bot a game thread is calling. */
export async function runJob(job: Job, tracker?: BotCallTracker): Promise<JobResult> {
  const { experiment, firstGame, games, listsGames, outputs } = job;
  const isInterleaved = interleavesGames(experiment, job);
  const { concurrency = isInterleaved ? Math.min(games, MAX_INTERLEAVED_GAMES) : 1 } = job;
  // A file may be read at any moment, so games count only if it is the same before and after them.
  const checkFiles = (): Promise<void> => checkFingerprints(job.fingerprints ?? {});
  await checkFiles();
  const fingerprintIds: string[] = [];
  for (const actor of resolveActorSpecs(experiment)) {
    fingerprintIds.push((await fingerprintActor(actor)).id);
  }
  const play = await createGamePlayer(job, tracker);
  await checkFiles();
  const started = performance.now();
  const tally = createTally(experiment);
  const listed: PlayedGame[] = [];
  const records: JobResult['records'][number][] = [];
  let sample: PlayedGame[] = [];

  function addGame(game: PlayedGame, texts: readonly string[]): void {
    texts.forEach((text, output) =>
      records.push({ game: game.index, seed: game.seed, output, text }),
    );
    if (sample.push(game) < gamesPerSample(experiment)) return;
    addSample(tally, sample);
    if (listsGames) listed.push(...sample);
    sample = [];
  }

  // Concurrent games finish in any order, and are added in index order.
  const ended = new Map<number, GameEnd>();
  let [nextToPlay, nextToAdd, end] = [firstGame, firstGame, firstGame + games];
  let stop: Pick<JobResult, 'stoppedAt' | 'crash'> | undefined;
  let crash: BotIncident | undefined;
  async function playInSequence(): Promise<void> {
    while (nextToPlay < end) {
      const index = nextToPlay++;
      const result = await play(index);
      ended.set(index, result);
      if ('crash' in result) [crash, end] = [crash ?? result.crash, nextToPlay];
      for (let next; !stop && (next = ended.get(nextToAdd)); ended.delete(nextToAdd++)) {
        if ('game' in next) addGame(next.game, next.texts);
        else [stop, end] = [next, nextToAdd];
      }
    }
  }
  await Promise.all(Array.from({ length: concurrency }, playInSequence));
  if (crash && concurrency > 1) {
    // The crash has ended every game that shared the process. One at a time finds its cause.
    const alone = await runJob({ ...job, concurrency: 1 }, tracker);
    if (!alone.crash) console.warn(`warning: games were replayed after a crash: ${crash.message}`);
    return alone;
  }
  await checkFiles();
  const unsaved = records.filter((record) => {
    const { folder, format } = outputs[record.output];
    if (folder !== null) saveRunRecord({ folder, format }, record);
    return folder === null;
  });
  const milliseconds = performance.now() - started;
  return { tally, games: listed, records: unsaved, milliseconds, fingerprintIds, ...stop };
}

/** Recorded games whose luck is to be measured. Null is a placeholder for a game to skip. */
export type LuckJob = readonly ({ rules: Rules; rounds: (readonly GameEvent[])[] } | null)[];

/** The ranks that each seat gained by luck, or null if that is unknown. */
export type LuckBySeat = readonly number[] | null;

export async function measureLuck(games: LuckJob): Promise<LuckBySeat[]> {
  const { luckOf } = await import('../../../analysis/luck/luck');
  return games.map((game) => {
    if (!game) return null;
    const rounds = game.rounds.map((events) => ({ wall: null, events }));
    const transcript = { rules: game.rules, rounds, players: [], outcome: null, warnings: [] };
    return luckOf(transcript)?.total ?? null;
  });
}

export interface JobOptions {
  /** Called, possibly more than once, while a decision is taking unusually long. */
  readonly onSlow?: (incident: BotIncident) => void;
  /** Abandons the job. */
  readonly signal?: AbortSignal;
}

/** What the runner needs of whatever plays its jobs: this thread, worker threads or the queue. */
export interface JobPool {
  /** How many jobs run at once. It may change during a run. */
  readonly threads: number;
  /** The target length of a job. Longer jobs cost less messaging; shorter ones balance better. */
  readonly jobMilliseconds: number;
  /** How many jobs to keep submitted for each thread. */
  readonly jobsPerThread: number;
  /** Of the actors that the pool was opened with. */
  readonly fingerprints: Fingerprints;
  run(job: Job, options?: JobOptions): Promise<JobResult>;
  measureLuck(games: LuckJob): Promise<LuckBySeat[]>;
  destroy(): Promise<void>;
}

export const LOCAL_JOB_MILLISECONDS = 150;

/** For one thread and no user code. It yields before each job, for signals and the progress bar. */
export const MAIN_THREAD_POOL: JobPool = {
  threads: 1,
  jobMilliseconds: LOCAL_JOB_MILLISECONDS,
  jobsPerThread: 1,
  fingerprints: {},
  run: (job) => new Promise(setImmediate).then(() => runJob(job)),
  measureLuck,
  destroy: () => Promise.resolve(),
};

/** Resolves to the promise's value, or to null as soon as the signal aborts. */
export function unlessAborted<Value>(
  promise: Promise<Value>,
  signal?: AbortSignal,
): Promise<Value | null> {
  return new Promise((resolve, reject) => {
    const abort = (): void => resolve(null);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    void promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}
