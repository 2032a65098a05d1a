// Whether a call leaves a hand that can still get a yaku soon.
import { actionInfo, type Action } from '../../game/engine/actions';
import { meldFor, tilesFromHand } from '../../game/engine/melds';
import { unseenCopies, type SeatView } from '../../game/engine/view';
import { winOf } from '../../game/engine/winning';
import { shantenOf } from '../../game/hand/shanten';
import { scoreWin } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import { countOf, countTiles } from '../../game/tiles/counts';
import { KINDS, isHonour, kindOf, rankOf, without, type Kind } from '../../game/tiles/tile';

/** A yaku is within reach if it needs at most this many more draws than the fastest hand. */
const MAX_EXTRA_DRAWS = 1;

const PAIRS = KINDS.map((kind) => [kind, kind]);
const SETS = KINDS.flatMap((kind) => [
  [kind, kind, kind],
  ...(isHonour(kind) || rankOf(kind) > 6 ? [] : [[kind, kind + 1, kind + 2]]),
]);

/** Searches the complete hands within reach after a legal chi, pon or open kan for a yaku. */
export function leavesYakuInReach(view: SeatView, call: Action): boolean {
  const { table, hand } = view;
  const meld = meldFor(table, hand, actionInfo(call));
  const before = winOf(table, hand);
  const melds = [...before.melds, meld];
  const win: Win = { ...before, melds, tsumo: true, occasion: 'none' };
  const held = countTiles(without(hand.tiles, tilesFromHand(meld)).map(kindOf));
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
