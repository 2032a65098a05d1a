import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Command } from 'commander';
import { playersCsv } from '../../arena/report/node/csv';
import { playersPage } from '../../arena/report/node/players-page';
import { playersText, type RecordResults } from '../../arena/report/players';
import { count } from '../../arena/report/text';
import { PlayerTotals, isCountable } from '../../arena/statistics/players';
import { luckOf } from '../../bots/luck/luck';
import { InputError, quote } from '../../game/errors';
import { saveFile } from '../../game/records/node/save';
import { addRuleOptions, ruleChangesFrom, wholeNumber, type RuleFlags } from '../options';
import { EXIT, print, stopRequested, tell, write } from '../output';
import { UsableGames } from '../records';
import { checkOutputFiles } from '../simulation/output-files';

interface Flags extends RuleFlags {
  readonly player?: readonly string[];
  readonly luck?: boolean;
  readonly top: number;
  /** True is standard output. */
  readonly csv?: string | true;
  readonly report?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('<path...>', 'records in any format, or folders to search')
    .option(
      '--player <name>',
      "only this player's games; repeatable",
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option('--luck', 'also give ranks with the luck of deals and draws taken out')
    .option(
      '--top <count>',
      'how many players the table and the report show',
      wholeNumber(1, 1e4),
      20,
    )
    .option('--report <file>', 'write a page of results, in HTML')
    .option('--csv [file]', 'write a row for each player, by default to standard output')
    .option('--force', 'let --report and --csv replace a file that is no such output')
    .option('--json', 'print JSON');
  addRuleOptions(command, "each record's own").action(run);
}

/** Names as people type them: an accent may be one character or two. */
const spelling = (name: string): string => name.normalize();

async function gather(games: UsableGames, flags: Flags): Promise<RecordResults> {
  const wanted = flags.player?.map(spelling);
  const totals = new PlayerTotals();
  let incomplete = 0;
  let isStopped = false as boolean;
  void stopRequested().then(() => (isStopped = true));

  for (const { game } of games) {
    const names = game.players
      .map(spelling)
      .map((name) => (!wanted || wanted.includes(name) ? name : null));
    if (!wanted || names.some((name) => name !== null)) {
      if (isCountable(game)) totals.add(game, names, flags.luck ? luckOf(game)?.total : undefined);
      else incomplete++;
    }
    await nextTurn();
    if (isStopped) break;
  }
  return {
    games: totals.games,
    incomplete,
    skipped: games.skipped,
    players: totals.statistics(),
    ...(isStopped && { interrupted: true as const }),
  };
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.csv === true && flags.json)
    throw new InputError('--csv needs a file, to go with --json');
  const [csv, report] = [flags.csv, flags.report].map((path) =>
    typeof path === 'string' ? resolve(path) : undefined,
  );
  checkOutputFiles({ csv, report }, flags);
  const games = new UsableGames(paths, {
    changes: await ruleChangesFrom(flags),
    lenient: true,
    ignores: (file) => [csv, report].includes(resolve(file)),
  });
  const results = await gather(games, flags);
  process.exitCode = results.interrupted ? EXIT.interrupted : games.exitCode;
  if (results.interrupted) tell(`Interrupted after ${count(results.games, 'game')}.`);

  if (results.games === 0) {
    if (results.interrupted) return;
    const whose = flags.player ? ` of ${flags.player.map((name) => quote(name)).join(' or ')}` : '';
    throw new InputError(
      `found no finished game${whose} with all hands shown in ${paths.join(', ')}`,
    );
  }
  if (flags.csv === true) await write(playersCsv(results.players));
  else await print(flags.json ? JSON.stringify(results) : playersText(results, flags.top));
  if (csv) saveFile(csv, playersCsv(results.players), { replace: true });
  if (report) saveFile(report, playersPage(results, flags.top), { replace: true });
  for (const path of [csv, report]) if (path) tell(`Wrote ${path}`);
}
