// Finds the decision that each `meta` in a log belongs to.
import type { GameEvent } from '../../game/engine/events';
import { firstView } from '../../game/engine/follow';
import type { Seat } from '../../game/engine/state';
import { isLegal } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import type { DecisionNote } from '../notes';
import { decisionsSeen } from '../one-seat/decisions';
import { SeatFollower } from '../one-seat/follower';
import type { RoundRecord } from '../record';
import { explanationOf, type Meta } from './meta';

export interface LoggedMeta {
  readonly seat: Seat;
  /** How many of the round's steps came before its message. */
  readonly afterSteps: number;
  readonly meta: Meta;
}

function notesOfSeat(
  round: RoundRecord,
  rules: Rules,
  seat: Seat,
  metas: readonly LoggedMeta[],
): DecisionNote[] {
  const follower = new SeatFollower(rules, seat);
  const events: GameEvent[] = [];
  const countEvents = (): number => events.push(...follower.takeEvents());
  follower.deal(round);
  const eventsAfterSteps = [countEvents()];
  for (const step of round.steps) {
    follower.play(step);
    eventsAfterSteps.push(countEvents());
  }
  if (round.ending) follower.settle(round.ending);
  countEvents();

  const decisions = [...decisionsSeen(firstView(rules, seat), events)];
  return decisions.flatMap(({ at, view, action }, index) => {
    const until = decisions[index + 1]?.at ?? Infinity;
    // A riichi has two: this finds the one of `reach`, which weighs it against the other actions.
    const logged = metas.find(({ afterSteps }) => {
      return eventsAfterSteps[afterSteps] >= at && eventsAfterSteps[afterSteps] < until;
    });
    if (!logged || action === null || !isLegal(view, action)) return [];
    const explanation = explanationOf(view, action, logged.meta);
    return explanation ? [{ seat, at, action, ...explanation }] : [];
  });
}

/** None for a round that cannot be followed: its replay will say why. */
export function notesIn(
  round: RoundRecord,
  rules: Rules,
  metas: readonly LoggedMeta[],
): DecisionNote[] {
  const seats = new Set(metas.map(({ seat }) => seat));
  const notes = [...seats].flatMap((seat) => {
    try {
      const own = metas.filter((meta) => meta.seat === seat);
      return notesOfSeat(round, rules, seat, own);
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  return notes.sort((a, b) => a.at - b.at || a.seat - b.seat);
}
