// The pages that show one game of `riichi play`.
import type { GameLog } from '../../arena/match/game-log';
import type { Actor } from '../../bots/host/actor';
import type { GameEvent } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import { shuffledWall } from '../../game/engine/wall';
import { keyFromSeed } from '../../game/random/seed';
import type { Rules } from '../../game/rules/options';
import type { DecisionNote } from '../../records/notes';
import { transcribe } from '../../records/transcript';
import type { Channel, GuiServer } from '../../server/gui';
import { tell } from '../output';
import { Gui } from './gui';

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
  /** The game's actors, with each Gui joined to its page. */
  readonly actors: readonly Actor[];
  private readonly seated: Channel[] = [];
  private readonly channels: Channel[];

  /** Opens a page for each Gui or, if there is none, one that watches. Prints their addresses. */
  constructor(
    server: GuiServer,
    private readonly game: ShownGame,
  ) {
    const { rules, players, actors, people, viewpoint } = game;
    const shown = {
      viewpoint,
      rules,
      players,
      bots: [...players.keys()].filter((seat) => !people.includes(seat)),
    };
    this.actors = actors.map((actor, seat) => {
      if (actor.Bot !== Gui) return actor;
      const channel = server.open({ ...shown, seat, isOpen: actor.options?.conceal === false });
      tell(`Play seat ${seat} at ${channel.address}`);
      this.seated.push(channel);
      return { Bot: Gui, options: { channel } };
    });
    this.channels =
      this.seated.length > 0 ? this.seated : [server.open({ ...shown, seat: null, isOpen: true })];
    if (this.seated.length === 0) tell(`Watch at ${this.channels[0].address}`);
  }

  show(event: GameEvent): void {
    const { rules, seed, players, log } = this.game;
    const wall =
      event.type === 'deal' ? shuffledWall(rules, keyFromSeed(seed), event.start) : undefined;
    for (const channel of this.channels) channel.tell(event, wall);
    if (event.type !== 'gameOver') return;
    const transcript = transcribe({ rules, players, seed, ...log });
    for (const channel of this.channels) channel.reveal(transcript);
  }

  showNote(note: DecisionNote): void {
    for (const channel of this.channels) channel.note(note);
  }

  /** Waits for everybody in a seat to have read a result. */
  async untilContinued(): Promise<void> {
    await Promise.all(this.seated.map((channel) => channel.ask()));
  }
}
