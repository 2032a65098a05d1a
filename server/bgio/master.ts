// Runs boardgame.io's Master on a state in memory. On real storage it would tell the clients of a
// move before saving it, so saving and telling are left to the room.
import type { CredentialedActionShape, LogEntry, Plugin, State, StorageAPI } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import { Master } from 'boardgame.io/master';
import { makeMove } from '../../game/bgio/moves';
import type { RiichiState } from '../../game/bgio/state';
import { clone } from '../../game/engine/clone';
import { apply } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import type { Claim } from '../../game/engine/state';
import { createRiichi } from '../../game/riichi';

export interface Played {
  readonly state: State<RiichiState>;
  readonly log: LogEntry[];
  readonly events: readonly GameEvent[];
}

/** The Game has no hooks, but boardgame.io would still run an empty one through immer at each step. */
const withoutHooks: Plugin = {
  name: 'without-hooks',
  fnWrap: (method, type) => (String(type) === 'MOVE' ? method : ({ G }) => G as unknown),
};

const game = ProcessGameConfig({ ...createRiichi(), plugins: [withoutHooks] } as never);
/** `StorageAPI.Type.SYNC`, which boardgame.io exports only as a type. */
const SYNCHRONOUS = 0;
const SILENT = { send: () => undefined, sendAll: () => undefined };

/**
 * Plays legal moves of one decision. `before` is left as it is.
 * Most batches are three passes, and only the last move of one can change the phase. So the
 * others go straight to the engine, at a hundredth of the reducer's cost.
 */
export async function playMoves(
  before: State<RiichiState>,
  moves: readonly Claim[],
): Promise<Played> {
  const { phase, turn, _activePlayersNumMoves } = before.ctx;
  const log = moves.map(({ seat, action }, index): LogEntry => ({
    action: makeMove(before.G, seat, action),
    _stateID: before._stateID + index,
    turn,
    phase,
  }));
  const G = clone(before.G);
  for (const { seat, action } of moves.slice(0, -1)) apply(G, seat, action);

  const { action, _stateID } = log.at(-1)!;
  // The reducer counts moves in the ctx that it is given.
  const ctx = { ...before.ctx, _activePlayersNumMoves: { ..._activePlayersNumMoves } };
  let state: State<RiichiState> = {
    ...before,
    G: Object.freeze(Object.assign(G, { events: [] })),
    ctx,
    _stateID,
  };
  const memory = {
    type: () => SYNCHRONOUS,
    fetch: () => ({ state }),
    setState: (_id: string, next: State<RiichiState>) => (state = next),
  };
  const master = new Master(game, memory as unknown as StorageAPI.Sync, SILENT);
  await master.onUpdate(
    action as CredentialedActionShape.MakeMove,
    _stateID,
    '',
    action.payload.playerID,
  );
  if (state._stateID === _stateID) throw new Error('the Game refused a legal move');
  return { state, log, events: state.G.events };
}
