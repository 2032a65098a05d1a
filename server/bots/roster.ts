// The bots that a lobby can name.
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { isProgramActor } from '../../bots/host/node/load-actor';
import { checkOfferedNames, type OfferedBots } from '../../bots/host/offered-bots';
import type { Limits } from '../settings';
import { BotPrograms } from './programs';
import { BotThread } from './thread';

export const DEFAULT_BOT = 'ExpertBot';

/** These take microseconds, which is less than it takes to ask a thread. */
const ON_THE_EVENT_LOOP = ['Nop', 'RandomDiscard', 'RandomLegal', 'TiitoitsuBot', 'EfficiencyBot'];

/** A bot that runs outside the event loop, with an instance for each seat that it plays. */
type OfferedBot = BotPrograms | BotThread;

export class BotRoster {
  private readonly offered = new Map<string, OfferedBot>();

  constructor(bots: OfferedBots, limits: Limits) {
    checkOfferedNames(bots);
    const onThreads = Object.keys(BUILT_IN_BOTS).filter(
      (name) => !ON_THE_EVENT_LOOP.includes(name),
    );
    const actors = { ...Object.fromEntries(onThreads.map((name) => [name, name])), ...bots };
    for (const [name, actor] of Object.entries(actors)) {
      this.offered.set(
        name,
        isProgramActor(actor)
          ? new BotPrograms(actor, limits.seatsPerProgram)
          : new BotThread(actor, limits.botTimeoutSeconds),
      );
    }
  }

  get names(): string[] {
    return [...new Set([...Object.keys(BUILT_IN_BOTS), ...this.offered.keys()])];
  }

  /** Undefined for a built-in bot that is quick enough for the event loop. */
  offeredAs(name: string): OfferedBot | undefined {
    return this.offered.get(name);
  }

  /** Whether a person could notice that the bot is thinking. */
  isSlow(name: string): boolean {
    return name === 'MctsBot' || (this.offered.has(name) && !Object.hasOwn(BUILT_IN_BOTS, name));
  }

  /** Fails at the start, rather than in somebody's game, if an offered bot cannot be loaded. */
  async check(): Promise<void> {
    for (const bot of this.offered.values()) await bot.check();
  }

  async close(): Promise<void> {
    await Promise.all([...this.offered.values()].map((bot) => bot.close()));
  }
}
