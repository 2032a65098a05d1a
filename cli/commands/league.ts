import type { Command } from 'commander';
import { leagueResults, formatLeague } from '../../arena/report/league';
import { renderLeaguePage } from '../../arena/report/node/league-page';
import { addRunOptions, rankPointsOption, runCommand, type Flags } from '../simulation/command';

export function define(command: Command): void {
  const presentation = { results: leagueResults, text: formatLeague, page: renderLeaguePage };
  addRunOptions(command.argument('[actor...]', "bots' names, or .ts or .js files"), [])
    .addOption(rankPointsOption())
    .action((actors: string[], flags: Flags) =>
      runCommand(command, actors.length > 0 ? { ...flags, actors } : flags, presentation),
    );
}
