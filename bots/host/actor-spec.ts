// Reads `Name`, `Name(arg, key=value)` and `path/to/bot.ts(key=value)`.
import { InputError, quote } from '../../game/errors';

/** A value that an actor can be given. */
export type Argument = string | number | boolean;

export interface ActorSpec {
  /** A built-in name or a module's path. */
  readonly name: string;
  readonly positional: readonly Argument[];
  readonly named: Readonly<Record<string, Argument>>;
}

/** An optional `key=`, then a value in quotes or one without commas, then a comma or the end. */
const ARGUMENT = /\s*(?:(\w+)\s*=\s*)?(?:"([^"]*)"|'([^']*)'|([^,"'\s][^,]*?))\s*(?:,|$)/y;

function valueOf(text: string): Argument {
  if (text === 'true' || text === 'false') return text === 'true';
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : text;
}

export function isModulePath(name: string): boolean {
  return /\.[cm]?[jt]s$/.test(name);
}

export function parseActorSpec(text: string): ActorSpec {
  const trimmed = text.trim();
  // A path may hold brackets of its own, so its arguments begin only after its extension.
  const call = /^(\w+|.*?\.[cm]?[jt]s)\s*\((.*)\)$/s.exec(trimmed);
  if (!call) return { name: trimmed, positional: [], named: {} };

  const list = call[2].trim();
  const positional: Argument[] = [];
  const named: [string, Argument][] = [];
  for (ARGUMENT.lastIndex = 0; ARGUMENT.lastIndex < list.length;) {
    const match = ARGUMENT.exec(list);
    if (!match) throw new InputError(`cannot read the arguments in ${quote(text)}`);
    const [, key, doubleQuoted, singleQuoted, bare] = match as (string | undefined)[];
    const value = doubleQuoted ?? singleQuoted ?? valueOf(bare!);
    if (key) named.push([key, value]);
    else positional.push(value);
  }
  return { name: call[1], positional, named: Object.fromEntries(named) };
}

/** The options for a class, which names the arguments that it takes, in order, in `parameters`. */
export function optionsFor(
  { name, positional, named }: ActorSpec,
  Class: object & { readonly parameters?: readonly string[] },
): ActorSpec['named'] | undefined {
  if (positional.length + Object.keys(named).length === 0) return undefined;
  const { parameters = [] } = Class;
  if (
    positional.length > parameters.length ||
    Object.keys(named).some((key) => !parameters.includes(key))
  ) {
    const taken = parameters.length > 0 ? `the arguments ${parameters.join(', ')}` : 'no arguments';
    throw new InputError(`${name} takes ${taken}`);
  }
  return {
    ...Object.fromEntries(positional.map((value, index) => [parameters[index], value])),
    ...named,
  };
}

export function argumentText(value: Argument): string {
  if (typeof value === 'boolean') return String(value);
  // `String` would write a small number with an exponent.
  if (typeof value === 'number') {
    return value.toLocaleString('en', { useGrouping: false, maximumFractionDigits: 20 });
  }
  if (/^[\w./-]+$/.test(value) && valueOf(value) === value) return value;
  if (value.includes('"') && value.includes("'")) {
    throw new InputError(`an argument cannot hold both kinds of quote, as ${quote(value)} does`);
  }
  return value.includes('"') ? `'${value}'` : `"${value}"`;
}

/** An actor with some named arguments added or replaced. */
export function withArguments(text: string, values: ActorSpec['named']): string {
  if (Object.keys(values).length === 0) return text;
  const { name, positional, named } = parseActorSpec(text);
  const pairs = Object.entries({ ...named, ...values });
  const list = [
    ...positional.map(argumentText),
    ...pairs.map(([key, value]) => `${key}=${argumentText(value)}`),
  ];
  return `${name}(${list.join(',')})`;
}

/** The arguments by which a built-in bot is given a file to read. */
export const FILE_ARGUMENTS = ['checkpoint', 'weights'] as const;

export function namesFile(given: readonly string[]): boolean {
  return FILE_ARGUMENTS.some((name) => given.includes(name));
}
