// Runs boardgame.io's Master on a state in memory. On real storage it would tell the clients of a
// move before saving it, so saving and telling are left to the room.
import type { CredentialedActionShape, LogEntry, Plugin, State, StorageAPI } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import { Master } from 'boardgame.io/master';
import { actionOfMove, makeMove } from '../../game/bgio/moves';
import type { RiichiState } from '../../game/bgio/state';
import { clone } from '../../game/engine/clone';
import { apply } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import { initialState, type Claim } from '../../game/engine/state';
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
  const log = moves.map(({ seat, action }, index): LogEntry => {
    return {
      action: makeMove(before.G, seat, action),
      _stateID: before._stateID + index,
      turn,
      phase,
    };
  });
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
    type: () => 0,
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

/** An adapter without transactions has lost a part of the log. */
export class BrokenLog extends Error {}

/** Everything that has happened in a match, from its key and its log. */
export function eventsFromLog(
  { G, _stateID }: State<RiichiState>,
  log: readonly LogEntry[],
): GameEvent[] {
  // After a failed write, an adapter without transactions may have logged a move that was refused.
  const byStateId = new Map(log.map((entry) => [entry._stateID, entry.action.payload]));
  const state = initialState(G.table.rules, G.key);
  const events: GameEvent[] = [];
  for (let id = 0; id < _stateID; id++) {
    const move = byStateId.get(id) as
      { type: string; args: unknown[]; playerID: string } | undefined;
    if (!move) throw new BrokenLog(`the log lacks move ${id}`);
    try {
      apply(state, Number(move.playerID), actionOfMove(move.type, move.args[1]), (event) =>
        events.push(event),
      );
    } catch (cause) {
      throw new BrokenLog(`move ${id} of the log cannot be played`, { cause });
    }
  }
  return events;
}
