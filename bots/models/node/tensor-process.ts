// Runs a model in an external program. docs/models.md describes the protocol.
import { resolve } from 'node:path';
import { ACTION_COUNT, type Action } from '../../../game/engine/actions';
import { InputError, messageOf, quote } from '../../../game/errors';
import { LinkError, LinkSupervisor, excerpt, tryParseJson } from '../../mjai/link';
import { checkCommand, resolveTimeouts } from '../../mjai/node/options';
import { ProcessLink, checkRunnable, parseCommand } from '../../mjai/node/process-link';
import { checkBotOptions, type Answer } from '../../riichi-bot';
import { loadObserver } from './load-observer';
import { ModelBot, chooseBest, type ModelInputs, type ModelOptions } from './model-bot';

/** The options of `TensorProcess`: the command to run, its observer and its time limits. */
export interface TensorProcessOptions extends ModelOptions {
  /** The command line, which is run without a shell. */
  readonly command: string;
  /** How long to wait for the reply to a batch, in seconds. */
  readonly timeout?: number;
  /** How long to wait for the program to load its model, in seconds. */
  readonly startup?: number;
  /** The program's working directory. */
  readonly cwd?: string;
}

const PROTOCOL_VERSION = 1;
const DEFAULT_STARTUP_SECONDS = 120;
/** How long a program that keeps failing is left stopped. */
const COOLDOWN_MS = 60_000;

async function waitUntilReady(link: ProcessLink, startup: number): Promise<void> {
  // While a reply is awaited, its timeout keeps the event loop alive.
  link.setIdle(true);
  const deadline = performance.now() + 1000 * startup;
  try {
    for (;;) {
      const secondsLeft = Math.ceil((deadline - performance.now()) / 1000);
      if (secondsLeft <= 0) throw new Error(`no reply within ${startup} s`);
      const line = await link.receive(Math.min(secondsLeft, startup));
      const { type, version } = Object(tryParseJson(line)) as Record<string, unknown>;
      // A program may print anything while it loads.
      if (type !== 'ready') console.error(line);
      else if (version === PROTOCOL_VERSION) return;
      else throw new Error(`it uses protocol version ${quote(version)}, not ${PROTOCOL_VERSION}`);
    }
  } catch (error) {
    throw new LinkError(`the program did not get as far as serve(): ${messageOf(error)}`);
  }
}

function sendBatch(link: ProcessLink, inputs: ModelInputs, shape: readonly number[]): void {
  const { observations, masks, legal } = inputs;
  const header = { observations: [legal.length, ...shape], masks: [legal.length, ACTION_COUNT] };
  link.sendBytes([
    Buffer.from(`${JSON.stringify(header)}\n`),
    new Uint8Array(observations.buffer, observations.byteOffset, observations.byteLength),
    masks,
  ]);
}

function parseAnswers(line: string, legal: ModelInputs['legal']): Answer[] {
  const rows = legal.length;
  const { actions, scores, error } = Object(tryParseJson(line)) as Record<string, unknown>;
  if (typeof error === 'string') throw new InputError(error);
  if (Array.isArray(scores) && scores.length === legal.flat().length) {
    let next = 0;
    // The scores are in the order of the masks. JSON has null in place of NaN.
    const scoreOf = (): number => Number(scores[next++] ?? NaN);
    return legal.map((own) =>
      chooseBest(
        own.toSorted((a, b) => a - b),
        scoreOf,
      ),
    );
  }
  if (Array.isArray(actions) && actions.length === rows && actions.every(Number.isInteger)) {
    return actions as Action[];
  }
  throw new LinkError(`expected ${rows} actions, not ${excerpt(line)}`);
}

/** A bot that sends batches of observations to a long-running program, such as Python's `serve`. */
export class TensorProcess extends ModelBot {
  static readonly parameters = ['command', 'observer', 'timeout', 'startup', 'cwd'];

  constructor(options: TensorProcessOptions) {
    const text = checkCommand(options?.command, 'TensorProcess(python3 model.py)');
    if (new.target === TensorProcess) checkBotOptions(TensorProcess, options);
    const command = parseCommand(text, options.cwd);
    const { timeout, startup } = resolveTimeouts(options, DEFAULT_STARTUP_SECONDS);
    const key = JSON.stringify([command.argv, resolve(command.cwd), timeout, startup]);
    super(options, key, async () => {
      checkRunnable(command);
      const observer = await loadObserver(options.observer);
      const supervisor = new LinkSupervisor({
        open() {
          const link = new ProcessLink(command, (direction, line) => {
            if (direction === '!') console.error(line);
          });
          return { link, ready: waitUntilReady(link, startup) };
        },
        // The rest has already been forwarded to this process's standard error.
        formatStderr: (tail) => `; it last said: ${tail.split('\n').at(-1)}`,
        cooldownMs: COOLDOWN_MS,
      });
      await supervisor.run(({ ready }) => ready);
      const predict = (inputs: ModelInputs): Promise<Answer[]> =>
        supervisor.run(async ({ link, ready }) => {
          await ready;
          sendBatch(link, inputs, observer.shape);
          return parseAnswers(await link.receive(timeout), inputs.legal);
        });
      return { observer, predict };
    });
  }
}
