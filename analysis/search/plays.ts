// Lists the afterstates of an action: the hand that it leaves and the tile that it exposes.
import { actionInfo, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { followEvent } from '../../game/engine/follow';
import { ponOf } from '../../game/engine/melds';
import { legalActions, type SeatView } from '../../game/engine/view';
import { shanten } from '../../game/hand/analysis';
import type { Meld } from '../../game/tiles/meld';
import { NORTH, kindOf, without, type Tile } from '../../game/tiles/tile';
import { meldStep } from '../../records/steps';
import type { HandTiles } from '../features/hand-tiles';

/** An action and its afterstate. */
export interface Play {
  readonly action: Action;
  /** The tile that opponents may win on. */
  readonly exposedTile: Tile | null;
  readonly hand: HandTiles;
}

/** A chi or pon has a play for each following discard. An action that ends the round has none. */
export function playsOf(view: SeatView, action: Action): Play[] {
  const { table } = view;
  const { melds, norths } = table.players[view.seat];
  const { type, tiles } = actionInfo(action);
  const play = (
    exposedTile: Tile | null,
    removed: readonly Tile[],
    changes?: Partial<HandTiles>,
  ): Play[] => {
    const hand = { tiles: without(view.hand.tiles, removed), melds, norths, ...changes };
    return [{ action, exposedTile, hand }];
  };
  if (type === 'discard' || type === 'riichi') return play(tiles[0], tiles);
  if (type === 'pass') return play(null, []);
  if (type === 'north') return play(NORTH, [NORTH], { norths: norths + 1 });
  if (type === 'chi' || type === 'pon') return playsOfCall(view, action, type);
  if (type !== 'closedKan' && type !== 'openKan' && type !== 'addedKan') return [];

  const own = view.hand.tiles.filter((tile) => kindOf(tile) === tiles[0]);
  const pon = ponOf(table, view.hand, tiles[0]);
  const others = table.offer ? [table.offer.tile] : (pon?.tiles ?? []);
  const kan: Meld = { type, tiles: [...others, ...own] };
  return play(pon ? own[0] : null, own, { melds: [...melds.filter((meld) => meld !== pon), kan] });
}

function playsOfCall(view: SeatView, action: Action, type: 'chi' | 'pon'): Play[] {
  const { table, seat } = view;
  const call = { tile: table.offer!.tile, from: table.turn };
  const event = meldStep(seat, type, actionInfo(action).tiles, call) as GameEvent;
  const after = followEvent(view, event);
  const plays = legalActions(after).map((discard) => ({ ...playsOf(after, discard)[0], action }));
  const shantens = plays.map(({ hand }) => shanten(hand.tiles));
  // A discard that undoes the call's progress may lead to a yaku, so keep it, but none worse.
  const minShanten = Math.min(...shantens);
  const maxShanten = minShanten < shanten(view.hand.tiles) ? minShanten + 1 : minShanten;
  return plays.filter((_, index) => shantens[index] <= maxShanten);
}
