import { isBotClass, type BotClass } from '../../bots/riichi-bot';
import type { GameOptions } from '../../game/engine/create';
import { checkListener, type Listener } from '../../game/engine/events';
import { InputError } from '../../game/errors';
import { checkFields } from '../../game/messages';
import { randomSeed, normalizeSeed } from '../../game/random/seed';
import { resolveRules } from '../../game/rules/resolve';
import { playMatch, type MatchResult } from './match';

/** The options of `playGame`: the bots, the rules and the seed. */
export interface PlayGameOptions extends GameOptions {
  /** One class for each seat. */
  readonly bots: readonly BotClass[];
  /** Receives every event, with no tiles hidden. */
  readonly listener?: Listener;
}

/** Plays one game between bots, exactly as `riichi simulate` does for that seed and seating. */
export async function playGame(options: PlayGameOptions): Promise<MatchResult> {
  checkFields('playGame', options, ['bots', 'rules', 'seed', 'listener']);
  checkListener(options.listener);
  const { bots, listener } = options;
  const rules = resolveRules(options.rules);
  if (!Array.isArray(bots) || !bots.every(isBotClass)) {
    throw new InputError('bots is a list of classes, not of their names or instances');
  }
  if (bots.length !== rules.seats) {
    throw new InputError(`these rules need ${rules.seats} bots, not ${bots.length}`);
  }
  const seed = normalizeSeed(options.seed ?? randomSeed());
  return playMatch({ rules, seed, actors: bots.map((Bot) => ({ Bot })), listener });
}
