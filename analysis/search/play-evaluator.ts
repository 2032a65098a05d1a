// Evaluates a decision's plays: all by the rough heuristic, and the most promising by search.
import { PASS, actionInfo } from '../../game/engine/actions';
import type { ExpertParameters } from '../expert/parameters';
import type { Utility } from '../placement/payoffs';
import { HandGraph, type HandNode } from './hand-graph';
import { HandSearch } from './hand-search';
import type { Play } from './plays';
import { RoughEvaluator } from './rough-value';
import type { HandValue, Situation } from './situation';
import { opponentDrawsFirst, ownDrawsLeft } from './timeline';

export interface EvaluatedPlay extends Play {
  readonly node: HandNode;
  readonly rough: HandValue;
  value: HandValue;
  isSearched: boolean;
}

export class PlayEvaluator {
  private readonly parameters: ExpertParameters;
  private readonly graph: HandGraph;
  /** The expected cost of future discards, which rough values exclude. */
  private readonly pushCost: Utility;

  /** `foldCost` is the expected cost of folding at a later turn. */
  constructor(
    private readonly situation: Situation,
    private readonly foldCost: Utility,
  ) {
    this.parameters = situation.parameters;
    this.graph = new HandGraph(situation);
    this.pushCost =
      Math.min(this.parameters.turnsOfPushing, situation.draws) * situation.meanDraw.costNow;
  }

  evaluate(plays: readonly Play[]): EvaluatedPlay[] {
    const roughEvaluator = new RoughEvaluator(this.situation);
    const cache = new Map<HandNode, HandValue>();
    // In descending tile order, each suit's weigher can reuse more of its previous sums.
    const all = plays.toReversed().map(({ action, exposedTile, hand }): EvaluatedPlay => {
      const node = this.graph.nodeOf(hand);
      const rough = cache.get(node) ?? roughEvaluator.evaluate(hand);
      cache.set(node, rough);
      return { action, exposedTile, hand, node, rough, value: rough, isSearched: false };
    });
    all.reverse();
    const searched = this.searchShortlist(this.shortlist(all));
    const rest = all.filter(({ isSearched }) => !isSearched);
    this.rescale(rest, searched);
    return all;
  }

  /** Selects the plays to search, most promising first. */
  private shortlist(plays: readonly EvaluatedPlay[]): EvaluatedPlay[] {
    const { situation, pushCost } = this;
    const { deepestSearch, mostRivals, rivalMargin, stepBackMargin, riskToWeigh } = this.parameters;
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

  /** Searches the plays until the budget runs out, and returns those that were searched. */
  private searchShortlist(shortlist: readonly EvaluatedPlay[]): EvaluatedPlay[] {
    if (shortlist.length === 0) return [];
    const { graph, situation } = this;
    const { table, seat } = situation.table.view;
    // A pass waits for its turn, whereas a kan or a North on one's own turn draws at once.
    const ownDraws = ownDrawsLeft(table, table.offer ? opponentDrawsFirst(table, seat) : 0);
    const horizon = Math.max(situation.draws, ownDraws);
    const search = new HandSearch(situation, graph, horizon, -this.foldCost);
    const cache = new Map<HandNode, HandValue>();
    const searched: EvaluatedPlay[] = [];
    const budgets = [Infinity, this.parameters.oneAwayBudget, this.parameters.twoAwayBudget];
    for (const play of shortlist) {
      const { node, action } = play;
      if (situation.table.self.inRiichi || actionInfo(action).type === 'riichi') {
        play.value = search.withRiichi(node);
      } else if (cache.has(node) || action === PASS || graph.size <= budgets[node.shanten]) {
        play.value = cache.get(node) ?? this.searchPlay(search, play);
        cache.set(node, play.value);
      } else continue;
      play.isSearched = true;
      searched.push(play);
    }
    return searched;
  }

  /** For a play that does not declare riichi. */
  private searchPlay(search: HandSearch, { action, node, rough }: EvaluatedPlay): HandValue {
    if (node.shanten > 0) return this.blend(search.withoutRiichi(node), rough, node.shanten);
    return action === PASS ? search.withBestChoice(node) : search.withoutRiichi(node);
  }

  /** Blends in the rough value, which accounts for long detours that the search omits. */
  private blend(searched: HandValue, rough: HandValue, shanten: number): HandValue {
    const { roughShareOneAway, roughShareTwoAway, roughShareBlind, blindShare } = this.parameters;
    const time = Math.min(1, this.situation.draws / this.parameters.drawsForDetours);
    const usualShare = shanten === 1 ? roughShareOneAway : roughShareTwoAway;
    const mix = (searchedGain: Utility, roughGain: Utility): Utility => {
      const estimate = roughGain - this.pushCost;
      const share = searchedGain < blindShare * estimate ? roughShareBlind : usualShare;
      return searchedGain + time * share * (estimate - searchedGain);
    };
    return {
      ...searched,
      gain: mix(searched.gain, rough.gain),
      gainOnDraw: mix(searched.gainOnDraw, rough.gainOnDraw),
    };
  }

  /** Calibrates the rough values of unsearched plays, and caps them below the best. */
  private rescale(plays: readonly EvaluatedPlay[], searched: readonly EvaluatedPlay[]): void {
    const { pushCost } = this;
    const { unsearchedShare, unsearchedOfBest } = this.parameters;
    const searchedGains = searched.map(({ value }) => Math.max(0, value.gain + pushCost));
    const roughTotal = searched.reduce((sum, { rough }) => sum + rough.gain, 0);
    const searchedTotal = searchedGains.reduce((sum, gain) => sum + gain, 0);
    const ratio = roughTotal > 0 ? unsearchedShare * Math.min(1, searchedTotal / roughTotal) : 1;
    const limit =
      searchedGains.length > 0 ? unsearchedOfBest * Math.max(...searchedGains) : Infinity;
    const scaled = (gain: Utility): Utility => Math.min(limit, ratio * gain) - pushCost;
    for (const play of plays) {
      const { gain, gainOnDraw, points } = play.rough;
      const winChance = ratio * play.rough.winChance;
      play.value = { gain: scaled(gain), gainOnDraw: scaled(gainOnDraw), winChance, points };
    }
  }
}
