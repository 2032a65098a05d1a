// Shows a game in the terminal, event by event. `play` and `replay` share it.
import { setTimeout as sleep } from 'node:timers/promises';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { seatsOf, type Seat } from '../../game/engine/state';
import type { View } from '../../game/engine/view';
import type { Rules } from '../../game/rules/options';
import type { DecisionNote } from '../../records/notes';
import { print } from '../output';
import { eventText, noteText } from './events';
import { ask } from './input';
import { seatLabels, tableText } from './table';

export interface Pace {
  readonly pauseSeconds: number;
  readonly isStepping: boolean;
}

interface NarratorOptions extends Pace {
  readonly rules: Rules;
  readonly players: readonly string[];
  /** Whose eyes to use, where somebody at this terminal plays. Otherwise all hands are open. */
  readonly viewer?: Seat | null;
}

/** The person at the terminal has left. */
export class Stopped extends Error {}

const STEP_HELP = `Enter   next event        t  print the table
r       next round        e  print the event
c       stop stepping     s  print the state
q       quit`;

export class Narrator {
  private readonly labels: string[];
  /** One for each seat whose hand may be shown, or a spectator's. */
  private views: View[];
  private stepping: 'events' | 'rounds' | 'off';
  /** Without a pause, steps or a player, only the end of each round is worth reading. */
  private readonly tellsEveryEvent: boolean;

  constructor(private readonly options: NarratorOptions) {
    const { rules, players, viewer, pauseSeconds, isStepping } = options;
    this.labels = seatLabels(players);
    this.views = (viewer === undefined ? seatsOf(rules) : [viewer]).map((seat) =>
      firstView(rules, seat),
    );
    this.stepping = isStepping ? 'events' : 'off';
    this.tellsEveryEvent = isStepping || pauseSeconds > 0 || viewer !== undefined;
  }

  async tell(full: GameEvent): Promise<void> {
    const { viewer, pauseSeconds } = this.options;
    if (full.type === 'nextRound') return;
    const event = viewer === undefined ? full : eventFor(full, viewer);
    this.views = this.views.map((view) => followEvent(view, event));

    if (event.type === 'draw' && pauseSeconds > 0) await sleep(pauseSeconds * 1000);
    if (event.type === 'result') await print(this.table());
    const isMilestone =
      event.type === 'deal' || event.type === 'result' || event.type === 'gameOver';
    if (isMilestone || this.tellsEveryEvent) await print(eventText(event, this.labels));
    if (event.type === 'deal' && this.tellsEveryEvent) await print(this.table());

    if (event.type === 'deal' && this.stepping === 'rounds') this.stepping = 'events';
    if (this.stepping === 'events' && event.type !== 'gameOver') await this.takeCommands(event);
  }

  /** A bot's reasons tell of its hand, so they stay unsaid where a person plays. */
  async showNote(note: DecisionNote): Promise<void> {
    if (this.tellsEveryEvent && this.options.viewer === undefined) {
      await print(noteText(note, this.labels));
    }
  }

  private hands(): View['hand'][] {
    return this.labels.map(
      (_, seat) => this.views.find((view) => view.seat === seat)?.hand ?? null,
    );
  }

  private table(): string {
    return tableText(this.views[0].table, this.labels, this.hands());
  }

  private async takeCommands(event: GameEvent): Promise<void> {
    for (;;) {
      const line = await ask('step (? for help)> ');
      const command = line?.toLowerCase().replace(/^!/, '') ?? 'quit';
      const is = (...names: string[]): boolean =>
        names.some((name) => command === name || command === name[0]);
      if (is('quit')) throw new Stopped();
      if (is('round')) this.stepping = 'rounds';
      if (is('continue')) this.stepping = 'off';
      if (command === '' || is('next', 'round', 'continue')) return;

      if (is('table', 'print')) await print(this.table());
      else if (is('event')) await print(JSON.stringify(event));
      else if (is('state')) {
        await print(JSON.stringify({ table: this.views[0].table, hands: this.hands() }));
      } else await print(STEP_HELP);
    }
  }
}
