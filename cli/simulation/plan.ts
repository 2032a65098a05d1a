// What a run is to do, from its flags and from the progress of an earlier start.
import { grouped } from '../../arena/report/text';
import { withStartingValues } from '../../arena/run/node/starting-values';
import {
  checkParameters,
  isRange,
  parseParameter,
  type Parameter,
} from '../../arena/run/parameters';
import {
  checkPlan,
  commandOf,
  gamesIn,
  type Plan,
  type Progress,
  type RunKind,
} from '../../arena/run/plan';
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { parseActorSpec } from '../../bots/host/actor-spec';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { actorsFrom, ruleArguments, rulesFrom, seedFrom, type GameFlags } from '../options';
import { keep } from './long-work';
import { pathIn } from './output-files';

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
const MAX_GAMES_TO_DECIDE = 1_200_000;

function parametersFrom(flags: PlanFlags, rules: Rules): Promise<Parameter[]> {
  const { 0: actor, param = [], redis } = flags;
  if (actor === undefined) throw new InputError('name the actor to tune');
  const parameters = param.map(parseParameter);
  checkParameters(parameters);
  const isHere = redis === undefined || Object.hasOwn(BUILT_IN_BOTS, parseActorSpec(actor).name);
  return withStartingValues(parameters, actor, isHere ? rules : null);
}

export async function newPlan(kind: RunKind, flags: PlanFlags): Promise<Plan> {
  const { engine, duplicate = false, luck, untilDecided, rankPoints, format } = flags;
  const games = flags.games ?? (untilDecided === undefined ? null : MAX_GAMES_TO_DECIDE);
  if (games === null) throw new InputError('say how many games to play, with -g or --games');
  const rules = await rulesFrom(flags);
  const cast =
    kind === 'league'
      ? { actors: flags.actors ?? [], schedule: 'league' as const }
      : { actors: actorsFrom(flags, rules) };
  const parameters = kind === 'tune' ? await parametersFrom(flags, rules) : undefined;
  const [out, csv, report] = [flags.out, flags.csv, flags.report].map(pathIn);
  return checkPlan({
    experiment: { rules, ...cast, seed: seedFrom(flags), duplicate, engine, luck },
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

function keepActors(flags: PlanFlags, isGiven: IsGiven, { experiment, parameters }: Plan): void {
  const { actors, rules, schedule } = experiment;
  if (schedule === 'league') return keep(`the actors ${actors.join(', ')}`, flags.actors, actors);
  actorsFrom(flags, rules).forEach((actor, index) => {
    const takesDefault = isGiven('defaultActor') && !(parameters && index === 0);
    if (flags[index as 0] !== undefined || takesDefault) {
      keep(`${actors[index]} as actor ${index}`, actor, actors[index]);
    }
  });
}

function keepParameters({ param, games }: PlanFlags, { parameters = [], ...plan }: Plan): void {
  // The search's steps, and where the measurement begins, follow from the number of games.
  keep(`-g ${plan.games}`, games, plan.games);
  const given = param?.map(parseParameter).map(({ name, values }, index) => {
    const { values: stored = [], start } = parameters[index] ?? {};
    // A step may have come from the bot.
    return { name, values: isRange(values) ? { ...stored, ...values } : values, start };
  });
  const stored = parameters.map(({ name, values, start }) => ({ name, values, start }));
  keep('other values of --param', given, stored);
}

/** Flags may repeat the first start's, or be left out. `isGiven` tells them from their defaults. */
export async function resumedPlan(
  kind: RunKind,
  flags: PlanFlags,
  isGiven: IsGiven,
  earlier: Progress,
): Promise<Plan> {
  const { plan } = earlier;
  const { experiment, untilDecided } = plan;
  if (commandOf(plan) !== kind) {
    throw new InputError(`the run to resume was started by ${commandOf(plan)}, not by ${kind}`);
  }
  if (isGiven('rules') || isGiven('rule')) {
    keep('other rules', await rulesFrom(flags), experiment.rules);
  }
  if (isGiven('seed')) keep(`the seed ${experiment.seed}`, seedFrom(flags), experiment.seed);
  keep('no --duplicate', flags.duplicate, experiment.duplicate);
  keep('no --luck', flags.luck, experiment.luck);
  const test = untilDecided ? `--until-decided ${untilDecided}` : 'no --until-decided';
  keep(test, flags.untilDecided, untilDecided);
  keepActors(flags, isGiven, plan);
  if (plan.parameters) keepParameters(flags, plan);
  // These would lack the games that are done.
  keep(plan.csv ? `--csv ${plan.csv}` : 'no CSV file', pathIn(flags.csv), plan.csv);
  keep(plan.out ? `--out ${plan.out}` : 'no --out', pathIn(flags.out), plan.out);
  keep('other formats', flags.format, plan.format ?? ['riichi']);

  const { games = plan.games, rankPoints = plan.rankPoints } = flags;
  if (games < gamesIn(earlier)) {
    throw new InputError(`the run to resume has played ${grouped(gamesIn(earlier))} games already`);
  }
  const engine = isGiven('engine') ? flags.engine : experiment.engine;
  return checkPlan({
    ...plan,
    experiment: { ...experiment, engine },
    games,
    rankPoints,
    report: pathIn(flags.report) ?? plan.report,
  });
}
