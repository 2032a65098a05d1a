// Prints a run's games as they come, and its results at the end.
import { faultLine, gameJson, gameLine } from '../../arena/report/games';
import { csvHead, csvRow } from '../../arena/report/node/csv';
import { summarise, summaryText } from '../../arena/report/summary';
import { count } from '../../arena/report/text';
import type { Progress } from '../../arena/run/plan';
import type { PlayedGame } from '../../arena/statistics/tally';
import { saveFile } from '../../game/records/node/save';
import { print, tell, write } from '../output';

export interface PrintFlags {
  readonly each?: boolean;
  readonly json?: boolean;
  /** True is standard output. */
  readonly csv?: string | true;
}

/** With `--json`, games are streamed into the one object, so that memory does not grow. */
export class ResultPrinter {
  private hasPrintedGames = false;

  constructor(
    private readonly flags: PrintFlags,
    private readonly names: readonly string[],
  ) {}

  get wantsGames(): boolean {
    return this.flags.each === true || this.flags.csv === true;
  }

  printGames(games: readonly PlayedGame[]): Promise<void> {
    return write(games.map((game) => this.textOf(game)).join(''));
  }

  /** In place of `printResults`. It leaves whole JSON behind. */
  async printNoResults(): Promise<void> {
    if (this.hasPrintedGames && this.flags.json) await print('\n]}');
  }

  async printResults({ plan, tally, elapsedSeconds }: Progress): Promise<void> {
    const { flags, hasPrintedGames } = this;
    const summary = {
      ...summarise(plan.experiment, tally, elapsedSeconds, plan.rankPoints),
      ...(tally.games < plan.games && { interrupted: true as const }),
    };
    const json = JSON.stringify(summary);
    if (flags.json) await print(hasPrintedGames ? `\n],${json.slice(1)}` : json);
    else if (flags.csv === true) tell(summaryText(summary, tally));
    else await print((hasPrintedGames ? '\n' : '') + summaryText(summary, tally));

    const faults = tally.actors.reduce((sum, actor) => sum + actor.faults, 0);
    for (const fault of tally.firstFaults) tell(faultLine(fault, plan));
    if (faults > 0) tell(`${count(faults, 'fault')} in all, each replaced by the default action.`);
    if (plan.report) {
      const { reportPage } = await import('../../arena/report/node/report');
      saveFile(plan.report, reportPage(summary, tally, plan), { replace: true });
      tell(`Wrote ${plan.report}`);
    }
  }

  private textOf(game: PlayedGame): string {
    const { flags, names } = this;
    const isFirst = !this.hasPrintedGames;
    this.hasPrintedGames = true;
    if (flags.csv === true) return (game.index === 0 ? csvHead(names) : '') + csvRow(game, names);
    if (flags.json) return `${isFirst ? '{"each":[' : ','}\n${gameJson(game)}`;
    return `${gameLine(game, names)}\n`;
  }
}
