// A range of a run's games: the unit of work of a thread, here or on another machine.
import type { RecordFormat } from '../../../game/records/formats';
import { saveRecord } from '../../../game/records/node/save';
import { GameLog } from '../../match/game-log';
import { StoppedAtFault, playMatch, type MatchResult } from '../../match/match';
import { EngineReferee, type RefereeClass } from '../../match/referee';
import type { Actor } from '../../seat/actor';
import { loadActor } from '../../seat/node/load-actor';
import { offeredActor, type OfferedBots } from '../../seat/offered-bots';
import {
  addSample,
  faultReport,
  type FaultReport,
  type PlayedGame,
  type Tally,
} from '../../statistics/tally';
import { emptyTallyFor, gamesPerSample, type Engine, type Experiment } from '../plan';
import { scheduleOf } from '../schedule';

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
}

export interface JobResult {
  readonly tally: Tally;
  readonly games: readonly PlayedGame[];
  /** `output` is an index into the job's outputs. */
  readonly records: readonly { game: number; output: number; stem: string; text: string }[];
  readonly milliseconds: number;
  /** The fault at which a strict job stopped. */
  readonly stoppedAt?: FaultReport;
}

export async function refereeFor(engine: Engine): Promise<RefereeClass> {
  return engine === 'bgio' ? (await import('../../match/bgio-referee')).BgioReferee : EngineReferee;
}

export async function loadActors(
  { actors, rules }: Experiment,
  offered: OfferedBots = {},
): Promise<Actor[]> {
  const loaded: Actor[] = [];
  for (const text of actors) {
    loaded.push(await loadActor(offeredActor(text, offered), rules));
  }
  return loaded;
}

export async function runJob(job: Job): Promise<JobResult> {
  const { experiment, firstGame, games, listsGames, outputs, offered, strict } = job;
  const { rules } = experiment;
  const loaded = await loadActors(experiment, offered);
  const Referee = await refereeFor(experiment.engine);
  const recorder = outputs.length > 0 || job.keepsTranscripts ? await import('./recorder') : null;
  const fixtureAt = scheduleOf(experiment);
  const started = performance.now();

  const tally = emptyTallyFor(experiment);
  const listed: PlayedGame[] = [];
  const records: JobResult['records'][number][] = [];
  let sample: PlayedGame[] = [];
  let stoppedAt: FaultReport | undefined;
  for (let index = firstGame; index < firstGame + games; index++) {
    const { seed, seating } = fixtureAt(index);
    const actors = seating.map((actor) => loaded[actor]);
    const log = recorder && new GameLog();
    const { listener, onNote } = log ?? {};
    let result: MatchResult;
    try {
      result = await playMatch({ rules, seed, actors, Referee, listener, onNote, strict });
    } catch (error) {
      if (!(error instanceof StoppedAtFault)) throw error;
      stoppedAt = faultReport({ index, seed, seating }, error.fault);
      break;
    }
    const players = seating.map((actor) => experiment.actors[actor]);
    const transcript = recorder?.transcribe({ rules, players, seed, ...log! });
    outputs.forEach(({ folder, format }, output) => {
      const stem = `${String(index).padStart(6, '0')}-${seed}`;
      const text = recorder!.writeRecord(transcript!, format);
      if (folder === null) records.push({ game: index, output, stem, text });
      else saveRecord({ folder, format }, stem, text);
    });
    // Fields after a spread would make V8 a new hidden class for every game, in its old space.
    sample.push({
      index,
      seating,
      transcript: job.keepsTranscripts ? transcript : undefined,
      ...result,
    });
    if (sample.length < gamesPerSample(experiment)) continue;
    addSample(tally, sample);
    if (listsGames) listed.push(...sample);
    sample = [];
  }
  return { tally, games: listed, records, milliseconds: performance.now() - started, stoppedAt };
}
