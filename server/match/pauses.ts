// How long the server holds back its own moves. All times are in milliseconds.
import { randomInt } from 'node:crypto';
import type { Step } from '../../game/engine/state';
import type { MatchSetup } from '../../protocol/lobby';

/** About as often as a person can call, and for about as long as one takes to decline. */
const DECOY_CHANCE = 0.2;
const MEAN_DECOY_BOT_DELAYS = 3;
const LONGEST_UNTIMED_DECOY = 30_000;

const RESULT_BOT_DELAYS = 8;

/** From a generator that cannot be predicted, or decoys could be told from real pauses. */
const secretFraction = (): number => randomInt(2 ** 32) / 2 ** 32;

interface Company {
  /** Connected players who are asked in this step. */
  readonly peopleAsked: number;
  /** Whether a bot that takes its time is asked. */
  readonly isSlowBotAsked: boolean;
  /** Connected players and spectators. */
  readonly onlookers: number;
}

/** The least time before the server's own moves in a step. It never depends on a hand. */
export function pauseFor(
  step: Step,
  { botDelayMs, clock }: MatchSetup,
  company: Company,
  random = secretFraction,
): number {
  if (step === 'turn') return botDelayMs;
  if (step === 'settlement') return company.peopleAsked > 0 ? 0 : RESULT_BOT_DELAYS * botDelayMs;

  // A pause can tell something only if somebody might cause one, and somebody else might see it.
  const { peopleAsked, isSlowBotAsked, onlookers } = company;
  const couldTell = isSlowBotAsked ? onlookers > 0 : peopleAsked > 0 && onlookers > 1;
  if (step !== 'callWindow' || !couldTell || random() >= DECOY_CHANCE) return 0;
  // Exponential, so that no length of pause, short or long, can only be a real one.
  const decoy = -MEAN_DECOY_BOT_DELAYS * botDelayMs * Math.log(1 - random());
  return Math.min(decoy, clock ? 1000 * clock.turnSeconds : LONGEST_UNTIMED_DECOY);
}
