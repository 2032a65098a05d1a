// The entry point of a BotThread. It holds one instance of the bot for each seat that it plays.
import { constants, getPriority, setPriority } from 'node:os';
import { exposeToParent } from '../../arena/workers/node/expose';
import type { Actor } from '../../bots/host/actor';
import {
  formatFault,
  hostBot,
  type FaultHandler,
  type HostedBot,
} from '../../bots/host/hosted-bot';
import { redirectConsoleToStderr } from '../../bots/host/node/console';
import { loadActor } from '../../bots/host/node/load-actor';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { SeatView } from '../../game/engine/view';
import { PRESETS } from '../../game/rules/presets';

const bots = new Map<number, HostedBot>();
let actor: Actor;

/** Passes a fault to the main thread, which logs it and plays the default action. */
const rethrow: FaultHandler = (failure) => {
  throw new Error(formatFault(failure));
};

const api = {
  async load(spec: string): Promise<void> {
    actor = await loadActor(spec, PRESETS.tenhou);
  },

  /** `id` identifies the instance, and `events` are those that it has not received yet. */
  async decide(id: number, seed: string, view: SeatView, events: GameEvent[]): Promise<Action> {
    const seating = { rules: view.table.rules, seed, seat: view.seat };
    if (!bots.has(id)) bots.set(id, hostBot(actor, seating, rethrow));
    const bot = bots.get(id)!;
    for (const event of events) await bot.sendEvent(event);
    return bot.decide(view);
  },

  release(id: number): void {
    void bots.get(id)?.dispose().catch(console.error);
    bots.delete(id);
  },
};

export type BotApi = typeof api;

// Lower this thread's priority, so that a busy machine serves humans first. Bots pause before they
// move anyway. Only Linux has per-thread priorities.
if (process.platform === 'linux') {
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
}
// A bot may await an unreferenced timer or worker, which must not end this thread. BotThread's
// time limit catches a promise that never settles.
setInterval(() => undefined, 2 ** 30);
redirectConsoleToStderr();
exposeToParent(api);
