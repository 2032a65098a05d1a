// Evaluates a decision's plays: all by the rough heuristic, and the most promising by search.
import { PASS, actionInfo, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import { followEvent } from '../../game/engine/follow';
import { meldFor, meldsWith, tilesFromHand } from '../../game/engine/melds';
import { legalActions, type SeatView } from '../../game/engine/view';
import { shanten } from '../../game/hand/analysis';
import { NORTH, without, type Tile } from '../../game/tiles/tile';
import { meldStep } from '../../records/steps';
import type { HandTiles } from '../features/hand-tiles';
import type { Utility } from '../placement/payoffs';
import { HandGraph, type HandNode } from './hand-graph';
import { HandSearch } from './hand-search';
import { createRoughEvaluator } from './rough-value';
import type { HandValue, Situation } from './situation';
import { opponentDrawsFirst, ownDrawsLeft } from './timeline';

/** An action and its afterstate: the hand that it leaves and the tile that it exposes. */
interface Play {
  readonly action: Action;
  /** The tile that opponents may win on. */
  readonly exposedTile: Tile | null;
  readonly hand: HandTiles;
}

/** A chi or pon has a play for each following discard. An action that ends the round has none. */
export function playsOf(view: SeatView, action: Action): Play[] {
  const { table } = view;
  const { melds, norths } = table.players[view.seat];
  const { type, tiles } = actionInfo(action);
  const play = (
    exposedTile: Tile | null,
    removed: readonly Tile[],
    changes?: Partial<HandTiles>,
  ): Play[] => {
    const hand = { tiles: without(view.hand.tiles, removed), melds, norths, ...changes };
    return [{ action, exposedTile, hand }];
  };
  if (type === 'discard' || type === 'riichi') return play(tiles[0], tiles);
  if (type === 'pass') return play(null, []);
  if (type === 'north') return play(NORTH, [NORTH], { norths: norths + 1 });
  if (type === 'chi' || type === 'pon') return playsOfCall(view, action, type);
  if (!type.endsWith('Kan')) return [];
  const kan = meldFor(table, view.hand, actionInfo(action));
  return play(kan.added, tilesFromHand(kan), { melds: meldsWith(melds, kan) });
}

function playsOfCall(view: SeatView, action: Action, type: 'chi' | 'pon'): Play[] {
  const { table, seat } = view;
  const call = { tile: table.offer!.tile, from: table.turn };
  const event = meldStep(seat, type, actionInfo(action).tiles, call) as GameEvent;
  const after = followEvent(view, event);
  const plays = legalActions(after).map((discard) => ({ ...playsOf(after, discard)[0], action }));
  const shantens = plays.map(({ hand }) => shanten(hand.tiles));
  // A discard that undoes the call's progress may lead to a yaku, so keep it, but none worse.
  const minShanten = Math.min(...shantens);
  const maxShanten = minShanten < shanten(view.hand.tiles) ? minShanten + 1 : minShanten;
  return plays.filter((_, index) => shantens[index] <= maxShanten);
}

export interface EvaluatedPlay extends Play {
  readonly node: HandNode;
  readonly rough: HandValue;
  value: HandValue;
  isSearched: boolean;
}

export function evaluatePlays(situation: Situation, plays: readonly Play[]): EvaluatedPlay[] {
  const graph = new HandGraph(situation);
  const roughValueOf = createRoughEvaluator(situation);
  const cache = new Map<HandNode, HandValue>();
  // In descending tile order, each suit's weigher can reuse more of its previous sums.
  const all = plays.toReversed().map(({ action, exposedTile, hand }): EvaluatedPlay => {
    const node = graph.nodeOf(hand);
    const rough = cache.get(node) ?? roughValueOf(hand);
    cache.set(node, rough);
    return { action, exposedTile, hand, node, rough, value: rough, isSearched: false };
  });
  const chosen = shortlist(situation, all.reverse());
  if (chosen.length > 0) searchPlays(situation, graph, chosen);
  const searched = chosen.filter(({ isSearched }) => isSearched);
  rescale(situation, all, searched);
  return all;
}

/** Selects the plays to search, most promising first. */
function shortlist(situation: Situation, plays: readonly EvaluatedPlay[]): EvaluatedPlay[] {
  const { parameters, pushCost } = situation;
  const { deepestSearch, mostRivals, rivalMargin, stepBackMargin, riskToWeigh } = parameters;
  const minShanten = Math.min(...plays.map(({ node }) => node.shanten));
  const pass = plays.find(({ action }) => action === PASS);
  if ((pass?.node.shanten ?? minShanten) > deepestSearch) return [];

  const netGain = ({ rough, exposedTile }: EvaluatedPlay): Utility =>
    rough.gain - situation.discardCost(exposedTile);
  const ordered = plays.toSorted((a, b) => netGain(b) - netGain(a));
  const maxGain = Math.max(...plays.map(({ rough }) => rough.gain));
  const chosen: EvaluatedPlay[] = [];
  const nodes = new Set<HandNode>();
  for (const play of ordered) {
    const { shanten } = play.node;
    const isFirstOfAction = !chosen.some(({ action }) => action === play.action);
    const isNear = shanten === 0 || (shanten === 1 && minShanten === 1 && isFirstOfAction);
    const margin = shanten === minShanten ? rivalMargin : stepBackMargin;
    const isContender =
      nodes.size < mostRivals &&
      shanten <= Math.min(deepestSearch, minShanten + 1) &&
      netGain(ordered[0]) - netGain(play) < margin * maxGain &&
      (shanten === 1 || play.rough.gain > pushCost);
    if (!isNear && !isContender && play !== pass && !nodes.has(play.node)) continue;
    chosen.push(play);
    nodes.add(play.node);
  }
  // A single candidate far from tenpai needs no search, unless pushing has a significant cost.
  const isClear =
    nodes.size === 1 && chosen[0].node.shanten > 1 && pushCost < riskToWeigh * maxGain;
  return isClear ? [] : chosen;
}

/** Searches the plays in order, until the budget runs out. */
function searchPlays(
  situation: Situation,
  graph: HandGraph,
  plays: readonly EvaluatedPlay[],
): void {
  const { table, seat } = situation.table.view;
  // A pass waits for its turn, whereas a kan or a North on one's own turn draws at once.
  const ownDraws = ownDrawsLeft(table, table.offer ? opponentDrawsFirst(table, seat) : 0);
  const horizon = Math.max(situation.draws, ownDraws);
  const search = new HandSearch(situation, graph, horizon);
  const cache = new Map<HandNode, HandValue>();
  const { oneAwayBudget, twoAwayBudget } = situation.parameters;
  const budgets = [Infinity, oneAwayBudget, twoAwayBudget];
  const valueWithoutRiichi = (play: EvaluatedPlay): HandValue => {
    const { action, node } = play;
    if (node.shanten > 0) {
      // A call is always valued as a regular hand, so a pass would otherwise look far worse.
      const takesRegularSteps = action === PASS && situation.parameters.regularSteps > 0;
      return blend(situation, search.withoutRiichi(node, takesRegularSteps), play);
    }
    return action === PASS ? search.withBestChoice(node) : search.withoutRiichi(node);
  };
  for (const play of plays) {
    const { node, action } = play;
    if (situation.table.self.inRiichi || actionInfo(action).type === 'riichi') {
      play.value = search.withRiichi(node);
    } else if (cache.has(node) || action === PASS || graph.size <= budgets[node.shanten]) {
      play.value = cache.get(node) ?? valueWithoutRiichi(play);
      cache.set(node, play.value);
    } else continue;
    play.isSearched = true;
  }
}

/** Blends in the rough value, which accounts for long detours that the search omits. */
function blend(situation: Situation, value: HandValue, { node, rough }: EvaluatedPlay): HandValue {
  const { parameters, draws, pushCost } = situation;
  const { roughShareOneAway, roughShareTwoAway, roughShareBlind, blindShare } = parameters;
  const time = Math.min(1, draws / parameters.drawsForDetours);
  const usualShare = node.shanten === 1 ? roughShareOneAway : roughShareTwoAway;
  const mix = (searchedGain: Utility, roughGain: Utility): Utility => {
    const estimate = roughGain - pushCost;
    const share = searchedGain < blindShare * estimate ? roughShareBlind : usualShare;
    return searchedGain + time * share * (estimate - searchedGain);
  };
  const gain = mix(value.gain, rough.gain);
  return { ...value, gain, gainOnDraw: mix(value.gainOnDraw, rough.gainOnDraw) };
}

/** Calibrates the rough values of unsearched plays, and caps them below the best. */
function rescale(situation: Situation, all: EvaluatedPlay[], searched: EvaluatedPlay[]): void {
  const { pushCost, parameters } = situation;
  const { unsearchedShare, unsearchedOfBest } = parameters;
  const searchedGains = searched.map(({ value }) => Math.max(0, value.gain + pushCost));
  const roughTotal = searched.reduce((sum, { rough }) => sum + rough.gain, 0);
  const searchedTotal = searchedGains.reduce((sum, gain) => sum + gain, 0);
  const ratio = roughTotal > 0 ? unsearchedShare * Math.min(1, searchedTotal / roughTotal) : 1;
  const limit = searchedGains.length > 0 ? unsearchedOfBest * Math.max(...searchedGains) : Infinity;
  const scaled = (gain: Utility): Utility => Math.min(limit, ratio * gain) - pushCost;
  for (const play of all.filter(({ isSearched }) => !isSearched)) {
    const { gain, gainOnDraw, points } = play.rough;
    const winChance = ratio * play.rough.winChance;
    play.value = { gain: scaled(gain), gainOnDraw: scaled(gainOnDraw), winChance, points };
  }
}
