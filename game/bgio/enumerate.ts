import type { Ctx, PlayerID } from 'boardgame.io';
import type { State } from '../engine/state';
import { legalActions, type View } from '../engine/view';
import { moveFor, type Move } from './moves';
import { viewFrom } from './state';

/** A player's legal moves, from the full G or from their own view of it. */
export function enumerate(G: State | View, _ctx: Ctx | undefined, playerID: PlayerID): Move[] {
  const view = viewFrom(G, playerID);
  return legalActions(view).map((action) => moveFor(view, action));
}
