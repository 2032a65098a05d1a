import type { Seat } from '../../game/engine/state';
import { checkedSeatView, type SeatView } from '../../game/engine/view';
import { paymentFor } from '../../game/score/points';
import { FACES, checkedTile, kindOf, type Tile } from '../../game/tiles/tile';
import { summariseTable } from '../features/table-summary';
import { dealInRisk, estimateThreats, type Threat } from '../opponents/threats';
import { estimatorsFor, loadCheckpoint, type Checkpoint } from './checkpoint';
import { DEFAULT_PARAMETERS } from './parameters';

/** ExpertBot's estimates for one opponent, from the information that the viewer can see. */
export interface OpponentEstimate {
  readonly seat: Seat;
  /** The chance that the opponent is tenpai. It is 1 in riichi. */
  readonly tenpai: number;
  /** By tile, the chance that the opponent can ron on it, if it is tenpai. */
  readonly danger: readonly number[];
  /** The expected points of that ron on a tile that is not dora, without honba or sticks. */
  readonly points: number;
}

function threatsIn(view: SeatView, checkpoint?: Checkpoint): Threat[] {
  const table = summariseTable(checkedSeatView(view));
  const estimators = estimatorsFor(loadCheckpoint(checkpoint), table.rules);
  return estimateThreats(estimators, DEFAULT_PARAMETERS, table);
}

/** Estimates each opponent's chance of tenpai, waits and hand value with ExpertBot's models. */
export function estimateOpponents(view: SeatView, checkpoint?: Checkpoint): OpponentEstimate[] {
  return threatsIn(view, checkpoint).map(({ opponent, tenpai, danger, base }) => ({
    seat: opponent.seat,
    tenpai,
    danger: FACES.map((tile) => danger[kindOf(tile)]),
    points: paymentFor(base, opponent.isDealer, false, view.table.rules).total,
  }));
}

/** Estimates the chance that any opponent wins on this tile if it is discarded now. */
export function dealInChance(view: SeatView, tile: Tile, checkpoint?: Checkpoint): number {
  return dealInRisk(threatsIn(view, checkpoint), kindOf(checkedTile(tile)));
}
