// A run that chooses values for a bot's arguments, and then measures them on other deals.
import { withArguments } from '../../bots/host/actor-spec';
import { InputError } from '../../game/errors';
import { fastRandom } from '../../game/random/fast';
import { rankTotalsOf } from '../statistics/intervals';
import {
  addPair,
  choiceOf,
  newSearch,
  pairsKnown,
  probesOf,
  type SearchPlan,
} from '../statistics/spsa';
import {
  FAULTS_KEPT,
  LUCK_UNIT,
  addTally,
  faultsIn,
  namedFault,
  type PlayedGame,
  type Tally,
} from '../statistics/tally';
import {
  checkParameters,
  combinationsOf,
  startingPosition,
  stepsIn,
  valuesAt,
  type Parameter,
  type ArgumentValues,
} from './parameters';
import {
  emptyTallyFor,
  gamesIn,
  type Experiment,
  type Plan,
  type Totals,
  type TuningTotals,
} from './plan';
import { Simulation, type Batch, type Stage, type Study } from './study';

/** The rest of the games measure the choice. */
const SHARE_FOR_CHOOSING = 0.75;

/** A variant's rank in hundredths, without its luck if that was measured. */
function rankOfVariant({ seating, outcome, luck }: PlayedGame, variant: number): number {
  const seat = seating.indexOf(variant);
  return LUCK_UNIT * outcome.ranks[seat] + (luck?.[seat] ?? 0);
}

export class Tuning implements Study {
  readonly cast: Experiment;
  readonly readsGames = true;
  readonly totals: Totals & { readonly tuning: TuningTotals };
  /** The values to compare. Null where ranges are searched. */
  readonly candidates: readonly ArgumentValues[] | null;
  readonly searchPlan: SearchPlan;
  readonly gamesForChoosing: number;
  /** The plan's, less any that would not make up a sample. */
  readonly games: number;
  private readonly parameters: readonly Parameter[];

  constructor(
    private readonly plan: Plan,
    earlier?: Totals,
  ) {
    const { parameters = [] } = plan;
    checkParameters(parameters);
    this.parameters = parameters;
    this.candidates = combinationsOf(parameters);

    // The measurement's pairs must begin at an even game.
    const variants = this.candidates?.length ?? 2;
    const unit = variants % 2 === 0 ? variants : 2 * variants;
    this.games = plan.games - (plan.games % 2);
    this.gamesForChoosing = unit * Math.floor((SHARE_FOR_CHOOSING * this.games) / unit);
    if (this.gamesForChoosing === 0) {
      const least = 2 * Math.ceil(unit / SHARE_FOR_CHOOSING / 2);
      throw new InputError(`tuning these needs at least ${least} games, and usually thousands`);
    }
    this.searchPlan = { pairs: this.gamesForChoosing / 2, steps: parameters.map(stepsIn) };

    const ends = [0, 1].map((end) =>
      valuesAt(
        parameters,
        parameters.map(() => end),
      ),
    );
    this.cast = this.contest(this.candidates ?? ends);
    const choosing = this.candidates
      ? { listed: emptyTallyFor(this.cast) }
      : { search: newSearch(parameters.map(startingPosition)) };
    this.totals = structuredClone({
      tally: earlier?.tally ?? emptyTallyFor(this.contest([{}, {}])),
      tuning: earlier?.tuning ?? { games: 0, faults: 0, firstFaults: [], ...choosing },
    });
  }

  get isOver(): boolean {
    return gamesIn(this.totals) >= this.games;
  }

  /** The best values so far. */
  get best(): ArgumentValues {
    const { listed, search } = this.totals.tuning;
    if (search) return valuesAt(this.parameters, choiceOf(search));
    const ranks = rankTotalsOf(listed!, 1).finest;
    const means = this.candidates!.map((_, variant) => ranks.averageRank(variant).mean);
    return this.candidates![means.indexOf(Math.min(...means))];
  }

  actorWith(values: ArgumentValues): string {
    return withArguments(this.plan.experiment.actors[0], values);
  }

  stageAt(game: number): Stage | null {
    const { games, search } = this.totals.tuning;
    if (game >= this.gamesForChoosing) {
      if (game >= this.games || games < this.gamesForChoosing) return null;
      return { experiment: this.contest([this.best, {}]), end: this.games };
    }
    if (!search) return { experiment: this.cast, end: this.gamesForChoosing };
    if (game / 2 >= pairsKnown(search, this.searchPlan)) return null;
    const probes = probesOf(search, this.searchPlan, this.signsOf(game));
    const variants = probes.map((position) => valuesAt(this.parameters, position));
    return { experiment: this.contest(variants), end: game + 2 };
  }

  add({ tally, games }: Batch, { actors }: Experiment): readonly PlayedGame[] {
    const { tuning } = this.totals;
    this.keepFaults(tally, actors);
    if (tuning.games >= this.gamesForChoosing) {
      addTally(this.totals.tally, tally);
      return games;
    }
    if (tuning.listed) addTally(tuning.listed, tally);
    if (tuning.search) {
      const [ahead, behind] = games.map(rankOfVariant);
      addPair(tuning.search, this.searchPlan, this.signsOf(tuning.games), behind - ahead);
    }
    tuning.games += tally.games;
    return games;
  }

  private keepFaults(tally: Readonly<Tally>, actors: readonly string[]): void {
    const { tuning } = this.totals;
    const named = tally.firstFaults.map((fault) => namedFault(fault, actors));
    tuning.faults += faultsIn(tally);
    tuning.firstFaults = [...tuning.firstFaults, ...named].slice(0, FAULTS_KEPT);
  }

  /** The direction in which the pair that begins with this game varies each parameter. */
  private signsOf(game: number): number[] {
    const random = fastRandom(`${this.plan.experiment.seed}/probe/${game}`);
    return this.parameters.map(() => (random() < 0.5 ? -1 : 1));
  }

  private contest(variants: readonly ArgumentValues[]): Experiment {
    const { experiment } = this.plan;
    const actors = [...variants.map((one) => this.actorWith(one)), ...experiment.actors.slice(1)];
    return { ...experiment, actors, schedule: 'variants' };
  }
}

export function studyOf(plan: Plan, earlier?: Totals): Study {
  return plan.parameters ? new Tuning(plan, earlier) : new Simulation(plan, earlier);
}
