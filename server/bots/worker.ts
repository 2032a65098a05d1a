// The other end of thread.ts. Its first message says that the bot is loaded.
import { parentPort, workerData } from 'node:worker_threads';
import { sendConsoleToStandardError } from '../../arena/seat/node/console';
import { loadActor } from '../../arena/seat/node/load-actor';
import { seatBot, type Actor, type SeatedBot } from '../../arena/seat/seated-bot';
import { messageOf } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';
import type { Reply, Request } from './thread';

const port = parentPort!;
const bots = new Map<string, SeatedBot>();

async function release(key: string): Promise<void> {
  const bot = bots.get(key);
  bots.delete(key);
  try {
    await bot?.dispose?.();
  } catch (error) {
    console.error(error);
  }
}

async function answer(actor: Actor, request: Request): Promise<void> {
  if ('release' in request) return release(request.release);
  const { key, seed, view, events } = request;
  try {
    if (!bots.has(key)) bots.set(key, seatBot(actor, view.table.rules, seed, view.seat));
    const bot = bots.get(key)!;
    for (const event of events) await bot.observe?.(event);
    port.postMessage({ choice: await bot.decide(view) } satisfies Reply);
  } catch (error) {
    port.postMessage({ fault: messageOf(error) } satisfies Reply);
  }
}

sendConsoleToStandardError();
void loadActor(workerData as string, PRESETS.tenhou).then((actor) => {
  port.on('message', (request: Request) => void answer(actor, request));
  port.postMessage('loaded');
});
