// Summarises each evaluation as a reason: what the action is for, and the hand that it leaves.
import { NINE_TERMINALS, actionInfo } from '../../game/engine/actions';
import { winOf } from '../../game/engine/winning';
import { scoreWin } from '../../game/score/score';
import type { Situation } from '../search/situation';
import type { Advice, Reason, ReasonKind } from './advice';
import { hasPlay, type Evaluation, type PlayEvaluation } from './evaluation';
import { estimateWin } from './win-chance';

const NO_DISCARD = { discard: null, dealInChance: 0, dealInCost: 0, foldCost: 0 };

/** `evaluations` are those of one decision, best first. */
export function withReasons(situation: Situation, evaluations: readonly Evaluation[]): Advice[] {
  const plays = evaluations.filter(hasPlay);
  const discards = plays.filter(({ action }) => actionInfo(action).type === 'discard');
  const minRisk = Math.min(...discards.map(({ dealInChance }) => dealInChance));

  function reasonFor(evaluation: Evaluation): Reason {
    if (hasPlay(evaluation)) {
      const { play, ukeire, dealInChance, dealInCost, foldCost } = evaluation;
      const { winChance, points } = estimateWin(situation, evaluation);
      return {
        kind: kindOf(situation, evaluation, minRisk),
        shanten: play.node.shanten,
        ukeire,
        winChance,
        points: 100 * Math.round(points / 100),
        discard: play.exposedTile,
        dealInChance,
        dealInCost,
        foldCost,
      };
    }
    if (evaluation.action === NINE_TERMINALS) {
      return { ...reasonFor(plays[0]), ...NO_DISCARD, kind: 'abort', winChance: 0, points: 0 };
    }
    const { table, hand } = situation.table.view;
    const { points } = scoreWin(winOf(table, hand), table.rules)!;
    return { kind: 'win', shanten: -1, ukeire: 0, winChance: 1, points, ...NO_DISCARD };
  }
  return evaluations.map((evaluation) => {
    return { action: evaluation.action, score: evaluation.score, reason: reasonFor(evaluation) };
  });
}

/** `minRisk` is the deal-in chance of the safest discard. */
function kindOf(
  { parameters, table }: Situation,
  { action, play, thenFolds, dealInChance }: PlayEvaluation,
  minRisk: number,
): ReasonKind {
  const { hopelessChance, lateTiles, realRisk } = parameters;
  const { type } = actionInfo(action);
  const isTenpai = play.node.shanten === 0;
  if (type === 'riichi' || type === 'north') return type;
  if (type.endsWith('Kan')) return 'kan';
  if (type === 'chi' || type === 'pon') {
    const isHopeless = isTenpai && play.value.winChance < hopelessChance;
    return isHopeless && table.view.table.tilesLeft <= lateTiles ? 'lateTenpai' : 'call';
  }
  if (type === 'pass') return thenFolds ? 'fold' : 'pass';
  if (thenFolds && dealInChance < minRisk + realRisk) return 'fold';
  if (dealInChance >= realRisk) return 'push';
  return isTenpai ? 'tenpai' : 'build';
}
