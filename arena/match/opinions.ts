// Reviews a game with any bot. ExpertBot still supplies the scores, since most bots have none.
import { ExpertBot } from '../../bots/expert/expert-bot';
import { costOf, reviewGame, type ReviewedDecision } from '../../bots/review/review';
import { actionOfChoice } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import { deepCopy } from '../../game/engine/detach';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { roundName } from '../../game/engine/round-name';
import type { Seat } from '../../game/engine/state';
import { whyIllegal, type SeatView } from '../../game/engine/view';
import { messageOf } from '../../game/errors';
import type { Transcript } from '../../game/records/record';
import { dealOf } from '../../game/records/transcript';
import { seatBot, type Actor, type SeatedBot } from '../seat/seated-bot';
import type { Fault } from './match';

/** Here `cost` is the score of the bot's choice less that of the player's, so it can be negative. */
export interface Opinion extends ReviewedDecision {
  readonly chosen: Action;
}

interface Opinions {
  readonly opinions: Opinion[];
  /** Where the bot threw or chose something illegal. Such a decision has no opinion. */
  readonly faults: Fault[];
}

/** Takes a bot through a recorded game as a host would have, whatever it chooses on the way. */
class Tour {
  /** After the events told so far. */
  view: SeatView;
  private round = 0;
  private event = 0;

  constructor(
    private readonly game: Transcript,
    seat: Seat,
    private readonly bot: SeatedBot,
  ) {
    this.view = firstView(game.rules, seat);
  }

  async choiceAt({ round, event }: ReviewedDecision): Promise<Action> {
    while (this.round < round || this.event < event) {
      const seen = eventFor(this.nextEvent(), this.view.seat);
      this.view = followEvent(this.view, seen);
      await this.bot.observe?.(deepCopy(seen));
    }
    const action = actionOfChoice(await this.bot.decide(deepCopy(this.view)));
    const refusal = whyIllegal(this.view, action);
    if (refusal) throw new Error(refusal.message);
    return action;
  }

  private nextEvent(): GameEvent {
    const { rounds } = this.game;
    if (this.event < rounds[this.round].events.length) {
      return rounds[this.round].events[this.event++];
    }
    this.event = 0;
    return { type: 'nextRound', start: dealOf(rounds[++this.round]).start };
  }
}

export async function opinionsOf(game: Transcript, seat: Seat, actor: Actor): Promise<Opinions> {
  if (actor.Bot === ExpertBot) {
    const decisions = [...reviewGame(game, seat, new ExpertBot(actor.options))];
    const opinions = decisions.map((one) => ({ ...one, chosen: one.options[0].action }));
    return { opinions, faults: [] };
  }

  const decisions = [...reviewGame(game, seat)];
  const bot = seatBot(actor, game.rules, 'review', seat);
  const tour = new Tour(game, seat, bot);
  const opinions: Opinion[] = [];
  const faults: Fault[] = [];
  const blame = (thrown: unknown): void => {
    faults.push({ seat, round: roundName(tour.view.table), message: messageOf(thrown) });
  };
  for (const decision of decisions) {
    try {
      const chosen = await tour.choiceAt(decision);
      const cost = decision.cost - costOf(decision.options, chosen);
      opinions.push({ ...decision, chosen, cost });
    } catch (thrown) {
      blame(thrown);
    }
  }
  try {
    await bot.dispose?.();
  } catch (thrown) {
    blame(thrown);
  }
  return { opinions, faults };
}
