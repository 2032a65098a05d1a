// Runs boardgame.io's Master on a state in memory. On real storage it would tell the clients of a
// move before saving it, so saving and telling are left to the room.
import type { LogEntry, State, StorageAPI } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import { Master } from 'boardgame.io/master';
import { actionOfMove, makeMove } from '../../game/bgio/moves';
import type { RiichiState } from '../../game/bgio/state';
import { apply } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import { initialState, type Claim } from '../../game/engine/state';
import { Riichi } from '../../game/riichi';

export interface Played {
  readonly state: State<RiichiState>;
  readonly log: LogEntry[];
  readonly events: readonly GameEvent[];
}

const game = ProcessGameConfig(Riichi as never);
const SILENT = { send: () => undefined, sendAll: () => undefined };

/** The moves must be legal. `before` is left as it is. */
export async function playMoves(
  before: State<RiichiState>,
  moves: readonly Claim[],
): Promise<Played> {
  // The reducer counts moves in the ctx that it is given.
  const counts = { ...before.ctx._activePlayersNumMoves };
  let state: State<RiichiState> = {
    ...before,
    ctx: { ...before.ctx, _activePlayersNumMoves: counts },
  };
  const log: LogEntry[] = [];
  const events: GameEvent[] = [];

  const memory = {
    type: () => 0,
    fetch: () => ({ state }),
    setState: (_id: string, next: State<RiichiState>, deltalog: LogEntry[]) => {
      state = next;
      log.push(...deltalog.filter(({ action }) => action.type === 'MAKE_MOVE'));
      events.push(...next.G.events);
    },
  };
  const master = new Master(game, memory as unknown as StorageAPI.Sync, SILENT);
  for (const { seat, action } of moves) {
    const move = makeMove(state.G, seat, action);
    await master.onUpdate(
      { ...move, payload: { ...move.payload, credentials: '' } },
      state._stateID,
      '',
      String(seat),
    );
  }
  if (log.length !== moves.length) throw new Error('the Game refused a legal move');
  return { state, log, events };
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
