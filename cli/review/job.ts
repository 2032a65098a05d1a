// Reviews one game. This runs on the main thread or on a worker.
import { toSeatReview, type SeatReview } from '../../analysis/review/leaks';
import { storeReview } from '../../analysis/review/own-scale';
import type { Actor } from '../../bots/host/actor';
import type { Fault } from '../../bots/host/hosted-bot';
import { loadActor } from '../../bots/host/node/load-actor';
import { reviewWithBot, type Opinion } from '../../bots/host/opinions';
import type { Seat } from '../../game/engine/state';
import type { Rules } from '../../game/rules/options';
import type { Transcript } from '../../records/record';
import { writeRecord } from '../../records/write';

export interface ReviewJob {
  readonly game: Transcript;
  readonly seats: readonly Seat[];
  readonly bot: string;
  /** The bot's name in the review, if its own values are to be the costs. */
  readonly grader?: string;
  readonly wantsRecord: boolean;
}

export interface GameReview {
  readonly reviews: readonly SeatReview<Opinion>[];
  readonly faults: readonly Fault[];
  readonly scale: 'places' | 'own';
  /** The game with the review in its notes, in the native format. */
  readonly record?: string;
}

/** A bot may support only one number of players, so it is checked for each. */
const actors = new Map<string, Promise<Actor>>();

export function actorFor(bot: string, rules: Rules): Promise<Actor> {
  const key = `${rules.seats} ${bot}`;
  if (!actors.has(key)) actors.set(key, loadActor(bot, rules));
  return actors.get(key)!;
}

export async function runReviewJob(job: ReviewJob): Promise<GameReview> {
  const { game, seats, bot, grader, wantsRecord } = job;
  const actor = await actorFor(bot, game.rules);
  const [reviews, faults]: [SeatReview<Opinion>[], Fault[]] = [[], []];
  let [reviewed, isGraded] = [game, false];
  for (const seat of seats) {
    const { opinions, faults: own } = await reviewWithBot(game, seat, actor, grader);
    reviews.push(toSeatReview(opinions));
    faults.push(...own);
    isGraded ||= opinions.some(({ reviewer }) => reviewer);
    if (wantsRecord) reviewed = storeReview(reviewed, seat, opinions);
  }
  const record = wantsRecord && isGraded ? writeRecord(reviewed) : undefined;
  return { reviews, faults, scale: isGraded ? 'own' : 'places', record };
}
