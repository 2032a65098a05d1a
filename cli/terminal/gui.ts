import { RiichiBot, type BotOptions } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import { InputError, quote } from '../../game/errors';
import type { Channel } from '../../server/gui';

interface GuiOptions extends BotOptions {
  /** False also shows the other hands and the wall. */
  readonly conceal?: unknown;
  readonly channel?: Channel;
}

/** A person in a browser. */
export class Gui extends RiichiBot {
  static parameters = ['conceal'];

  constructor(private readonly options: GuiOptions) {
    super(options);
    const { conceal = true } = options;
    if (typeof conceal !== 'boolean') {
      throw new InputError(`it takes true or false, not ${quote(conceal)}`);
    }
  }

  choose(): Promise<Action> {
    return this.options.channel!.ask();
  }
}
