// ExpertBot's advice on a view: each action's score and reason.
import type { Action } from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import { summariseTable } from '../features/table-summary';
import { Payoffs } from '../placement/payoffs';
import { HandGraphCache } from '../search/hand-graph-cache';
import { Situation, type BeliefRefiner } from '../search/situation';
import type { Advice } from './advice';
import { SHIPPED_CHECKPOINT, estimatorsFor } from './checkpoint';
import { evaluateActions } from './evaluation';
import { DEFAULT_PARAMETERS } from './parameters';
import { withReasons } from './reasons';

export class ExpertAdviser {
  /** These are caches, and do not affect any result. */
  private payoffs?: Payoffs;
  private cache?: HandGraphCache;

  constructor(
    private readonly parameters = DEFAULT_PARAMETERS,
    private readonly checkpoint = SHIPPED_CHECKPOINT,
    private readonly refine?: BeliefRefiner,
  ) {}

  /** Scores the actions, best first. Pass `[PASS]` to evaluate a seat that is only waiting. */
  advise(view: SeatView, actions: readonly Action[] = legalActions(view)): Advice[] {
    const situation = this.situationOf(view);
    return withReasons(situation, evaluateActions(situation, actions));
  }

  /** The first action of `advise`, without the cost of its reasons. */
  bestAction(view: SeatView): Action {
    return evaluateActions(this.situationOf(view), legalActions(view))[0].action;
  }

  situationOf(view: SeatView): Situation {
    const { table, seat } = view;
    if (!this.cache?.isValidFor(table, seat)) this.cache = new HandGraphCache(table, seat);
    return new Situation(summariseTable(view), this.payoffsOf(view), this.cache, this.refine);
  }

  payoffsOf({ table, seat }: SeatView): Payoffs {
    if (this.payoffs?.isValidFor(table, seat)) return this.payoffs;
    const estimators = estimatorsFor(this.checkpoint, table.rules);
    return (this.payoffs = new Payoffs(estimators, this.parameters, table, seat));
  }
}
