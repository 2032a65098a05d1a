import { WINDS_IN_GAME } from '../../game/engine/progression';
import type { RoundStart, Seat } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import type { LinearModel } from '../models/linear-model';

export interface PlacementInput {
  /** The first player's lead in units of 10,000 points, adjusted for remaining turns as dealer. */
  readonly lead: number;
  readonly roundsLeft: number;
  /** 1 if the first player deals now, and -1 if the second does. */
  readonly deals: number;
}

/** The value of a turn as dealer, in points. Fitted checkpoints depend on it. */
const DEALER_TURN_POINTS = 500;

export function placementInput(
  rules: Rules,
  { wind, dealer, scores }: RoundStart,
  seat: Seat,
  other: Seat,
): PlacementInput {
  const roundsLeft = Math.max(1, (WINDS_IN_GAME[rules.length] - wind) * rules.seats - dealer);
  const dealsLeft = Number(seat >= dealer) - Number(other >= dealer);
  const points =
    scores[seat] - scores[other] + (roundsLeft > 1 ? DEALER_TURN_POINTS * dealsLeft : 0);
  const deals = Number(seat === dealer) - Number(other === dealer);
  return { lead: points / 10000, roundsLeft, deals };
}

/** The chance that one player finishes above another, estimated before a deal. */
export const PLACEMENT_MODEL: LinearModel<PlacementInput> = {
  link: 'logit',
  features: {
    leadByRoot: ({ lead, roundsLeft }) => lead / Math.sqrt(roundsLeft),
    leadByRounds: ({ lead, roundsLeft }) => lead / roundsLeft,
    narrowLead: ({ lead, roundsLeft }) => Math.tanh(2.5 * lead) / (roundsLeft * roundsLeft),
    dealsLast: ({ deals, roundsLeft }) => roundsLeft === 1 && deals,
  },
};
