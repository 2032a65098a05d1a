// What `play` and `replay` share: showing each event in the terminal, and the web server for -v.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { seatsOf, type Seat } from '../../game/engine/state';
import type { View } from '../../game/engine/view';
import type { Rules } from '../../game/rules/options';
import type { DecisionNote } from '../../records/notes';
import type { GuiServer } from '../../server/gui';
import type { ViewingFlags } from '../options';
import { print, promptLine, printMessage } from '../output';
import { renderEvent, renderNote } from './events';
import { seatLabels, renderTable, type SeatLabels } from './table';

/** Thrown when the user quits, or standard input ends. */
export class QuitError extends Error {}

const STEP_HELP = `Enter   next event        t  print the table
r       next round        e  print the event
c       stop stepping     s  print the state
q       quit`;

export class Narrator {
  private readonly labels: SeatLabels;
  /** A view for each seat whose hand may be shown, or a single spectator's view. */
  private views: View[];
  private stepping: 'events' | 'rounds' | 'off';
  /** False if there is no pause, stepping or viewer. Then only each round's result is printed. */
  private readonly printsEveryEvent: boolean;

  /** `viewer` is the only seat whose hand is shown, or null for none. By default all are shown. */
  constructor(
    rules: Rules,
    players: readonly string[],
    private readonly flags: ViewingFlags,
    private readonly viewer?: Seat | null,
  ) {
    this.labels = seatLabels(players);
    const seats = viewer === undefined ? seatsOf(rules) : [viewer];
    this.views = seats.map((seat) => firstView(rules, seat));
    this.stepping = flags.step ? 'events' : 'off';
    this.printsEveryEvent = flags.step || flags.pause > 0 || viewer !== undefined;
  }

  async showEvent(full: GameEvent): Promise<void> {
    const { viewer, flags, labels } = this;
    if (full.type === 'nextRound') return;
    const event = viewer === undefined ? full : eventFor(full, viewer);
    const views = (this.views = this.views.map((view) => followEvent(view, event)));

    if (event.type === 'draw' && flags.pause > 0) await sleep(flags.pause * 1000);
    if (event.type === 'result') await print(renderTable(views, labels));
    const isMilestone =
      event.type === 'deal' || event.type === 'result' || event.type === 'gameOver';
    if (isMilestone || this.printsEveryEvent) await print(renderEvent(event, labels));
    if (event.type === 'deal' && this.printsEveryEvent) await print(renderTable(views, labels));

    if (event.type === 'deal' && this.stepping === 'rounds') this.stepping = 'events';
    if (this.stepping === 'events' && event.type !== 'gameOver') {
      await this.promptForCommands(event);
    }
  }

  /** A bot's explanation reveals its hand, so it is not shown when a person is playing. */
  async showNote(note: DecisionNote): Promise<void> {
    if (this.printsEveryEvent && this.viewer === undefined) {
      await print(renderNote(note, this.labels));
    }
  }

  private async promptForCommands(event: GameEvent): Promise<void> {
    const { views, labels } = this;
    for (;;) {
      const line = await promptLine('step (? for help)> ');
      const command = line?.toLowerCase().replace(/^!/, '') ?? 'quit';
      const is = (...names: string[]): boolean =>
        names.some((name) => command === name || command === name[0]);
      if (is('quit')) throw new QuitError();
      if (is('round')) this.stepping = 'rounds';
      if (is('continue')) this.stepping = 'off';
      if (command === '' || is('next', 'round', 'continue')) return;

      if (is('table', 'print')) await print(renderTable(views, labels));
      else if (is('event')) await print(JSON.stringify(event));
      else if (is('state')) {
        const hands = labels.map((_, seat) => views.find((one) => one.seat === seat)?.hand ?? null);
        await print(JSON.stringify({ table: views[0].table, hands }));
      } else await print(STEP_HELP);
    }
  }
}

/** The server is loaded on demand, since only `-v` and the actor Gui use it. */
export async function startGuiServer(): Promise<GuiServer> {
  return (await import('../../server/gui')).GuiServer.start();
}

/** Keeps serving after the game, until the pages are closed or the user presses Ctrl-C. */
export async function serveUntilClosed(server: GuiServer): Promise<void> {
  printMessage('The table stays open until you close its page or press Ctrl-C.');
  await Promise.race([server.waitUntilAbandoned(), once(process, 'SIGINT')]);
  server.close();
}
