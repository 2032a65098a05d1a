import type { State as Store } from 'boardgame.io';
import { CreateGameReducer, InitializeGame } from 'boardgame.io/internal';
import { makeMove } from '../../game/bgio/moves';
import type { RiichiState } from '../../game/bgio/state';
import { PASS, formatAction, type Action } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { Listener } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import { borrowView, hasChoice } from '../../game/engine/view';
import { createRiichi } from '../../game/riichi';
import type { Referee, RefereeOptions } from './referee';

/** Applies every action through the Game and boardgame.io's reducer, as a lobby match does. */
export class BgioReferee implements Referee {
  private store: Store<RiichiState>;
  private readonly reducer: ReturnType<typeof CreateGameReducer>;
  private readonly listener: Listener | undefined;

  constructor({ rules, seed, listener }: RefereeOptions) {
    const game = createRiichi({ rules, seed });
    this.store = InitializeGame({ game, numPlayers: rules.seats });
    this.reducer = CreateGameReducer({ game });
    this.listener = listener;
  }

  get state(): RiichiState {
    return this.store.G;
  }

  play(seat: Seat, action: Action): void {
    const next = this.reducer(this.store, makeMove(this.state, seat, action));
    if (next.transients) throw new Error(`the Game refused the legal "${formatAction(action)}"`);
    this.store = next;
    for (const event of this.state.events) this.listener?.(event);
  }

  passIdleSeats(): void {
    const { state } = this;
    if (state.table.step !== 'callWindow') return;
    for (const seat of waitingSeats(state)) {
      if (!hasChoice(borrowView(state, seat))) this.play(seat, PASS);
    }
  }
}
