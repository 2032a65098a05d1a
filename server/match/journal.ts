// Persists a match's moves as it is played, and rebuilds its events and record from the log.
import type { LogEntry, State } from 'boardgame.io';
import { actionOfMove } from '../../game/bgio/moves';
import type { RiichiState } from '../../game/bgio/state';
import { apply } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import { initialState } from '../../game/engine/state';
import { transcribeWithKey } from '../../records/transcript';
import { writeRecord } from '../../records/write';
import type { Services } from '../services';
import { getPlayerNames, type MatchData, type StoredState } from '../storage/match-data';

/** Replays a match's log from its key, and returns all the events. */
function replayLog({ G, _stateID }: State<RiichiState>, log: readonly LogEntry[]): GameEvent[] {
  // After a failed write, an adapter without transactions may have logged a move that was refused.
  const byStateId = new Map(log.map((entry) => [entry._stateID, entry.action.payload]));
  const state = initialState(G.table.rules, G.key);
  const events: GameEvent[] = [];
  for (let id = 0; id < _stateID; id++) {
    const move = byStateId.get(id) as
      { type: string; args: unknown[]; playerID: string } | undefined;
    if (!move) throw new Error(`the log lacks move ${id}`);
    try {
      const action = actionOfMove(move.type, move.args[1]);
      apply(state, Number(move.playerID), action, (event) => events.push(event));
    } catch {
      // The engine's message could reveal a tile in a live hand.
      throw new Error(`move ${id} of the log cannot be played`);
    }
  }
  return events;
}

export class MatchJournal {
  constructor(
    private readonly id: string,
    private readonly services: Services,
  ) {}

  /** Saves a state and its moves in one write. The final state includes the record. */
  async save(state: StoredState, entries: LogEntry[], match: MatchData): Promise<void> {
    const record = state.ctx.gameover ? await this.buildRecord(state, entries, match) : undefined;
    // Events are not stored, since they can be rebuilt from the log.
    const stored = { ...state, G: { ...state.G, events: [] }, host: { ...state.host, record } };
    await this.services.store.write(this.id, (db) => db.setState(this.id, stored, entries));
  }

  /** Runs after the final state is saved, or on restart if the server stopped in between. */
  async markFinished({ ctx }: StoredState, match: MatchData): Promise<void> {
    const { store, metrics, log } = this.services;
    const finished = { ...match, gameover: ctx.gameover, updatedAt: Date.now() };
    await store.write(this.id, (db) => db.setMetadata(this.id, finished));
    metrics.finished.inc();
    log.info({ match: this.id }, 'match finished');
  }

  /** The events that led to a state. */
  async history(state: StoredState, unsaved: readonly LogEntry[] = []): Promise<GameEvent[]> {
    const { log } = await this.services.store.adapter.fetch(this.id, { log: true });
    return replayLog(state, [...log, ...unsaved]);
  }

  /** Returns undefined if the log cannot be read. The match still finishes, and keeps its log. */
  async buildRecord(
    state: StoredState,
    unsaved: readonly LogEntry[],
    match: MatchData,
  ): Promise<string | undefined> {
    const { table, key } = state.G;
    try {
      const events = await this.history(state, unsaved);
      const game = { rules: table.rules, players: getPlayerNames(match), events };
      return writeRecord(transcribeWithKey(game, key));
    } catch (err) {
      this.services.log.error({ err, match: this.id }, 'the record cannot be made from the log');
      return undefined;
    }
  }
}
