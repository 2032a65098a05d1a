import {
  NINE_TERMINALS,
  PASS,
  SET_NORTH_ASIDE,
  actionInfo,
  riichiAction,
  type Action,
} from '../../game/engine/actions';
import { seatWind } from '../../game/engine/state';
import {
  discardOf,
  legalActions,
  unseenCopies,
  winningAction,
  type SeatView,
} from '../../game/engine/view';
import { shanten, ukeire, type DiscardOption } from '../../game/hand/analysis';
import { doraFrom } from '../../game/rules/tile-set';
import { yakuhaiValue } from '../../game/score/fu';
import { countOf } from '../../game/tiles/counts';
import { isClosed, meldKind } from '../../game/tiles/meld';
import {
  isHonour,
  isOrphan,
  isRed,
  kindOf,
  rankOf,
  sortTiles,
  without,
  type Kind,
  type Tile,
} from '../../game/tiles/tile';
import { RiichiBot } from '../riichi-bot';

/**
 * Races to tenpai by shanten and ukeire, declares riichi whenever it can, and calls where the
 * hand keeps a yaku: a triplet of value honours, or all simples. It never defends.
 */
export class EfficiencyBot extends RiichiBot {
  choose(view: SeatView): Action {
    const win = winningAction(view);
    if (win !== null) return win;
    const legal = legalActions(view);
    return view.table.step === 'turn' ? chooseOnTurn(view, legal) : chooseCall(view, legal);
  }
}

function chooseOnTurn(view: SeatView, legal: readonly Action[]): Action {
  if (legal.length === 1) return legal[0];
  if (legal.includes(SET_NORTH_ASIDE)) return SET_NORTH_ASIDE;

  const best = bestDiscard(view, legal);
  if (legal.includes(NINE_TERMINALS) && best.shanten > 2) return NINE_TERMINALS;

  const kan = legal.find((action) => isFreeKan(view, action, best.shanten));
  if (kan !== undefined) return kan;
  const riichi = riichiAction(best.tile, best.tile === view.hand.drawn);
  return legal.includes(riichi) && best.total > 0 ? riichi : discardOf(view, best.tile);
}

/** Lowest shanten, then most ukeire, then the tile that is worth least. */
function bestDiscard(view: SeatView, legal: readonly Action[]): DiscardOption {
  const { tiles } = view.hand;
  const allowed = [...new Set(sortTiles(tiles))].filter((tile) =>
    legal.includes(discardOf(view, tile)),
  );
  const orphans = reliesOnTanyao(view) ? allowed.filter((tile) => isOrphan(kindOf(tile))) : [];
  const candidates = orphans.length > 0 ? orphans : allowed;

  const shantens = candidates.map((tile) => shanten(without(tiles, [tile])));
  const lowest = Math.min(...shantens);
  return candidates
    .filter((_, index) => shantens[index] === lowest)
    .map((tile) => ({
      tile,
      ...ukeire(without(tiles, [tile]), (kind) => unseenCopies(view, kind)),
    }))
    .reduce((best, next) =>
      (next.total - best.total || worth(view, best.tile) - worth(view, next.tile)) > 0
        ? next
        : best,
    );
}

function worth(view: SeatView, tile: Tile): number {
  const { doraIndicators, rules } = view.table;
  const kind = kindOf(tile);
  const dora = doraIndicators.filter((indicator) => doraFrom(rules, indicator) === kind).length;
  const reach = isHonour(kind)
    ? Number(isValueHonour(view, kind))
    : 1 + Math.min(rankOf(kind), 8 - rankOf(kind), 2);
  return 4 * (dora + Number(isRed(tile))) + reach;
}

/** Whether the action is a kan that leaves the hand no further from tenpai. */
function isFreeKan({ hand }: SeatView, action: Action, bestShanten: number): boolean {
  const { type, tiles } = actionInfo(action);
  if (type !== 'closedKan' && type !== 'addedKan') return false;
  return shanten(hand.tiles.filter((tile) => kindOf(tile) !== tiles[0])) <= bestShanten;
}

function chooseCall(view: SeatView, legal: readonly Action[]): Action {
  const { hand, table } = view;
  const called = kindOf(table.offer!.tile);
  const now = shanten(hand.tiles);
  // A closed hand that is ready is better off with riichi.
  if (now === 0 && !isOpen(view)) return PASS;

  const worthwhile = legal.filter((action) => {
    const { type, tiles } = actionInfo(action);
    if (type !== 'chi' && type !== 'pon') return false;
    const rest = without(hand.tiles, tiles);
    const after = shanten(rest);
    if (isValueHonour(view, called)) return after <= now && countOf(hand.counts, called) === 2;
    if (after >= now) return false;
    return hasValueTriplet(view, rest) || keepsTanyao(view, [called, ...tiles], rest);
  });
  return worthwhile[0] ?? PASS;
}

function isOpen({ table, seat }: SeatView): boolean {
  return !isClosed(table.players[seat].melds);
}

function isValueHonour({ table, seat }: SeatView, kind: Kind): boolean {
  return yakuhaiValue(kind, { roundWind: table.wind, seatWind: seatWind(table, seat) }) > 0;
}

function hasValueTriplet(view: SeatView, concealed: readonly Tile[]): boolean {
  const { melds } = view.table.players[view.seat];
  const triplets = concealed.filter(
    (tile) => concealed.filter((same) => same === tile).length >= 3,
  );
  return [...melds.map(meldKind), ...triplets].some((kind) => isValueHonour(view, kind));
}

function reliesOnTanyao(view: SeatView): boolean {
  return isOpen(view) && !hasValueTriplet(view, view.hand.tiles);
}

/** One terminal or honour may remain, since a discard follows the call. */
function keepsTanyao(
  { table, seat }: SeatView,
  call: readonly Tile[],
  rest: readonly Tile[],
): boolean {
  const isSimple = (tile: Tile): boolean => !isOrphan(kindOf(tile));
  const melded = [...call, ...table.players[seat].melds.flatMap(({ tiles }) => tiles)];
  return (
    table.rules.openTanyao &&
    melded.every(isSimple) &&
    rest.length - rest.filter(isSimple).length <= 1
  );
}
