// Prints a run's games as they finish, and its results at the end.
import { formatCsvHeader, formatCsvRows } from '../../arena/report/node/csv';
import { formatFaultLine, formatGameJson, formatGameLine } from '../../arena/report/node/games';
import { formatCount } from '../../arena/report/text';
import type { Experiment, RunState } from '../../arena/run/plan';
import { countFaults, toNamedFault, type PlayedGame } from '../../arena/statistics/tally';
import { saveFile } from '../../records/node/save';
import { print, printMessage, write } from '../output';
import type { RunFlags } from './plan';

/** How one kind of run presents its results: as JSON and as text. */
export interface ResultFormats<Results> {
  summarise(state: RunState): Results;
  formatText(results: Results, state: RunState): string;
}

function reportFaults({ plan, tally, tuning }: RunState): void {
  const { faults, firstFaults } = tuning ?? {
    faults: countFaults(tally),
    firstFaults: tally.firstFaults.map((fault) => toNamedFault(fault, plan.experiment.actors)),
  };
  for (const fault of firstFaults) printMessage(formatFaultLine(fault, plan.ruleFlags));
  if (faults > 0) {
    printMessage(`${formatCount(faults, 'fault')} in all, each replaced by the default action.`);
  }
}

/** With `--json`, games are streamed into the results object, so that memory does not grow. */
export class ResultPrinter {
  private hasPrintedGames = false;

  constructor(private readonly flags: RunFlags) {}

  get printsGames(): boolean {
    return this.flags.each === true || this.flags.csv === true;
  }

  printGames(games: readonly PlayedGame[], experiment: Experiment): Promise<void> {
    return write(games.map((game) => this.formatGame(game, experiment)).join(''));
  }

  /** Call this instead of `printResults` to leave the streamed JSON valid. */
  async closeWithoutResults(): Promise<void> {
    if (this.hasPrintedGames && this.flags.json) await print('\n]}');
  }

  async printResults<Results>(formats: ResultFormats<Results>, state: RunState): Promise<void> {
    const { flags, hasPrintedGames } = this;
    const results = formats.summarise(state);
    const json = JSON.stringify(results);
    if (flags.json) await print(hasPrintedGames ? `\n],${json.slice(1)}` : json);
    else if (flags.csv === true) printMessage(formats.formatText(results, state));
    else await print((hasPrintedGames ? '\n' : '') + formats.formatText(results, state));

    reportFaults(state);
    const { report } = state.plan;
    if (!report) return;
    const { renderRunPage } = await import('../../arena/report/node/pages');
    saveFile(report, renderRunPage(state), { replace: true });
    printMessage(`Wrote ${report}`);
  }

  private formatGame(game: PlayedGame, experiment: Experiment): string {
    const { csv, json } = this.flags;
    const isFirst = !this.hasPrintedGames;
    this.hasPrintedGames = true;
    if (csv === true) {
      const header = game.index === 0 ? formatCsvHeader(experiment) : '';
      return header + formatCsvRows([game], experiment);
    }
    if (json) return `${isFirst ? '{"each":[' : ','}\n${formatGameJson(game, experiment)}`;
    return `${formatGameLine(game, experiment.actors)}\n`;
  }
}
