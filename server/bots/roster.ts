// The bots that a lobby can name.
import { isMjaiActor } from '../../arena/seat/node/load-actor';
import { checkOfferedNames, type OfferedBots } from '../../arena/seat/offered-bots';
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { checkMjaiCanExpress } from '../../game/records/mjai/write';
import type { Rules } from '../../game/rules/options';
import type { Limits } from '../settings';
import type { MatchSetup } from '../storage/stored';
import { BotPrograms } from './programs';
import { BotThread } from './thread';

export const DEFAULT_BOT = 'ExpertBot';

/** Built in, but too slow for the event loop. */
const ON_A_THREAD = { MctsBot: 'MctsBot' };

/** A bot that runs outside the event loop, with an instance for each seat that it plays. */
type OfferedBot = BotPrograms | BotThread;

export class BotRoster {
  private readonly offered = new Map<string, OfferedBot>();

  constructor(bots: OfferedBots, limits: Limits) {
    checkOfferedNames(bots);
    for (const [name, actor] of Object.entries({ ...ON_A_THREAD, ...bots })) {
      this.offered.set(
        name,
        isMjaiActor(actor)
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

  /** Refuses a match that one of its bots cannot play. */
  checkRules({ bots }: MatchSetup, rules: Rules): void {
    if (Object.values(bots).some((name) => this.offered.get(name!) instanceof BotPrograms)) {
      checkMjaiCanExpress(rules);
    }
  }

  /** Fails at the start, rather than in somebody's game, if an offered bot cannot be loaded. */
  async check(): Promise<void> {
    for (const bot of this.offered.values()) await bot.check();
  }

  async close(): Promise<void> {
    await Promise.all([...this.offered.values()].map((bot) => bot.close()));
  }
}
