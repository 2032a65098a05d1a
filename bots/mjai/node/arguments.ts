// The arguments of MjaiProcess and MjaiEndpoint, which come from a command line unchecked.
import { appendFileSync } from 'node:fs';
import { InputError, quote } from '../../../game/errors';
import { MJAI_STYLES, type MjaiStyle } from '../../../records/mjai/styles';
import { namingFile } from '../../../records/node/file-errors';
import type { AdapterOptions } from '../adapter';
import type { Trace } from '../link';

export interface MjaiOptions extends AdapterOptions {
  /** Seconds for a reply. */
  readonly timeout?: number;
  /** Seconds for the program to start, or to connect. */
  readonly startup?: number;
  /** Whose way of writing messages it expects. By default `akagi`. */
  readonly style?: MjaiStyle;
  /** A file to which every line in either direction is added. */
  readonly log?: string;
}

export const DEFAULT_TIMEOUT = 10;
const LONGEST_WAIT = 86_400;

export function checkSeconds(name: string, value: unknown): number {
  if (typeof value === 'number' && value > 0 && value <= LONGEST_WAIT) return value;
  throw new InputError(`${name} takes seconds above 0, up to ${LONGEST_WAIT}, not ${quote(value)}`);
}

export function checkStyle(style: unknown = MJAI_STYLES[0]): MjaiStyle {
  if (MJAI_STYLES.includes(style as MjaiStyle)) return style as MjaiStyle;
  throw new InputError(
    `there is no style ${quote(style)}; the styles are ${MJAI_STYLES.join(', ')}`,
  );
}

export function withSeat(text: string, { seat = 0 }: MjaiOptions): string {
  return String(text).replaceAll('{seat}', String(seat));
}

/** `trace` is how `check-bot` gets a transcript, and is not one of the public options. */
export function traceFor(options: MjaiOptions & { readonly trace?: Trace }): Trace | undefined {
  const { log, trace } = options;
  if (log === undefined) return trace;
  const path = withSeat(log, options);
  namingFile(path, () => appendFileSync(path, ''));
  return (direction, line) => {
    trace?.(direction, line);
    try {
      appendFileSync(path, `${direction} ${line}\n`);
    } catch {
      // A full disk is no reason to stop the game.
    }
  };
}
