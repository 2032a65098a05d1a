// What a run is to do, from its flags and from the progress of an earlier start.
import { resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { grouped } from '../../arena/report/text';
import { checkGames } from '../../arena/run/node/simulate';
import type { Plan, Progress } from '../../arena/run/plan';
import { InputError } from '../../game/errors';
import { actorsFrom, ruleArguments, rulesFrom, seedFrom, type GameFlags } from '../options';

export interface PlanFlags extends GameFlags {
  readonly games?: number;
  readonly duplicate?: boolean;
  /** True is standard output. */
  readonly csv?: string | true;
  readonly report?: string;
  readonly rankPoints?: readonly number[];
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
    seed: seedFrom(flags),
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
  if (isGiven('seed')) keep(`the seed ${experiment.seed}`, seedFrom(flags), experiment.seed);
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
