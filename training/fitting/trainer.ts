import {
  checkpointSection,
  type Checkpoint,
  type TableWeights,
} from '../../analysis/expert/checkpoint';
import { LINEAR_MODELS, mapEstimates, type EstimateName } from '../../analysis/expert/estimators';
import { fastRandom } from '../../game/random/fast';
import type { Transcript } from '../../records/record';
import { dealOf } from '../../records/transcript';
import { calibrate, type Calibration } from './calibration';
import { collectExamples } from './examples';
import { fitRegression } from './regression';
import { Reservoir } from './reservoir';

export interface TableReport {
  readonly seats: number;
  readonly fittedGames: number;
  readonly heldOutGames: number;
  /** Measured on the held-out games. */
  readonly calibration: Readonly<Record<EstimateName, Calibration | null>>;
}

interface Training {
  readonly checkpoint: Checkpoint;
  readonly tables: readonly TableReport[];
}

/** One distinct deal in this many is held out for validation. */
export const HOLD_OUT_EVERY = 5;
/** The limit for each model, which bounds the memory for any number of games. */
const MAX_EXAMPLES = 400_000;

class GameSet {
  games = 0;
  private readonly random = fastRandom('examples');
  readonly samples = mapEstimates(
    (name) => new Reservoir(LINEAR_MODELS[name], MAX_EXAMPLES, this.random),
  );

  add(game: Transcript): void {
    this.games++;
    collectExamples(game, this.random, (name, example, outcome, exposure = 1) =>
      this.samples[name].add(example, outcome, exposure),
    );
  }
}

class TableTrainer {
  readonly fitted = new GameSet();
  readonly heldOut = new GameSet();
  /** Duplicates of a game share their first deal, and must all be in the same split. */
  private readonly setsByDeal = new Map<string, GameSet>();

  add(game: Transcript): void {
    const deal = String.fromCharCode(
      ...dealOf(game.rounds[0]).hands.flatMap((tiles) => tiles!.toSorted()),
    );
    if (!this.setsByDeal.has(deal)) {
      const isHeldOut = (this.setsByDeal.size + 1) % HOLD_OUT_EVERY === 0;
      this.setsByDeal.set(deal, isHeldOut ? this.heldOut : this.fitted);
    }
    this.setsByDeal.get(deal)!.add(game);
  }
}

/** Takes games one at a time. The same games in the same order give the same checkpoint. */
export class CheckpointTrainer {
  private readonly tables = new Map<3 | 4, TableTrainer>();

  add(game: Transcript): void {
    const { seats } = game.rules;
    if (game.rounds.length === 0) return;
    if (!this.tables.has(seats)) this.tables.set(seats, new TableTrainer());
    this.tables.get(seats)!.add(game);
  }

  /** Starts from the weights of `base`, and keeps those of a player count that had no games. */
  finish(base: Checkpoint): Training {
    let checkpoint = base;
    const tables = [...this.tables].map(([seats, { fitted, heldOut }]): TableReport => {
      const section = checkpointSection({ seats });
      const weights: TableWeights = mapEstimates((name) =>
        fitRegression(fitted.samples[name], base[section][name]),
      );
      checkpoint = { ...checkpoint, [section]: weights };
      return {
        seats,
        fittedGames: fitted.games,
        heldOutGames: heldOut.games,
        calibration: mapEstimates((name) => calibrate(heldOut.samples[name], weights[name])),
      };
    });
    return { checkpoint, tables: tables.sort((a, b) => b.seats - a.seats) };
  }
}
