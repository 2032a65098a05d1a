import type { Command } from 'commander';
import { formatPlayersCsv } from '../../arena/report/node/csv';
import { renderPlayersPage } from '../../arena/report/node/players-page';
import { formatPlayers, type StatsResults } from '../../arena/report/players';
import { count } from '../../arena/report/text';
import { InputError, quote } from '../../game/errors';
import { saveFile } from '../../records/node/save';
import { addRuleOptions, ruleChangesFrom, wholeNumber, type RuleFlags } from '../options';
import { EXIT, print, tell, write } from '../output';
import { addLongRunOptions, adviceToResume, checkUnchanged, type PoolFlags } from '../simulation/long-work';
import { checkOutputFiles, resolvePathFlag } from '../simulation/output-files';
import { countGames } from '../statistics/count';
import type { StatsRequest } from '../statistics/progress';

interface Flags extends RuleFlags, PoolFlags {
  readonly player?: string[];
  readonly luck?: boolean;
  readonly top: number;
  readonly resume?: string;
  /** True is standard output. */
  readonly csv?: string | true;
  readonly report?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[path...]', 'records in any format, or folders and archives to search')
    .option(
      '--player <name>',
      "only this player's games; repeatable",
      (name: string, saved: string[] = []) => [...saved, name],
    )
    .option(
      '--top <count>',
      'how many players the table and the report show',
      wholeNumber(1, 1e4),
      20,
    );
  addRuleOptions(addLongRunOptions(command, 'player'), "each record's own").action(run);
}

async function createRequest(
  paths: string[],
  flags: Flags,
  saved?: StatsRequest,
): Promise<StatsRequest> {
  const { player, luck } = flags;
  const changes = await ruleChangesFrom(flags);
  const outputs = {
    csv: resolvePathFlag(flags.csv) ?? saved?.csv,
    report: resolvePathFlag(flags.report) ?? saved?.report,
  };
  if (!saved) {
    if (paths.length === 0) throw new InputError('name the records or folders to read');
    return { paths, player, luck, changes, ...outputs };
  }
  if (paths.length > 0) checkUnchanged(`the paths ${saved.paths.join(', ')}`, paths, saved.paths);
  checkUnchanged(
    saved.player ? `--player ${saved.player.join(', ')}` : 'no --player',
    player,
    saved.player,
  );
  checkUnchanged('no --luck', luck, saved.luck);
  checkUnchanged('other rules', changes, saved.changes);
  return { ...saved, ...outputs };
}

async function printResults(
  results: StatsResults,
  { csv, report }: StatsRequest,
  flags: Flags,
): Promise<void> {
  if (flags.csv === true) await write(formatPlayersCsv(results.players));
  else await print(flags.json ? JSON.stringify(results) : formatPlayers(results, flags.top));
  if (csv) saveFile(csv, formatPlayersCsv(results.players), { replace: true });
  if (report) saveFile(report, renderPlayersPage(results, flags.top), { replace: true });
  for (const path of [csv, report]) if (path) tell(`Wrote ${path}`);
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.csv === true && flags.json) {
    throw new InputError('--csv needs a file, to go with --json');
  }
  const file =
    flags.resume === undefined
      ? null
      : (await import('../statistics/progress')).openStatsProgress(flags.resume);
  const saved = file?.earlier ?? null;
  const request = await createRequest(paths, flags, saved?.request);
  checkOutputFiles(request, flags);
  if (saved) tell(`Resuming after ${count(saved.games, 'game')}.`);

  const outputs = [request.csv, request.report, resolvePathFlag(flags.resume)];
  const { results, exitCode } = await countGames(request, {
    ...flags,
    earlier: saved,
    saveProgress: file?.save,
    outputs,
  });
  if (results.games > 0) await printResults(results, request, flags);
  process.exitCode = results.interrupted ? EXIT.interrupted : exitCode;
  if (results.interrupted) {
    const advice =
      file && results.games > 0 ? ` ${adviceToResume('stats', flags.resume!, flags)}` : '';
    tell(`Interrupted after ${count(results.games, 'game')}.${advice}`);
  } else if (results.games === 0) {
    const whose = request.player
      ? ` of ${request.player.map((name) => quote(name)).join(' or ')}`
      : '';
    throw new InputError(`found no finished game${whose} in ${request.paths.join(', ')}`);
  }
}
