import type { Command } from 'commander';
import { formatPlayersCsv } from '../../arena/report/node/csv';
import { formatPlayers, type StatsResults } from '../../arena/report/players';
import { formatCount } from '../../arena/report/text';
import { lockFile } from '../../arena/run/node/lock';
import { InputError, quote } from '../../game/errors';
import {
  addRuleOptions,
  collectValues,
  loadRuleOverrides,
  integerParser,
  type RuleFlags,
} from '../options';
import { EXIT, print, printMessage, write } from '../output';
import { saveClaimedFile } from '../output-files';
import {
  addLongRunOptions,
  checkUnchanged,
  claimOutputs,
  reportInterruption,
  resolvePathFlag,
  type LongRunFlags,
} from '../simulation/long-run';
import { countGames } from '../statistics/count';
import type { StatsRequest } from '../statistics/progress';

interface Flags extends RuleFlags, LongRunFlags {
  readonly player?: string[];
  readonly ladder?: string;
  readonly top: number;
}

export function define(command: Command): void {
  const count = integerParser(1, 1e4);
  command
    .argument('[path...]', "records in any format, folders, archives, or a server's database")
    .option('--player <name>', 'include only this player; repeatable', collectValues)
    .option('--ladder <id>', "in a server's database, include only this ladder's games")
    .option('--top <count>', 'number of players in the table and report', count, 20);
  addRuleOptions(addLongRunOptions(command, 'player'), "each record's own").action(run);
}

async function createRequest(
  paths: string[],
  flags: Flags,
  saved?: StatsRequest,
): Promise<StatsRequest> {
  const { player, ladder, luck } = flags;
  const changes = await loadRuleOverrides(flags);
  const csv = resolvePathFlag(flags.csv) ?? saved?.csv;
  const report = resolvePathFlag(flags.report) ?? saved?.report;
  if (!saved) {
    if (paths.length === 0) throw new InputError('name the records or folders to read');
    return { paths, player, ladder, luck, changes, csv, report };
  }
  if (paths.length > 0) checkUnchanged(`the paths ${saved.paths.join(', ')}`, paths, saved.paths);
  const savedPlayers = saved.player ? `--player ${saved.player.join(', ')}` : 'no --player';
  checkUnchanged(savedPlayers, player, saved.player);
  checkUnchanged(saved.ladder ? `--ladder ${saved.ladder}` : 'no --ladder', ladder, saved.ladder);
  checkUnchanged('no --luck', luck, saved.luck);
  checkUnchanged('other rules', changes, saved.changes);
  return { ...saved, csv, report };
}

/** Returns the hashes of the files that it has written. */
async function printResults(
  results: StatsResults,
  { csv, report }: StatsRequest,
  flags: Flags,
): Promise<string[]> {
  if (flags.csv === true) await write(formatPlayersCsv(results.players));
  else await print(flags.json ? JSON.stringify(results) : formatPlayers(results, flags.top));
  const hashes = csv ? [saveClaimedFile(csv, formatPlayersCsv(results.players))] : [];
  if (report) {
    const { renderPlayersPage } = await import('../../arena/report/node/pages');
    hashes.push(saveClaimedFile(report, renderPlayersPage(results, flags.top)));
  }
  for (const path of [csv, report]) if (path) printMessage(`Wrote ${path}`);
  return hashes;
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.csv === true && flags.json) {
    throw new InputError('--csv needs a file name when it is combined with --json');
  }
  if (flags.resume !== undefined) await lockFile(flags.resume);
  const file =
    flags.resume === undefined
      ? null
      : (await import('../statistics/progress')).openStatsProgress(flags.resume);
  const request = await createRequest(paths, flags, file?.saved?.request);
  if (request.ladder !== undefined) {
    const { checkLadder } = await import('../../server/storage/read-records');
    for (const path of request.paths) await checkLadder(path, request.ladder);
  }
  await claimOutputs(request, flags, file?.saved?.outputHashes);
  if (file?.saved) printMessage(`Resuming after ${formatCount(file.saved.games, 'game')}.`);

  const { results, exitCode, save } = await countGames(request, flags, file);
  const { games, unfinished, interrupted } = results;
  if (games + unfinished > 0) save(await printResults(results, request, flags));
  process.exitCode = interrupted ? EXIT.interrupted : exitCode;
  if (interrupted) reportInterruption('stats', flags, games, formatCount(games, 'game'));
  else if (games + unfinished === 0) {
    const whose = request.player ? ` of ${request.player.map(quote).join(' or ')}` : '';
    throw new InputError(`found no finished game${whose} in ${request.paths.join(', ')}`);
  }
}
