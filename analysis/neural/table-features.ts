// Features that all actions of a decision share: the standings, the time left and the opponents.
import { turnsAfter } from '../../game/engine/state';
import type { FeatureSet } from '../features/encoding';
import { unseenDora } from '../features/table-summary';
import type { Threat } from '../opponents/threats';
import { roundsLeftAt } from '../placement/standing';
import type { DecisionContext } from './decision-context';

/** A kind counts as risky above this chance of dealing in to a player who is tenpai. */
const MIN_DANGER = 0.04;

const scoreOf = ({ view }: DecisionContext): number => view.table.players[view.seat].score;

/** The current utility, without its term for points. */
function expectedPlaces(decision: DecisionContext): number {
  const { parameters, table } = decision.situation;
  const thousands = (scoreOf(decision) - table.rules.startScore) / 1000;
  return decision.currentUtility - parameters.worthOfThousandPoints * thousands;
}

/** The gap to the nearest player above (side 1) or below (-1), from 0 for a tie up to 1. */
function gap(decision: DecisionContext, side: 1 | -1): number {
  const leads = decision.threats.map(
    ({ opponent }) => side * (opponent.player.score - scoreOf(decision)),
  );
  return Math.tanh(Math.min(...leads.filter((lead) => lead >= 0)) / 10_000);
}

function gainOfWin(input: DecisionContext, base: number): number {
  return input.inStakes(input.situation.payoffs.ownWinOfBase(base, false) - input.baseline);
}

const GAME_FEATURES: FeatureSet<DecisionContext> = {
  places: expectedPlaces,
  stake: ({ stake }) => stake,
  outlook: ({ baseline, currentUtility }) => baseline - currentUtility,
  roundsLeft: ({ view }) => roundsLeftAt(view.table.rules, view.table) / 8,
  honba: ({ view }) => view.table.honba / 4,
  sticks: ({ view }) => view.table.sticks / 2,
  lastRound: ({ view }) => roundsLeftAt(view.table.rules, view.table) <= 1,
  dealer: ({ situation }) => situation.table.self.isDealer,
  score: (input) => scoreOf(input) / 25_000,
  gapAbove: (input) => gap(input, 1),
  gapBelow: (input) => gap(input, -1),
  outlookInStakes: (input) => input.inStakes(input.baseline - input.currentUtility),
  cheapWin: (input) => gainOfWin(input, 240),
  middlingWin: (input) => gainOfWin(input, 960),
  manganWin: (input) => gainOfWin(input, 2000),
  hanemanWin: (input) => gainOfWin(input, 3000),
  tenpaiBonus: (input) => input.inStakes(input.situation.timeline.tenpaiBonus),
  tilesLeft: ({ view }) => view.table.tilesLeft / 70,
  nearEnd: ({ view }) => 4 / (4 + view.table.tilesLeft),
  lastsTwoTurns: ({ situation }) => situation.survivalUntil(situation.draws - 2),
  lastsSixTurns: ({ situation }) => situation.survivalUntil(situation.draws - 6),
  drawCostNow: (input) => input.inStakes(10 * input.situation.meanDraw.costNow),
  drawCostLater: (input) => input.inStakes(10 * input.situation.meanDraw.costLater),
  indicators: ({ view }) => view.table.doraIndicators.length - 1,
  unseenDora: ({ situation }) => unseenDora(situation.table) / 4,
};

type OpponentFeature = (threat: Threat, input: DecisionContext) => number | boolean;

const OPPONENT_FEATURES: Readonly<Record<string, OpponentFeature>> = {
  tenpai: ({ tenpai }) => tenpai,
  riichi: ({ opponent }) => opponent.inRiichi,
  ippatsu: ({ opponent }) => opponent.player.ippatsu,
  calls: ({ opponent }) => opponent.calls / 2,
  dealer: ({ opponent }) => opponent.isDealer,
  turnsAfter: ({ opponent }, { view }) => turnsAfter(view.table, view.seat, opponent.seat) - 2,
  value: ({ base }) => Math.log(base / 1000),
  shownDora: ({ opponent }) => Math.min(4, opponent.shownDora) / 2,
  valueHan: ({ opponent }) => opponent.valueHan / 2,
  flush: ({ opponent }) => opponent.flush,
  riskyKinds: ({ danger }) => danger.reduce((sum, risk) => sum + Number(risk > MIN_DANGER), 0) / 17,
  lead: ({ opponent }, input) => Math.tanh((opponent.player.score - scoreOf(input)) / 15_000),
  manganLoss: ({ opponent }, input) =>
    input.inStakes(input.baseline - input.manganDealIn(opponent.seat)),
};

/** With three players, the last opponent's features are 0. */
function featuresOfOpponent(index: number): FeatureSet<DecisionContext> {
  const entries = Object.entries(OPPONENT_FEATURES).map(([name, read]) => [
    `opponent${index + 1}.${name}`,
    (input: DecisionContext) => index < input.threats.length && read(input.threats[index], input),
  ]);
  return Object.fromEntries(entries) as FeatureSet<DecisionContext>;
}

export const TABLE_FEATURES: FeatureSet<DecisionContext> = {
  ...GAME_FEATURES,
  ...featuresOfOpponent(0),
  ...featuresOfOpponent(1),
  ...featuresOfOpponent(2),
};
