import { InvalidArgumentError, type Command } from 'commander';
import { printable } from '../../arena/report/text';
import { roundName, type RoundStart } from '../../game/engine/state';
import { InputError } from '../../game/errors';
import type { Transcript } from '../../records/record';
import { dealOf } from '../../records/transcript';
import {
  addRuleOptions,
  addViewingOptions,
  ruleChangesFrom,
  type RuleFlags,
  type ViewingFlags,
} from '../options';
import { print, tell } from '../output';
import { UsableGames, isSameGame } from '../records';
import { serveUntilLeft, startGuiServer } from '../terminal/gui-server';
import { closeInput } from '../terminal/input';
import { Stopped } from '../terminal/narrator';
import { replayInTerminal } from '../terminal/replay';

type Round = Pick<RoundStart, 'wind' | 'dealer' | 'honba'>;

interface Flags extends RuleFlags, ViewingFlags {
  readonly from?: Round;
}

/** Each is kept in memory for its page. */
const MAX_WATCHED = 200;

export function define(command: Command): void {
  command
    .argument(
      '<path>',
      'a record in any format, a folder or archive of them, or a tenhou.net/6 address',
    )
    .option(
      '--from <round>',
      'skip to WIND[,DEALER[,HONBA]] counted from 0, or to a round such as S2-1',
      parseRound,
    );
  addRuleOptions(addViewingOptions(command), "the record's own").action(run);
}

function parseRound(text: string): Round {
  const numbers = /^([0-3])(?:,([0-3])(?:,(\d+))?)?$/.exec(text);
  if (numbers) {
    return {
      wind: Number(numbers[1]),
      dealer: Number(numbers[2] ?? 0),
      honba: Number(numbers[3] ?? 0),
    };
  }
  const name = /^([ESWN])([1-4])?(?:-(\d+))?$/.exec(text.toUpperCase());
  if (name) {
    return {
      wind: 'ESWN'.indexOf(name[1]),
      dealer: Number(name[2] ?? 1) - 1,
      honba: Number(name[3] ?? 0),
    };
  }
  throw new InvalidArgumentError('Expected 0,1,3 or E2-3 for East 2 with 3 honba.');
}

function isAtOrAfter(round: Round, from: Round): boolean {
  return (round.wind - from.wind || round.dealer - from.dealer || round.honba - from.honba) >= 0;
}

async function run(path: string, flags: Flags): Promise<void> {
  const games = new UsableGames([path], { changes: await ruleChangesFrom(flags), lenient: true });
  const { from = { wind: 0, dealer: 0, honba: 0 } } = flags;
  const pace = { pauseSeconds: flags.pause, isStepping: flags.step ?? false };
  const server = flags.view ? await startGuiServer() : null;

  let shown = 0;
  let last: { file: string; game: Transcript } | undefined;
  try {
    for (const { name: file, game } of games) {
      const rounds = game.rounds.filter((round) => isAtOrAfter(dealOf(round).start, from));
      if (rounds.length === 0) continue;
      // `--out` names a game's files alike, so its formats follow one another.
      if (last && isSameGame(game, last.game)) {
        tell(`Skipped ${file}, which holds the same game as ${last.file}`);
        continue;
      }
      last = { file, game };
      shown++;
      if (server && shown > MAX_WATCHED) {
        tell(`warning: -v shows ${MAX_WATCHED} games at most, so it stops before ${file}`);
        break;
      }
      if (file !== path) await print(printable(`\n${file}`));
      await replayInTerminal({ ...game, rounds }, pace, server);
    }
    if (shown === 0 && games.skipped === 0) {
      throw new InputError(`${path} has no round at or after ${roundName(from)}`);
    }
    process.exitCode = games.exitCode;
    if (server && shown > 0) await serveUntilLeft(server);
  } catch (error) {
    if (!(error instanceof Stopped)) throw error;
  } finally {
    closeInput();
    server?.close();
  }
}
