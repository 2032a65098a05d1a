import type { GameLuck } from '../../../analysis/luck/luck';
import type { Transcript } from '../../../records/record';

/** The variance of luck-adjusted ranks divided by that of raw ranks. The games must be finished. */
export function varianceRatio(
  games: readonly Transcript[],
  measure: (game: Transcript) => GameLuck | null,
): number {
  let [plain, adjusted] = [0, 0];
  for (const game of games) {
    const { ranks } = game.outcome!;
    const { total } = measure(game)!;
    const mean = ranks.reduce((sum, rank) => sum + rank) / ranks.length;
    ranks.forEach((rank, seat) => {
      plain += (rank - mean) ** 2;
      adjusted += (rank + total[seat] - mean) ** 2;
    });
  }
  return adjusted / plain;
}
