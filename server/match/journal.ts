// What one match writes to storage as it is played, and reads back from its log.
import type { LogEntry, State } from 'boardgame.io';
import { actionOfMove } from '../../game/bgio/moves';
import type { RiichiState } from '../../game/bgio/state';
import { apply } from '../../game/engine/engine';
import type { GameEvent } from '../../game/engine/events';
import { initialState } from '../../game/engine/state';
import { transcribeWithKey } from '../../records/transcript';
import { writeRecord } from '../../records/write';
import type { Services } from '../services';
import { namesIn, type MatchData, type StoredState } from '../storage/stored';

/** Everything that has happened in a match, from its key and its log. */
function eventsFromLog({ G, _stateID }: State<RiichiState>, log: readonly LogEntry[]): GameEvent[] {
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
      // The engine's reason could name a tile of a hand that is still being played.
      throw new Error(`move ${id} of the log cannot be played`);
    }
  }
  return events;
}

export class Journal {
  constructor(
    private readonly id: string,
    private readonly services: Services,
  ) {}

  /** One write for a state and the moves that led to it. The last state gets the match's record. */
  async save(state: StoredState, entries: LogEntry[], match: MatchData): Promise<void> {
    const record = state.ctx.gameover ? await this.recordOf(state, entries, match) : undefined;
    // Events are for those who are told now; the log has what it takes to tell them again.
    const stored = { ...state, G: { ...state.G, events: [] }, host: { ...state.host, record } };
    await this.services.store.write(this.id, (db) => db.setState(this.id, stored, entries));
  }

  /** Follows the saving of the last state, so a restart in between finds a match to finish. */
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
    return eventsFromLog(state, [...log, ...unsaved]);
  }

  /** Undefined if the log cannot be read. The match ends all the same, and keeps its log. */
  async recordOf(
    state: StoredState,
    unsaved: readonly LogEntry[],
    match: MatchData,
  ): Promise<string | undefined> {
    const { table, key } = state.G;
    try {
      const events = await this.history(state, unsaved);
      const game = { rules: table.rules, players: namesIn(match), events };
      return writeRecord(transcribeWithKey(game, key));
    } catch (err) {
      this.services.log.error({ err, match: this.id }, 'the record cannot be made from the log');
      return undefined;
    }
  }
}
