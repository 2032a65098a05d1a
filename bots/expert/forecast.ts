// Gives each line of a decision its prospect: searched where that matters, and rough elsewhere.
import { PASS, actionInfo } from '../../game/engine/actions';
import { drawsAhead, drawsBehind } from './draws';
import { HandGraph, type HandNode } from './hand-graph';
import type { Line } from './lines';
import type { Outlook } from './outlook';
import { Potential } from './potential';
import type { Prospect } from './prospect';
import { Search } from './search';
import type { Worth } from './stakes';

export interface Forecast extends Line {
  readonly hand: HandNode;
  readonly rough: Prospect;
  prospect: Prospect;
}

/** Hands further from tenpai are never searched. */
const DEEPEST = 2;
/** The most hands that get on the shortlist for their promise alone. */
const MOST_RIVALS = 4;
/** How far such a hand may trail the most promising, as a share of the best rough gain. */
const MARGIN = 0.15;
const MARGIN_FOR_STEP_BACK = 0.08;
/** By a hand's shanten, the graph's size from which it is skipped. This bounds a decision's time. */
const BUDGET = [Infinity, 700, 500];
/** The discards that a far hand must make before it could win. */
const TURNS_OF_PUSHING = 2.5;
/** Pushing is a risk to weigh when it costs this share of the best rough gain. */
const RISK_TO_WEIGH = 0.2;
/** The rough prospect's share in a searched one, with this many draws left or more. */
const ROUGH_SHARE = { oneAway: 0.05, twoAway: 0.25, blind: 0.5 };
const DRAWS_FOR_DETOURS = 12;
/** A search that finds less than this share of the rough gain has no yaku within its reach. */
const BLIND = 0.4;
/** An unsearched line gets this share of its scaled gain, and at most so much of the best. */
const UNSEARCHED = { share: 0.85, ofBest: 0.95 };

class Forecaster {
  private readonly graph: HandGraph;
  private readonly search: Search;
  /** What the rough prospects leave out. */
  private readonly pushCost: Worth;

  constructor(
    private readonly outlook: Outlook,
    foldCost: Worth,
  ) {
    const { table, seat } = outlook.table.view;
    // A pass waits for its turn, whereas a kan or a North on one's own turn draws at once.
    const ownDraws = drawsBehind(table, table.offer ? drawsAhead(table, seat) : 0);
    this.graph = new HandGraph(outlook);
    this.search = new Search(outlook, this.graph, Math.max(outlook.draws, ownDraws), -foldCost);
    this.pushCost = Math.min(TURNS_OF_PUSHING, outlook.draws) * outlook.draw.costNow;
  }

  forecast(lines: readonly Line[]): Forecast[] {
    const potential = new Potential(this.outlook);
    const known = new Map<HandNode, Prospect>();
    const all = lines.map(({ action, offered, holding }): Forecast => {
      const hand = this.graph.nodeOf(holding);
      const rough = known.get(hand) ?? potential.of(holding);
      known.set(hand, rough);
      return { action, offered, holding, hand, rough, prospect: rough };
    });
    const searched = this.deepen(this.shortlist(all));
    const rest = all.filter((line) => !searched.includes(line));
    this.scale(rest, searched);
    return all;
  }

  /** The lines that deserve a search, most promising first. */
  private shortlist(lines: readonly Forecast[]): Forecast[] {
    const { outlook, pushCost } = this;
    const nearest = Math.min(...lines.map(({ hand }) => hand.shanten));
    const pass = lines.find(({ action }) => action === PASS);
    if ((pass?.hand.shanten ?? nearest) > DEEPEST) return [];

    const promise = ({ rough, offered }: Forecast): Worth =>
      rough.gain - (offered === null ? 0 : outlook.discardCost(offered));
    const ordered = lines.toSorted((a, b) => promise(b) - promise(a));
    const most = Math.max(...lines.map(({ rough }) => rough.gain));
    const chosen: Forecast[] = [];
    const hands = new Set<HandNode>();
    for (const line of ordered) {
      const { shanten } = line.hand;
      const isFirstOfAction = !chosen.some(({ action }) => action === line.action);
      const isNear = shanten === 0 || (shanten === 1 && nearest === 1 && isFirstOfAction);
      const margin = shanten === nearest ? MARGIN : MARGIN_FOR_STEP_BACK;
      const isRival =
        hands.size < MOST_RIVALS &&
        shanten <= Math.min(DEEPEST, nearest + 1) &&
        promise(ordered[0]) - promise(line) < margin * most &&
        (shanten === 1 || line.rough.gain > pushCost);
      if (!isNear && !isRival && line !== pass && !hands.has(line.hand)) continue;
      chosen.push(line);
      hands.add(line.hand);
    }
    // A far line that stands alone needs no second opinion, unless there is a risk to weigh.
    const isClear =
      hands.size === 1 && chosen[0].hand.shanten === DEEPEST && pushCost < RISK_TO_WEIGH * most;
    return isClear ? [] : chosen;
  }

  /** Searches for as long as the budget lasts, and returns the lines that it got to. */
  private deepen(shortlist: readonly Forecast[]): Forecast[] {
    const { search, graph, outlook } = this;
    const known = new Map<HandNode, Prospect>();
    const searched: Forecast[] = [];
    for (const line of shortlist) {
      const { hand, action } = line;
      if (outlook.table.self.inRiichi || actionInfo(action).type === 'riichi') {
        line.prospect = search.riichi(hand);
      } else if (known.has(hand) || action === PASS || graph.size <= BUDGET[hand.shanten]) {
        line.prospect = known.get(hand) ?? this.searchWithoutRiichi(line);
        known.set(hand, line.prospect);
      } else continue;
      searched.push(line);
    }
    return searched;
  }

  private searchWithoutRiichi({ action, hand, rough }: Forecast): Prospect {
    const { search } = this;
    if (hand.shanten > 0) return this.blend(search.silent(hand), rough, hand.shanten);
    return action === PASS ? search.undecided(hand) : search.silent(hand);
  }

  /** Mixes in the rough prospect, which sees the long detours that the search does not. */
  private blend(searched: Prospect, rough: Prospect, shanten: number): Prospect {
    const time = Math.min(1, this.outlook.draws / DRAWS_FOR_DETOURS);
    const usualShare = shanten === 1 ? ROUGH_SHARE.oneAway : ROUGH_SHARE.twoAway;
    const mix = (found: Worth, roughGain: Worth): Worth => {
      const guess = roughGain - this.pushCost;
      const share = found < BLIND * guess ? ROUGH_SHARE.blind : usualShare;
      return found + time * share * (guess - found);
    };
    return {
      ...searched,
      gain: mix(searched.gain, rough.gain),
      gainOnDraw: mix(searched.gainOnDraw, rough.gainOnDraw),
    };
  }

  /** Brings rough prospects into scale with the searched ones, and keeps them below the best. */
  private scale(lines: readonly Forecast[], searched: readonly Forecast[]): void {
    const { pushCost } = this;
    const found = searched.map(({ prospect }) => Math.max(0, prospect.gain + pushCost));
    const guessed = searched.reduce((sum, { rough }) => sum + rough.gain, 0);
    const foundInAll = found.reduce((sum, gain) => sum + gain, 0);
    const ratio = guessed > 0 ? UNSEARCHED.share * Math.min(1, foundInAll / guessed) : 1;
    const limit = found.length > 0 ? UNSEARCHED.ofBest * Math.max(...found) : Infinity;
    const scaled = (gain: Worth): Worth => Math.min(limit, ratio * gain) - pushCost;
    for (const line of lines) {
      const { gain, gainOnDraw, winChance, points } = line.rough;
      line.prospect = {
        gain: scaled(gain),
        gainOnDraw: scaled(gainOnDraw),
        winChance: ratio * winChance,
        points,
      };
    }
  }
}

/** `foldCost` is what it would cost the seat to give up at a later turn. */
export function forecast(outlook: Outlook, lines: readonly Line[], foldCost: Worth): Forecast[] {
  return new Forecaster(outlook, foldCost).forecast(lines);
}
