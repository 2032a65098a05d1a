// The plan of a run, and its state. Progress files store both.
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import type { RecordFormat } from '../../records/formats';
import type { SpsaState } from '../statistics/spsa';
import { emptyTally, type NamedFault, type Tally } from '../statistics/tally';
import type { TunedParameter } from './parameters';

export const ENGINES = ['direct', 'bgio'] as const;
export const SCHEDULES = ['league', 'variants'] as const;

export const MAX_RUN_GAMES = 1e9;
export const MAX_CONCURRENCY = 1024;
export const MAX_DECISION_SECONDS = 3600;
/** The tally has entries for pairs and orders of actors, so it grows much faster than this. */
export const MAX_ACTORS = 100;

export type Engine = (typeof ENGINES)[number];

/** Everything that determines the games of a run, as plain data. */
export interface Experiment {
  readonly rules: Rules;
  readonly seed: string;
  readonly actors: readonly string[];
  readonly duplicate: boolean;
  readonly engine: Engine;
  /** Whether each game's luck is measured. */
  readonly luck?: boolean;
  /**
   * How actors are seated. By default there is one actor for each seat. In a `league`, any number
   * of actors take turns. With `variants`, the last actors are fixed opponents, and each of the
   * others plays the same deal against them.
   */
  readonly schedule?: (typeof SCHEDULES)[number];
}

/** A sample is a set of games that share a seed. Samples are statistically independent. */
export function gamesPerSample({ duplicate, rules, schedule, actors }: Experiment): number {
  if (schedule === 'variants') return actors.length - (rules.seats - 1);
  return duplicate ? rules.seats : 1;
}

export function createTally({ rules, actors, schedule }: Experiment): Tally {
  return emptyTally(rules.seats, actors.length, schedule === 'league');
}

/** Output paths are absolute. Actors' paths stay as typed, since they also serve as names. */
export interface RunPlan {
  readonly experiment: Experiment;
  readonly games: number;
  /** The lead of actor 0, in ranks, that a sequential test looks for. */
  readonly untilDecided?: number;
  /** The arguments of actor 0 that are to be tuned. */
  readonly parameters?: readonly TunedParameter[];
  /** The rule options as typed, for the printed commands that replay a game. */
  readonly ruleFlags: readonly string[];
  readonly rankPoints?: readonly number[];
  readonly out?: string;
  readonly format?: readonly RecordFormat[];
  readonly csv?: string;
  readonly report?: string;
}

export type RunKind = 'simulate' | 'league' | 'tune';

export function getRunKind({ parameters, experiment }: RunPlan): RunKind {
  if (parameters) return 'tune';
  return experiment.schedule === 'league' ? 'league' : 'simulate';
}

export function checkPlan(plan: RunPlan): RunPlan {
  const { experiment, games, rankPoints, untilDecided } = plan;
  const { actors, rules } = experiment;
  if (rankPoints && rankPoints.length !== rules.seats) {
    throw new InputError(`--rank-points needs ${rules.seats} numbers, one for each place`);
  }
  if (untilDecided !== undefined && !(untilDecided > 0 && untilDecided <= 2)) {
    throw new InputError(
      `the lead to test for must be above 0 and at most 2 ranks, not ${untilDecided}`,
    );
  }
  if (experiment.schedule === 'league') {
    if (actors.length < 2 || actors.length > MAX_ACTORS) {
      throw new InputError(`a league needs from 2 to ${MAX_ACTORS} actors, not ${actors.length}`);
    }
  } else if (actors.length !== rules.seats) {
    throw new InputError(`these rules need ${rules.seats} actors, not ${actors.length}`);
  }
  const sampleSize = gamesPerSample(experiment);
  if (games % sampleSize === 0) return plan;
  const nearest = Math.ceil(games / sampleSize) * sampleSize;
  throw new InputError(
    `a duplicate run plays sets of ${sampleSize} games: ask for ${nearest}, not ${games}`,
  );
}

/** The state of a tuning run. It has either `listed` or `search`. */
export interface TuningTotals {
  /** The games played in the selection phase. */
  games: number;
  listed?: Tally;
  search?: SpsaState;
  /** `faults` and `firstFaults` cover the validation phase too. */
  faults: number;
  firstFaults: NamedFault[];
}

/** The totals of the games played so far. */
export interface RunTotals {
  /** In a tuning run, this covers only the validation phase. */
  readonly tally: Tally;
  readonly tuning?: TuningTotals;
}

export function gamesPlayed({ tally, tuning }: RunTotals): number {
  return tally.games + (tuning?.games ?? 0);
}

/** Everything from which a run's results are computed. */
export interface RunState extends RunTotals {
  readonly plan: RunPlan;
  readonly elapsedSeconds: number;
}

export interface RunProgress extends RunState {
  /** The version of the package that played the games. */
  readonly playedBy: string;
  /** The size of the CSV file when it holds exactly the games played so far. */
  readonly csvBytes: number;
}
