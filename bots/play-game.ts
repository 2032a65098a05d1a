import type { GameOptions } from '../game/engine/engine';
import type { Listener } from '../game/engine/events';
import { InputError } from '../game/errors';
import { randomSeed, seedText } from '../game/random/seed';
import { resolveRules } from '../game/rules/resolve';
import { playMatch, type MatchResult } from './arena/match';
import type { BotClass } from './built-in';

export interface PlayGameOptions extends GameOptions {
  /** One class for each seat. */
  readonly bots: readonly BotClass[];
  /** Hears every event with nothing hidden. */
  readonly listener?: Listener;
}

/** Plays one game, just as `riichi simulate` does for that seed and seating. */
export async function playGame({ bots, listener, ...game }: PlayGameOptions): Promise<MatchResult> {
  const rules = resolveRules(game.rules);
  if (bots.length !== rules.seats) {
    throw new InputError(`these rules need ${rules.seats} bots, not ${bots.length}`);
  }
  const seed = seedText(game.seed ?? randomSeed());
  return playMatch({ rules, seed, actors: bots.map((Bot) => ({ Bot })), listener });
}
