// Plays one game while the terminal looks on, or takes part.
import { GameLog } from '../../arena/match/game-log';
import { StoppedAtFault, playMatch, type MatchResult } from '../../arena/match/match';
import { refereeFor } from '../../arena/run/node/job';
import type { Experiment } from '../../arena/run/plan';
import type { Actor } from '../../bots/host/actor';
import type { Fault } from '../../bots/host/hosted-bot';
import { loadActor } from '../../bots/host/node/load-actor';
import { withTimeLimit } from '../../bots/host/node/time-limit';
import type { GameEvent } from '../../game/engine/events';
import { InputError } from '../../game/errors';
import type { DecisionNote } from '../../records/notes';
import type { GuiServer } from '../../server/gui';
import { BrowserTable } from './browser-table';
import { Gui } from './gui';
import { startGuiServer } from './gui-server';
import { closeInput } from './input';
import { Manual } from './manual';
import { Narrator, Stopped, type Pace } from './narrator';
import { seatLabels } from './table';

interface TerminalGame extends Omit<Experiment, 'duplicate'>, Pace {
  readonly isSilent: boolean;
  readonly isStrict?: boolean;
  readonly decisionTimeout?: number;
  readonly isWatched: boolean;
  /** For a browser: the seat from which it watches, and each seat's name. */
  readonly viewpoint: number;
  readonly shownNames: readonly string[];
}

interface Played {
  readonly events: readonly GameEvent[];
  readonly notes: GameLog['notes'];
  /** Null if the person left before the end, or a fault stopped a strict game. */
  readonly result: MatchResult | null;
  readonly faults: readonly Fault[];
  /** Still serving the game's pages, if it had any. */
  readonly server: GuiServer | null;
}

export async function playInTerminal(game: TerminalGame): Promise<Played> {
  const { rules, seed, actors: players, pauseSeconds, isStepping, isSilent } = game;
  const log = new GameLog();
  const { events, notes } = log;
  /** Notes that have yet to be shown. The game pauses after each, so they precede any new event. */
  const unshown: DecisionNote[] = [];
  let told = 0;
  let hasLeft = false;

  const actors: Actor[] = [];
  const manual = {
    Bot: Manual,
    options: { labels: seatLabels(players), onLeave: () => (hasLeft = true) },
  };
  for (const text of players) {
    const actor = await loadActor(text, rules, { Manual, Gui });
    if (actor.Bot === Manual) actors.push(manual);
    else actors.push(actor.Bot === Gui ? actor : withTimeLimit(actor, game.decisionTimeout));
  }
  const people = [...actors.keys()].filter(
    (seat) => actors[seat] === manual || actors[seat].Bot === Gui,
  );
  if (isSilent && (actors.includes(manual) || isStepping)) {
    throw new InputError('--json cannot go with Manual or -d');
  }
  // People who share the terminal each see their hand only when they are asked.
  const viewer = people.length > 1 ? null : people.at(0);
  const narrator = new Narrator({ rules, players, viewer, pauseSeconds, isStepping });

  const server =
    game.isWatched || actors.some(({ Bot }) => Bot === Gui) ? await startGuiServer() : null;
  const shown = { players: game.shownNames, viewpoint: game.viewpoint };
  const pages = server && new BrowserTable(server, { rules, seed, actors, people, log, ...shown });

  const catchUp = async (): Promise<void> => {
    if (hasLeft) throw new Stopped();
    for (const note of unshown.splice(0)) {
      pages?.showNote(note);
      if (!isSilent) await narrator.showNote(note);
    }
    for (const event of events.slice(told)) {
      told++;
      pages?.show(event);
      if (!isSilent) await narrator.tell(event);
      if (event.type === 'result') await pages?.untilContinued();
    }
  };
  try {
    const Referee = await refereeFor(game.engine);
    const result = await playMatch({
      rules,
      seed,
      actors: pages?.actors ?? actors,
      Referee,
      listener: log.listener,
      onNote: (note) => unshown.push(log.onNote(note)),
      pause: catchUp,
      strict: game.isStrict,
    });
    await catchUp();
    return { events, notes, result, faults: result.faults, server };
  } catch (error) {
    if (error instanceof StoppedAtFault) {
      return { events, notes, result: null, faults: [error.fault], server };
    }
    if (!(error instanceof Stopped)) {
      server?.close();
      throw error;
    }
    return { events: events.slice(0, told), notes, result: null, faults: [], server };
  } finally {
    closeInput();
  }
}
