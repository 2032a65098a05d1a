// This bot uses only what the package exports, so you can copy it as a starting point.
import { actionInfo, isHonour, isOrphan, kindOf } from '../../game/checked';
import { NINE_TERMINALS, PASS, SET_NORTH_ASIDE, type Action } from '../../game/engine/actions';
import { isLegal, legalActions, winningAction, type SeatView } from '../../game/engine/view';
import { shanten } from '../../game/hand/analysis';
import { bestDiscards, rankLegalDiscards, type LegalDiscard } from '../../game/helpers/discards';
import { handAfter, riichiOf, type OwnTiles } from '../../game/helpers/moves';
import { countDora, isValueHonour } from '../../game/helpers/value';
import type { Tile } from '../../game/tiles/tile';
import { RiichiBot } from '../riichi-bot';

/**
 * Plays for the fastest tenpai by shanten and ukeire. It always declares riichi, and calls if the
 * hand keeps a yaku: a triplet of value honours, or all simples. It never defends.
 */
export class EfficiencyBot extends RiichiBot {
  static readonly builtIn = true;

  choose(view: SeatView): Action {
    return winningAction(view) ?? (view.table.step === 'turn' ? chooseOnTurn : chooseCall)(view);
  }
}

function chooseOnTurn(view: SeatView): Action {
  if (isLegal(view, SET_NORTH_ASIDE)) return SET_NORTH_ASIDE;
  const best = bestDiscard(view);
  if (best.shanten > 2 && isLegal(view, NINE_TERMINALS)) return NINE_TERMINALS;

  const kan = legalActions(view).find((action) => isFreeKan(view, action, best.shanten));
  if (kan !== undefined) return kan;
  const hasLiveWait = best.shanten === 0 && best.total > 0;
  return (hasLiveWait ? riichiOf(view, best.tile) : null) ?? best.action;
}

/** Lowest shanten, then most ukeire, then the least valuable tile. */
function bestDiscard(view: SeatView): LegalDiscard {
  const mustDiscardOrphan = reliesOnTanyao(view) && view.hand.tiles.some(isOrphan);
  const orphans = mustDiscardOrphan
    ? rankLegalDiscards(view).filter(({ tile }) => isOrphan(tile))
    : [];
  const candidates = orphans.length > 0 ? orphans : bestDiscards(view);

  let best = candidates[0];
  for (const next of candidates) {
    if (next.shanten > best.shanten || next.total < best.total) break;
    if (next !== best && tileValue(view, next.tile) < tileValue(view, best.tile)) best = next;
  }
  return best;
}

/** Each dora counts 4. A number tile adds 1 to 3 by how central it is, and a value honour 1. */
function tileValue(view: SeatView, tile: Tile): number {
  const rank = kindOf(tile) % 9;
  const usefulness = isHonour(tile)
    ? Number(isValueHonour(view, tile))
    : 1 + Math.min(rank, 8 - rank, 2);
  return 4 * countDora(view, [tile]) + usefulness;
}

/** Whether the action is a kan that does not increase the hand's shanten. */
function isFreeKan(view: SeatView, action: Action, bestShanten: number): boolean {
  const { type } = actionInfo(action);
  if (type !== 'closedKan' && type !== 'addedKan') return false;
  return shanten(handAfter(view, action).tiles) <= bestShanten;
}

function chooseCall(view: SeatView): Action {
  const { hand, table } = view;
  const called = table.offer!.tile;
  const before = shanten(hand.tiles);
  // A closed hand in tenpai should declare riichi instead.
  if (before === 0 && !isOpen(view)) return PASS;

  // An open hand needs a yaku, and this bot knows only value triplets and all simples.
  const held = { tiles: hand.tiles, melds: table.players[view.seat].melds };
  if (!isValueHonour(view, called) && !hasValueTriplet(view, held) && !keepsTanyao(view, held)) {
    return PASS;
  }

  const usefulCall = legalActions(view).find((action) => {
    const { type } = actionInfo(action);
    if (type !== 'chi' && type !== 'pon') return false;
    const own = handAfter(view, action);
    const after = shanten(own.tiles);
    if (isValueHonour(view, called)) return after <= before && !own.tiles.includes(called);
    return after < before && (hasValueTriplet(view, own) || keepsTanyao(view, own));
  });
  return usefulCall ?? PASS;
}

function isOpen({ table, seat }: SeatView): boolean {
  return table.players[seat].melds.some(({ type }) => type !== 'closedKan');
}

function hasValueTriplet(view: SeatView, { tiles, melds }: OwnTiles): boolean {
  const isTriplet = (tile: Tile): boolean => tiles.filter((same) => same === tile).length >= 3;
  return (
    melds.some((meld) => isValueHonour(view, meld.tiles[0])) ||
    tiles.some((tile) => isHonour(tile) && isValueHonour(view, tile) && isTriplet(tile))
  );
}

function reliesOnTanyao(view: SeatView): boolean {
  const { melds } = view.table.players[view.seat];
  return isOpen(view) && !hasValueTriplet(view, { tiles: view.hand.tiles, melds });
}

/** One terminal or honour may remain, since a discard follows the call. */
function keepsTanyao({ table }: SeatView, { tiles, melds }: OwnTiles): boolean {
  return (
    table.rules.openTanyao &&
    !melds.some((meld) => meld.tiles.some(isOrphan)) &&
    tiles.filter(isOrphan).length <= 1
  );
}
