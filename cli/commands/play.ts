// Plays one game and shows it in the terminal or a browser. People may take seats in either.
import { InvalidArgumentError, type Command } from 'commander';
import { GameLog } from '../../arena/match/game-loop';
import { StrictFaultError, playMatch, type MatchResult } from '../../arena/match/match';
import { playCommand } from '../../arena/report/node/games';
import { formatCount } from '../../arena/report/text';
import { loadReferee } from '../../arena/run/node/job';
import { checkNoRunRecords } from '../../arena/run/node/record-folder';
import { saveGame } from '../../arena/run/node/recorder';
import type { Actor } from '../../bots/host/actor';
import { formatFault, type Fault } from '../../bots/host/hosted-bot';
import { fingerprintActors } from '../../bots/host/node/fingerprint';
import { loadActor } from '../../bots/host/node/load-actor';
import { withTimeLimit } from '../../bots/host/node/time-limit';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { checkWritableFolder } from '../../records/node/save';
import type { DecisionNote } from '../../records/notes';
import type { GuiServer } from '../../server/gui';
import {
  resolveSeatActors,
  addGameOptions,
  addViewingOptions,
  toRecordOutputs,
  formatRuleFlags,
  loadRules,
  resolveSeedFlag,
  integerParser,
  type GameFlags,
  type ViewingFlags,
} from '../options';
import { CheckFailedError, print, printMessage, closeInput } from '../output';
import { BrowserTable, Gui } from '../terminal/browser-table';
import { Manual } from '../terminal/manual';
import { serveUntilClosed, startGuiServer, Narrator, QuitError } from '../terminal/narrator';
import { seatLabels } from '../terminal/table';

interface Flags extends GameFlags, ViewingFlags {
  readonly seat?: number;
  readonly actorNumbers?: readonly number[];
  readonly json?: boolean;
}

const MAX_FAULTS_SHOWN = 10;

function parseActorNumbers(text: string): number[] {
  if (/^\d+(,\d+){2,3}$/.test(text)) return text.split(',').map(Number);
  throw new InvalidArgumentError('Expected a number for each seat, such as 2,0,3,1.');
}

export function define(command: Command): void {
  addViewingOptions(addGameOptions(command))
    .option('--seat <seat>', 'viewpoint for -v (default: 0)', integerParser(0, 3))
    .option('--actor-numbers <list>', 'numbers that -v shows before the names', parseActorNumbers)
    .option('--json', 'print only the result, as JSON')
    .action(run);
}

async function run(flags: Flags): Promise<void> {
  const rules = await loadRules(flags);
  const actors = resolveSeatActors(flags, rules);
  const { seat: viewpoint = 0, actorNumbers: numbers } = flags;
  if (viewpoint >= rules.seats || (numbers && numbers.length !== rules.seats)) {
    throw new InputError(`--seat and --actor-numbers must fit these rules' ${rules.seats} seats`);
  }
  const seed = resolveSeedFlag(flags);
  const outputs = toRecordOutputs(flags);
  if (flags.out !== undefined) {
    checkWritableFolder(flags.out);
    checkNoRunRecords(flags.out);
  }
  const fingerprints = flags.json && (await fingerprintActors(actors));

  const { result, faults, server, ...log } = await playInTerminal(rules, seed, actors, flags);
  if (!result) {
    server?.close();
    printMessage('The game was left unfinished.');
  }
  for (const fault of faults.slice(0, MAX_FAULTS_SHOWN)) {
    const { seat, round } = fault;
    printMessage(`Fault by ${actors[seat]} in seat ${seat}, ${round}: ${formatFault(fault)}`);
  }
  if (faults.length > 0) {
    const command = playCommand(seed, actors, formatRuleFlags(flags));
    printMessage(
      `${formatCount(faults.length, 'fault')} in all. To play this game again:\n  ${command}`,
    );
  }
  for (const output of outputs) {
    printMessage(`Wrote ${saveGame(output, seed, { rules, players: actors, seed, ...log })}`);
  }
  if (!result && faults.length > 0 && !flags.strict) {
    throw new InputError(`${actors[faults[0].seat]} stopped, so the game could not continue`);
  }
  if (flags.strict && faults.length > 0) {
    throw new CheckFailedError('--strict stopped the game at its first fault');
  }
  if (flags.json && result) {
    const { outcome, rounds } = result;
    const { scores, ranks, results } = outcome;
    await print(
      JSON.stringify({ seed, actors, scores, ranks, results, rounds, faults, fingerprints }),
    );
  }
  if (server && result) await serveUntilClosed(server);
}

interface PlayedGame extends Pick<GameLog, 'events' | 'notes'> {
  /** Null if the user quit before the end, a bot crashed, or a fault stopped a strict game. */
  readonly result: MatchResult | null;
  readonly faults: readonly Fault[];
  /** The server of the game's pages, if it has any. It is still running. */
  readonly server: GuiServer | null;
}

async function playInTerminal(
  rules: Rules,
  seed: string,
  players: readonly string[],
  flags: Flags,
): Promise<PlayedGame> {
  const { json: isSilent, seat: viewpoint = 0, actorNumbers } = flags;
  const log = new GameLog();
  const { events, notes } = log;
  /** The game pauses after each note, so these come before any event that has not been shown. */
  const pendingNotes: DecisionNote[] = [];
  let eventsShown = 0;
  let hasQuit = false;

  const actors: Actor[] = [];
  const people: number[] = [];
  const manualOptions = { labels: seatLabels(players), onQuit: () => (hasQuit = true) };
  for (const [seat, text] of players.entries()) {
    const actor = await loadActor(text, rules, { Manual, Gui });
    if (actor.Bot === Manual || actor.Bot === Gui) people.push(seat);
    if (actor.Bot === Manual) actors.push({ Bot: Manual, options: manualOptions });
    else actors.push(actor.Bot === Gui ? actor : withTimeLimit(actor, flags.decisionTimeout));
  }
  const isSeated = (Person: Actor['Bot']): boolean => actors.some(({ Bot }) => Bot === Person);
  if (isSilent && (isSeated(Manual) || flags.step)) {
    throw new InputError('--json cannot go with Manual or -d');
  }
  // If several people play, a hand is shown only at its owner's prompt.
  const narrator = new Narrator(rules, players, flags, people.length > 1 ? null : people.at(0));

  const server = flags.view || isSeated(Gui) ? await startGuiServer() : null;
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
    if (error instanceof QuitError) {
      return { events: events.slice(0, eventsShown), notes, result: null, faults: [], server };
    }
    server?.close();
    throw error;
  } finally {
    closeInput();
  }
}
