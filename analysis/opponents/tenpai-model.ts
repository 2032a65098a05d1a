import { isHonour, isRed, kindOf, suitOf } from '../../game/tiles/tile';
import { edgeDistance } from '../features/kinds';
import type { OpponentInput, PlayerProfile } from '../features/table-summary';
import type { LinearModel } from '../models/linear-model';

function drawnInARow({ player: { river } }: PlayerProfile): number {
  return Math.min(4, river.length - 1 - river.findLastIndex(({ drawn }) => !drawn));
}

function middleTilesFromHand({ player }: PlayerProfile): number {
  return player.river.filter(({ tile, drawn }) => !drawn && edgeDistance(kindOf(tile)) >= 2).length;
}

/** Counts discards since a riichi: risky number tiles (pushes), and other tedashi (folds). */
function responsesToRiichi({ table, opponent }: OpponentInput): { pushes: number; folds: number } {
  const counts = { pushes: 0, folds: 0 };
  const threat = table.players.find(({ inRiichi }) => inRiichi);
  if (!threat) return counts;
  const since = threat.lastTedashi!.order;
  for (const { tile, drawn, order } of opponent.player.river) {
    if (order < since) continue;
    const kind = kindOf(tile);
    const wasSafe = table.players.some(({ player }) =>
      player.river.some(
        (earlier) =>
          kindOf(earlier.tile) === kind &&
          earlier.order < order &&
          (player === threat.player || earlier.order > since),
      ),
    );
    if (!wasSafe && !isHonour(kind)) counts.pushes++;
    else if (!drawn) counts.folds++;
  }
  return counts;
}

/** The chance that a player who has not declared riichi is tenpai. */
export const TENPAI_MODEL: LinearModel<OpponentInput> = {
  link: 'logit',
  features: {
    base: () => 1,
    logTurns: ({ opponent }) => Math.log(1 + opponent.turns),
    turns: ({ opponent }) => opponent.turns / 10,
    open: ({ opponent }) => opponent.calls >= 1,
    twoCalls: ({ opponent }) => opponent.calls >= 2,
    threeCalls: ({ opponent }) => opponent.calls >= 3,
    fourCalls: ({ opponent }) => opponent.calls === 4,
    callsByTurns: ({ opponent }) => opponent.calls * Math.log(1 + opponent.turns),
    drawnInARow: ({ opponent }) => drawnInARow(opponent),
    openDrawnInARow: ({ opponent }) => opponent.calls > 0 && drawnInARow(opponent),
    middleTilesFromHand: ({ opponent }) => middleTilesFromHand(opponent),
    spentDora: ({ table, opponent }) =>
      opponent.player.river.some(({ tile }) => isRed(tile) || table.dora[tile] > 0),
    flush: ({ opponent }) => opponent.flush,
    flushOverflows: ({ opponent: { flush, flushSuit, lastTedashi } }) =>
      lastTedashi !== undefined && suitOf(kindOf(lastTedashi.tile)) === flushSuit && flush,
    facesRiichi: ({ opponent }) => opponent.opponentsInRiichi > 0,
    boldDiscards: (input) => Math.min(3, responsesToRiichi(input).pushes),
    meekDiscards: (input) => Math.min(3, responsesToRiichi(input).folds),
  },
};
