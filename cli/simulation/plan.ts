// What a run is to do, from its flags and from the progress of an earlier start.
import { grouped } from '../../arena/report/text';
import { loadStartingValues } from '../../arena/run/node/starting-values';
import {
  checkParameters,
  isRange,
  parseParameter,
  type TunedParameter,
} from '../../arena/run/parameters';
import {
  checkPlan,
  getRunKind,
  gamesPlayed,
  type RunPlan,
  type RunProgress,
  type RunKind,
} from '../../arena/run/plan';
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { parseActorSpec } from '../../bots/host/actor-spec';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { actorsFrom, ruleArguments, rulesFrom, seedFrom, type GameFlags } from '../options';
import { checkUnchanged } from './long-work';
import { resolvePathFlag } from './output-files';

export interface PlanFlags extends GameFlags {
  readonly games?: number;
  readonly duplicate?: boolean;
  readonly luck?: boolean;
  readonly untilDecided?: number;
  /** A league's actors. */
  readonly actors?: readonly string[];
  readonly param?: readonly string[];
  readonly redis?: string;
  /** True is standard output. */
  readonly csv?: string | true;
  readonly report?: string;
  readonly rankPoints?: readonly number[];
}

/** Without `-g`. It is whole sets of three games, and of four. */
const DEFAULT_MAX_GAMES = 1_200_000;

function loadParameters(flags: PlanFlags, rules: Rules): Promise<TunedParameter[]> {
  const { 0: actor, param = [], redis } = flags;
  if (actor === undefined) throw new InputError('name the actor to tune');
  const parameters = param.map(parseParameter);
  checkParameters(parameters);
  const isLocal = redis === undefined || Object.hasOwn(BUILT_IN_BOTS, parseActorSpec(actor).name);
  return loadStartingValues(parameters, actor, isLocal ? rules : null);
}

export async function createPlan(kind: RunKind, flags: PlanFlags): Promise<RunPlan> {
  const { engine, duplicate = false, luck, untilDecided, rankPoints, format } = flags;
  const games = flags.games ?? (untilDecided === undefined ? null : DEFAULT_MAX_GAMES);
  if (games === null) throw new InputError('say how many games to play, with -g or --games');
  const rules = await rulesFrom(flags);
  const lineup =
    kind === 'league'
      ? { actors: flags.actors ?? [], schedule: 'league' as const }
      : { actors: actorsFrom(flags, rules) };
  const parameters = kind === 'tune' ? await loadParameters(flags, rules) : undefined;
  const [out, csv, report] = [flags.out, flags.csv, flags.report].map(resolvePathFlag);
  return checkPlan({
    experiment: { rules, ...lineup, seed: seedFrom(flags), duplicate, engine, luck },
    games,
    untilDecided,
    parameters,
    ruleFlags: ruleArguments(flags),
    rankPoints,
    out,
    format,
    csv,
    report,
  });
}

type IsGiven = (flag: keyof PlanFlags) => boolean;

function checkSameActors(flags: PlanFlags, isGiven: IsGiven, { experiment, parameters }: RunPlan): void {
  const { actors, rules, schedule } = experiment;
  if (schedule === 'league') return checkUnchanged(`the actors ${actors.join(', ')}`, flags.actors, actors);
  actorsFrom(flags, rules).forEach((actor, index) => {
    const takesDefault = isGiven('defaultActor') && !(parameters && index === 0);
    if (flags[index as 0] !== undefined || takesDefault) {
      checkUnchanged(`${actors[index]} as actor ${index}`, actor, actors[index]);
    }
  });
}

function checkSameParameters({ param, games }: PlanFlags, { parameters = [], ...plan }: RunPlan): void {
  // The search's steps, and where the measurement begins, follow from the number of games.
  checkUnchanged(`-g ${plan.games}`, games, plan.games);
  const given = param?.map(parseParameter).map(({ name, values }, index) => {
    const { values: stored = [], start } = parameters[index] ?? {};
    // A step may have come from the bot.
    return { name, values: isRange(values) ? { ...stored, ...values } : values, start };
  });
  const stored = parameters.map(({ name, values, start }) => ({ name, values, start }));
  checkUnchanged('other values of --param', given, stored);
}

/** Flags may repeat the first start's, or be left out. `isGiven` tells them from their defaults. */
export async function resumePlan(
  kind: RunKind,
  flags: PlanFlags,
  isGiven: IsGiven,
  saved: RunProgress,
): Promise<RunPlan> {
  const { plan } = saved;
  const { experiment, untilDecided } = plan;
  if (getRunKind(plan) !== kind) {
    throw new InputError(`the run to resume was started by ${getRunKind(plan)}, not by ${kind}`);
  }
  if (isGiven('rules') || isGiven('rule')) {
    checkUnchanged('other rules', await rulesFrom(flags), experiment.rules);
  }
  if (isGiven('seed')) checkUnchanged(`the seed ${experiment.seed}`, seedFrom(flags), experiment.seed);
  checkUnchanged('no --duplicate', flags.duplicate, experiment.duplicate);
  checkUnchanged('no --luck', flags.luck, experiment.luck);
  const test = untilDecided ? `--until-decided ${untilDecided}` : 'no --until-decided';
  checkUnchanged(test, flags.untilDecided, untilDecided);
  checkSameActors(flags, isGiven, plan);
  if (plan.parameters) checkSameParameters(flags, plan);
  // These would lack the games that are done.
  checkUnchanged(plan.csv ? `--csv ${plan.csv}` : 'no CSV file', resolvePathFlag(flags.csv), plan.csv);
  checkUnchanged(plan.out ? `--out ${plan.out}` : 'no --out', resolvePathFlag(flags.out), plan.out);
  checkUnchanged('other formats', flags.format, plan.format ?? ['riichi']);

  const { games = plan.games, rankPoints = plan.rankPoints } = flags;
  if (games < gamesPlayed(saved)) {
    throw new InputError(`the run to resume has played ${grouped(gamesPlayed(saved))} games already`);
  }
  const engine = isGiven('engine') ? flags.engine : experiment.engine;
  return checkPlan({
    ...plan,
    experiment: { ...experiment, engine },
    games,
    rankPoints,
    report: resolvePathFlag(flags.report) ?? plan.report,
  });
}
