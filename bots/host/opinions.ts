// Reviews a game with any bot. One of ours supplies the costs, since each bot's scores have their own scale.
import { costOf, reviewGame, type ReviewedDecision } from '../../analysis/review/review';
import type { Action } from '../../game/engine/actions';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { roundName, type Seat } from '../../game/engine/state';
import type { Explanation } from '../../records/notes';
import type { Transcript } from '../../records/record';
import { dealOf } from '../../records/transcript';
import { ExpertBot } from '../expert-bot';
import { NeuralBot } from '../neural-bot';
import type { Actor } from './actor';
import { hostBot, faultText, type Fault } from './hosted-bot';

/** Here `cost` is the score of the bot's choice less that of the player's, so it can be negative. */
export interface Opinion extends ReviewedDecision {
  readonly chosen: Action;
  /** The bot's own note and scores, if it gives any. */
  readonly explanation?: Explanation;
}

interface Opinions {
  readonly opinions: Opinion[];
  /** Where the bot threw or chose something illegal. Such a decision has no opinion. */
  readonly faults: Fault[];
  /** The name of the bot whose scores the costs come from. */
  readonly costsBy: string;
}

/** These score every action in places, so they can supply their own costs. */
const REVIEWERS = [ExpertBot, NeuralBot];

/** Takes a bot through a recorded game as a host would have, whatever it chooses on the way. */
export async function opinionsOf(game: Transcript, seat: Seat, actor: Actor): Promise<Opinions> {
  const Reviewer = REVIEWERS.find((Bot) => Bot === actor.Bot);
  if (Reviewer) {
    const decisions = [...reviewGame(game, seat, new Reviewer(actor.options))];
    const opinions = decisions.map((one) => ({ ...one, chosen: one.options[0].action }));
    return { opinions, faults: [], costsBy: Reviewer.name };
  }

  const decisions = [...reviewGame(game, seat, new NeuralBot())];
  const opinions: Opinion[] = [];
  const faults: Fault[] = [];
  let view = firstView(game.rules, seat);
  let explanation: Explanation | undefined;
  const bot = hostBot(
    actor,
    { rules: game.rules, seed: 'review', seat },
    (failure) => {
      const round = failure.round ?? roundName(view.table);
      faults.push({ seat, round, message: faultText(failure) });
    },
    (_, reasons) => (explanation = reasons),
  );
  const tell = async (event: GameEvent): Promise<void> => {
    view = followEvent(view, eventFor(event, seat));
    await bot.tell(event);
  };
  for (const [round, recorded] of game.rounds.entries()) {
    if (round > 0) await tell({ type: 'nextRound', start: dealOf(recorded).start });
    for (const [index, event] of recorded.events.entries()) {
      await tell(event);
      const decision = decisions.find((one) => one.round === round && one.event === index + 1);
      if (!decision) continue;
      const faultsBefore = faults.length;
      explanation = undefined;
      const chosen = await bot.decide(view);
      if (faults.length > faultsBefore) continue;
      opinions.push({
        ...decision,
        chosen,
        explanation,
        cost: decision.cost - costOf(decision.options, chosen),
      });
    }
  }
  await bot.dispose();
  return { opinions, faults, costsBy: NeuralBot.name };
}
