// The other end of thread.ts. Its first message says that the bot is loaded.
import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import type { Actor } from '../../bots/host/actor';
import { hostBot, type FaultPolicy, type HostedBot } from '../../bots/host/hosted-bot';
import { sendConsoleToStandardError } from '../../bots/host/node/console';
import { loadActor } from '../../bots/host/node/load-actor';
import { messageOf } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';
import type { Reply, Request } from './thread';

const port = parentPort!;
const bots = new Map<number, HostedBot>();
/** A reply takes the fault to the server's thread, which has the policy that counts. */
const rethrow: FaultPolicy = ({ message }) => {
  throw new Error(message);
};

async function answer(actor: Actor, request: Request): Promise<void> {
  if ('release' in request) {
    void bots.get(request.release)?.dispose().catch(console.error);
    return void bots.delete(request.release);
  }
  const { key, seed, view, events } = request;
  try {
    const seating = { rules: view.table.rules, seed, seat: view.seat };
    if (!bots.has(key)) bots.set(key, hostBot(actor, seating, rethrow));
    for (const event of events) await bots.get(key)!.tell(event);
    const action = await bots.get(key)!.decide(view);
    port.postMessage({ action } satisfies Reply);
  } catch (error) {
    port.postMessage({ fault: messageOf(error) } satisfies Reply);
  }
}

// Bots pause before they move anyway, so a busy machine should answer people first. Only Linux
// gives a thread a priority of its own.
if (process.platform === 'linux') {
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
sendConsoleToStandardError();
void loadActor(workerData as string, PRESETS.tenhou).then((actor) => {
  // In order, even if the bot is asynchronous.
  let answered = Promise.resolve();
  port.on(
    'message',
    (request: Request) => (answered = answered.then(() => answer(actor, request))),
  );
  port.postMessage('loaded');
});
