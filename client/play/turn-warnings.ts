// Warnings for the player: calls that leave no yaku, and why an expected action is not offered.
import { actionInfo, discardAction, type Action } from '../../game/engine/actions';
import { refuseAnyRiichi } from '../../game/engine/legality';
import { setsToMake } from '../../game/engine/state';
import {
  legalActions,
  unseenCopies,
  whyIllegal,
  winningAction,
  type SeatView,
} from '../../game/engine/view';
import { winOf } from '../../game/engine/winning';
import { shantenOf } from '../../game/hand/shanten';
import { scoreWin } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import { countOf, countTiles } from '../../game/tiles/counts';
import type { MeldType } from '../../game/tiles/meld';
import {
  KINDS,
  isHonour,
  kindOf,
  rankOf,
  sortTiles,
  without,
  type Kind,
} from '../../game/tiles/tile';
import type { Text } from '../locales/text';
import { tilesUsedBy } from './action-menu';

/** A yaku is within reach if it needs at most this many more draws than the fastest hand. */
const MAX_EXTRA_DRAWS = 1;

const PAIRS = KINDS.map((kind) => [kind, kind]);
const SETS = KINDS.flatMap((kind) => [
  [kind, kind, kind],
  ...(isHonour(kind) || rankOf(kind) > 6 ? [] : [[kind, kind + 1, kind + 2]]),
]);

/** Searches the complete hands within reach after a legal chi, pon or open kan for a yaku. */
function leavesYakuInReach(view: SeatView, call: Action): boolean {
  const { table, hand } = view;
  const used = tilesUsedBy(call, hand.tiles);
  const before = winOf(table, hand);
  const type = actionInfo(call).type as MeldType;
  const melds = [...before.melds, { type, tiles: sortTiles([...used, table.offer!.tile]) }];
  const win: Win = { ...before, melds, tsumo: true, occasion: 'none' };
  const held = countTiles(without(hand.tiles, used).map(kindOf));
  const sets = 4 - melds.length;

  // Assume that a single honour will not become a triplet.
  const isLikely = ([kind]: Kind[]): boolean => !isHonour(kind) || countOf(held, kind) >= 2;
  const likelySets = SETS.filter(isLikely);
  const spare = KINDS.map((kind) => countOf(held, kind));
  const unseen = KINDS.map((kind) => unseenCopies(view, kind));

  /** Depth-first search: adds sets from index `first` on, then the pair, within `draws` draws. */
  function completes(tiles: readonly Kind[], first: number, draws: number): boolean {
    if (tiles.length > 3 * sets) return scoreWin({ ...win, tiles }, table.rules) !== null;
    const isPair = tiles.length === 3 * sets;
    return (isPair ? PAIRS : likelySets).some((group, index) => {
      if (!isPair && index < first) return false;
      const missing = group.filter((kind) => spare[kind]-- <= 0).length;
      const isFound =
        missing <= draws &&
        group.every((kind) => spare[kind] + unseen[kind] >= 0) &&
        completes([...tiles, ...group], index, draws - missing);
      for (const kind of group) spare[kind]++;
      return isFound;
    });
  }
  // After a call the player must discard, so even a complete hand counts as one draw away.
  return completes([], 0, Math.max(0, shantenOf(held, sets)) + 1 + MAX_EXTRA_DRAWS);
}

export function callsWithoutYaku(view: SeatView): Action[] {
  return legalActions(view)
    .filter((action) => ['chi', 'pon', 'openKan'].includes(actionInfo(action).type))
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
