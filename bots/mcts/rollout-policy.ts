import { edgeDistance } from '../../analysis/features/kinds';
import { PASS, riichiAction, type Action } from '../../game/engine/actions';
import { setsToMake } from '../../game/engine/state';
import {
  defaultAction,
  discardOf,
  isLegal,
  winningAction,
  type SeatView,
} from '../../game/engine/view';
import { shantenOf } from '../../game/hand/shanten';
import { addKind, copyCounts, removeKind } from '../../game/tiles/counts';
import { kindOf } from '../../game/tiles/tile';

/**
 * The opponents' rollout policy: win if possible, discard the outermost tile that keeps the
 * shanten, and declare riichi at tenpai.
 */
export function rolloutAction(view: SeatView): Action {
  const { table, hand, seat } = view;
  const win = winningAction(view);
  if (win !== null) return win;
  if (table.step !== 'turn') return PASS;
  if (hand.drawn === null || table.players[seat].riichi !== 'none') return defaultAction(view);

  const counts = copyCounts(hand.counts);
  const sets = setsToMake(table, seat);
  const shanten = Math.max(0, shantenOf(counts, sets));
  let best = hand.drawn;
  let bestDistance = Infinity;
  for (let index = hand.tiles.length - 1; index >= 0; index--) {
    const kind = kindOf(hand.tiles[index]);
    if (edgeDistance(kind) >= bestDistance) continue;
    removeKind(counts, kind);
    if (shantenOf(counts, sets) === shanten) {
      best = hand.tiles[index];
      bestDistance = edgeDistance(kind);
    }
    addKind(counts, kind);
  }
  const riichi = riichiAction(best, best === hand.drawn);
  return shanten === 0 && isLegal(view, riichi) ? riichi : discardOf(view, best);
}
