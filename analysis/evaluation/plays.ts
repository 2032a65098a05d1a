// What each action leaves in the hand, and what it offers to the opponents.
import { actionInfo, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { followEvent } from '../../game/engine/follow';
import { ponOf } from '../../game/engine/melds';
import { legalActions, type SeatView } from '../../game/engine/view';
import { shanten } from '../../game/hand/analysis';
import type { Meld } from '../../game/tiles/meld';
import { NORTH, kindOf, without, type Tile } from '../../game/tiles/tile';
import { meldStep } from '../../records/steps';
import type { Holding } from './holding';

/** One way to play an action. */
export interface Play {
  readonly action: Action;
  /** The tile that opponents may win on. */
  readonly offered: Tile | null;
  readonly holding: Holding;
}

/** A chi or pon has a play for each discard that may follow; an action that ends the round, none. */
export function playsOf(view: SeatView, action: Action): Play[] {
  const { hand, table } = view;
  const { melds, norths } = table.players[view.seat];
  const { type, tiles } = actionInfo(action);
  const play = (
    offered: Tile | null,
    gone: readonly Tile[],
    changes?: Partial<Holding>,
  ): Play[] => [
    { action, offered, holding: { tiles: without(hand.tiles, gone), melds, norths, ...changes } },
  ];
  if (type === 'discard' || type === 'riichi') return play(tiles[0], tiles);
  if (type === 'pass') return play(null, []);
  if (type === 'north') return play(NORTH, [NORTH], { norths: norths + 1 });
  if (type === 'chi' || type === 'pon') return playsOfCall(view, action, type);
  if (type !== 'closedKan' && type !== 'openKan' && type !== 'addedKan') return [];

  const own = hand.tiles.filter((tile) => kindOf(tile) === tiles[0]);
  const pon = ponOf(table, hand, tiles[0]);
  const others = table.offer ? [table.offer.tile] : (pon?.tiles ?? []);
  const kan: Meld = { type, tiles: [...others, ...own] };
  return play(pon ? own[0] : null, own, { melds: [...melds.filter((meld) => meld !== pon), kan] });
}

function playsOfCall(view: SeatView, action: Action, type: 'chi' | 'pon'): Play[] {
  const { table, seat } = view;
  const call = { tile: table.offer!.tile, from: table.turn };
  const after = followEvent(
    view,
    meldStep(seat, type, actionInfo(action).tiles, call) as GameEvent,
  );
  const plays = legalActions(after).map((discard) => ({ ...playsOf(after, discard)[0], action }));
  const shantens = plays.map(({ holding }) => shanten(holding.tiles));
  // A discard that gives back what the call won may be the way to a yaku. A worse one is not.
  const nearest = Math.min(...shantens);
  const furthest = nearest < shanten(view.hand.tiles) ? nearest + 1 : nearest;
  return plays.filter((_, index) => shantens[index] <= furthest);
}
