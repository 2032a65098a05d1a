import { quote } from '../errors';
import { formatAction, isAction } from './actions';

/** Every reason for which an action can be illegal. */
export const REFUSALS = {
  notAnAction: 'there is no such action',
  notAsked: 'the game is not waiting for this seat',
  wrongStep: 'it cannot be played at this point',
  notInRules: 'these rules do not have it',
  notHeld: 'the hand does not hold the tiles',
  notDrawn: 'that is not the tile just drawn',
  onlyDrawn: 'the only such tile is the one just drawn, so add "drawn"',
  inRiichi: 'a hand in riichi cannot change',
  swapCall: 'that tile would swap with the one just called (kuikae)',
  justCalled: 'a chi or pon must be followed by a discard',
  openHand: 'riichi needs a closed hand',
  noDeposit: 'riichi needs 1,000 points',
  tooLateForRiichi: 'too few tiles are left for riichi',
  notTenpai: 'the hand would not be tenpai',
  wallEmpty: 'no tiles are left to draw',
  fourKans: 'four kans have already been made',
  noPon: 'there is no pon to add to',
  kanChangesHand: 'a kan in riichi must not change the waits or the shape that the rules protect',
  notFirstTurn: 'it is only possible on an uninterrupted first turn',
  tooFewTerminals: 'the hand has fewer than nine kinds of terminals and honours',
  notADiscard: 'only a discard can be called',
  doesNotFit: 'the tiles make no set with the discard',
  notFromLeft: 'chi takes only the discard of the player on the left',
  noDiscardLeft: 'the call would leave no tile that may be discarded',
  notComplete: 'the tile does not complete the hand',
  noYaku: 'the hand has no yaku',
  tooFewHan: 'the yaku of the hand make fewer han than these rules ask for',
  furitenDiscard: 'furiten: the player has discarded one of their waits',
  furitenMissed: 'furiten: a winning tile has passed since the last own discard',
  furitenRiichi: 'furiten: a winning tile has passed since the riichi',
} as const;

/** A reason for which an action can be illegal, for programs to test. */
export type RefusalCode = keyof typeof REFUSALS;

/** Why an action is illegal. */
export interface Refusal {
  readonly code: RefusalCode;
  /** The action and the reason, in English. */
  readonly message: string;
}

export function describeRefusal(action: unknown, code: RefusalCode): Refusal {
  const name = isAction(action) ? `"${formatAction(action)}"` : quote(action);
  return { code, message: `${name} is illegal: ${REFUSALS[code]}` };
}
