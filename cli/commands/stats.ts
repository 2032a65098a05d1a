import type { Command } from 'commander';
import { playersCsv } from '../../arena/report/node/csv';
import { playersPage } from '../../arena/report/node/players-page';
import { playersText, type RecordResults } from '../../arena/report/players';
import { count } from '../../arena/report/text';
import { InputError, quote } from '../../game/errors';
import { saveFile } from '../../records/node/save';
import { addRuleOptions, ruleChangesFrom, wholeNumber, type RuleFlags } from '../options';
import { EXIT, print, tell, write } from '../output';
import { addLongWorkOptions, adviceToResume, keep, type PoolFlags } from '../simulation/long-work';
import { checkOutputFiles, pathIn } from '../simulation/output-files';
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
      (name: string, earlier: string[] = []) => [...earlier, name],
    )
    .option(
      '--top <count>',
      'how many players the table and the report show',
      wholeNumber(1, 1e4),
      20,
    );
  addRuleOptions(addLongWorkOptions(command, 'player'), "each record's own").action(run);
}

async function requestOf(
  paths: string[],
  flags: Flags,
  earlier?: StatsRequest,
): Promise<StatsRequest> {
  const { player, luck } = flags;
  const changes = await ruleChangesFrom(flags);
  const outputs = {
    csv: pathIn(flags.csv) ?? earlier?.csv,
    report: pathIn(flags.report) ?? earlier?.report,
  };
  if (!earlier) {
    if (paths.length === 0) throw new InputError('name the records or folders to read');
    return { paths, player, luck, changes, ...outputs };
  }
  if (paths.length > 0) keep(`the paths ${earlier.paths.join(', ')}`, paths, earlier.paths);
  keep(
    earlier.player ? `--player ${earlier.player.join(', ')}` : 'no --player',
    player,
    earlier.player,
  );
  keep('no --luck', luck, earlier.luck);
  keep('other rules', changes, earlier.changes);
  return { ...earlier, ...outputs };
}

async function printResults(
  results: RecordResults,
  { csv, report }: StatsRequest,
  flags: Flags,
): Promise<void> {
  if (flags.csv === true) await write(playersCsv(results.players));
  else await print(flags.json ? JSON.stringify(results) : playersText(results, flags.top));
  if (csv) saveFile(csv, playersCsv(results.players), { replace: true });
  if (report) saveFile(report, playersPage(results, flags.top), { replace: true });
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
  const earlier = file?.earlier ?? null;
  const request = await requestOf(paths, flags, earlier?.request);
  checkOutputFiles(request, flags);
  if (earlier) tell(`Resuming after ${count(earlier.games, 'game')}.`);

  const outputs = [request.csv, request.report, pathIn(flags.resume)];
  const { results, exitCode } = await countGames(request, {
    ...flags,
    earlier,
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
