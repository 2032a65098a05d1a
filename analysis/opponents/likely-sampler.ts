// Samples the hidden tiles so that they agree with what the opponent model expects.
import { samplerFor } from '../../game/engine/sample';
import type { State } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { furitenOf } from '../../game/engine/winning';
import type { Random } from '../../game/random/fast';
import type { Threat } from './threats';

/**
 * Each opponent is tenpai as often as `threats` estimate. Players seldom wait in furiten, so a state
 * in which an opponent does is resampled, up to `maxAttempts` times in all.
 */
export function likelySampler(
  view: SeatView,
  threats: readonly Threat[],
  random: Random,
  maxAttempts = 3,
): () => State {
  const tenpaiChances = view.table.players.map(() => 0);
  for (const { opponent, tenpai } of threats) tenpaiChances[opponent.seat] = tenpai;
  const sample = samplerFor(view, tenpaiChances);
  const isLikely = ({ table, hands }: State): boolean =>
    hands.every((hand) => hand.seat === view.seat || !furitenOf(table, hand));
  const sampleLikely = (attempts: number): State => {
    const state = sample(random);
    return attempts === 1 || isLikely(state) ? state : sampleLikely(attempts - 1);
  };
  return () => sampleLikely(maxAttempts);
}
