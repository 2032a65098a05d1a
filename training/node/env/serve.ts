// `riichi env`: answers each line of JSON with a line of JSON, and with the arrays of a step.
import type { Readable } from 'node:stream';
import split2 from 'split2';
import { CompactObserver } from '../../../analysis/observers/compact-observer';
import { located } from '../../../bots/host/node/source-line';
import { InputError, quote } from '../../../game/errors';
import { randomSeed } from '../../../game/random/seed';
import type { RulesInput } from '../../../game/rules/resolve';
import { parseWith } from '../../../records/validation/parse';
import { suitPermutations } from '../../suits';
import { PROTOCOL_VERSION, requestSchema, settingsSchema } from './requests';
import { ThreadedBatch } from './threaded-batch';

const LONGEST_REQUEST = 2 ** 28;

/** Resolves once the bytes may be changed again. */
export type Send = (parts: readonly (string | Uint8Array)[]) => Promise<void>;

const lineOf = (reply: object): string => `${JSON.stringify(reply)}\n`;

class Server {
  isClosed = false;
  private batch: ThreadedBatch | null = null;

  async answer(line: string): Promise<(string | Uint8Array)[]> {
    const request = parseWith(requestSchema, JSON.parse(line));
    if (request.type === 'open') {
      return [lineOf(await this.open(request.version, request.settings))];
    }
    if (request.type === 'suits') {
      const { rules, ignoreAllGreen } = request;
      const permutations = suitPermutations(rules as RulesInput, { ignoreAllGreen });
      return [lineOf({ permutations, compactShape: new CompactObserver().shape })];
    }
    if (request.type === 'columns') {
      const { tableColumns, actionColumns } = CompactObserver;
      return [lineOf({ tableColumns, actionColumns })];
    }
    if (request.type === 'close') {
      await this.close();
      return [lineOf({})];
    }
    const { batch } = this;
    if (!batch) throw new InputError('the first request must have the type open');
    if (request.type === 'step') await batch.step(request.actions);
    else await batch.reset(request.seed ?? randomSeed(), request.positions ?? []);
    const arrays = batch.columns.map(({ name }) => new Uint8Array(batch.buffers[name]!.buffer));
    return [lineOf({ bytes: arrays.reduce((sum, { length }) => sum + length, 0) }), ...arrays];
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    await this.batch?.close();
  }

  private async open(version: unknown, given: unknown): Promise<object> {
    if (this.batch) throw new InputError('the environment is open already');
    if (version !== PROTOCOL_VERSION) {
      throw new InputError(
        `this riichi speaks version ${PROTOCOL_VERSION} of the protocol, not ${quote(version)}: ` +
          'use the Python package of the same release',
      );
    }
    const settings = parseWith(settingsSchema, given);
    const batch = new ThreadedBatch(settings);
    try {
      await batch.open();
    } catch (error) {
      await batch.close();
      throw error;
    }
    this.batch = batch;
    const arrays = batch.columns.map(({ name, type, shape }) => ({
      name,
      type,
      shape: [settings.size, ...shape],
    }));
    return { arrays };
  }
}

/** Serves one batch of games, until it is closed or the input ends. */
export async function serveEnvironment(input: Readable, send: Send): Promise<void> {
  const server = new Server();
  const lines = split2('\n', (line: string) => line.trim() || undefined, {
    maxLength: LONGEST_REQUEST,
  });
  try {
    for await (const line of input.pipe(lines) as AsyncIterable<string>) {
      await send(await server.answer(line).catch((error) => [lineOf({ error: located(error) })]));
      if (server.isClosed) break;
    }
  } finally {
    await server.close();
  }
}
