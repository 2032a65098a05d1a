// Applies moves to boardgame.io's state in memory. With real storage, its Master would broadcast a
// move before persisting it, so Room does both itself.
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

export interface MoveResult {
  readonly state: State<RiichiState>;
  readonly log: LogEntry[];
  readonly events: readonly GameEvent[];
}

const game = ProcessGameConfig(Riichi as never);
/** `StorageAPI.Type.SYNC`, which boardgame.io exports only as a type. */
const SYNCHRONOUS = 0;
const NULL_TRANSPORT = { send: () => undefined, sendAll: () => undefined };

/** The effect of a move on boardgame.io's `ctx`. */
interface Flow {
  readonly ctx: Ctx;
  readonly turns: number;
}

/**
 * Caches the reducer's result. The reducer doubles the cost of a move, and is needed only for
 * `ctx`. `ctx` does not depend on the tiles, so a few hundred entries cover every match.
 */
const flows = new Map<string, Flow>();

/** Applies legal moves that belong to one decision. Does not modify `before`. */
export async function playMoves(
  before: State<RiichiState>,
  moves: readonly Claim[],
): Promise<MoveResult> {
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
  const flow = flows.get(key) ?? (await computeFlow(before, log));
  // The final ctx holds the match's outcome, so it cannot be reused.
  if (!flow.ctx.gameover) flows.set(key, flow);

  const ctx = { ...flow.ctx, turn: turn + flow.turns };
  const _stateID = before._stateID + moves.length;
  return { state: { ...before, G: Object.assign(G, { events }), ctx, _stateID }, log, events };
}

async function computeFlow(before: State<RiichiState>, log: readonly LogEntry[]): Promise<Flow> {
  // The reducer mutates the move counts in `ctx`, and freezes everything that it can reach.
  let state = structuredClone(before);
  const memory = {
    type: () => SYNCHRONOUS,
    fetch: () => ({ state }),
    setState: (_id: string, next: State<RiichiState>) => (state = next),
  };
  const master = new Master(game, memory as unknown as StorageAPI.Sync, NULL_TRANSPORT);
  for (const { action, _stateID } of log) {
    const move = action as CredentialedActionShape.MakeMove;
    await master.onUpdate(move, _stateID, '', move.payload.playerID);
    if (state._stateID === _stateID) throw new Error('the Game refused a legal move');
  }
  return { ctx: state.ctx, turns: state.ctx.turn - before.ctx.turn };
}
