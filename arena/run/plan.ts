// What a run is to do, and how far it has got.
import type { RecordFormat } from '../../game/records/formats';
import type { Rules } from '../../game/rules/options';
import type { Tally } from '../statistics/tally';

export const ENGINES = ['direct', 'bgio'] as const;

export type Engine = (typeof ENGINES)[number];

/** All that decides a run's results, as plain data. */
export interface Experiment {
  readonly rules: Rules;
  readonly seed: string;
  readonly actors: readonly string[];
  readonly duplicate: boolean;
  readonly engine: Engine;
}

export function gamesPerSample({ duplicate, rules }: Experiment): number {
  return duplicate ? rules.seats : 1;
}

/** The outputs' paths are absolute. Actors' stay as they were typed, since they are names too. */
export interface Plan {
  readonly experiment: Experiment;
  readonly games: number;
  /** For the commands that play a game again. */
  readonly ruleFlags: readonly string[];
  readonly rankPoints?: readonly number[];
  readonly out?: string;
  readonly format?: readonly RecordFormat[];
  readonly csv?: string;
  readonly report?: string;
}

export interface Progress {
  /** The version of the package that played the games. */
  readonly playedBy: string;
  readonly plan: Plan;
  /** Of the run's first games. */
  readonly tally: Tally;
  readonly elapsedSeconds: number;
  /** The length of the CSV file with just those games. */
  readonly csvBytes: number;
}
