// The bots that a lobby can name.
import { BUILT_IN_BOTS } from '../../bots/built-in';
import { loadActor } from '../../bots/node/load-actor';
import { InputError, quote } from '../../game/errors';
import { PRESETS } from '../../game/rules/presets';
import { BotThread } from './thread';

export const DEFAULT_BOT = 'EfficiencyBot';

export class BotRoster {
  private readonly threads = new Map<string, BotThread>();

  /** `offered` has the ACTOR for each name that the operator adds to the built-in ones. */
  constructor(
    private readonly offered: Readonly<Record<string, string>>,
    timeoutSeconds: number,
  ) {
    for (const [name, actor] of Object.entries(offered)) {
      if (!/^[\p{L}\p{N}][\p{L}\p{N} _-]{0,31}$/u.test(name)) {
        throw new InputError(
          `a bot's name is up to 32 letters, digits, spaces, _ and -, not ${quote(name)}`,
        );
      }
      this.threads.set(name, new BotThread(actor, timeoutSeconds));
    }
  }

  get names(): string[] {
    return [...new Set([...Object.keys(BUILT_IN_BOTS), ...this.threads.keys()])];
  }

  /** The built-in bots take microseconds. An operator's may take seconds, so each has a thread. */
  threadOf(name: string): BotThread | undefined {
    return this.threads.get(name);
  }

  /** Fails at the start, rather than in somebody's game, if an offered bot cannot be loaded. */
  async check(): Promise<void> {
    for (const actor of Object.values(this.offered)) await loadActor(actor, PRESETS.tenhou);
  }

  async close(): Promise<void> {
    await Promise.all([...this.threads.values()].map((thread) => thread.close()));
  }
}
