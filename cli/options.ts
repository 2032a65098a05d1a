// Options that several commands share.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { LONGEST_DECISION_SECONDS, type Engine } from '../arena/run/plan';
import type { OfferedBots } from '../bots/host/offered-bots';
import { InputError } from '../game/errors';
import { randomSeed, seedText } from '../game/random/seed';
import type { Rules } from '../game/rules/options';
import { PRESETS, type PresetName } from '../game/rules/presets';
import { parseRuleSetting, resolveRules, type RuleSettings } from '../game/rules/resolve';
import { FORMATS, type RecordFormat } from '../records/formats';
import { namingFile } from '../records/node/file-errors';
import { readBytes } from '../records/node/files';
import type { RecordOutput } from '../records/node/save';
import { tell } from './output';

export interface RuleFlags {
  readonly rules?: string;
  readonly rule?: readonly string[];
}

export interface GameFlags extends RuleFlags, Partial<Record<0 | 1 | 2 | 3, string>> {
  readonly seed?: string;
  readonly defaultActor: string;
  readonly engine: Engine;
  readonly strict?: boolean;
  readonly decisionTimeout?: number;
  readonly out?: string;
  readonly format?: readonly RecordFormat[];
}

export interface ViewingFlags {
  readonly pause: number;
  readonly step?: boolean;
  readonly view?: boolean;
}

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

/** One value may hold several, with `;` between them. An actor's quotes may hold a `;` too. */
function collectBots(text: string, earlier: OfferedBots = {}): OfferedBots {
  const offers = (text.match(/(?:"[^"]*"|'[^']*'|[^;])+/g) ?? ['']).map((offer) => {
    const parts = /^([^=]+)=(.+)$/s.exec(offer);
    if (!parts) throw new InvalidArgumentError('Expected NAME=ACTOR.');
    return [parts[1].trim(), parts[2]] as const;
  });
  return { ...earlier, ...Object.fromEntries(offers) };
}

export function offeredBotsOption(): Option {
  return new Option('--bot <name=actor>', 'offer another bot under a name; repeatable').argParser(
    collectBots,
  );
}

export function threadsOption(): Option {
  return new Option('-t, --threads <count>', 'how many threads')
    .argParser(wholeNumber(1, 256))
    .default(availableParallelism());
}

export function addRuleOptions(command: Command, byDefault = 'tenhou'): Command {
  const collect = (setting: string, earlier: string[] = []): string[] => [...earlier, setting];
  return command
    .option(
      '--rules <preset>',
      `${Object.keys(PRESETS).join(', ')} or a JSON file (default: ${byDefault})`,
    )
    .option('--rule <name=value>', 'change one rule, such as length=east; repeatable', collect);
}

function collectFormat(format: string, earlier: string[] = []): string[] {
  if (Object.hasOwn(FORMATS, format)) return [...earlier, format];
  throw new InvalidArgumentError(`The formats are ${Object.keys(FORMATS).join(', ')}.`);
}

export function addGameOptions(command: Command, seats: readonly number[] = [0, 1, 2, 3]): Command {
  for (const seat of seats) {
    command.option(
      `-${seat} <actor>`,
      seat === 0 ? "a bot's name, or a .ts or .js file" : `the actor for player ${seat}`,
    );
  }
  if (seats.length > 0) {
    command.option(
      '--default-actor <actor>',
      'for the players that are not named',
      'EfficiencyBot',
    );
  }
  command.option('-s, --seed <seed>', 'a whole number or text (default: random)');
  return addRuleOptions(command)
    .option('--strict', "stop at a bot's first fault, with exit code 1")
    .option('--decision-timeout <seconds>', 'count a longer decision as a fault', timeLimit)
    .option('--out <folder>', 'write one record a game')
    .option(
      '--format <format>',
      `${Object.keys(FORMATS).join(', ')}; repeatable (default: riichi)`,
      collectFormat,
    )
    .addOption(
      new Option('--engine <engine>', "bgio goes through boardgame.io's reducer")
        .choices(['direct', 'bgio'])
        .default('direct'),
    );
}

function seconds(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 3600) return Number(text);
  throw new InvalidArgumentError('Expected seconds from 0 to 3600.');
}

function timeLimit(text: string): number {
  if (Number(text) >= 0.001 && Number(text) <= LONGEST_DECISION_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Expected seconds from 0.001 to ${LONGEST_DECISION_SECONDS}.`);
}

export function addViewingOptions(command: Command): Command {
  return command
    .option('-p, --pause <seconds>', 'show every event, and wait before each draw', seconds, 0)
    .option('-d, --step', 'step through the events')
    .option('-v, --view', 'print an address where the game is watched with open hands');
}

/** `source` names a preset or a file. */
async function settingsIn(source: string): Promise<RuleSettings> {
  const isFile = !Object.hasOwn(PRESETS, source) && (existsSync(source) || /[./\\]/.test(source));
  if (!isFile) return resolveRules(source as PresetName);
  const { decodeJson } = await import('../records/decode');
  return namingFile(source, () => resolveRules(decodeJson(readBytes(source)) as RuleSettings));
}

/** Undefined if the flags say nothing about rules. */
export async function ruleChangesFrom(flags: RuleFlags): Promise<RuleSettings | undefined> {
  const { rules, rule = [] } = flags;
  if (rules === undefined && rule.length === 0) return undefined;
  const base = rules === undefined ? {} : await settingsIn(rules);
  return Object.assign({}, base, ...rule.map(parseRuleSetting)) as RuleSettings;
}

export async function rulesFrom(flags: RuleFlags): Promise<Rules> {
  return resolveRules(await ruleChangesFrom(flags));
}

/** The same flags again, for a command that we suggest. */
export function ruleArguments({
  rules,
  rule = [],
  decisionTimeout,
}: RuleFlags & Pick<GameFlags, 'decisionTimeout'>): string[] {
  return [
    ...(rules === undefined ? [] : ['--rules', rules]),
    ...rule.flatMap((setting) => ['--rule', setting]),
    ...(decisionTimeout === undefined ? [] : ['--decision-timeout', String(decisionTimeout)]),
  ];
}

export function actorsFrom(flags: Omit<GameFlags, 'engine'>, rules: Rules): string[] {
  if (rules.seats === 3 && flags[3] !== undefined) {
    throw new InputError('these rules have three players, so there is no -3');
  }
  return ([0, 1, 2, 3] as const)
    .slice(0, rules.seats)
    .map((seat) => flags[seat] ?? flags.defaultActor);
}

export async function outputsFrom({
  out: folder,
  format,
}: Pick<GameFlags, 'out' | 'format'>): Promise<RecordOutput[]> {
  if (folder === undefined && format) throw new InputError('--format needs --out FOLDER');
  if (folder === undefined) return [];
  const { prepareOutput } = await import('../arena/run/node/recorder');
  const formats = new Set<RecordFormat>(format ?? ['riichi']);
  const outputs = [...formats].map((one) => ({ folder, format: one }));
  for (const output of outputs) prepareOutput(output);
  return outputs;
}

export function seedFrom(flags: Pick<GameFlags, 'seed'>): string {
  if (flags.seed !== undefined) return seedText(flags.seed);
  const seed = randomSeed();
  tell(`Seed: ${seed}`);
  return seed;
}
