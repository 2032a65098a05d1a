// The win chance that a reason reports. The search's own figure is only a step towards its score:
// it ignores folding, and follows only the hand's fastest form. A logistic regression combines it
// with the rough estimate, which covers every form. scripts/fit-win-chance.ts fits the weights.
import { actionInfo, PASS } from '../../game/engine/actions';
import { regularShanten } from '../../game/hand/shanten';
import { createEstimator, type LinearModel } from '../models/linear-model';
import type { HandValue, Situation } from '../search/situation';
import { checkpointSection } from './checkpoint';
import type { PlayEvaluation } from './evaluation';
import shipped from './shipped-win-chance.json';

export interface WinInput {
  readonly situation: Situation;
  readonly evaluation: PlayEvaluation;
  /** The log odds of the search's estimate and of the rough one. */
  readonly search: number;
  readonly rough: number;
  readonly isTenpai: boolean;
  /** Whether seven pairs or thirteen orphans is nearer than a regular hand. */
  readonly isIrregular: boolean;
}

const CHANCE_RANGE = { min: 0.002, max: 0.95 };

function logOdds({ winChance }: HandValue): number {
  const chance = Math.min(CHANCE_RANGE.max, Math.max(CHANCE_RANGE.min, winChance));
  return Math.log(chance / (1 - chance));
}

export function winInputOf(situation: Situation, evaluation: PlayEvaluation): WinInput {
  const { value, rough, node, hand } = evaluation.play;
  return {
    situation,
    evaluation,
    search: logOdds(value),
    rough: logOdds(rough),
    isTenpai: node.shanten === 0,
    isIrregular: regularShanten(node.counts, 4 - hand.melds.length) > node.shanten,
  };
}

/** A hand that gains this much by pushing, in places, seldom folds later. */
const CLEAR_PUSH = 0.05;

const isOpen = ({ evaluation }: WinInput): boolean => !evaluation.play.node.meldState.isClosed;
const inRiichi = ({ situation, evaluation }: WinInput): boolean =>
  situation.table.self.inRiichi || actionInfo(evaluation.action).type === 'riichi';
const threatOf = ({ situation }: WinInput): number =>
  Math.min(
    1,
    situation.threats.reduce((sum, { tenpai }) => sum + tenpai, 0),
  );

/** The chance of a win, given that the action itself does not deal in. */
export const WIN_MODEL: LinearModel<WinInput> = {
  link: 'logit',
  features: {
    bias: () => true,
    search: ({ search }) => search,
    rough: ({ rough }) => rough,
    unsearchedRegular: ({ isIrregular, isTenpai, search, rough }) =>
      isIrregular && !isTenpai && Math.max(0, rough - search),
    irregular: ({ isIrregular }) => isIrregular,
    tenpai: ({ isTenpai }) => isTenpai,
    tenpaiSearch: ({ isTenpai, search }) => isTenpai && search,
    tenpaiRough: ({ isTenpai, rough }) => isTenpai && rough,
    open: isOpen,
    openTenpai: (input) => input.isTenpai && isOpen(input),
    openTenpaiSearch: (input) => input.isTenpai && isOpen(input) && input.search,
    // Riichi has no term of its own, which would measure the hands that choose it, not its effect.
    tenpaiMayFold: (input) => input.isTenpai && !inRiichi(input) && threatOf(input),
    pass: ({ evaluation }) => evaluation.action === PASS,
    call: ({ evaluation }) => ['chi', 'pon'].includes(actionInfo(evaluation.action).type),
    draws: ({ situation }) => situation.draws / 17,
    tooFewDraws: ({ situation, evaluation }) => situation.draws <= evaluation.play.node.shanten,
    pushMargin: (input) =>
      inRiichi(input) ||
      Math.tanh((input.evaluation.pushGain + input.evaluation.foldCost) / CLEAR_PUSH),
  },
};

const ESTIMATORS = {
  fourPlayers: createEstimator(WIN_MODEL, shipped.fourPlayers),
  threePlayers: createEstimator(WIN_MODEL, shipped.threePlayers),
};

export function estimateWin(
  situation: Situation,
  evaluation: PlayEvaluation,
): Pick<HandValue, 'winChance' | 'points'> {
  const { value, rough, node } = evaluation.play;
  const { view, rules } = situation.table;
  const estimate = ESTIMATORS[checkpointSection(rules)](winInputOf(situation, evaluation));
  // Without a draw, only a tenpai hand with a wait that the search can win on has a chance.
  const isOver = view.table.tilesLeft === 0 || (situation.draws === 0 && value.winChance <= 0);
  // The wins that the search misses are worth what the rough estimate says.
  const missed = node.shanten > 0 && rough.winChance > value.winChance;
  const searchedShare = missed ? Math.max(0, value.winChance) / rough.winChance : 1;
  return {
    winChance: isOver ? 0 : (1 - evaluation.dealInChance) * estimate,
    points:
      value.points > 0
        ? rough.points + searchedShare * (value.points - rough.points)
        : rough.points,
  };
}
