// Plays one game and shows it in the terminal or a browser. People may take seats in either.
import { GameLog } from '../../arena/match/game-log';
import { StrictFaultError, playMatch, type MatchResult } from '../../arena/match/match';
import { loadReferee } from '../../arena/run/node/job';
import type { Actor } from '../../bots/host/actor';
import type { Fault } from '../../bots/host/hosted-bot';
import { loadActor } from '../../bots/host/node/load-actor';
import { withTimeLimit } from '../../bots/host/node/time-limit';
import type { GameEvent } from '../../game/engine/events';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import type { DecisionNote } from '../../records/notes';
import type { GuiServer } from '../../server/gui';
import type { GameFlags, ViewingFlags } from '../options';
import { closeInput } from '../output';
import { BrowserTable, Gui } from './browser-table';
import { startGuiServer } from './gui-server';
import { Manual } from './manual';
import { Narrator, QuitError } from './narrator';
import { seatLabels } from './table';

export interface PlayFlags extends GameFlags, ViewingFlags {
  readonly seat?: number;
  readonly actorNumbers?: readonly number[];
  readonly json?: boolean;
}

interface PlayedGame {
  readonly events: readonly GameEvent[];
  readonly notes: GameLog['notes'];
  /** Null if the user quit before the end, or a fault stopped a strict game. */
  readonly result: MatchResult | null;
  readonly faults: readonly Fault[];
  /** The server of the game's pages, if it has any. It is still running. */
  readonly server: GuiServer | null;
}

export async function playInTerminal(
  rules: Rules,
  seed: string,
  players: readonly string[],
  flags: PlayFlags,
): Promise<PlayedGame> {
  const { json: isSilent, seat: viewpoint = 0, actorNumbers } = flags;
  const log = new GameLog();
  const { events, notes } = log;
  /** The game pauses after each note, so these come before any event that has not been shown. */
  const pendingNotes: DecisionNote[] = [];
  let eventsShown = 0;
  let hasQuit = false;

  const actors: Actor[] = [];
  const manual = {
    Bot: Manual,
    options: { labels: seatLabels(players), onQuit: () => (hasQuit = true) },
  };
  for (const text of players) {
    const actor = await loadActor(text, rules, { Manual, Gui });
    if (actor.Bot === Manual) actors.push(manual);
    else actors.push(actor.Bot === Gui ? actor : withTimeLimit(actor, flags.decisionTimeout));
  }
  const people = [...actors.keys()].filter(
    (seat) => actors[seat] === manual || actors[seat].Bot === Gui,
  );
  if (isSilent && (actors.includes(manual) || flags.step)) {
    throw new InputError('--json cannot go with Manual or -d');
  }
  // If several people play, a hand is shown only at its owner's prompt.
  const narrator = new Narrator(rules, players, flags, people.length > 1 ? null : people.at(0));

  const server =
    flags.view || actors.some(({ Bot }) => Bot === Gui) ? await startGuiServer() : null;
  const names = players.map((name, seat) =>
    actorNumbers ? `${actorNumbers[seat]} ${name}` : name,
  );
  const pages =
    server &&
    new BrowserTable(server, { rules, seed, players: names, actors, people, log, viewpoint });

  const showPending = async (): Promise<void> => {
    if (hasQuit) throw new QuitError();
    for (const note of pendingNotes.splice(0)) {
      pages?.showNote(note);
      if (!isSilent) await narrator.showNote(note);
    }
    for (const event of events.slice(eventsShown)) {
      eventsShown++;
      pages?.showEvent(event);
      if (!isSilent) await narrator.showEvent(event);
      if (event.type === 'result') await pages?.waitForPlayers();
    }
  };
  try {
    const Referee = await loadReferee(flags.engine);
    const result = await playMatch({
      rules,
      seed,
      actors: pages?.actors ?? actors,
      Referee,
      listener: log.listener,
      onNote: (note) => pendingNotes.push(log.onNote(note)),
      pause: showPending,
      strict: flags.strict,
    });
    await showPending();
    return { events, notes, result, faults: result.faults, server };
  } catch (error) {
    if (error instanceof StrictFaultError) {
      return { events, notes, result: null, faults: [error.fault], server };
    }
    if (!(error instanceof QuitError)) {
      server?.close();
      throw error;
    }
    return { events: events.slice(0, eventsShown), notes, result: null, faults: [], server };
  } finally {
    closeInput();
  }
}
