// This bot uses only what the package exports, so a copy of it is a fair start for your own.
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
 * Races to tenpai by shanten and ukeire, declares riichi whenever it can, and calls where the
 * hand keeps a yaku: a triplet of value honours, or all simples. It never defends.
 */
export class EfficiencyBot extends RiichiBot {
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
  const isWorthRiichi = best.shanten === 0 && best.total > 0;
  return (isWorthRiichi ? riichiOf(view, best.tile) : null) ?? best.action;
}

/** Lowest shanten, then most ukeire, then the tile that is worth least. */
function bestDiscard(view: SeatView): LegalDiscard {
  const mustDropOrphan = reliesOnTanyao(view) && view.hand.tiles.some(isOrphan);
  const orphans = mustDropOrphan
    ? rankLegalDiscards(view).filter(({ tile }) => isOrphan(tile))
    : [];
  const candidates = orphans.length > 0 ? orphans : bestDiscards(view);

  let best = candidates[0];
  for (const next of candidates) {
    if (next.shanten > best.shanten || next.total < best.total) break;
    if (next !== best && worth(view, next.tile) < worth(view, best.tile)) best = next;
  }
  return best;
}

function worth(view: SeatView, tile: Tile): number {
  const rank = kindOf(tile) % 9;
  const reach = isHonour(tile)
    ? Number(isValueHonour(view, tile))
    : 1 + Math.min(rank, 8 - rank, 2);
  return 4 * countDora(view, [tile]) + reach;
}

/** Whether the action is a kan that leaves the hand no further from tenpai. */
function isFreeKan(view: SeatView, action: Action, bestShanten: number): boolean {
  const { type } = actionInfo(action);
  if (type !== 'closedKan' && type !== 'addedKan') return false;
  return shanten(handAfter(view, action).tiles) <= bestShanten;
}

function chooseCall(view: SeatView): Action {
  const { hand, table } = view;
  const called = table.offer!.tile;
  const now = shanten(hand.tiles);
  // A closed hand that is ready is better off with riichi.
  if (now === 0 && !isOpen(view)) return PASS;

  // Without one of these, no call could leave the hand a yaku.
  const held = { tiles: hand.tiles, melds: table.players[view.seat].melds };
  if (!isValueHonour(view, called) && !hasValueTriplet(view, held) && !keepsTanyao(view, held)) {
    return PASS;
  }

  const worthwhile = legalActions(view).find((action) => {
    const { type } = actionInfo(action);
    if (type !== 'chi' && type !== 'pon') return false;
    const own = handAfter(view, action);
    const after = shanten(own.tiles);
    if (isValueHonour(view, called)) return after <= now && !own.tiles.includes(called);
    return after < now && (hasValueTriplet(view, own) || keepsTanyao(view, own));
  });
  return worthwhile ?? PASS;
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
