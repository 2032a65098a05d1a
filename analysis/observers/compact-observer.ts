import type { SeatView } from '../../game/engine/view';
import { isDeciding } from '../expert/advice';
import { ExpertAdviser } from '../expert/adviser';
import { hasPlay } from '../expert/evaluation';
import { createFeatureWriter } from '../features/encoding';
import { ACTION_FEATURES, ActionContext } from '../neural/action-features';
import { DecisionContext } from '../neural/decision-context';
import { TABLE_FEATURES } from '../neural/table-features';
import { checkObserveArguments, type Observer } from './observer';

/** The maximum: 14 discards, 14 riichi discards, a tsumo, an abortive draw and a North. */
const MAX_ACTIONS = 31;
const HEAD = ['action', 'score', 'ends'];
const TABLE_COLUMNS = Object.freeze(Object.keys(TABLE_FEATURES));
const ACTION_COLUMNS = Object.freeze([...HEAD, ...Object.keys(ACTION_FEATURES)]);
const WIDTH = Math.max(TABLE_COLUMNS.length, ACTION_COLUMNS.length);
export const COMPACT_SHAPE = [1 + MAX_ACTIONS, WIDTH] as const;
const SIZE = (1 + MAX_ACTIONS) * WIDTH;

const writeTable = createFeatureWriter(TABLE_FEATURES);
const writeAction = createFeatureWriter(ACTION_FEATURES);

/** Encodes a view as one row of table features, then one per legal action in ExpertBot's order. */
export class CompactObserver implements Observer {
  /** The name of each column in the first row. */
  static readonly tableColumns: readonly string[] = TABLE_COLUMNS;
  /** The name of each column in the other rows. */
  static readonly actionColumns: readonly string[] = ACTION_COLUMNS;

  readonly shape: readonly number[] = [...COMPACT_SHAPE];
  readonly #adviser = new ExpertAdviser();

  /** Allocates an array if `out` is omitted. A seat with no decision to make gets zeros. */
  observe(view: SeatView, out: Float32Array = new Float32Array(SIZE), offset = 0): Float32Array {
    checkObserveArguments(view, out, offset, SIZE);
    if (!isDeciding(view)) return out;

    const decision = new DecisionContext(this.#adviser, view);
    writeTable(decision, out, offset);
    decision.evaluations.forEach((evaluation, index) => {
      const { action, score } = evaluation;
      const at = offset + (1 + index) * WIDTH;
      out.set([action, score - decision.baseline, Number(!hasPlay(evaluation))], at);
      if (!hasPlay(evaluation)) return;
      writeAction(new ActionContext(decision, evaluation), out, at + HEAD.length);
    });
    return out;
  }
}
