// The arguments of a bot that `tune` varies, and the values that they may take.
import type { z } from 'zod';
import { parseActorSpec, type Argument } from '../../bots/host/actor-spec';
import { InputError, quote } from '../../game/errors';
import type { parameterSchema } from './schemas';

/** The numbers from `low` to `high`. With a `step`, only `low` plus multiples of that step. */
export interface ParameterRange {
  readonly low: number;
  readonly high: number;
  readonly step?: number;
}

export type TunedParameter = Readonly<z.infer<typeof parameterSchema>>;

/** A value for each of a bot's arguments, by name. */
export type ArgumentValues = Readonly<Record<string, Argument>>;

const MAX_PARAMETERS = 200;
const MAX_COMBINATIONS = 64;
const MAX_BOUND = 1e12;
const MIN_RANGE_WIDTH = 1e-9;

const NUMBER = String.raw`\s*([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)\s*`;
const RANGE = new RegExp(String.raw`^${NUMBER}\.\.${NUMBER}(?::${NUMBER})?$`, 'i');

export const isRange = (values: TunedParameter['values']): values is ParameterRange =>
  'low' in values;

/** Parses `NAME=LOW..HIGH`, `NAME=LOW..HIGH:STEP` or `NAME=A,B,C`. */
export function parseParameter(text: string): TunedParameter {
  const [, name, values] = /^\s*(\w+)\s*=(.+)$/s.exec(text) ?? [];
  if (name === undefined) {
    throw new InputError(`--param takes NAME=LOW..HIGH or NAME=A,B,C, not ${quote(text)}`);
  }
  const range = RANGE.exec(values);
  if (range) {
    const [low, high, step] = range.slice(1).map(Number);
    return { name, values: Number.isNaN(step) ? { low, high } : { low, high, step } };
  }
  const { positional, named } = parseActorSpec(`list(${values})`);
  if (Object.keys(named).length > 0) {
    throw new InputError(`give each name its own --param, not ${quote(text)}`);
  }
  return { name, values: positional };
}

function checkValues({ name, values }: TunedParameter): void {
  if (!isRange(values)) {
    if (values.length >= 2 && new Set(values).size === values.length) return;
    throw new InputError(`${name} needs a range such as 0..1, or two or more different values`);
  }
  const { low, high, step = high - low } = values;
  if (!(high - low >= MIN_RANGE_WIDTH && low >= -MAX_BOUND && high <= MAX_BOUND)) {
    throw new InputError(
      `the range of ${name} must go from a lower number to a higher, within ±1e12`,
    );
  }
  if (!(step >= MIN_RANGE_WIDTH && step <= high - low)) {
    throw new InputError(`the step of ${name} must be above 0, and fit in its range`);
  }
}

export function checkParameters(parameters: readonly TunedParameter[]): void {
  if (parameters.length === 0 || parameters.length > MAX_PARAMETERS) {
    throw new InputError(`name from 1 to ${MAX_PARAMETERS} arguments to tune, each with --param`);
  }
  const names = parameters.map(({ name }) => name);
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated !== undefined) throw new InputError(`${repeated} is tuned twice`);
  parameters.forEach(checkValues);
}

/** Returns the Cartesian product of the lists, or null if any parameter is a range. */
export function listCombinations(parameters: readonly TunedParameter[]): ArgumentValues[] | null {
  if (parameters.some(({ values }) => isRange(values))) return null;
  let combinations: ArgumentValues[] = [{}];
  for (const { name, values } of parameters) {
    combinations = combinations.flatMap((partial) =>
      (values as Argument[]).map((value) => ({ ...partial, [name]: value })),
    );
    if (combinations.length > MAX_COMBINATIONS) {
      throw new InputError(
        `these lists make more than ${MAX_COMBINATIONS} combinations: search ranges instead`,
      );
    }
  }
  return combinations;
}

// SPSA represents each parameter as a position from 0 to 1. A list that is tuned together with
// ranges is treated as an ordered range of its values.

/** The default step is the power of ten that divides the range into 100 to 1,000 parts. */
function stepSize({ low, high, step }: ParameterRange): number {
  return step ?? 10 ** (Math.ceil(Math.log10(high - low)) - 3);
}

/** How many steps there are from a parameter's first value to its last. */
export function countSteps({ values }: TunedParameter): number {
  if (!isRange(values)) return values.length - 1;
  // The tolerance is for floating-point error: 0.3 / 0.1 is just below 3.
  return Math.floor((values.high - values.low) / stepSize(values) + 1e-9);
}

export function valuesAt(
  parameters: readonly TunedParameter[],
  position: readonly number[],
): ArgumentValues {
  const entries = parameters.map((parameter, index): [string, Argument] => {
    const { name, values } = parameter;
    const steps = Math.round(position[index] * countSteps(parameter));
    if (!isRange(values)) return [name, values[steps]];
    // Rounding removes floating-point error, as in 0.1 + 0.2.
    const value = values.low + steps * stepSize(values);
    return [name, Number(Number(value.toPrecision(14)).toFixed(13))];
  });
  return Object.fromEntries(entries);
}

/** The position of the bot's untuned value, or the midpoint if that is unknown. */
export function startingPosition(parameter: TunedParameter): number {
  const { values, start } = parameter;
  if (!isRange(values)) {
    return values.includes(start!) ? values.indexOf(start!) / countSteps(parameter) : 0.5;
  }
  if (typeof start !== 'number') return 0.5;
  return Math.min(1, Math.max(0, (start - values.low) / stepSize(values) / countSteps(parameter)));
}
