import { InvalidArgumentError, type Command } from 'commander';
import { formatSimulation, simulationResults } from '../../arena/report/simulation';
import { addRunOptions, rankPointsOption, runCommand } from '../simulation/command';
import type { RunFlags } from '../simulation/plan';

function parseLead(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a lead in ranks, such as 0.05.');
}

export function define(command: Command): void {
  addRunOptions(command)
    .option('--duplicate', 'play each seed once in every seat rotation')
    .option(
      '--until-decided <ranks>',
      'stop when a sequential test decides whether actor 0 leads by this much; -g is then the maximum',
      parseLead,
    )
    .addOption(rankPointsOption())
    .action((flags: RunFlags) => runCommand(command, flags, simulationResults, formatSimulation));
}
