// Options that several commands share.
import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { InputError, messageOf } from '../game/errors';
import type { Rules } from '../game/rules/options';
import { PRESETS } from '../game/rules/presets';
import { parseRuleSetting, resolveRules, type RuleSettings } from '../game/rules/resolve';
import { about, readBytes } from './files';
import { tell } from './output';

export interface RuleFlags {
  readonly rules?: string;
  readonly rule?: readonly string[];
}

export interface GameFlags extends RuleFlags, Partial<Record<0 | 1 | 2 | 3, string>> {
  readonly seed?: string;
  readonly engine: 'direct' | 'bgio';
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

export function addRuleOptions(command: Command): Command {
  const collect = (setting: string, earlier: string[] = []): string[] => [...earlier, setting];
  return command
    .option(
      '--rules <preset>',
      `${Object.keys(PRESETS).join(', ')} or a JSON file (default: tenhou)`,
    )
    .option('--rule <name=value>', 'change one rule, such as length=east; repeatable', collect);
}

export function addGameOptions(command: Command, defaultActor: string): Command {
  for (const seat of [0, 1, 2, 3]) {
    const description = `a bot's name, or a .ts or .js file (default: ${defaultActor})`;
    command.option(`-${seat} <actor>`, seat === 0 ? description : `the same for player ${seat}`);
  }
  command.option('-s, --seed <seed>', 'a whole number or text (default: random)');
  return addRuleOptions(command).addOption(
    new Option('--engine <engine>', "bgio goes through boardgame.io's reducer")
      .choices(['direct', 'bgio'])
      .default('direct'),
  );
}

async function settingsIn(path: string): Promise<RuleSettings> {
  const { decodeText } = await import('../game/records/decode');
  return about(path, () => {
    const text = decodeText(readBytes(path));
    let settings: RuleSettings;
    try {
      settings = JSON.parse(text) as RuleSettings;
    } catch (error) {
      throw new InputError(`this is not JSON: ${messageOf(error)}`);
    }
    return resolveRules(settings);
  });
}

export async function rulesFrom({ rules: source, rule = [] }: RuleFlags): Promise<Rules> {
  const isFile =
    source !== undefined &&
    !Object.hasOwn(PRESETS, source) &&
    (existsSync(source) || /[./\\]/.test(source));
  const base = isFile ? await settingsIn(source) : { preset: source };
  return resolveRules(Object.assign({}, base, ...rule.map(parseRuleSetting)) as RuleSettings);
}

export function actorsFrom(flags: GameFlags, rules: Rules, defaultActor: string): string[] {
  if (rules.seats === 3 && flags[3] !== undefined) {
    throw new InputError('these rules have three players, so there is no -3');
  }
  return ([0, 1, 2, 3] as const).slice(0, rules.seats).map((seat) => flags[seat] ?? defaultActor);
}

export async function seedFrom(flags: GameFlags): Promise<string> {
  const { randomSeed, seedText } = await import('../game/random/seed');
  if (flags.seed !== undefined) return seedText(flags.seed);
  const seed = randomSeed();
  tell(`Seed: ${seed}`);
  return seed;
}
