// The browser pages of one game of `riichi play`, and the actor Gui that plays through them.
import type { GameLog } from '../../arena/match/game-loop';
import type { Actor } from '../../bots/host/actor';
import { RiichiBot, type BotOptions } from '../../bots/riichi-bot';
import type { Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import { shuffledWall } from '../../game/engine/wall';
import { InputError, quote } from '../../game/errors';
import { keyFromSeed } from '../../game/random/seed';
import type { Rules } from '../../game/rules/options';
import type { DecisionNote } from '../../records/notes';
import { transcribe } from '../../records/transcript';
import type { GuiChannel, GuiServer } from '../../server/gui';
import { printMessage } from '../output';

interface GuiOptions extends BotOptions {
  /** If false, the page also shows the other hands and the wall. */
  readonly conceal?: unknown;
  readonly channel?: GuiChannel;
}

/** A person who plays in a browser. */
export class Gui extends RiichiBot {
  static parameters = ['conceal'];

  constructor(private readonly options: GuiOptions) {
    super(options);
    const { conceal = true } = options;
    if (typeof conceal !== 'boolean') {
      throw new InputError(`it takes true or false, not ${quote(conceal)}`);
    }
  }

  choose(): Promise<Action> {
    return this.options.channel!.requestAction();
  }
}

interface ShownGame {
  readonly rules: Rules;
  readonly seed: string;
  readonly players: readonly string[];
  readonly actors: readonly Actor[];
  /** The seats of people, whether at the terminal or in a browser. */
  readonly people: readonly Seat[];
  readonly log: GameLog;
  readonly viewpoint: Seat;
}

export class BrowserTable {
  /** The game's actors, with each Gui connected to its page. */
  readonly actors: readonly Actor[];
  private readonly playerChannels: GuiChannel[] = [];
  private readonly channels: GuiChannel[];

  /** Opens a page for each Gui, or a spectator's page if there is none, and prints the URLs. */
  constructor(
    server: GuiServer,
    private readonly game: ShownGame,
  ) {
    const { rules, players, actors, people, viewpoint } = game;
    const bots = [...players.keys()].filter((seat) => !people.includes(seat));
    const shown = { viewpoint, rules, players, bots };
    this.actors = actors.map((actor, seat) => {
      if (actor.Bot !== Gui) return actor;
      const channel = server.open({ ...shown, seat, isOpen: actor.options?.conceal === false });
      printMessage(`Play seat ${seat} at ${channel.address}`);
      this.playerChannels.push(channel);
      return { Bot: Gui, options: { channel } };
    });
    this.channels = this.playerChannels;
    if (this.channels.length > 0) return;
    this.channels = [server.open({ ...shown, seat: null, isOpen: true })];
    printMessage(`Watch at ${this.channels[0].address}`);
  }

  showEvent(event: GameEvent): void {
    const { rules, seed, players, log } = this.game;
    const wall =
      event.type === 'deal' ? shuffledWall(rules, keyFromSeed(seed), event.start) : undefined;
    for (const channel of this.channels) channel.sendEvent(event, wall);
    if (event.type !== 'gameOver') return;
    const transcript = transcribe({ rules, players, seed, events: log.events, notes: log.notes });
    for (const channel of this.channels) channel.sendTranscript(transcript);
  }

  showNote(note: DecisionNote): void {
    for (const channel of this.channels) channel.sendNote(note);
  }

  /** Waits until every player in a browser has dismissed the round's result. */
  async waitForPlayers(): Promise<void> {
    await Promise.all(this.playerChannels.map((channel) => channel.requestAction()));
  }
}
