import type { GameLuck } from '../../../analysis/luck/luck';
import type { Transcript } from '../../../records/record';

/** The share of the ranks' variance that is left without luck, over all seats of finished games. */
export function varianceLeft(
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
