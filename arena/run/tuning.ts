// A tuning run selects values for a bot's arguments, and then validates them on held-out deals.
import { withArguments } from '../../bots/host/actor-spec';
import { InputError } from '../../game/errors';
import { fastRandom } from '../../game/random/fast';
import { sumRanks } from '../statistics/intervals';
import {
  addPair,
  averagedPosition,
  createSpsaState,
  pairsAvailable,
  perturbedPositions,
  type SpsaPlan,
} from '../statistics/spsa';
import {
  LUCK_SCALE,
  MAX_REPORTED_FAULTS,
  addTally,
  countFaults,
  toNamedFault,
  type PlayedGame,
  type Tally,
} from '../statistics/tally';
import {
  checkParameters,
  countSteps,
  listCombinations,
  startingPosition,
  valuesAt,
  type ArgumentValues,
  type TunedParameter,
} from './parameters';
import {
  createTally,
  gamesPlayed,
  type Experiment,
  type RunPlan,
  type RunTotals,
  type TuningTotals,
} from './plan';
import { Simulation, type GameBatch, type Stage, type Study } from './study';

/** The remaining games validate the selection. */
const SELECTION_FRACTION = 0.75;

/** A variant's rank in hundredths, adjusted for luck if that was measured. */
function variantRank({ seating, outcome, luck }: PlayedGame, variant: number): number {
  const seat = seating.indexOf(variant);
  return LUCK_SCALE * outcome.ranks[seat] + (luck?.[seat] ?? 0);
}

export class Tuning implements Study {
  readonly lineup: Experiment;
  readonly needsEachGame = true;
  readonly totals: RunTotals & { readonly tuning: TuningTotals };
  /** The combinations of values to compare. Null if ranges are searched with SPSA. */
  readonly candidates: readonly ArgumentValues[] | null;
  readonly searchPlan: SpsaPlan;
  readonly selectionGames: number;
  /** The plan's games, rounded down to whole pairs. */
  readonly games: number;
  private readonly parameters: readonly TunedParameter[];

  constructor(
    private readonly plan: RunPlan,
    saved?: RunTotals,
  ) {
    const { parameters = [] } = plan;
    checkParameters(parameters);
    this.parameters = parameters;
    this.candidates = listCombinations(parameters);

    // Validation plays pairs of games, so it must begin at an even index.
    const variants = this.candidates?.length ?? 2;
    const blockSize = variants % 2 === 0 ? variants : 2 * variants;
    this.games = plan.games - (plan.games % 2);
    this.selectionGames = blockSize * Math.floor((SELECTION_FRACTION * this.games) / blockSize);
    if (this.selectionGames === 0) {
      const minGames = 2 * Math.ceil(blockSize / SELECTION_FRACTION / 2);
      throw new InputError(
        `tuning these arguments needs at least ${minGames} games, and usually thousands`,
      );
    }
    this.searchPlan = { pairs: this.selectionGames / 2, steps: parameters.map(countSteps) };

    const extremes = [0, 1].map((end) =>
      valuesAt(parameters, new Array(parameters.length).fill(end)),
    );
    this.lineup = this.createExperiment(this.candidates ?? extremes);
    const selection = this.candidates
      ? { listed: createTally(this.lineup) }
      : { search: createSpsaState(parameters.map(startingPosition)) };
    this.totals = structuredClone({
      tally: saved?.tally ?? createTally(this.createExperiment([{}, {}])),
      tuning: saved?.tuning ?? { games: 0, faults: 0, firstFaults: [], ...selection },
    });
  }

  get isOver(): boolean {
    return gamesPlayed(this.totals) >= this.games;
  }

  /** The best values so far. */
  get best(): ArgumentValues {
    const { listed, search } = this.totals.tuning;
    if (search) return valuesAt(this.parameters, averagedPosition(search));
    const ranks = sumRanks(listed!, 1).preferred;
    const means = this.candidates!.map((_, variant) => ranks.averageRank(variant).mean);
    return this.candidates![means.indexOf(Math.min(...means))];
  }

  actorWith(values: ArgumentValues): string {
    return withArguments(this.plan.experiment.actors[0], values);
  }

  stageAt(game: number): Stage | null {
    const { games, search } = this.totals.tuning;
    if (game >= this.selectionGames) {
      if (game >= this.games || games < this.selectionGames) return null;
      return { experiment: this.createExperiment([this.best, {}]), end: this.games };
    }
    if (!search) return { experiment: this.lineup, end: this.selectionGames };
    if (game / 2 >= pairsAvailable(search, this.searchPlan)) return null;
    const positions = perturbedPositions(search, this.searchPlan, this.perturbationSigns(game));
    const variants = positions.map((position) => valuesAt(this.parameters, position));
    return { experiment: this.createExperiment(variants), end: game + 2 };
  }

  add({ tally, games }: GameBatch, { actors }: Experiment): readonly PlayedGame[] {
    const { tuning } = this.totals;
    this.recordFaults(tally, actors);
    if (tuning.games >= this.selectionGames) {
      addTally(this.totals.tally, tally);
      return games;
    }
    if (tuning.listed) addTally(tuning.listed, tally);
    if (tuning.search) {
      const [plusRank, minusRank] = games.map(variantRank);
      addPair(
        tuning.search,
        this.searchPlan,
        this.perturbationSigns(tuning.games),
        minusRank - plusRank,
      );
    }
    tuning.games += tally.games;
    return games;
  }

  private recordFaults(tally: Readonly<Tally>, actors: readonly string[]): void {
    const { tuning } = this.totals;
    const named = tally.firstFaults.map((fault) => toNamedFault(fault, actors));
    tuning.faults += countFaults(tally);
    tuning.firstFaults = [...tuning.firstFaults, ...named].slice(0, MAX_REPORTED_FAULTS);
  }

  /** The random direction, for each parameter, of the pair that begins with this game. */
  private perturbationSigns(game: number): number[] {
    const random = fastRandom(`${this.plan.experiment.seed}/probe/${game}`);
    return this.parameters.map(() => (random() < 0.5 ? -1 : 1));
  }

  private createExperiment(variants: readonly ArgumentValues[]): Experiment {
    const { experiment } = this.plan;
    const actors = [...variants.map((one) => this.actorWith(one)), ...experiment.actors.slice(1)];
    return { ...experiment, actors, schedule: 'variants' };
  }
}

export function createStudy(plan: RunPlan, saved?: RunTotals): Study {
  return plan.parameters ? new Tuning(plan, saved) : new Simulation(plan, saved);
}
