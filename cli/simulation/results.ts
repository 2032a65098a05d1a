// Prints a run's games as they come, and its results at the end.
import { formatCsvHeader, formatCsvRows } from '../../arena/report/node/csv';
import { formatFaultLine, formatGameJson, formatGameLine } from '../../arena/report/node/games';
import { count } from '../../arena/report/text';
import type { Experiment, RunState } from '../../arena/run/plan';
import { countFaults, toNamedFault, type PlayedGame } from '../../arena/statistics/tally';
import { saveFile } from '../../records/node/save';
import { print, tell, write } from '../output';

export interface PrintFlags {
  readonly each?: boolean;
  readonly json?: boolean;
  /** True is standard output. */
  readonly csv?: string | true;
}

/** How one kind of run shows its results: as JSON, as text and as a page. */
export interface Presentation<Results> {
  results(standing: RunState): Results;
  text(results: Results, standing: RunState): string;
  page(results: Results, standing: RunState): string;
}

function tellFaults({ plan, tally, tuning }: RunState): void {
  const { faults, firstFaults } = tuning ?? {
    faults: countFaults(tally),
    firstFaults: tally.firstFaults.map((fault) => toNamedFault(fault, plan.experiment.actors)),
  };
  for (const fault of firstFaults) tell(formatFaultLine(fault, plan.ruleFlags));
  if (faults > 0) tell(`${count(faults, 'fault')} in all, each replaced by the default action.`);
}

/** With `--json`, games are streamed into the one object, so that memory does not grow. */
export class ResultPrinter {
  private hasPrintedGames = false;

  constructor(private readonly flags: PrintFlags) {}

  get wantsGames(): boolean {
    return this.flags.each === true || this.flags.csv === true;
  }

  printGames(games: readonly PlayedGame[], experiment: Experiment): Promise<void> {
    return write(games.map((game) => this.textOf(game, experiment)).join(''));
  }

  /** In place of `printResults`. It leaves whole JSON behind. */
  async printNoResults(): Promise<void> {
    if (this.hasPrintedGames && this.flags.json) await print('\n]}');
  }

  async printResults<Results>(shown: Presentation<Results>, standing: RunState): Promise<void> {
    const { flags, hasPrintedGames } = this;
    const results = shown.results(standing);
    const json = JSON.stringify(results);
    if (flags.json) await print(hasPrintedGames ? `\n],${json.slice(1)}` : json);
    else if (flags.csv === true) tell(shown.text(results, standing));
    else await print((hasPrintedGames ? '\n' : '') + shown.text(results, standing));

    tellFaults(standing);
    const { report } = standing.plan;
    if (!report) return;
    saveFile(report, shown.page(results, standing), { replace: true });
    tell(`Wrote ${report}`);
  }

  private textOf(game: PlayedGame, experiment: Experiment): string {
    const { csv, json } = this.flags;
    const isFirst = !this.hasPrintedGames;
    this.hasPrintedGames = true;
    if (csv === true) {
      return (game.index === 0 ? formatCsvHeader(experiment) : '') + formatCsvRows([game], experiment);
    }
    if (json) return `${isFirst ? '{"each":[' : ','}\n${formatGameJson(game, experiment)}`;
    return `${formatGameLine(game, experiment.actors)}\n`;
  }
}
