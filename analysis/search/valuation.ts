// Gives each play of a decision its value: searched where that matters, and rough elsewhere.
import { PASS, actionInfo } from '../../game/engine/actions';
import type { ExpertParameters } from '../evaluation/parameters';
import type { Worth } from '../evaluation/payoffs';
import type { Play } from '../evaluation/plays';
import type { HandValue, Situation } from '../evaluation/situation';
import { drawsAhead, drawsBehind } from '../evaluation/timeline';
import { HandGraph, type HandNode } from './graph';
import { RoughValuer } from './rough';
import { Search } from './search';

export interface ValuedPlay extends Play {
  readonly hand: HandNode;
  readonly rough: HandValue;
  value: HandValue;
  isSearched: boolean;
}

export class Valuation {
  private readonly parameters: ExpertParameters;
  private readonly graph: HandGraph;
  /** What the rough values leave out. */
  private readonly pushCost: Worth;

  /** `foldCost` is the expected cost of folding at a later turn. */
  constructor(
    private readonly situation: Situation,
    private readonly foldCost: Worth,
  ) {
    this.parameters = situation.parameters;
    this.graph = new HandGraph(situation);
    this.pushCost =
      Math.min(this.parameters.turnsOfPushing, situation.draws) * situation.draw.costNow;
  }

  valuePlays(plays: readonly Play[]): ValuedPlay[] {
    const valuer = new RoughValuer(this.situation);
    const known = new Map<HandNode, HandValue>();
    // From the highest tile down, each suit's layouts can build on more of the last ones.
    const all = plays.toReversed().map(({ action, offered, holding }): ValuedPlay => {
      const hand = this.graph.nodeOf(holding);
      const rough = known.get(hand) ?? valuer.of(holding);
      known.set(hand, rough);
      return { action, offered, holding, hand, rough, value: rough, isSearched: false };
    });
    all.reverse();
    const searched = this.deepen(this.shortlist(all));
    const rest = all.filter(({ isSearched }) => !isSearched);
    this.scale(rest, searched);
    return all;
  }

  /** The plays that deserve a search, most promising first. */
  private shortlist(plays: readonly ValuedPlay[]): ValuedPlay[] {
    const { situation, pushCost } = this;
    const { deepestSearch, mostRivals, rivalMargin, stepBackMargin, riskToWeigh } = this.parameters;
    const nearest = Math.min(...plays.map(({ hand }) => hand.shanten));
    const pass = plays.find(({ action }) => action === PASS);
    if ((pass?.hand.shanten ?? nearest) > deepestSearch) return [];

    const promise = ({ rough, offered }: ValuedPlay): Worth =>
      rough.gain - (offered === null ? 0 : situation.discardCost(offered));
    const ordered = plays.toSorted((a, b) => promise(b) - promise(a));
    const most = Math.max(...plays.map(({ rough }) => rough.gain));
    const chosen: ValuedPlay[] = [];
    const hands = new Set<HandNode>();
    for (const play of ordered) {
      const { shanten } = play.hand;
      const isFirstOfAction = !chosen.some(({ action }) => action === play.action);
      const isNear = shanten === 0 || (shanten === 1 && nearest === 1 && isFirstOfAction);
      const margin = shanten === nearest ? rivalMargin : stepBackMargin;
      const isRival =
        hands.size < mostRivals &&
        shanten <= Math.min(deepestSearch, nearest + 1) &&
        promise(ordered[0]) - promise(play) < margin * most &&
        (shanten === 1 || play.rough.gain > pushCost);
      if (!isNear && !isRival && play !== pass && !hands.has(play.hand)) continue;
      chosen.push(play);
      hands.add(play.hand);
    }
    // A far play that stands alone needs no second opinion, unless there is a risk to weigh.
    const isClear = hands.size === 1 && chosen[0].hand.shanten > 1 && pushCost < riskToWeigh * most;
    return isClear ? [] : chosen;
  }

  /** Searches for as long as the budget lasts, and returns the plays that it got to. */
  private deepen(shortlist: readonly ValuedPlay[]): ValuedPlay[] {
    if (shortlist.length === 0) return [];
    const { graph, situation } = this;
    const { table, seat } = situation.table.view;
    // A pass waits for its turn, whereas a kan or a North on one's own turn draws at once.
    const ownDraws = drawsBehind(table, table.offer ? drawsAhead(table, seat) : 0);
    const horizon = Math.max(situation.draws, ownDraws);
    const search = new Search(situation, graph, horizon, -this.foldCost);
    const known = new Map<HandNode, HandValue>();
    const searched: ValuedPlay[] = [];
    const budgets = [Infinity, this.parameters.oneAwayBudget, this.parameters.twoAwayBudget];
    for (const play of shortlist) {
      const { hand, action } = play;
      if (situation.table.self.inRiichi || actionInfo(action).type === 'riichi') {
        play.value = search.riichi(hand);
      } else if (known.has(hand) || action === PASS || graph.size <= budgets[hand.shanten]) {
        play.value = known.get(hand) ?? this.searchWithoutRiichi(search, play);
        known.set(hand, play.value);
      } else continue;
      play.isSearched = true;
      searched.push(play);
    }
    return searched;
  }

  private searchWithoutRiichi(search: Search, { action, hand, rough }: ValuedPlay): HandValue {
    if (hand.shanten > 0) return this.blend(search.silent(hand), rough, hand.shanten);
    return action === PASS ? search.undecided(hand) : search.silent(hand);
  }

  /** Mixes in the rough value, which sees the long detours that the search does not. */
  private blend(searched: HandValue, rough: HandValue, shanten: number): HandValue {
    const { roughShareOneAway, roughShareTwoAway, roughShareBlind, blindShare } = this.parameters;
    const time = Math.min(1, this.situation.draws / this.parameters.drawsForDetours);
    const usualShare = shanten === 1 ? roughShareOneAway : roughShareTwoAway;
    const mix = (found: Worth, roughGain: Worth): Worth => {
      const guess = roughGain - this.pushCost;
      const share = found < blindShare * guess ? roughShareBlind : usualShare;
      return found + time * share * (guess - found);
    };
    return {
      ...searched,
      gain: mix(searched.gain, rough.gain),
      gainOnDraw: mix(searched.gainOnDraw, rough.gainOnDraw),
    };
  }

  /** Brings rough values into scale with the searched ones, and keeps them below the best. */
  private scale(plays: readonly ValuedPlay[], searched: readonly ValuedPlay[]): void {
    const { pushCost } = this;
    const { unsearchedShare, unsearchedOfBest } = this.parameters;
    const found = searched.map(({ value }) => Math.max(0, value.gain + pushCost));
    const guessed = searched.reduce((sum, { rough }) => sum + rough.gain, 0);
    const foundInAll = found.reduce((sum, gain) => sum + gain, 0);
    const ratio = guessed > 0 ? unsearchedShare * Math.min(1, foundInAll / guessed) : 1;
    const limit = found.length > 0 ? unsearchedOfBest * Math.max(...found) : Infinity;
    const scaled = (gain: Worth): Worth => Math.min(limit, ratio * gain) - pushCost;
    for (const play of plays) {
      const { gain, gainOnDraw, points } = play.rough;
      const winChance = ratio * play.rough.winChance;
      play.value = { gain: scaled(gain), gainOnDraw: scaled(gainOnDraw), winChance, points };
    }
  }
}
