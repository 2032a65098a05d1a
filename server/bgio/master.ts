// Plays moves on boardgame.io's state in memory. On real storage its Master would tell the clients
// of a move before saving it, so saving and telling are left to the room.
import type { CredentialedActionShape, Ctx, LogEntry, State, StorageAPI } from 'boardgame.io';
import { ProcessGameConfig } from 'boardgame.io/internal';
import { Master } from 'boardgame.io/master';
import { makeMove } from '../../game/bgio/moves';
import type { RiichiState } from '../../game/bgio/state';
import { clone } from '../../game/engine/clone';
import { apply } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import type { Claim } from '../../game/engine/state';
import { Riichi } from '../../game/riichi';

export interface Played {
  readonly state: State<RiichiState>;
  readonly log: LogEntry[];
  readonly events: readonly GameEvent[];
}

const game = ProcessGameConfig(Riichi as never);
/** `StorageAPI.Type.SYNC`, which boardgame.io exports only as a type. */
const SYNCHRONOUS = 0;
const SILENT = { send: () => undefined, sendAll: () => undefined };

/** What a move has done to boardgame.io's `ctx`. */
interface Flow {
  readonly ctx: Ctx;
  readonly turns: number;
}

/**
 * The reducer takes as long as all the rest of a move, only to work out `ctx`. That depends on no
 * tile, so a few hundred cases make up all that any match can meet, and each is asked for once.
 */
const flows = new Map<string, Flow>();

/** Plays legal moves of one decision. `before` is left as it is. */
export async function playMoves(
  before: State<RiichiState>,
  moves: readonly Claim[],
): Promise<Played> {
  const { phase, turn } = before.ctx;
  const log = moves.map(({ seat, action }, index): LogEntry => ({
    action: makeMove(before.G, seat, action),
    _stateID: before._stateID + index,
    turn,
    phase,
  }));
  const G = clone(before.G);
  const events: GameEvent[] = [];
  for (const { seat, action } of moves) apply(G, seat, action, (event) => events.push(event));

  const movers = moves.map(({ seat }) => seat);
  const key = JSON.stringify([{ ...before.ctx, turn: 0 }, movers, G.table.step, G.table.turn]);
  const flow = flows.get(key) ?? (await flowOf(before, log));
  // The last ctx holds the match's outcome.
  if (!flow.ctx.gameover) flows.set(key, flow);

  const ctx = { ...flow.ctx, turn: turn + flow.turns };
  const _stateID = before._stateID + moves.length;
  return { state: { ...before, G: Object.assign(G, { events }), ctx, _stateID }, log, events };
}

async function flowOf(before: State<RiichiState>, log: readonly LogEntry[]): Promise<Flow> {
  // The reducer counts moves in the ctx that it is given, and freezes what it can reach.
  let state = structuredClone(before);
  const memory = {
    type: () => SYNCHRONOUS,
    fetch: () => ({ state }),
    setState: (_id: string, next: State<RiichiState>) => (state = next),
  };
  const master = new Master(game, memory as unknown as StorageAPI.Sync, SILENT);
  for (const { action, _stateID } of log) {
    const move = action as CredentialedActionShape.MakeMove;
    await master.onUpdate(move, _stateID, '', move.payload.playerID);
    if (state._stateID === _stateID) throw new Error('the Game refused a legal move');
  }
  return { ctx: state.ctx, turns: state.ctx.turn - before.ctx.turn };
}
