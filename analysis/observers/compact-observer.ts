import { legalActions, type SeatView } from '../../game/engine/view';
import { SHIPPED_CHECKPOINT } from '../evaluation/checkpoint';
import { DEFAULT_PARAMETERS } from '../evaluation/parameters';
import { Adviser } from '../expert/adviser';
import { ACTION_FEATURES, Candidate } from '../neural/action-features';
import { Decision, isDeciding, writerOf } from '../neural/decision';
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

const writeTable = writerOf(TABLE_FEATURES);
const writeAction = writerOf(ACTION_FEATURES);

/** Encodes a view as one row of table features, then one per legal action in ExpertBot's order. */
export class CompactObserver implements Observer {
  /** The name of each column in the first row. */
  static readonly tableColumns: readonly string[] = TABLE_COLUMNS;
  /** The name of each column in the other rows. */
  static readonly actionColumns: readonly string[] = ACTION_COLUMNS;

  readonly shape: readonly number[] = [...COMPACT_SHAPE];
  readonly #adviser = new Adviser(SHIPPED_CHECKPOINT, DEFAULT_PARAMETERS);

  /** Allocates an array if `out` is omitted. A seat with no decision to make gets zeros. */
  observe(view: SeatView, out: Float32Array = new Float32Array(SIZE), offset = 0): Float32Array {
    checkObserveArguments(view, out, offset, SIZE);
    if (!isDeciding(view)) return out;

    const decision = new Decision(this.#adviser, view, legalActions(view));
    writeTable(decision, out, offset);
    decision.appraisals.forEach((appraisal, index) => {
      const { action, score, working } = appraisal;
      const at = offset + (1 + index) * WIDTH;
      out.set([action, score - decision.idle, Number(!working)], at);
      if (working) {
        writeAction(
          new Candidate(decision, score, { ...appraisal, working }),
          out,
          at + HEAD.length,
        );
      }
    });
    return out;
  }
}
