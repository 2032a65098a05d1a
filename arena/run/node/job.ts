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
  toFaultReport,
  quantiseLuck,
  type FaultReport,
  type PlayedGame,
  type Tally,
} from '../../statistics/tally';
import { createTally, gamesPerSample, type Engine, type Experiment } from '../plan';
import { createSchedule } from '../schedule';
import type { BotCallTracker } from './activity';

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
export interface BotIncident {
  readonly game: number;
  readonly seed: string;
  /** The actor in each seat. */
  readonly players: readonly string[];
  readonly seat: Seat;
  readonly message: string;
}

/** Some actors, with what it takes to load them. */
export interface Lineup extends Pick<Experiment, 'actors' | 'rules'> {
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
  readonly crash?: BotIncident;
}

export async function refereeFor(engine: Engine): Promise<RefereeClass> {
  return engine === 'bgio' ? (await import('../../match/bgio-referee')).BgioReferee : EngineReferee;
}

export function resolveActorSpecs({ actors, offered = {} }: Lineup): string[] {
  return actors.map((text) => offeredActor(text, offered));
}

export function hasUserCode(lineup: Lineup): boolean {
  return resolveActorSpecs(lineup).some((text) => isModulePath(parseActorSpec(text).name));
}

/** Actors with the same text are one object. */
export async function loadActors(
  lineup: Lineup,
  adapt = (actor: Actor): Actor => actor,
): Promise<Actor[]> {
  const texts = resolveActorSpecs(lineup);
  const loaded = new Map<string, Actor>();
  for (const text of new Set(texts)) loaded.set(text, adapt(await loadActor(text, lineup.rules)));
  return texts.map((text) => loaded.get(text)!);
}

type GameEnd =
  { readonly game: PlayedGame; readonly texts: string[] } | { readonly fault: FaultReport };

/** Gives a function that plays the job's game of an index, and writes its records as text. */
async function createGamePlayer(job: Job, threadTracker?: BotCallTracker): Promise<(index: number) => Promise<GameEnd>> {
  const { experiment, outputs, keepsTranscripts, strict, decisionTimeout, concurrency = 1 } = job;
  const { rules } = experiment;
  const lineup = { ...experiment, offered: job.offered };
  const loaded = await loadActors(lineup, (actor) =>
    withTimeLimit(concurrency > 1 ? batched(actor) : actor, decisionTimeout),
  );
  const tracker = hasUserCode(lineup) ? threadTracker : undefined;
  const Referee = await refereeFor(experiment.engine);
  const needsRecord = outputs.length > 0 || keepsTranscripts;
  const luckOf = experiment.luck ? (await import('../../../analysis/luck/luck')).luckOf : null;
  const recorder = needsRecord || luckOf ? await import('./recorder') : null;
  const schedule = createSchedule(experiment);

  return async (index) => {
    const { seed, seating } = schedule(index);
    const seated = seating.map((actor) => loaded[actor]);
    const actors = tracker?.beginGame(index, seated) ?? seated;
    const log = recorder && new GameLog();
    const [listener, onNote] = [log?.listener, needsRecord ? log!.onNote : undefined];
    let result: MatchResult;
    try {
      result = await playMatch({ rules, seed, actors, Referee, listener, onNote, strict });
    } catch (error) {
      if (!(error instanceof StoppedAtFault)) throw error;
      tracker?.endGame();
      return { fault: toFaultReport({ index, seed, seating }, error.fault) };
    }
    // Node reports a stray rejection only between turns of its event loop, and this game made it.
    if (tracker) await new Promise(setImmediate);
    tracker?.endGame();

    const players = seating.map((actor) => experiment.actors[actor]);
    const transcript = recorder?.transcribe({ rules, players, seed, ...log! });
    // Fields after a spread would make V8 a new hidden class for every game, in its old space.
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

/** `activity` is where a game thread shows what its bots are doing. */
export async function runJob(job: Job, tracker?: BotCallTracker): Promise<JobResult> {
  const { experiment, firstGame, games, listsGames, outputs, concurrency = 1 } = job;
  const play = await createGamePlayer(job, tracker);
  const started = performance.now();
  const tally = createTally(experiment);
  const listed: PlayedGame[] = [];
  const records: JobResult['records'][number][] = [];
  let sample: PlayedGame[] = [];

  function addGame(game: PlayedGame, texts: readonly string[]): void {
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
  const ended = new Map<number, GameEnd>();
  let [nextToPlay, nextToAdd, end] = [firstGame, firstGame, firstGame + games];
  let stoppedAt: FaultReport | undefined;
  async function playInSequence(): Promise<void> {
    while (nextToPlay < end) {
      const index = nextToPlay++;
      ended.set(index, await play(index));
      for (let next; !stoppedAt && (next = ended.get(nextToAdd)); ended.delete(nextToAdd++)) {
        if ('game' in next) addGame(next.game, next.texts);
        else [stoppedAt, end] = [next.fault, nextToAdd];
      }
    }
  }
  await Promise.all(Array.from({ length: concurrency }, playInSequence));
  return { tally, games: listed, records, milliseconds: performance.now() - started, stoppedAt };
}
