import { InvalidArgumentError, type Command } from 'commander';
import { renderSimulationPage } from '../../arena/report/node/simulation-page';
import { simulationResults, formatSimulation } from '../../arena/report/summary';
import { addRunOptions, rankPointsOption, runCommand, type Flags } from '../simulation/command';

function parseLead(text: string): number {
  if (/^(\d+\.?\d*|\.\d+)$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Expected a lead in ranks, such as 0.05.');
}

export function define(command: Command): void {
  const presentation = { results: simulationResults, text: formatSimulation, page: renderSimulationPage };
  addRunOptions(command)
    .option('--duplicate', 'play each seed once in every seat rotation')
    .option(
      '--until-decided <ranks>',
      'stop once it is clear whether actor 0 leads by this much; -g is then the most games',
      parseLead,
    )
    .addOption(rankPointsOption())
    .action((flags: Flags) => runCommand(command, flags, presentation));
}
