// A study decides what a run plays next, and accumulates the results. The runner depends only on
// this interface, which simulations, leagues and tuning runs implement.
import { sequentialTest } from '../statistics/sequential';
import { addSample, addTally, type PlayedGame, type Tally } from '../statistics/tally';
import { createTally, gamesPerSample, type Experiment, type RunPlan, type RunTotals } from './plan';

/** A range of games, ending before `end`, that belong to one experiment. */
export interface Stage {
  readonly experiment: Experiment;
  readonly end: number;
}

export interface GameBatch {
  readonly tally: Tally;
  /** Empty unless individual games were requested. */
  readonly games: readonly PlayedGame[];
}

export interface Study {
  /** Includes every kind of actor that will play, so that an invalid one fails before any game. */
  readonly lineup: Experiment;
  /** The maximum number of games. */
  readonly games: number;
  /** Whether it needs each game, and not just their totals. */
  readonly needsEachGame: boolean;
  readonly totals: RunTotals;
  readonly isOver: boolean;
  /** The stage that contains this game. Null past the end, or if it depends on pending results. */
  stageAt(game: number): Stage | null;
  /** Adds results, which must come in game order. Returns the games that were counted. */
  add(batch: GameBatch, experiment: Experiment): readonly PlayedGame[];
}

/** Plays one experiment to its end, unless a sequential test stops it early. */
export class Simulation implements Study {
  readonly lineup: Experiment;
  readonly games: number;
  readonly needsEachGame: boolean;
  readonly totals: RunTotals;

  constructor(
    private readonly plan: Pick<RunPlan, 'experiment' | 'games' | 'untilDecided'>,
    saved?: RunTotals,
  ) {
    this.lineup = plan.experiment;
    this.games = plan.games;
    this.needsEachGame = plan.untilDecided !== undefined;
    this.totals = { tally: structuredClone(saved?.tally) ?? createTally(plan.experiment) };
  }

  get isOver(): boolean {
    const { experiment, games, untilDecided } = this.plan;
    const { tally } = this.totals;
    if (tally.games >= games) return true;
    if (untilDecided === undefined) return false;
    return sequentialTest(tally, experiment.actors, untilDecided).decision !== 'undecided';
  }

  stageAt(game: number): Stage | null {
    const { experiment, games } = this.plan;
    return game < games ? { experiment, end: games } : null;
  }

  add({ tally, games }: GameBatch): readonly PlayedGame[] {
    if (!this.needsEachGame) {
      addTally(this.totals.tally, tally);
      return games;
    }
    // Test after every sample, so that the stopping point does not depend on the sizes of jobs.
    const sampleSize = gamesPerSample(this.lineup);
    let counted = 0;
    for (; counted < games.length && !this.isOver; counted += sampleSize) {
      addSample(this.totals.tally, games.slice(counted, counted + sampleSize));
    }
    return games.slice(0, counted);
  }
}
