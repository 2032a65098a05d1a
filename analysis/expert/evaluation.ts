// Scores each legal action of one decision:
//
//   score = baseline + (1 - dealInChance) * max(pushGain, foldGain) - dealInCost
//
// `baseline` is the utility of neither winning nor dealing in, and each gain is relative to it.
import { NINE_TERMINALS, actionInfo, type Action } from '../../game/engine/actions';
import { winOf } from '../../game/engine/winning';
import { scoreWin } from '../../game/score/score';
import { basePointsOfWin, type Utility } from '../placement/payoffs';
import { evaluatePlays, playsOf, type EvaluatedPlay } from '../search/play-evaluator';
import type { Situation } from '../search/situation';
import { opponentDrawsFirst } from '../search/timeline';

export interface Evaluation {
  readonly action: Action;
  readonly score: Utility;
}

/** The evaluation of an action that continues the round, with its intermediate results. */
export interface PlayEvaluation extends Evaluation {
  readonly play: EvaluatedPlay;
  readonly ukeire: number;
  readonly dealInChance: number;
  readonly dealInCost: Utility;
  /** The gain of pushing and the cost of folding, given that this action does not deal in. */
  readonly pushGain: Utility;
  readonly foldCost: Utility;
  /** Whether this is a discard or a pass, after which the best plan is to fold to a real threat. */
  readonly thenFolds: boolean;
}

export const hasPlay = (evaluation: Evaluation): evaluation is PlayEvaluation =>
  'play' in evaluation;

/** Evaluates each action, and sorts them best first. */
export function evaluateActions(situation: Situation, legal: readonly Action[]): Evaluation[] {
  const { view } = situation.table;
  const best = new Map<Action, PlayEvaluation>();
  const plays = legal.flatMap((action) => playsOf(view, action));
  for (const play of evaluatePlays(situation, plays)) {
    const evaluation = scorePlay(situation, play);
    const previous = best.get(play.action);
    if (!previous || evaluation.score > previous.score) best.set(play.action, evaluation);
  }
  const continuations = [...best.values()].sort(byScore);
  const endings = legal
    .filter((action) => !best.has(action))
    .map((action) => ({ action, score: scoreEnding(situation, action, continuations[0]) }));
  return [...endings, ...continuations].sort(byScore);
}

const byScore = (a: Evaluation, b: Evaluation): number => b.score - a.score;

function scorePlay(situation: Situation, play: EvaluatedPlay): PlayEvaluation {
  const { parameters } = situation;
  const { self, unseen } = situation.table;
  const { action, exposedTile, hand, node } = play;
  const { type } = actionInfo(action);
  const riskFactor = type === 'addedKan' ? parameters.addedKanRisk : 1;
  const dealInChance = riskFactor * situation.dealInChance(exposedTile);
  const dealInCost = riskFactor * situation.discardCost(exposedTile);

  let pushGain = pushGainOf(situation, play);
  let foldGain = -Infinity;
  let foldCost = 0;
  if (type !== 'riichi' && !self.inRiichi) {
    foldCost = situation.foldCost(hand.tiles, exposedTile);
    pushGain -= parameters.foldsLater * (foldCost - situation.baseFoldCost);
    foldGain = parameters.foldTieBreak * play.rough.winChance - foldCost;
  }
  const gain = (1 - dealInChance) * Math.max(pushGain, foldGain) - dealInCost;
  const score = situation.baseline + gain;
  const ukeire = node.useful.reduce((sum, kind) => sum + unseen[kind], 0);
  const thenFolds =
    (type === 'discard' || type === 'pass') &&
    foldGain > pushGain &&
    situation.threats.some(({ tenpai }) => tenpai >= parameters.realThreat);
  return { action, score, play, ukeire, dealInChance, dealInCost, pushGain, foldCost, thenFolds };
}

/** The gain of pushing, given that this action does not deal in. */
function pushGainOf(situation: Situation, play: EvaluatedPlay): Utility {
  const { threats, meanDraw } = situation;
  const { table, seat } = situation.table.view;
  const { gain, gainOnDraw } = play.value;
  const { type } = actionInfo(play.action);
  if (type === 'pass') {
    // Interpolate by how many opponents draw first: none gives `gainOnDraw`, and all give `gain`.
    const ahead = opponentDrawsFirst(table, seat);
    if (table.tilesLeft <= ahead) return gain;
    return gainOnDraw + (ahead / threats.length) * (gain - gainOnDraw);
  }
  if (type === 'north') return gainOnDraw;
  if (!type.endsWith('Kan')) return gain;
  const { kanCost, kanCostOfTenpai } = situation.parameters;
  const ownGain = indicatorShare(situation, play) * Math.max(0, gainOnDraw);
  const cost = threats.reduce((sum, { tenpai }) => sum + kanCost + kanCostOfTenpai * tenpai, 0);
  return gainOnDraw + ownGain - cost - (situation.table.self.inRiichi ? 0 : meanDraw.costNow);
}

/** The relative increase in a win's gain from a new indicator. It is small near the limits. */
function indicatorShare(situation: Situation, { node, value }: EvaluatedPlay): number {
  const { parameters, payoffs, baseline, table } = situation;
  const usual = node.meldState.isClosed ? parameters.closedKanGain : parameters.openKanGain;
  const gainOf = (base: number): Utility =>
    payoffs.ownWinOfBase(Math.round(base), false) - baseline;
  const base = value.points / (table.self.isDealer ? 6 : 4);
  if (gainOf(base) <= 0) return usual;
  return Math.min(usual, gainOf(base + parameters.maxKanBase) / gainOf(base) - 1);
}

/** Scores a win or a nine-terminals abortive draw. `bestPlay` is the best other action. */
function scoreEnding(
  { payoffs, table: summary }: Situation,
  action: Action,
  bestPlay: Evaluation,
): Utility {
  if (action === NINE_TERMINALS) return payoffs.abortiveDraw();
  const { table, hand, seat } = summary.view;
  const base = basePointsOfWin(scoreWin(winOf(table, hand), table.rules)!, table.rules);
  const utility = payoffs.win(seat, table.turn, base);
  // The other scores are only estimates, so decline a win only if it ends the game in last place.
  const mayDecline = !summary.self.inRiichi && payoffs.endsGameInLastPlace(table.turn, base);
  return mayDecline ? utility : Math.max(utility, bestPlay.score);
}
