import { InvalidArgumentError, type Command } from 'commander';
import { toPrintable } from '../../arena/report/text';
import { roundName, type RoundStart } from '../../game/engine/state';
import { InputError } from '../../game/errors';
import type { Transcript } from '../../records/record';
import { onlySeatOf, dealOf } from '../../records/transcript';
import type { GuiServer } from '../../server/gui';
import { addViewingOptions, loadRuleOverrides, type ViewingFlags } from '../options';
import { printMessage, print, closeInput } from '../output';
import { GameLoader, addRecordOptions, loadGame, type RecordFlags } from '../records';
import { serveUntilClosed, startGuiServer, Narrator, QuitError } from '../terminal/narrator';

type Round = Pick<RoundStart, 'wind' | 'dealer' | 'honba'>;

interface Flags extends RecordFlags, ViewingFlags {
  readonly from?: Round;
}

/** With -v, each game stays in memory for its page. */
const MAX_VIEWED_GAMES = 200;

export function define(command: Command): void {
  command
    .argument(
      '<path>',
      'a record in any format, a folder or archive of them, or a tenhou.net/6 URL',
    )
    .option(
      '--from <round>',
      'start at a round such as S2-1, or at WIND[,DEALER[,HONBA]] counted from 0',
      parseRound,
    );
  addRecordOptions(addViewingOptions(command)).action(run);
}

function parseRound(text: string): Round {
  const name = /^([ESWN])([1-4])?(?:-(\d+))?$/.exec(text.toUpperCase());
  if (name) {
    const [, wind, number = 1, honba = 0] = name;
    return { wind: 'ESWN'.indexOf(wind), dealer: Number(number) - 1, honba: Number(honba) };
  }
  if (/^[0-3](,[0-3](,\d+)?)?$/.test(text)) {
    const [wind, dealer = 0, honba = 0] = text.split(',').map(Number);
    return { wind, dealer, honba };
  }
  throw new InvalidArgumentError('Expected 0,1,3 or E2-3 for East 2 with 3 honba.');
}

function isAtOrAfter(round: Round, from: Round): boolean {
  return (round.wind - from.wind || round.dealer - from.dealer || round.honba - from.honba) >= 0;
}

async function run(path: string, flags: Flags): Promise<void> {
  const games = new GameLoader([path], { changes: await loadRuleOverrides(flags), lenient: true });
  const chosen = flags.game && [{ name: path, game: await loadGame(path, flags) }];
  const { from = { wind: 0, dealer: 0, honba: 0 } } = flags;
  const server = flags.view ? await startGuiServer() : null;

  let shown = 0;
  try {
    for await (const { name: file, game } of chosen || games.inOrder()) {
      const rounds = game.rounds.filter((round) => isAtOrAfter(dealOf(round).start, from));
      if (rounds.length === 0) continue;
      if (games.isCopy(game)) {
        printMessage(`Skipped ${file}, which holds the same game as an earlier file`);
        continue;
      }
      shown++;
      if (server && shown > MAX_VIEWED_GAMES) {
        printMessage(
          `warning: -v shows ${MAX_VIEWED_GAMES} games at most, so it stops before ${file}`,
        );
        break;
      }
      if (file !== path) await print(toPrintable(`\n${file}`));
      await replayGame({ ...game, rounds }, flags, server);
    }
    if (shown === 0 && games.skipped === 0) {
      throw new InputError(`${path} has no round at or after ${roundName(from)}`);
    }
    process.exitCode = games.exitCode;
    if (server && shown > 0) await serveUntilClosed(server);
  } catch (error) {
    if (!(error instanceof QuitError)) throw error;
  } finally {
    closeInput();
    server?.close();
  }
}

/** Shows one game in the terminal and, if there is a server, on its own page. */
async function replayGame(game: Transcript, flags: Flags, server: GuiServer | null): Promise<void> {
  const { rules, players, rounds, outcome } = game;
  const page = server?.open({ rules, players, bots: [], seat: null, isOpen: true });
  if (page) printMessage(`Watch at ${page.address}`);
  const narrator = new Narrator(rules, players, flags, onlySeatOf(game) ?? undefined);
  for (const { wall, events, notes = [] } of rounds) {
    for (const [index, event] of events.entries()) {
      for (const note of notes.filter(({ at }) => at === index)) {
        page?.sendNote(note);
        if (!note.reviewer) await narrator.showNote(note);
      }
      page?.sendEvent(event, event.type === 'deal' ? wall : undefined);
      await narrator.showEvent(event);
    }
  }
  if (!outcome) return;
  page?.sendEvent({ type: 'gameOver', outcome });
  await narrator.showEvent({ type: 'gameOver', outcome });
}
