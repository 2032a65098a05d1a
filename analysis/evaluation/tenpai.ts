import { isHonour, isRed, kindOf, suitOf } from '../../game/tiles/tile';
import { depthOf } from './kinds';
import type { Model } from './model';
import type { Reading, TableReading } from './reading';

export interface OpponentCase {
  readonly table: TableReading;
  readonly opponent: Reading;
}

function drawnInARow({ player: { river } }: Reading): number {
  return Math.min(4, river.length - 1 - river.findLastIndex(({ drawn }) => !drawn));
}

function middleTilesFromHand({ player }: Reading): number {
  return player.river.filter(({ tile, drawn }) => !drawn && depthOf(kindOf(tile)) >= 2).length;
}

/** Since the first riichi of another player: discards that it could have won on, and the rest. */
function answersToRiichi({ table, opponent }: OpponentCase): { bold: number; meek: number } {
  const answers = { bold: 0, meek: 0 };
  const threat = table.players.find(({ inRiichi }) => inRiichi);
  if (!threat) return answers;
  const since = threat.lastChange!.order;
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
    if (!wasSafe && !isHonour(kind)) answers.bold++;
    else if (!drawn) answers.meek++;
  }
  return answers;
}

/** The chance that a player who has not declared riichi is tenpai. */
export const TENPAI: Model<OpponentCase> = {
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
    flushOverflows: ({ opponent: { flush, flushSuit, lastChange } }) =>
      lastChange !== undefined && suitOf(kindOf(lastChange.tile)) === flushSuit && flush,
    facesRiichi: ({ opponent }) => opponent.rivalsInRiichi > 0,
    boldDiscards: (of) => Math.min(3, answersToRiichi(of).bold),
    meekDiscards: (of) => Math.min(3, answersToRiichi(of).meek),
  },
};
