// Information-set Monte Carlo tree search for one seat. A world is a determinisation: a full state
// that is sampled to match the seat's view.
import type { Action } from '../../game/engine/actions';
import { clone } from '../../game/engine/clone';
import { apply } from '../../game/engine/engine';
import { firstWaitingSeat, type Seat, type State } from '../../game/engine/state';
import { passIdleSeats } from '../../game/engine/transitions';
import { borrowView, isLegal, legalActions, type SeatView } from '../../game/engine/view';
import type { Tile } from '../../game/tiles/tile';

/** The domain knowledge that the search uses, beyond the rules. */
export interface SearchGuide {
  sampleWorld(): State;
  priors(view: SeatView, actions: readonly Action[]): readonly number[];
  rollout(view: SeatView): Action;
  evaluate(state: State, seat: Seat): number;
}

export interface SearchBudget {
  readonly iterations: number;
  readonly playoutDepth: number;
}

/** An action at one of the seat's own decisions. */
interface Edge {
  readonly action: Action;
  readonly prior: number;
  visits: number;
  total: number;
  /**
   * The edges of the seat's next turn, by the drawn tile. Worlds that differ only in the opponents'
   * actions share a node, or none would be visited twice. A node is null until its second visit.
   */
  readonly children: Map<Tile | null, Edge[] | null>;
}

interface RootEdge extends Edge {
  /** The result in each world. */
  readonly values: number[];
}

/** Each candidate at the root needs about this many worlds for a comparison to mean anything. */
const WORLDS_PER_CANDIDATE = 16;
/** The increase in an action's log prior for each world in which it leads by one deviation. */
const EVIDENCE_WEIGHT = 0.1;
/** The exploration constant c of PUCT: score = advantage + c * prior * sqrt(1 + N) / (1 + n). */
const EXPLORATION = 4;

export class TreeSearch {
  private readonly worlds: State[] = [];
  private readonly valueStats = { count: 0, sum: 0, squares: 0 };

  constructor(
    private readonly guide: SearchGuide,
    private readonly view: SeatView,
    private readonly budget: SearchBudget,
  ) {}

  /**
   * Sequential halving: each stage drops the worse half of the candidates. All are tried in the
   * same worlds, which reduces variance. With one candidate there is nothing to search.
   */
  bestAction(): Action {
    const { iterations } = this.budget;
    let candidates = this.edgesAt(this.view)
      .slice(0, Math.min(iterations, Math.max(2, iterations / WORLDS_PER_CANDIDATE)))
      .map((edge): RootEdge => ({ ...edge, values: [] }));

    for (let left = iterations; candidates.length > 1;) {
      const stages = Math.ceil(Math.log2(candidates.length));
      const worlds = Math.floor(left / stages / candidates.length);
      for (let world = 0; world < worlds; world++) {
        for (const candidate of candidates) this.iterate(candidate);
      }
      left -= worlds * candidates.length;
      candidates = rankCandidates(candidates).slice(0, Math.ceil(candidates.length / 2));
    }
    return candidates[0].action;
  }

  /** The actions with a prior above 0, likeliest first. */
  private edgesAt(view: SeatView): Edge[] {
    const actions = legalActions(view);
    const weights = actions.length === 1 ? [1] : this.guide.priors(view, actions);
    const sum = weights.reduce((total, weight) => total + weight);
    return actions
      .map((action, index) => ({ action, prior: weights[index] / sum }))
      .filter(({ prior }) => prior > 0)
      .sort((a, b) => b.prior - a.prior)
      .map(({ action, prior }) => ({ action, prior, visits: 0, total: 0, children: new Map() }));
  }

  private iterate(candidate: RootEdge): void {
    const world = (this.worlds[candidate.values.length] ??= this.guide.sampleWorld());
    const value = this.descend(clone(world), candidate);
    candidate.values.push(value);
    this.valueStats.count++;
    this.valueStats.sum += value;
    this.valueStats.squares += value * value;
  }

  private descend(state: State, edge: Edge): number {
    const { seat } = this.view;
    play(state, seat, edge.action);
    while (isInPlay(state) && !(state.table.step === 'turn' && state.table.turn === seat)) {
      this.playRollout(state);
    }
    const next = isInPlay(state) ? this.select(edge, borrowView(state, seat)) : undefined;
    const value = next ? this.descend(state, next) : this.playOut(state);
    edge.visits++;
    edge.total += value;
    return value;
  }

  /** Selects an edge by PUCT. Values are standardised, so the evaluation may have any scale. */
  private select({ children }: Edge, view: SeatView): Edge | undefined {
    const { drawn } = view.hand;
    if (!children.has(drawn)) {
      children.set(drawn, null);
      return undefined;
    }
    const edges = children.get(drawn) ?? this.edgesAt(view);
    children.set(drawn, edges);

    const { count, sum, squares } = this.valueStats;
    const deviation = Math.sqrt(Math.max(0, squares / count - (sum / count) ** 2)) || 1;
    const visits = edges.reduce((all, edge) => all + edge.visits, 0);
    const total = edges.reduce((all, edge) => all + edge.total, 0);
    const scoreOf = (edge: Edge): number => {
      const advantage = edge.visits > 0 ? edge.total / edge.visits - total / visits : 0;
      const bonus = (EXPLORATION * edge.prior * Math.sqrt(1 + visits)) / (1 + edge.visits);
      return advantage / deviation + bonus;
    };
    const available = edges.filter(({ action }) => isLegal(view, action));
    return available.sort((a, b) => scoreOf(b) - scoreOf(a))[0];
  }

  private playOut(state: State): number {
    for (let depth = 0; depth < this.budget.playoutDepth && isInPlay(state); depth++) {
      this.playRollout(state);
    }
    return this.guide.evaluate(state, this.view.seat);
  }

  private playRollout(state: State): void {
    const seat = firstWaitingSeat(state);
    play(state, seat, this.guide.rollout(borrowView(state, seat)));
  }
}

function play(state: State, seat: Seat, action: Action): void {
  apply(state, seat, action);
  passIdleSeats(state);
}

function isInPlay({ table }: Readonly<State>): boolean {
  return table.step === 'turn' || table.step === 'callWindow';
}

/** Sorts by log prior plus standardised advantage in the same worlds, best first. */
function rankCandidates(candidates: readonly RootEdge[]): RootEdge[] {
  const worlds = candidates[0].values.length;
  const advantages = candidates.map(() => 0);
  let squares = 0;
  for (let world = 0; world < worlds; world++) {
    const mean = candidates.reduce((sum, { values }) => sum + values[world], 0) / candidates.length;
    candidates.forEach(({ values }, index) => {
      advantages[index] += values[world] - mean;
      squares += (values[world] - mean) ** 2;
    });
  }
  // The standard deviation of the difference between two candidates.
  const deviation = Math.sqrt((2 * squares) / (worlds * (candidates.length - 1))) || 1;
  const scoreOf = (candidate: RootEdge): number =>
    Math.log(candidate.prior) +
    (EVIDENCE_WEIGHT * advantages[candidates.indexOf(candidate)]) / deviation;
  return candidates.toSorted((a, b) => scoreOf(b) - scoreOf(a));
}
