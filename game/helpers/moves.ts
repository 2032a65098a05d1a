// Building actions from tiles, and looking one action ahead.
import {
  actionInfo,
  findAction,
  riichiAction,
  type Action,
  type ActionType,
} from '../engine/actions';
import { IllegalActionError } from '../engine/engine';
import { meldFor, meldsWith, tilesFromHand } from '../engine/melds';
import { prospectsAfter, prospectsOf, type Prospects } from '../engine/prospects';
import type { TableMeld } from '../engine/state';
import { isLegal, checkedSeatView, whyIllegal, type SeatView } from '../engine/view';
import { InputError } from '../errors';
import { toTiles, type TilesInput } from '../tiles/notation';
import { NORTH, checkedTile, kindOf, sortTiles, without, type Tile } from '../tiles/tile';

/** The riichi that discards this tile, or null if the seat may not declare it. */
export function riichiOf(view: SeatView, tile: Tile): Action | null {
  const action = riichiAction(checkedTile(tile), tile === checkedSeatView(view).hand.drawn);
  return isLegal(view, action) ? action : null;
}

/** The meld type for 1 to 4 equal tiles from the hand. Two different tiles make a chi. */
const MELD_TYPES: readonly ActionType[] = ['addedKan', 'pon', 'openKan', 'closedKan'];

/**
 * The call that uses these tiles from the hand, or null if the seat may not make it.
 * Two tiles make a chi or pon, three an open kan, four a closed kan, and one an added kan.
 */
export function callOf(view: SeatView, tiles: TilesInput): Action | null {
  const { hand } = checkedSeatView(view);
  const own = toTiles(tiles);
  if (own.length < 1 || own.length > MELD_TYPES.length) {
    throw new InputError(`a call takes 1 to 4 tiles from the hand, not ${own.length}`);
  }
  if (without(own, hand.tiles).length > 0) return null;
  const areAlike = own.every((tile) => kindOf(tile) === kindOf(own[0]));
  const type = areAlike ? MELD_TYPES[own.length - 1] : 'chi';
  const action = findAction(type, type.endsWith('Kan') ? [own[0]] : own);
  return action !== undefined && isLegal(view, action) ? action : null;
}

function checkLegal(view: SeatView, action: Action): void {
  const refusal = whyIllegal(checkedSeatView(view), action);
  if (refusal) throw new IllegalActionError(view.seat, refusal);
}

/** A player's own tiles. */
export interface OwnTiles {
  /** The concealed tiles, sorted. */
  readonly tiles: Tile[];
  readonly melds: readonly TableMeld[];
}

/**
 * The seat's tiles after a legal action, before any replacement draw or the discard that follows
 * a call. A win or a pass leaves them as they are.
 */
export function handAfter(view: SeatView, action: Action): OwnTiles {
  checkLegal(view, action);
  const { seat, table, hand } = view;
  const info = actionInfo(action);
  const { melds } = table.players[seat];
  if (info.type !== 'chi' && !MELD_TYPES.includes(info.type)) {
    const leaving = info.type === 'north' ? [NORTH] : info.tiles;
    return { tiles: sortTiles(without(hand.tiles, leaving)), melds: melds.slice() };
  }
  const meld = meldFor(table, hand, info);
  const tiles = sortTiles(without(hand.tiles, tilesFromHand(meld)));
  return { tiles, melds: meldsWith(melds, meld) };
}

/**
 * What each wait of the seat's hand would score, after a legal discard or riichi if one is given.
 * Ippatsu, ura dora and other yaku of chance are not counted.
 */
export function scoreWaits(view: SeatView, discard?: Action): Prospects {
  if (discard === undefined) return prospectsOf(checkedSeatView(view));
  checkLegal(view, discard);
  const { type } = actionInfo(discard);
  if (type === 'discard' || type === 'riichi') return prospectsAfter(view, discard);
  throw new InputError(`scoreWaits takes a discard or a riichi, not a ${type}`);
}
