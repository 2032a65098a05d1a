// Asks any bot for its choices, in a recorded game or in one position.
import type { Advice } from '../../analysis/expert/advice';
import { withOwnScores } from '../../analysis/review/own-scale';
import { regretOf, reviewGame, type ReviewedDecision } from '../../analysis/review/review';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { roundName, type Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import type { Rules } from '../../game/rules/options';
import type { Explanation } from '../../records/notes';
import type { LinePosition } from '../../records/position/read-line';
import type { Transcript } from '../../records/record';
import { dealOf } from '../../records/transcript';
import { walkEvents } from '../../records/walk-events';
import { ExpertBot } from '../expert-bot';
import { NeuralBot } from '../neural-bot';
import type { Actor } from './actor';
import { hostBot, formatFault, type Fault, type FaultHandler } from './hosted-bot';

interface BotAnswer {
  readonly chosen: Action;
  /** The bot's own note and scores, if it gives any. */
  readonly explanation?: Explanation;
}

/** `cost` is the score of the bot's choice minus that of the player's, so it can be negative. */
export interface Opinion extends ReviewedDecision, BotAnswer {}

interface Opinions {
  readonly opinions: Opinion[];
  /** A decision at which the bot threw or chose an illegal action appears here instead. */
  readonly faults: Fault[];
}

/** These bots score every action in expected finishing places, and give reasons. */
const REVIEWERS = [ExpertBot, NeuralBot];

function reviewerOf(actor: Actor): ExpertBot | NeuralBot | undefined {
  const Reviewer = REVIEWERS.find((Bot) => Bot === actor.Bot);
  return Reviewer && new Reviewer(actor.options);
}

/** The name of the bot whose estimates are the costs in places of a review by this actor. */
export function placesEstimatorOf(actor: Actor): string {
  return (REVIEWERS.find((Bot) => Bot === actor.Bot) ?? NeuralBot).name;
}

interface Questions {
  readonly rules: Rules;
  readonly seat: Seat;
  readonly seed: string;
  readonly events: readonly GameEvent[];
  /** The view to decide in, if the bot is to be asked after the event at this index. */
  readonly viewAt: (index: number, followed: SeatView) => SeatView | undefined;
}

/** Sends a bot the events, and collects its answers by the index of the event before each. */
async function interview(
  actor: Actor,
  { rules, seat, seed, events, viewAt }: Questions,
): Promise<{ answers: Map<number, BotAnswer>; faults: Fault[] }> {
  const answers = new Map<number, BotAnswer>();
  const faults: Fault[] = [];
  let round = '';
  let explanation: Explanation | undefined;
  const onFault: FaultHandler = (failure) =>
    faults.push({ seat, round: failure.round ?? round, message: formatFault(failure) });
  const bot = hostBot(actor, { rules, seed, seat }, onFault, (_, given) => (explanation = given));
  for (const { index, event, after } of walkEvents(rules, events, seat)) {
    round = roundName(after.table);
    await bot.sendEvent(event);
    const view = viewAt(index, after);
    if (!view) continue;
    const faultsBefore = faults.length;
    explanation = undefined;
    const chosen = await bot.decide(view);
    if (faults.length === faultsBefore) answers.set(index, { chosen, explanation });
  }
  await bot.dispose();
  return { answers, faults };
}

/**
 * Replays a recorded game to a bot, and collects its choice at each of the seat's decisions. Costs
 * are NeuralBot's estimates, unless the bot is given a name as `grader` and scores its options.
 */
export async function reviewWithBot(
  game: Transcript,
  seat: Seat,
  actor: Actor,
  grader?: string,
): Promise<Opinions> {
  const reviewer = reviewerOf(actor);
  const decisions = [...reviewGame(game, seat, reviewer ?? new NeuralBot())];
  if (reviewer) {
    const opinions = decisions.map((one) => ({ ...one, chosen: one.options[0].action }));
    return { opinions, faults: [] };
  }

  // One walk covers the whole game, because decision numbers continue from round to round.
  const events: GameEvent[] = [];
  const starts = game.rounds.map((recorded, round) => {
    if (round > 0) events.push({ type: 'nextRound', start: dealOf(recorded).start });
    return events.push(...recorded.events) - recorded.events.length;
  });
  const byIndex = new Map(decisions.map((one) => [starts[one.round] + one.event - 1, one]));
  const viewAt: Questions['viewAt'] = (index, view) => (byIndex.has(index) ? view : undefined);
  const questions = { rules: game.rules, seat, seed: 'review', events, viewAt };
  const { answers, faults } = await interview(actor, questions);

  const hasScores = [...answers.values()].some(({ explanation }) => explanation?.options?.length);
  const opinions = [...answers].map(([index, answer]): Opinion => {
    const decision = byIndex.get(index)!;
    if (grader === undefined || !hasScores) {
      return {
        ...decision,
        ...answer,
        cost: decision.cost - regretOf(decision.options, answer.chosen),
      };
    }
    const own = answer.explanation?.options ?? [];
    const scores = own.length > 0 ? own : [{ action: answer.chosen, score: 0 }];
    const graded = withOwnScores(decision, scores, grader);
    return { ...graded, ...answer, chosen: graded.options[0].action };
  });
  return { opinions, faults };
}

export interface PositionAnswer extends BotAnswer {
  /** Every legal action with its reason, from ExpertBot or NeuralBot. */
  readonly advice?: readonly Advice[];
}

/** Asks a new instance of a bot about one position. Returns its first fault if it makes any. */
export async function askBot(
  { view, events }: LinePosition,
  actor: Actor,
  seed: string,
): Promise<PositionAnswer | Fault> {
  const advice = reviewerOf(actor)?.advise(view);
  if (advice) return { chosen: advice[0].action, advice };
  const last = events.length - 1;
  const viewAt: Questions['viewAt'] = (index) => (index === last ? view : undefined);
  const questions = { rules: view.table.rules, seat: view.seat, seed, events, viewAt };
  const { answers, faults } = await interview(actor, questions);
  return faults[0] ?? answers.get(last)!;
}
