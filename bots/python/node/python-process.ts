// One Python process that has imported a bot's file. python/bgio_riichi/_host.py is its other end.
import { dirname, join, relative, resolve } from 'node:path';
import which from 'which';
import type { SeatView } from '../../../game/engine/view';
import { InputError, messageOf } from '../../../game/errors';
import type { Argument } from '../../host/actor-spec';
import { loadSeconds } from '../../host/node/watchdog';
import { LinkError, LinkTimeoutError, excerpt, tryParseJson } from '../../mjai/link';
import { ProcessLink } from '../../mjai/node/process-link';
import { encodeMessage } from '../rows';
import { answerQuery, isQuery } from './queries';

/** The bot gets the package that belongs to this engine, whether or not one is installed. */
const PACKAGE_FOLDER = join(dirname(require.resolve('bgio-riichi/package.json')), 'python');
const START_SCRIPT = join(PACKAGE_FOLDER, 'bgio_riichi', '_start.py');

const MAX_MESSAGE_LENGTH = 2 ** 26;
/** Python interrupts a slow call itself. A process that is this much later is killed. */
const GRACE_SECONDS = 2;

/** An exception in Python, with the innermost line of the user's code that it passed through. */
export interface PythonFailure {
  readonly message: string;
  readonly file?: string;
  readonly line?: number;
}

/** Gives the error a stack in which `findSourceLine` finds the Python line. */
export function toError({ message, file, line }: PythonFailure): InputError {
  const stack = file === undefined ? '' : `\n    at ${resolve(file)}:${line}:1`;
  return Object.assign(new InputError(message), { stack });
}

export function formatFailure({ message, file, line }: PythonFailure): string {
  return file === undefined ? message : `${relative('.', file)}:${line}: ${message}`;
}

/** What the file's bot class declares. */
export interface ClassFacts {
  readonly parameters: readonly string[];
  readonly defaults: Readonly<Record<string, Argument>>;
  readonly integers: readonly string[];
  readonly observes: boolean;
  readonly disposes: boolean;
  readonly timeout: number;
}

function findInterpreter(): string {
  const { PYTHON, VIRTUAL_ENV } = process.env;
  const isWindows = process.platform === 'win32';
  // On Windows, `python3` is usually a stub that opens the Store.
  const onPath = isWindows ? ['python', 'py'] : ['python3', 'python'];
  const inVenv = VIRTUAL_ENV ? [join(VIRTUAL_ENV, isWindows ? 'Scripts' : 'bin', 'python')] : [];
  const candidates = PYTHON ? [PYTHON] : [...inVenv, ...onPath];
  const found = candidates.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (found) return found;
  throw new InputError(
    PYTHON
      ? `PYTHON is ${PYTHON}, which is not a program that can be run`
      : 'Python was not found: install Python 3.10 or later, or set PYTHON to its path',
  );
}

export class PythonProcess {
  readonly link: ProcessLink;

  constructor() {
    // Otherwise a set of tiles has a different order in each process, and no game can be repeated.
    process.env.PYTHONHASHSEED ||= '0';
    this.link = new ProcessLink(
      { argv: [findInterpreter(), START_SCRIPT], cwd: '.' },
      (direction, line) => direction === '!' && console.error(line),
      MAX_MESSAGE_LENGTH,
    );
    // While a reply is awaited, its timer keeps the event loop alive.
    this.link.setIdle(true);
  }

  /** Sends a request that runs the bot's start-up code. */
  async load<Result>(header: object): Promise<Result> {
    const seconds = loadSeconds();
    const reply = await this.request<Result & { failure?: PythonFailure }>(header, [], seconds);
    if (reply.failure) throw new InputError(formatFailure(reply.failure));
    return reply;
  }

  /** Answers Python's queries until it replies. `seconds` limits each call into the bot. */
  async request<Result>(
    header: object,
    blocks: readonly Int32Array[],
    seconds: number,
    views?: readonly SeatView[],
  ): Promise<Result> {
    const { link } = this;
    link.sendBytes(encodeMessage(header, blocks));
    for (let waited = 0; waited < seconds + GRACE_SECONDS;) {
      // Short waits are counted instead of the clock, which runs while this process is suspended.
      const started = performance.now();
      const line = await link.receive(1).catch((error: unknown) => {
        if (!(error instanceof LinkTimeoutError)) throw error;
      });
      waited += Math.min(1, (performance.now() - started) / 1000);
      if (line === undefined) continue;
      const message = tryParseJson(line);
      const { type } = Object(message) as { type?: unknown };
      if (type === 'reply') return message as Result;
      if (type === 'progress') waited = 0;
      else if (isQuery(message)) {
        const reply = await answerQuery(message, views).catch((error: unknown) => ({
          header: { error: messageOf(error) },
          blocks: [],
        }));
        link.sendBytes(encodeMessage(reply.header, reply.blocks));
        // The interpreter's own start-up files may print before the package can redirect them.
      } else if (views) throw new LinkError(`expected a reply, not ${excerpt(line)}`);
      else console.error(line);
    }
    throw new LinkTimeoutError(
      `it did not return within ${seconds} s, and could not be interrupted`,
    );
  }
}
