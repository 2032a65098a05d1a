import { InputError, quote } from '../errors';
import { checkFields } from '../messages';
import type { Rules } from '../rules/options';
import { resolveRules, type RulesInput } from '../rules/resolve';

/** What a boardgame.io match is created with. */
export interface SetupData {
  /** These replace the rules given to `createRiichi`. */
  readonly rules?: RulesInput;
}

/** The fields other than `rules` are the lobby server's settings for a match. */
const SETUP_FIELDS = ['rules', 'bots', 'clock', 'botDelayMs', 'solo'];

/** The rules of a match. Throws an InputError if they are invalid or need another `numPlayers`. */
export function rulesFor(
  defaults: RulesInput | undefined,
  setupData: SetupData | undefined,
  numPlayers: number,
): Rules {
  if (Object.hasOwn(Object(setupData) as object, 'seed')) {
    throw new InputError('setupData takes no seed, since the lobby shows it to everyone');
  }
  checkFields('setupData', setupData ?? {}, SETUP_FIELDS);
  const rules = resolveRules(setupData?.rules ?? defaults ?? { seats: numPlayers === 3 ? 3 : 4 });
  if (rules.seats === numPlayers) return rules;
  throw new InputError(`these rules need numPlayers: ${rules.seats}, not ${quote(numPlayers)}`);
}

export function validateSetup(...input: Parameters<typeof rulesFor>): string | undefined {
  try {
    rulesFor(...input);
    return undefined;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
