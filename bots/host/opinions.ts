// Reviews a game with any bot. Scores have arbitrary scales, so a built-in bot supplies the costs.
import { regretOf, reviewGame, type ReviewedDecision } from '../../analysis/review/review';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { firstView } from '../../game/engine/follow';
import { roundName, type Seat } from '../../game/engine/state';
import type { Explanation } from '../../records/notes';
import type { Transcript } from '../../records/record';
import { dealOf } from '../../records/transcript';
import { walkEvents } from '../../records/walk-events';
import { ExpertBot } from '../expert-bot';
import { NeuralBot } from '../neural-bot';
import type { Actor } from './actor';
import { hostBot, formatFault, type Fault, type FaultHandler } from './hosted-bot';

/** `cost` is the score of the bot's choice minus that of the player's, so it can be negative. */
export interface Opinion extends ReviewedDecision {
  readonly chosen: Action;
  /** The bot's own note and scores, if it gives any. */
  readonly explanation?: Explanation;
}

interface Opinions {
  readonly opinions: Opinion[];
  /** A decision at which the bot threw or chose an illegal action appears here instead. */
  readonly faults: Fault[];
  /** The name of the bot whose scores the costs come from. */
  readonly costsBy: string;
}

/** These bots score every action in expected finishing places, so they supply their own costs. */
const REVIEWERS = [ExpertBot, NeuralBot];

/** Replays a recorded game to a bot, and collects its choice at each of the seat's decisions. */
export async function reviewWithBot(game: Transcript, seat: Seat, actor: Actor): Promise<Opinions> {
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
  const onFault: FaultHandler = (failure) => {
    const round = failure.round ?? roundName(view.table);
    faults.push({ seat, round, message: formatFault(failure) });
  };
  const seating = { rules: game.rules, seed: 'review', seat };
  const bot = hostBot(actor, seating, onFault, (_, given) => (explanation = given));
  // One walk covers the whole game, because decision numbers continue from round to round.
  const events = game.rounds.flatMap((recorded, round): readonly GameEvent[] =>
    round === 0
      ? recorded.events
      : [{ type: 'nextRound', start: dealOf(recorded).start }, ...recorded.events],
  );
  let round = 0;
  let roundStart = 0;
  for (const { index, event, after } of walkEvents(game.rules, events, seat)) {
    if (event.type === 'nextRound') [round, roundStart] = [round + 1, index + 1];
    view = after;
    await bot.sendEvent(event);
    const eventCount = index + 1 - roundStart;
    const decision = decisions.find((one) => one.round === round && one.event === eventCount);
    if (!decision) continue;
    const faultsBefore = faults.length;
    explanation = undefined;
    const chosen = await bot.decide(view);
    if (faults.length > faultsBefore) continue;
    const cost = decision.cost - regretOf(decision.options, chosen);
    opinions.push({ ...decision, chosen, explanation, cost });
  }
  await bot.dispose();
  return { opinions, faults, costsBy: NeuralBot.name };
}
