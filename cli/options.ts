// The options that several commands share: their definitions, and their conversion to values.
import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { MAX_DECISION_SECONDS } from '../arena/limits';
import type { Engine } from '../arena/run/plan';
import type { OfferedBots } from '../bots/host/node/built-in';
import { InputError } from '../game/errors';
import { randomSeed, normalizeSeed } from '../game/random/seed';
import type { Rules } from '../game/rules/options';
import { PRESETS, type PresetName } from '../game/rules/presets';
import { parseRuleSetting, resolveRules, type RuleSettings } from '../game/rules/resolve';
import { FORMATS, type RecordFormat } from '../records/formats';
import { withFileName } from '../records/node/file-errors';
import { readBytes } from '../records/node/files';
import type { RecordOutput } from '../records/node/save';
import { printMessage } from './output';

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

const SEATS = [0, 1, 2, 3] as const;

export const ACTOR_HELP = "a bot's name, or a .ts, .js or .py file";

export function integerParser(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = /^\d+$/.test(text) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

/** The parser of a repeatable option. */
export function collectValues(value: string, previous: string[] = []): string[] {
  return [...previous, value];
}

/** One value may list several bots, separated by `;`. A `;` inside quotes is not a separator. */
function collectBots(text: string, previous: OfferedBots = {}): OfferedBots {
  const offers = (text.match(/(?:"[^"]*"|'[^']*'|[^;])+/g) ?? ['']).map((offer) => {
    const parts = /^([^=]+)=(.+)$/s.exec(offer);
    if (!parts) throw new InvalidArgumentError('Expected NAME=ACTOR.');
    return [parts[1].trim(), parts[2]] as const;
  });
  return { ...previous, ...Object.fromEntries(offers) };
}

export function offeredBotsOption(): Option {
  const help = 'offer an additional bot by name; repeatable';
  return new Option('--bot <name=actor>', help).argParser(collectBots);
}

export function threadsOption(): Option {
  return new Option('-t, --threads <count>', 'number of threads')
    .argParser(integerParser(1, 256))
    .default(availableParallelism());
}

export function addRuleOptions(command: Command, defaultText = 'tenhou'): Command {
  return command
    .option(
      '--rules <preset>',
      `${Object.keys(PRESETS).join(', ')} or a JSON file (default: ${defaultText})`,
    )
    .option('--rule <name=value>', 'override a rule, as in length=east; repeatable', collectValues);
}

function collectFormat(format: string, previous: string[] = []): string[] {
  if (Object.hasOwn(FORMATS, format)) return [...previous, format];
  throw new InvalidArgumentError(`The formats are ${Object.keys(FORMATS).join(', ')}.`);
}

/** Adds `-0` to `-3`, `--default-actor` and `--seed`. */
export function addPlayerOptions(command: Command, seats: readonly number[] = SEATS): Command {
  for (const seat of seats) {
    const syntax = seat === 0 ? `: ${ACTOR_HELP}` : '';
    command.option(`-${seat} <actor>`, `actor for player ${seat}${syntax}`);
  }
  if (seats.length > 0) {
    command.option('--default-actor <actor>', 'actor for the other players', 'EfficiencyBot');
  }
  return command.option('-s, --seed <seed>', 'random seed: an integer or text (default: random)');
}

export function decisionTimeoutOption(): Option {
  const help = 'count a slower decision as a fault';
  return new Option('--decision-timeout <seconds>', help).argParser(parseTimeout);
}

export function addGameOptions(command: Command, seats?: readonly number[]): Command {
  return addRuleOptions(addPlayerOptions(command, seats))
    .option('--strict', "stop at a bot's first fault, with exit code 1")
    .addOption(decisionTimeoutOption())
    .option('--out <folder>', "write each game's record to this folder")
    .option(
      '--format <format>',
      `record format: ${Object.keys(FORMATS).join(', ')}; repeatable (default: riichi)`,
      collectFormat,
    )
    .addOption(
      new Option('--engine <engine>', "bgio runs each move through boardgame.io's reducer")
        .choices(['direct', 'bgio'])
        .default('direct'),
    );
}

function parsePause(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text) && Number(text) <= 3600) return Number(text);
  throw new InvalidArgumentError('Expected seconds from 0 to 3600.');
}

function parseTimeout(text: string): number {
  if (Number(text) >= 0.001 && Number(text) <= MAX_DECISION_SECONDS) return Number(text);
  throw new InvalidArgumentError(`Expected seconds from 0.001 to ${MAX_DECISION_SECONDS}.`);
}

export function addViewingOptions(command: Command): Command {
  return command
    .option('-p, --pause <seconds>', 'show every event, and pause before each draw', parsePause, 0)
    .option('-d, --step', 'step through the events')
    .option('-v, --view', 'print a URL for watching the game with all hands visible');
}

/** `source` is the name of a preset, or the path of a JSON file. */
async function loadRuleSettings(source: string): Promise<RuleSettings> {
  const isFile = !Object.hasOwn(PRESETS, source) && (existsSync(source) || /[./\\]/.test(source));
  if (!isFile) return resolveRules(source as PresetName);
  const { decodeJson } = await import('../records/decode');
  return withFileName(source, () => resolveRules(decodeJson(readBytes(source)) as RuleSettings));
}

/** Returns undefined if neither `--rules` nor `--rule` is given. */
export async function loadRuleOverrides(flags: RuleFlags): Promise<RuleSettings | undefined> {
  const { rules, rule = [] } = flags;
  if (rules === undefined && rule.length === 0) return undefined;
  const base = rules === undefined ? {} : await loadRuleSettings(rules);
  return Object.assign({}, base, ...rule.map(parseRuleSetting)) as RuleSettings;
}

export async function loadRules(flags: RuleFlags): Promise<Rules> {
  return resolveRules(await loadRuleOverrides(flags));
}

/** Converts the flags back to arguments, for a printed command that reproduces a game. */
export function formatRuleFlags(flags: Partial<GameFlags>): string[] {
  const { rules, rule = [], decisionTimeout } = flags;
  return [
    ...(rules === undefined ? [] : ['--rules', rules]),
    ...rule.flatMap((setting) => ['--rule', setting]),
    ...(decisionTimeout === undefined ? [] : ['--decision-timeout', String(decisionTimeout)]),
  ];
}

export function resolveSeatActors(flags: Omit<GameFlags, 'engine'>, rules: Rules): string[] {
  if (rules.seats === 3 && flags[3] !== undefined) {
    throw new InputError('these rules have three players, so there is no -3');
  }
  return SEATS.slice(0, rules.seats).map((seat) => flags[seat] ?? flags.defaultActor);
}

export function toRecordOutputs(flags: Pick<GameFlags, 'out' | 'format'>): RecordOutput[] {
  const { out: folder, format } = flags;
  if (folder === undefined && format) throw new InputError('--format needs --out FOLDER');
  if (folder === undefined) return [];
  const formats = new Set<RecordFormat>(format ?? ['riichi']);
  return [...formats].map((one) => ({ folder, format: one }));
}

export function resolveSeedFlag(flags: Pick<GameFlags, 'seed'>): string {
  if (flags.seed !== undefined) return normalizeSeed(flags.seed);
  const seed = randomSeed();
  printMessage(`Seed: ${seed}`);
  return seed;
}
