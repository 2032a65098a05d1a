// Facts about an option that its explanations depend on. All come from the rules, not from a model.
import { actionInfo, type Action } from '../../game/engine/actions';
import { prospectsAfter } from '../../game/engine/prospects';
import type { SeatView } from '../../game/engine/view';
import { leavesYakuInReach } from '../features/yaku-reach';

export const isDiscard = (action: Action): boolean =>
  ['discard', 'riichi'].includes(actionInfo(action).type);

export const isCall = (action: Action): boolean =>
  ['chi', 'pon', 'openKan'].includes(actionInfo(action).type);

/** What would keep the hand from winning after this action. */
export type Obstacle = 'yaku' | 'yakuForRon' | 'furiten';

export function obstacleAfter(view: SeatView, action: Action): Obstacle | null {
  if (isCall(action)) return leavesYakuInReach(view, action) ? null : 'yaku';
  if (!isDiscard(action)) return null;
  const { waits, furiten } = prospectsAfter(view, action);
  if (furiten) return 'furiten';
  return waits.length > 0 && waits.every(({ yaku }) => yaku !== 'always') ? 'yakuForRon' : null;
}
