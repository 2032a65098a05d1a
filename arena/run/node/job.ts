// A range of a run's games: the unit of work of a thread, here or on another machine.
import type { Actor } from '../../../bots/host/actor';
import { isModulePath, parseActorSpec } from '../../../bots/host/actor-spec';
import { batched } from '../../../bots/host/node/batch';
import { loadActor } from '../../../bots/host/node/load-actor';
import { withTimeLimit } from '../../../bots/host/node/time-limit';
import { offeredActor, type OfferedBots } from '../../../bots/host/offered-bots';
import type { Seat } from '../../../game/engine/state';
import type { RecordFormat } from '../../../records/formats';
import { saveRecord } from '../../../records/node/save';
import { GameLog } from '../../match/game-log';
import { StoppedAtFault, playMatch, type MatchResult } from '../../match/match';
import { EngineReferee, type RefereeClass } from '../../match/referee';
import {
  addSample,
  faultReport,
  wholeLuck,
  type FaultReport,
  type PlayedGame,
  type Tally,
} from '../../statistics/tally';
import { emptyTallyFor, gamesPerSample, type Engine, type Experiment } from '../plan';
import { scheduleOf } from '../schedule';
import type { Activity } from './activity';

export interface Job {
  readonly experiment: Experiment;
  /** Both are multiples of the games in a sample. */
  readonly firstGame: number;
  readonly games: number;
  /** Whether to send each game back as well as the totals. */
  readonly listsGames: boolean;
  readonly keepsTranscripts?: boolean;
  /** Records without a folder come back with the result. */
  readonly outputs: readonly { readonly folder: string | null; readonly format: RecordFormat }[];
  readonly offered?: OfferedBots;
  /** Whether to stop at the first fault. */
  readonly strict?: boolean;
  /** In seconds. A longer decision is a fault. */
  readonly decisionTimeout?: number;
  /** How many games are in flight at once. */
  readonly concurrency?: number;
}

/** A bot that is holding its thread up, or has killed it. */
export interface Incident {
  readonly game: number;
  readonly seed: string;
  /** The actor in each seat. */
  readonly players: readonly string[];
  readonly seat: Seat;
  readonly message: string;
}

/** Some actors, with what it takes to load them. */
export interface Cast extends Pick<Experiment, 'actors' | 'rules'> {
  readonly offered?: OfferedBots;
}

export interface JobResult {
  readonly tally: Tally;
  readonly games: readonly PlayedGame[];
  /** `output` is an index into the job's outputs. */
  readonly records: readonly { game: number; output: number; stem: string; text: string }[];
  readonly milliseconds: number;
  /** The fault at which a strict job stopped. */
  readonly stoppedAt?: FaultReport;
  /** What killed the job's thread. The rest of the result is of the games before that. */
  readonly crash?: Incident;
}

export async function refereeFor(engine: Engine): Promise<RefereeClass> {
  return engine === 'bgio' ? (await import('../../match/bgio-referee')).BgioReferee : EngineReferee;
}

export function actorTexts({ actors, offered = {} }: Cast): string[] {
  return actors.map((text) => offeredActor(text, offered));
}

export function hasUsersCode(cast: Cast): boolean {
  return actorTexts(cast).some((text) => isModulePath(parseActorSpec(text).name));
}

/** Actors with the same text are one object. */
export async function loadActors(
  cast: Cast,
  adapt = (actor: Actor): Actor => actor,
): Promise<Actor[]> {
  const texts = actorTexts(cast);
  const loaded = new Map<string, Actor>();
  for (const text of new Set(texts)) loaded.set(text, adapt(await loadActor(text, cast.rules)));
  return texts.map((text) => loaded.get(text)!);
}

type Ending =
  { readonly game: PlayedGame; readonly texts: string[] } | { readonly fault: FaultReport };

/** Gives a function that plays the job's game of an index, and writes its records as text. */
async function playerFor(job: Job, shared?: Activity): Promise<(index: number) => Promise<Ending>> {
  const { experiment, outputs, keepsTranscripts, strict, decisionTimeout, concurrency = 1 } = job;
  const { rules } = experiment;
  const cast = { ...experiment, offered: job.offered };
  const loaded = await loadActors(cast, (actor) =>
    withTimeLimit(concurrency > 1 ? batched(actor) : actor, decisionTimeout),
  );
  const activity = hasUsersCode(cast) ? shared : undefined;
  const Referee = await refereeFor(experiment.engine);
  const isWritten = outputs.length > 0 || keepsTranscripts;
  const luckOf = experiment.luck ? (await import('../../../analysis/luck/luck')).luckOf : null;
  const recorder = isWritten || luckOf ? await import('./recorder') : null;
  const fixtureAt = scheduleOf(experiment);

  return async (index) => {
    const { seed, seating } = fixtureAt(index);
    const seated = seating.map((actor) => loaded[actor]);
    const actors = activity?.beginGame(index, seated) ?? seated;
    const log = recorder && new GameLog();
    const [listener, onNote] = [log?.listener, isWritten ? log!.onNote : undefined];
    let result: MatchResult;
    try {
      result = await playMatch({ rules, seed, actors, Referee, listener, onNote, strict });
    } catch (error) {
      if (!(error instanceof StoppedAtFault)) throw error;
      activity?.endGame();
      return { fault: faultReport({ index, seed, seating }, error.fault) };
    }
    // Node reports a stray rejection only between turns of its event loop, and this game made it.
    if (activity) await new Promise(setImmediate);
    activity?.endGame();

    const players = seating.map((actor) => experiment.actors[actor]);
    const transcript = recorder?.transcribe({ rules, players, seed, ...log! });
    // Fields after a spread would make V8 a new hidden class for every game, in its old space.
    const game = {
      index,
      seating,
      transcript: keepsTranscripts ? transcript : undefined,
      luck: luckOf ? wholeLuck(luckOf(transcript!)!.total) : undefined,
      ...result,
    };
    return { game, texts: outputs.map(({ format }) => recorder!.writeRecord(transcript!, format)) };
  };
}

/** `activity` is where a game thread shows what its bots are doing. */
export async function runJob(job: Job, activity?: Activity): Promise<JobResult> {
  const { experiment, firstGame, games, listsGames, outputs, concurrency = 1 } = job;
  const play = await playerFor(job, activity);
  const started = performance.now();
  const tally = emptyTallyFor(experiment);
  const listed: PlayedGame[] = [];
  const records: JobResult['records'][number][] = [];
  let sample: PlayedGame[] = [];

  function take(game: PlayedGame, texts: readonly string[]): void {
    outputs.forEach(({ folder, format }, output) => {
      const stem = `${String(game.index).padStart(6, '0')}-${game.seed}`;
      if (folder === null) records.push({ game: game.index, output, stem, text: texts[output] });
      else saveRecord({ folder, format }, stem, texts[output]);
    });
    if (sample.push(game) < gamesPerSample(experiment)) return;
    addSample(tally, sample);
    if (listsGames) listed.push(...sample);
    sample = [];
  }

  // Games in flight end in any order, and are taken in the order of the run.
  const ended = new Map<number, Ending>();
  let [nextToPlay, nextToTake, end] = [firstGame, firstGame, firstGame + games];
  let stoppedAt: FaultReport | undefined;
  async function playOneAfterAnother(): Promise<void> {
    while (nextToPlay < end) {
      const index = nextToPlay++;
      ended.set(index, await play(index));
      for (let next; !stoppedAt && (next = ended.get(nextToTake)); ended.delete(nextToTake++)) {
        if ('game' in next) take(next.game, next.texts);
        else [stoppedAt, end] = [next.fault, nextToTake];
      }
    }
  }
  await Promise.all(Array.from({ length: concurrency }, playOneAfterAnother));
  return { tally, games: listed, records, milliseconds: performance.now() - started, stoppedAt };
}
