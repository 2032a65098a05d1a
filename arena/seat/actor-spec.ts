// Reads `Name`, `Name(arg, key=value)` and `path/to/bot.ts(key=value)`.
import { InputError, quote } from '../../game/errors';

type Argument = string | number | boolean;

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
