// What a run plays next, and what it makes of the results. The runner knows nothing else of it.
import { sequentialTest } from '../statistics/sequential';
import { addSample, addTally, type PlayedGame, type Tally } from '../statistics/tally';
import { createTally, gamesPerSample, type Experiment, type RunPlan, type RunTotals } from './plan';

/** Games up to `end` that one experiment plays. */
export interface Stage {
  readonly experiment: Experiment;
  readonly end: number;
}

export interface GameBatch {
  readonly tally: Tally;
  /** Empty unless somebody has asked for them. */
  readonly games: readonly PlayedGame[];
}

export interface Study {
  /** Has every kind of actor that will play, so that a bad one is found before any game. */
  readonly lineup: Experiment;
  /** The most that it will play. */
  readonly games: number;
  /** Whether it needs each game, and not just their totals. */
  readonly needsEachGame: boolean;
  readonly totals: RunTotals;
  readonly isOver: boolean;
  /** The stage with this game. Null past the end, or if it depends on results still to come. */
  stageAt(game: number): Stage | null;
  /** Takes results in the order of the run, and gives those of the games that count. */
  add(batch: GameBatch, experiment: Experiment): readonly PlayedGame[];
}

/** One experiment from start to end, unless a sequential test ends it sooner. */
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
    // A test after every sample stops at the same game however the run was cut into jobs.
    const sampleSize = gamesPerSample(this.lineup);
    let counted = 0;
    for (; counted < games.length && !this.isOver; counted += sampleSize) {
      addSample(this.totals.tally, games.slice(counted, counted + sampleSize));
    }
    return games.slice(0, counted);
  }
}
