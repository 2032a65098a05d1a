// `riichi env`: answers each line of JSON with a line of JSON, followed by the arrays of a step.
// Threads share out the rows of the batch, and all write into the same shared memory.
import type { Readable } from 'node:stream';
import split2 from 'split2';
import { COMPACT_SHAPE, CompactObserver } from '../../../analysis/observers/compact-observer';
import { WorkerStoppedError } from '../../../arena/workers/node/supervised-worker';
import { isModulePath, parseActorSpec } from '../../../bots/host/actor-spec';
import { formatErrorWithSource } from '../../../bots/host/node/source-line';
import { encodeMessage, type Reply as LibraryReply } from '../../../bots/python/rows';
import { ACTION_COUNT, isAction, type Action } from '../../../game/engine/actions';
import { InputError, quote } from '../../../game/errors';
import { randomSeed } from '../../../game/random/seed';
import type { RulesInput } from '../../../game/rules/resolve';
import { checkWritableFolder } from '../../../records/node/save';
import { parseWith } from '../../../records/validation';
import type { RowMask } from '../../batch';
import { allocateBuffers, bytesPerRow, type BatchBuffers } from '../../batch-buffers';
import { suitPermutations } from '../../suits';
import {
  DEFAULT_CALL_SECONDS,
  onThisThread,
  startWatchedWorker,
  type Thread,
} from '../supervision';
import {
  PROTOCOL_VERSION,
  requestSchema,
  settingsSchema,
  type EnvironmentSettings,
} from './requests';
import { batchApi } from './worker';

const MAX_REQUEST_LENGTH = 2 ** 28;
const MAX_STEP_BYTES = 2 ** 30;

type Reply = readonly (string | Uint8Array)[];
/** Writes a reply. Resolves once its bytes may be overwritten. */
export type SendReply = (parts: Reply) => Promise<void>;

type BatchThread = Thread<typeof batchApi>;

const jsonReply = (reply: object): Reply => [`${JSON.stringify(reply)}\n`];

function hasUserCode(settings: EnvironmentSettings): boolean {
  const { bots = [], teacher, observer, stateObserver } = settings;
  const specs = [...bots, teacher, observer, stateObserver];
  return specs.some((spec) => {
    if (!spec) return false;
    const { name, named } = parseActorSpec(spec);
    // A model may have a user's observer.
    return isModulePath(name) || named.observer !== undefined;
  });
}

class EnvironmentServer {
  isClosed = false;
  private threads: BatchThread[] = [];
  private buffers: BatchBuffers | null = null;
  /** False after a failed step, which may have advanced the games of only some threads. */
  private hasGames = false;
  private settings!: EnvironmentSettings;

  async handle(message: unknown): Promise<Reply> {
    const request = parseWith(requestSchema, message);
    switch (request.type) {
      case 'open':
        return this.open(request.version, request.settings);
      case 'suits': {
        const { rules, ignoreAllGreen } = request;
        const permutations = suitPermutations(rules as RulesInput, { ignoreAllGreen });
        return jsonReply({ permutations, compactShape: COMPACT_SHAPE });
      }
      case 'columns': {
        const { tableColumns, actionColumns } = CompactObserver;
        return jsonReply({ tableColumns, actionColumns });
      }
      case 'close':
        this.isClosed = true;
        await this.stopThreads();
        return jsonReply({});
    }
    const { buffers } = this;
    if (!buffers) throw new InputError('the first request must have the type open');
    if (request.type === 'reset') {
      const { rows, rowSeeds, positions = [] } = request;
      this.checkLength(rows ?? rowSeeds);
      this.checkLength(rowSeeds);
      if (rows) this.checkHasGames();
      if (positions.length > 0 && this.settings.out !== undefined) {
        throw new InputError('a record begins with a deal, so out cannot go with positions');
      }
      const continues = rowSeeds || (rows && positions.length === 0);
      const { seed = continues ? undefined : randomSeed() } = request;
      const options = { rows, rowSeeds };
      return this.play(buffers, (thread) =>
        thread.call('reset', buffers, seed, positions, options),
      );
    }
    this.checkHasGames();
    if (request.type === 'step') {
      const { actions, restart } = request;
      this.checkLength(restart);
      await this.checkActions(actions, restart, buffers);
      return this.play(buffers, (thread) => thread.call('step', actions, restart));
    }
    const { row } = request;
    const { size } = this.settings;
    if (row >= size) throw new InputError(`rows are 0 to ${size - 1}, not ${row}`);
    const owner = this.threads.findLast((_, index) => this.firstRow(index) <= row)!;
    if (request.type === 'observe') {
      return encodeMessage({}, [await owner.call('observe', row, request.seat)]);
    }
    const { header, blocks } = await owner.call('table', row);
    return encodeMessage(header, blocks);
  }

  async stopThreads(): Promise<void> {
    const threads = this.threads.splice(0);
    // A thread that has crashed has no bots left to dispose of.
    await Promise.allSettled(threads.map((thread) => thread.call('close')));
    await Promise.all(threads.map((thread) => thread.close()));
  }

  private async open(version: unknown, given: unknown): Promise<Reply> {
    if (this.buffers) throw new InputError('the environment is open already');
    if (version !== PROTOCOL_VERSION) {
      throw new InputError(
        `this riichi speaks version ${PROTOCOL_VERSION} of the protocol, not ${quote(version)}: ` +
          'use the Python package of the same release',
      );
    }
    const settings = parseWith(settingsSchema, given);
    if (settings.out !== undefined) checkWritableFolder(settings.out);
    else if (settings.format) throw new InputError('format needs out, the folder for the records');
    this.settings = settings;
    const { size, decisionTimeout: seconds = DEFAULT_CALL_SECONDS } = settings;
    const count = Math.min(settings.threads ?? 1, size);
    // User code may hang, and the main thread must still notice that its client has gone.
    // Otherwise the main thread plays too. It comes last, so that the workers start first.
    const mainIndex = hasUserCode(settings) ? -1 : count - 1;
    // An earlier open may have failed and left its threads.
    await this.stopThreads();
    this.threads = Array.from({ length: count }, (_, index) =>
      index === mainIndex
        ? onThisThread(batchApi)
        : startWatchedWorker(require.resolve('./worker'), { seconds, option: 'decision_timeout' }),
    );
    const [specs] = await this.onAllThreads((thread, index) =>
      thread.call('open', settings, this.firstRow(index), this.firstRow(index + 1)),
    );
    const rowBytes = specs.reduce((sum, spec) => sum + bytesPerRow(spec), 0);
    const maxSize = Math.floor(MAX_STEP_BYTES / rowBytes);
    if (size > maxSize) {
      throw new InputError(`a step's arrays may take 1 GiB, which is a size of ${maxSize} here`);
    }
    this.buffers = allocateBuffers(specs, size, SharedArrayBuffer);
    const arrays = specs.map(({ name, type, shape }) => ({ name, type, shape: [size, ...shape] }));
    return jsonReply({ arrays });
  }

  private firstRow(thread: number): number {
    return Math.floor((this.settings.size * thread) / this.threads.length);
  }

  private checkHasGames(): void {
    if (!this.hasGames) throw new InputError('there are no games: call reset');
  }

  private checkLength(byRow: readonly unknown[] | undefined): void {
    const { size } = this.settings;
    if (!byRow || byRow.length === size) return;
    throw new InputError(`expected ${size} entries, one for each game, not ${byRow.length}`);
  }

  /** Rejects an illegal action before any thread plays, so that no game changes. */
  private async checkActions(
    actions: readonly Action[],
    restart: RowMask | undefined,
    { masks, seats }: BatchBuffers,
  ): Promise<void> {
    const areLegal =
      actions.length === seats.length &&
      actions.every((action, row) => isAction(action) && masks[row * ACTION_COUNT + action]);
    // Only the game itself can give the reason.
    if (!areLegal) await this.onAllThreads((thread) => thread.call('check', actions, restart));
  }

  private async play(
    buffers: BatchBuffers,
    call: (thread: BatchThread) => Promise<void>,
  ): Promise<Reply> {
    this.hasGames = false;
    await this.onAllThreads(call);
    this.hasGames = true;
    const arrays = Object.values(buffers).map(
      ({ buffer }: ArrayBufferView) => new Uint8Array(buffer),
    );
    const bytes = arrays.reduce((sum, { length }) => sum + length, 0);
    if (!this.settings.views) return [...jsonReply({ bytes }), ...arrays];
    const groups = await this.onAllThreads((thread) => thread.call('views'));
    const rules = groups.flatMap(({ header }) => header.rules);
    const blocks = groups.flatMap((group) => group.blocks);
    return [...encodeMessage({ bytes, rules }, blocks), ...arrays];
  }

  /** Waits for every thread, even if one fails. */
  private async onAllThreads<Value>(
    call: (thread: BatchThread, index: number) => Promise<Value>,
  ): Promise<Value[]> {
    const results = this.threads.map(call);
    await Promise.allSettled(results);
    return Promise.all(results);
  }
}

function errorReply(error: unknown): Reply {
  if (error instanceof WorkerStoppedError) {
    return jsonReply({ error: `a bot or an observer crashed: ${error.message}` });
  }
  return jsonReply({ error: formatErrorWithSource(error) });
}

/**
 * Serves one batch of games, until it is closed or the input ends. `answerOther` sees each request
 * first, and returns undefined for those of the environment.
 */
export async function serveEnvironment(
  input: Readable,
  send: SendReply,
  answerOther: (request: unknown) => Promise<LibraryReply | undefined>,
): Promise<void> {
  const server = new EnvironmentServer();
  async function answer(line: string): Promise<Reply> {
    const request: unknown = JSON.parse(line);
    const other = await answerOther(request);
    return other ? encodeMessage(other.header, other.blocks) : server.handle(request);
  }
  const lines = split2('\n', (line: string) => line.trim() || undefined, {
    maxLength: MAX_REQUEST_LENGTH,
  });
  try {
    for await (const line of input.pipe(lines) as AsyncIterable<string>) {
      await send(await answer(line).catch(errorReply));
      if (server.isClosed) break;
    }
  } finally {
    await server.stopThreads();
  }
}
