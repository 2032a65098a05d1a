// The options of bots that run in other programs. They may come unchecked from a command line.
import { appendFileSync } from 'node:fs';
import { InputError, quote } from '../../../game/errors';
import { MJAI_STYLES, type MjaiStyle } from '../../../records/mjai/styles';
import { withFileName } from '../../../records/node/file-errors';
import type { AdapterOptions } from '../adapter';
import type { Timeouts, TraceListener } from '../link';

export interface MjaiOptions extends AdapterOptions {
  /** How long to wait for a reply, in seconds. */
  readonly timeout?: number;
  /** How long to wait for the program to start or connect, in seconds. */
  readonly startup?: number;
  /** The message style that the program expects. By default `akagi`. */
  readonly style?: MjaiStyle;
  /** A file to which every line sent or received is appended. */
  readonly log?: string;
}

const DEFAULT_TIMEOUT_SECONDS = 10;
const MAX_SECONDS = 86_400;

function checkSeconds(name: string, value: unknown): number {
  if (typeof value === 'number' && value > 0 && value <= MAX_SECONDS) return value;
  throw new InputError(`${name} takes seconds above 0, up to ${MAX_SECONDS}, not ${quote(value)}`);
}

export function resolveTimeouts(options: Partial<Timeouts>, defaultStartup: number): Timeouts {
  return {
    timeout: checkSeconds('timeout', options.timeout ?? DEFAULT_TIMEOUT_SECONDS),
    startup: checkSeconds('startup', options.startup ?? defaultStartup),
  };
}

export function checkCommand(command: unknown, example: string): string {
  if (typeof command === 'string' && command.trim() !== '') return command;
  throw new InputError(`it needs a command as text, as in ${example}`);
}

export function checkChoice<Name>(what: string, value: Name, names: readonly Name[]): Name {
  if (names.includes(value)) return value;
  throw new InputError(`there is no ${what} ${quote(value)}; the ${what}s are ${names.join(', ')}`);
}

export function resolveStyle({ style = MJAI_STYLES[0] }: MjaiOptions): MjaiStyle {
  return checkChoice('style', style, MJAI_STYLES);
}

export function substituteSeat(text: string, { seat = 0 }: MjaiOptions): string {
  return String(text).replaceAll('{seat}', String(seat));
}

/** Combines the `log` file with `trace`, an internal option for `check-bot`'s transcript. */
export function createTrace(options: MjaiOptions): TraceListener | undefined {
  const { log, trace } = options as MjaiOptions & { readonly trace?: TraceListener };
  if (log === undefined) return trace;
  const path = substituteSeat(log, options);
  withFileName(path, () => appendFileSync(path, ''));
  return (direction, line) => {
    trace?.(direction, line);
    try {
      appendFileSync(path, `${direction} ${line}\n`);
    } catch {
      // A full disk should not stop the game.
    }
  };
}
