import type { Command } from 'commander';
import { formatLeague, leagueResults } from '../../arena/report/league';
import { addRunOptions, rankPointsOption, runCommand } from '../simulation/command';
import type { RunFlags } from '../simulation/plan';

export function define(command: Command): void {
  addRunOptions(
    command.argument('[actor...]', 'the bots to rate: names, or .ts, .js or .py files'),
    [],
  )
    .addOption(rankPointsOption())
    .action((actors: string[], flags: RunFlags) =>
      runCommand(command, { ...flags, actors }, leagueResults, formatLeague),
    );
}
