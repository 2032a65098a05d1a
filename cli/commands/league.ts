import type { Command } from 'commander';
import { formatLeague, leagueResults } from '../../arena/report/league';
import { addRunOptions, rankPointsOption, runCommand } from '../simulation/command';
import type { RunFlags } from '../simulation/plan';

const FORMATS = { summarise: leagueResults, formatText: formatLeague };

export function define(command: Command): void {
  addRunOptions(command.argument('[actor...]', 'the bots to rate: names, or .ts or .js files'), [])
    .addOption(rankPointsOption())
    .action((actors: string[], flags: RunFlags) =>
      runCommand(command, actors.length > 0 ? { ...flags, actors } : flags, FORMATS),
    );
}
