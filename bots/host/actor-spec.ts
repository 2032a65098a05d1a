// Parses and formats an ACTOR: `Name`, `Name(arg, key=value)` or `path/to/bot.ts(key=value)`.
import { InputError, quote } from '../../game/errors';

/** The value of an actor's argument, as in `MctsBot(iterations=100)`. */
export type Argument = string | number | boolean;

export interface ActorSpec {
  /** A built-in name or a module's path. */
  readonly name: string;
  readonly positional: readonly Argument[];
  readonly named: Readonly<Record<string, Argument>>;
}

/**
 * An optional `key=`, a value, and then a comma or the end. The value is in double quotes, where
 * `""` stands for one quote; or in single quotes; or bare. A bare value keeps any quoted words, as
 * the command `"C:\My Bots\bot.cmd" --fast` needs. A backslash is never an escape.
 */
const ARGUMENT =
  /\s*(?:(\w+)\s*=\s*)?(?:"((?:[^"]|"")*)"|'([^']*)'|((?:"[^"]*"|[^,"'\s])(?:(?<=[\s=])"[^"]*"|[^,])*))\s*(?:,|$)/y;

function parseValue(text: string): Argument {
  if (text === 'true' || text === 'false') return text === 'true';
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

/** Whether the name is that of a user's TypeScript, JavaScript or Python file. */
export function isModulePath(name: string): boolean {
  return /\.([cm]?[jt]s|py)$/.test(name);
}

export function isPythonPath(name: string): boolean {
  return name.endsWith('.py');
}

export function parseActorSpec(text: string): ActorSpec {
  const trimmed = text.trim();
  // A path may contain parentheses, so its arguments begin only after the file extension.
  const call = /^(\w+|.*?\.(?:[cm]?[jt]s|py))\s*\((.*)\)$/s.exec(trimmed);
  if (!call) return { name: trimmed, positional: [], named: {} };

  const list = call[2].trim();
  const positional: Argument[] = [];
  const named: [string, Argument][] = [];
  for (ARGUMENT.lastIndex = 0; ARGUMENT.lastIndex < list.length;) {
    const match = ARGUMENT.exec(list);
    if (!match) throw new InputError(`cannot read the arguments in ${quote(text)}`);
    const [, key, doubleQuoted, singleQuoted, bare] = match as (string | undefined)[];
    const value =
      doubleQuoted?.replaceAll('""', '"') ?? singleQuoted ?? parseValue(bare!.trimEnd());
    if (key) named.push([key, value]);
    else positional.push(value);
  }
  return { name: call[1], positional, named: Object.fromEntries(named) };
}

/** Converts arguments to constructor options. `Class.parameters` lists their names in order. */
export function toConstructorOptions(
  { name, positional, named }: ActorSpec,
  Class: object & { readonly parameters?: readonly string[] },
): ActorSpec['named'] | undefined {
  if (positional.length + Object.keys(named).length === 0) return undefined;
  const { parameters = [] } = Class;
  const hasUnknownName = Object.keys(named).some((key) => !parameters.includes(key));
  if (hasUnknownName || positional.length > parameters.length) {
    const accepted =
      parameters.length > 0 ? `the arguments ${parameters.join(', ')}` : 'no arguments';
    throw new InputError(`${name} takes ${accepted}`);
  }
  const pairs = positional.map((value, index) => [parameters[index], value]);
  return { ...Object.fromEntries(pairs), ...named };
}

export function formatArgument(value: Argument): string {
  if (typeof value === 'boolean') return String(value);
  // `String` would write a small number with an exponent.
  if (typeof value === 'number') {
    return value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 });
  }
  if (/^[\w./-]+$/.test(value) && parseValue(value) === value) return value;
  return `"${value.replaceAll('"', '""')}"`;
}

/** Returns the ACTOR with some named arguments added or replaced. */
export function withArguments(text: string, values: ActorSpec['named']): string {
  if (Object.keys(values).length === 0) return text;
  const { name, positional, named } = parseActorSpec(text);
  const pairs = Object.entries({ ...named, ...values });
  const list = [
    ...positional.map(formatArgument),
    ...pairs.map(([key, value]) => `${key}=${formatArgument(value)}`),
  ];
  return `${name}(${list.join(',')})`;
}

/** Whether any of these arguments of a built-in bot is a file path. See node/model-files.ts. */
export function hasFileArgument(names: readonly string[]): boolean {
  return names.some((name) => ['checkpoint', 'weights', 'policy'].includes(name));
}
