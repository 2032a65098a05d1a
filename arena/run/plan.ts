// The plan of a run and its state, which progress files store, and the schedule of its games.
import type { z } from 'zod';
import { InputError } from '../../game/errors';
import { MAX_ACTORS } from '../limits';
import { emptyTally, type Tally } from '../statistics/tally';
import type { runProgressSchema } from './schemas';

export { MAX_DECISION_SECONDS } from '../limits';

/** The contents of a progress file. */
export type RunProgress = Readonly<z.infer<typeof runProgressSchema>>;
/** Everything from which a run's results are computed. */
export type RunState = Omit<RunProgress, 'playedBy' | 'csvBytes'>;
/** The totals of the games played so far. */
export type RunTotals = Pick<RunProgress, 'tally' | 'tuning'>;
export type RunPlan = Readonly<RunProgress['plan']>;
/** Everything that determines the games of a run, as plain data. */
export type Experiment = Readonly<RunPlan['experiment']>;
export type Engine = Experiment['engine'];

/** A sample is a set of games that share a seed. Samples are statistically independent. */
export function gamesPerSample({ duplicate, rules, schedule, actors }: Experiment): number {
  if (schedule === 'variants') return actors.length - (rules.seats - 1);
  return duplicate ? rules.seats : 1;
}

export function createTally({ rules, actors, schedule }: Experiment): Tally {
  return emptyTally(rules.seats, actors.length, schedule === 'league');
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

export function gamesPlayed({ tally, tuning }: RunTotals): number {
  return tally.games + (tuning?.games ?? 0);
}
