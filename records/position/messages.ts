// The errors of a one-line position, by code. client/study translates them.
import { codedError, type CodeAndParams, type InputError } from '../../game/errors';

const POSITION_MESSAGES = {
  // Syntax
  positionUnknownField:
    '{{text}} is not part of a position; the parts after the hand are like "ES,s1" (round wind, seat wind and dora indicator), "turn 7", "round S4", "honba 1", "sticks 1", "scores 25000 25000 25000 25000", "from W" and "E: z1 m9 p4*, p5+67"',
  positionSetting:
    '{{text}} cannot follow the winds; that part has only the dora indicators, as in "ES,s1", and "/" begins the next',
  positionOfferMark:
    '"+" follows a tile on offer, which is the last of the hand; a drawn tile comes last with no mark',
  positionRepeated: '{{name}} is given twice',
  positionNumber: '{{name}} takes a whole number from {{min}} to {{max}}, not {{text}}',
  positionScores:
    "scores takes {{seats}} multiples of 100 without commas, the dealer's first, not {{text}}",
  positionRoundWind: 'the round {{text}} does not have the round wind {{wind}}',
  positionPlayer: 'expected a seat wind, one of {{winds}}, not {{text}}',
  positionMark: '"{{mark}}" cannot stand here',
  positionOwnMelds: 'your own melds follow the hand, in the first part',
  positionUra:
    'a position has no ura indicators; write several dora indicators together, as in s1m2',

  // Positions that cannot occur
  positionHandSize:
    'a position needs 14 tiles, counting 3 for each meld, not {{size}}; the last is the drawn tile, or with "+" the tile on offer',
  positionNoOffer: '"{{name}}" needs a tile on offer: put "+" after the last tile of the hand',
  positionOwnOffer: 'the tile on offer must come from another player',
  positionOwnTurn: '"{{name}}" is your own turn, so no tile can be on offer',
  positionNoCall: '"called" needs a chi or pon in the hand',
  positionNoKan: '{{player}} has no kan of {{tile}} to rob',
  positionNoMeld: '{{player}} has no meld that could have called {{tile}} from {{from}}',
  positionTooManyMelds: '{{player}} has more than four melds',
  positionTooManyKans: 'there are more than four kans',
  positionIndicators: '{{kans}} kans allow {{max}} dora indicators, not {{shown}}',
  positionTurnTooEarly: 'the discards and melds need turn {{min}} or later, not turn {{turn}}',
  positionTurnOrder: 'the discards and calls do not fit the order of turns',
  positionWallEmpty: 'the wall runs out before turn {{turn}}',
  positionTwoRiichi: '{{player}} declares riichi twice',
  positionOpenRiichi: '{{player}} is in riichi with an open hand',
  positionRiichiNotTenpai:
    'your own seat, {{player}}, is in riichi, but the hand is not tenpai without its last tile; the winds, as in "EW", set your seat',
  positionDoubleRiichi: "{{player}}'s double riichi must be a first discard, before any call",
  positionIppatsu: '{{player}} has no ippatsu: it needs a riichi with no discard or call after it',
  positionSticks:
    'sticks counts each riichi of this round, so it is at least {{min}}, not {{sticks}}',
  positionAborted: 'the round would have ended in an abortive draw: {{reason}}',
  positionNoDiscard: 'the call leaves no tile that may be discarded',
  positionNoDecision: 'only a turn or a call window can be written as a position',
} as const;

export type PositionErrorCode = keyof typeof POSITION_MESSAGES;

export function positionError(
  ...[code, params]: CodeAndParams<typeof POSITION_MESSAGES>
): InputError {
  return codedError(POSITION_MESSAGES, code, params);
}
