// Warnings for the player: calls that leave no yaku, and why an expected action is not offered.
import { isCall } from '../../analysis/explanation/facts';
import { leavesYakuInReach } from '../../analysis/features/yaku-reach';
import { discardAction, type Action } from '../../game/engine/actions';
import { refuseAnyRiichi } from '../../game/engine/legality';
import { setsToMake } from '../../game/engine/state';
import { legalActions, whyIllegal, winningAction, type SeatView } from '../../game/engine/view';
import { shantenOf } from '../../game/hand/shanten';
import { kindOf } from '../../game/tiles/tile';
import type { Text } from '../locales/text';

export function callsWithoutYaku(view: SeatView): Action[] {
  return legalActions(view)
    .filter(isCall)
    .filter((call) => !leavesYakuInReach(view, call));
}

/** Explains why tiles cannot be discarded after a call, or why riichi is not offered. */
export function turnWarning(view: SeatView, { t, tileNames }: Text): string | null {
  const { table, hand, seat, mustAct } = view;
  if (!mustAct || table.step !== 'turn' || winningAction(view) !== null) return null;
  if (hand.drawn === null) {
    const barred = hand.tiles
      .filter((tile) => whyIllegal(view, discardAction(tile, false))?.code === 'swapCall')
      .map(kindOf);
    return barred.length > 0
      ? t('play.swapCall', { tiles: tileNames([...new Set(barred)]) })
      : null;
  }
  if (shantenOf(hand.counts, setsToMake(table, seat)) > 0) return null;
  const refusal = refuseAnyRiichi(table, hand);
  return refusal === 'noDeposit' || refusal === 'tooLateForRiichi' ? t(`play.${refusal}`) : null;
}
