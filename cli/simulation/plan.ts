// What a run is to do, from its flags and from the progress of an earlier start.
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Tally } from '../../bots/arena/tally';
import type { Experiment } from '../../bots/node/job';
import { checkGames } from '../../bots/node/simulate';
import { InputError } from '../../game/errors';
import type { RecordFormat } from '../../game/records/formats';
import { actorsFrom, ruleArguments, rulesFrom, seedFrom, type GameFlags } from '../options';
import { grouped } from '../output';

export interface PlanFlags extends GameFlags {
  readonly games?: number;
  readonly duplicate?: boolean;
  /** True is standard output. */
  readonly csv?: string | true;
  readonly report?: string;
  readonly rankPoints?: readonly number[];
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

const pathIn = (flag: unknown): string | undefined =>
  typeof flag === 'string' ? resolve(flag) : undefined;

function checked(plan: Plan): Plan {
  const { seats } = plan.experiment.rules;
  if (plan.rankPoints && plan.rankPoints.length !== seats) {
    throw new InputError(`--rank-points needs ${seats} numbers, one for each place`);
  }
  checkGames(plan.experiment, plan.games);
  return plan;
}

export async function newPlan(flags: PlanFlags): Promise<Plan> {
  const { games, engine, duplicate = false, rankPoints, format } = flags;
  if (games === undefined) throw new InputError('say how many games to play, with -g or --games');
  const rules = await rulesFrom(flags);
  const experiment = {
    rules,
    actors: actorsFrom(flags, rules),
    seed: await seedFrom(flags),
    duplicate,
    engine,
  };
  const [out, csv, report] = [flags.out, flags.csv, flags.report].map(pathIn);
  return checked({
    experiment,
    games,
    ruleFlags: ruleArguments(flags),
    rankPoints,
    out,
    format,
    csv,
    report,
  });
}

/** Flags may repeat the first start's, or be left out. `isGiven` tells them from their defaults. */
export async function resumedPlan(
  flags: PlanFlags,
  isGiven: (flag: keyof PlanFlags) => boolean,
  { plan, tally }: Progress,
): Promise<Plan> {
  const { experiment } = plan;
  const keep = (what: string, given: unknown, stored: unknown): void => {
    if (given === undefined || isDeepStrictEqual(given, stored)) return;
    throw new InputError(
      `the run to resume has ${what}: leave that flag out, or resume into another file`,
    );
  };
  if (isGiven('rules') || isGiven('rule')) {
    keep('other rules', await rulesFrom(flags), experiment.rules);
  }
  if (isGiven('seed')) keep(`the seed ${experiment.seed}`, await seedFrom(flags), experiment.seed);
  keep('no --duplicate', flags.duplicate, experiment.duplicate);
  actorsFrom(flags, experiment.rules).forEach((actor, index) => {
    const stored = experiment.actors[index];
    if (isGiven(index as 0) || isGiven('defaultActor')) {
      keep(`${stored} as actor ${index}`, actor, stored);
    }
  });
  // These would lack the games that are done.
  keep(plan.csv ? `--csv ${plan.csv}` : 'no CSV file', pathIn(flags.csv), plan.csv);
  keep(plan.out ? `--out ${plan.out}` : 'no --out', pathIn(flags.out), plan.out);
  keep('other formats', flags.format, plan.format ?? ['riichi']);

  const { games = plan.games, rankPoints = plan.rankPoints } = flags;
  if (games < tally.games) {
    throw new InputError(`the run to resume has played ${grouped(tally.games)} games already`);
  }
  const engine = isGiven('engine') ? flags.engine : experiment.engine;
  return checked({
    ...plan,
    experiment: { ...experiment, engine },
    games,
    rankPoints,
    report: pathIn(flags.report) ?? plan.report,
  });
}
