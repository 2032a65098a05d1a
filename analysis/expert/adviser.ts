// Puts a score on each legal action of one decision.
import { NINE_TERMINALS, actionInfo, type Action } from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import { winOf } from '../../game/engine/winning';
import { scoreWin } from '../../game/score/score';
import { without } from '../../game/tiles/tile';
import { estimatesFor, type Checkpoint } from '../evaluation/checkpoint';
import type { ExpertParameters } from '../evaluation/parameters';
import { Payoffs, baseOfScore, type Worth } from '../evaluation/payoffs';
import { playsOf } from '../evaluation/plays';
import { readTable } from '../evaluation/reading';
import { Situation, type Reread } from '../evaluation/situation';
import { drawsAhead } from '../evaluation/timeline';
import { HandAtlas } from '../search/atlas';
import { Valuation, type ValuedPlay } from '../search/valuation';
import type { Advice, Reason, ReasonKind } from './advice';

/** Advice with the working behind it, which an action that ends the round does not have. */
export interface Appraisal extends Advice {
  readonly working?: {
    readonly play: ValuedPlay;
    /** The gain of playing on, and the cost of giving up, once the play's tile has passed. */
    readonly playing: Worth;
    readonly foldCost: Worth;
  };
}

export class Adviser {
  /** Kept between decisions only to save working them out again. */
  private payoffs?: Payoffs;
  private atlas?: HandAtlas;

  constructor(
    private readonly checkpoint: Checkpoint,
    private readonly parameters: ExpertParameters,
    private readonly reread?: Reread,
  ) {}

  /** Best first. A seat that has nothing to decide can be given PASS, to value its waiting. */
  advise(view: SeatView, actions: readonly Action[] = legalActions(view)): Advice[] {
    const appraisals = appraise(this.situationAt(view), actions);
    return appraisals.map(({ action, score, reason }) => ({ action, score, reason }));
  }

  situationAt(view: SeatView): Situation {
    const { table, seat } = view;
    if (!this.atlas?.holdsFor(table, seat)) this.atlas = new HandAtlas(table, seat);
    const { checkpoint, parameters, atlas, reread } = this;
    const estimates = estimatesFor(checkpoint, table.rules);
    const payoffs = this.payoffsAt(view);
    return new Situation(estimates, parameters, readTable(view), payoffs, atlas, reread);
  }

  payoffsAt({ table, seat }: SeatView): Payoffs {
    if (this.payoffs?.holdFor(table, seat)) return this.payoffs;
    const estimates = estimatesFor(this.checkpoint, table.rules);
    return (this.payoffs = new Payoffs(estimates, this.parameters, table, seat));
  }
}

/** Best first. */
export function appraise(situation: Situation, legal: readonly Action[]): Appraisal[] {
  const { view } = situation.table;
  const { tiles } = view.hand;
  const safest = tiles.reduce((a, b) =>
    situation.discardCost(b) < situation.discardCost(a) ? b : a,
  );
  const usualFoldCost = situation.foldCost(without(tiles, [safest]), null);

  const best = new Map<Action, Appraisal>();
  const plays = legal.flatMap((action) => playsOf(view, action));
  for (const play of new Valuation(situation, usualFoldCost).valuePlays(plays)) {
    const advice = adviceOn(situation, play, usualFoldCost);
    const rival = best.get(play.action);
    if (!rival || advice.score > rival.score) best.set(play.action, advice);
  }
  const playingOn = [...best.values()].sort(byScore);
  const endings = legal
    .filter((action) => !best.has(action))
    .map((action) => adviceOnEnding(situation, action, playingOn[0]));
  return [...endings, ...playingOn].sort(byScore);
}

const byScore = (a: Advice, b: Advice): number => b.score - a.score;

function adviceOn(situation: Situation, play: ValuedPlay, usualFoldCost: Worth): Appraisal {
  const { parameters } = situation;
  const { self, unseen } = situation.table;
  const { action, offered, holding, hand, value } = play;
  const { type } = actionInfo(action);
  const exposure = type === 'addedKan' ? parameters.addedKanRisk : 1;
  const dealInChance = offered === null ? 0 : exposure * situation.dealInChance(offered);
  const cost = offered === null ? 0 : exposure * situation.discardCost(offered);

  let playing = gainOf(situation, play);
  let folding = -Infinity;
  let foldCost = 0;
  if (type !== 'riichi' && !self.inRiichi) {
    foldCost = situation.foldCost(holding.tiles, offered);
    playing -= parameters.foldsLater * (foldCost - usualFoldCost);
    folding = parameters.foldTieBreak * play.rough.winChance - foldCost;
  }
  const reason: Reason = {
    kind: reasonKind(situation, play, folding > playing, dealInChance),
    shanten: hand.shanten,
    ukeire: hand.useful.reduce((sum, kind) => sum + unseen[kind], 0),
    winChance: Math.min(1, Math.max(0, value.winChance)),
    points: 100 * Math.round(value.points / 100),
    dealInChance,
  };
  const gain = (1 - dealInChance) * Math.max(playing, folding) - cost;
  const score = situation.silent.idle[situation.draws] + gain;
  return { action, score, reason, working: { play, playing, foldCost } };
}

/** The gain of playing on, once the play's tile has passed. */
function gainOf(situation: Situation, { action, value, hand }: ValuedPlay): Worth {
  const { threats, draw } = situation;
  const { table, seat } = situation.table.view;
  const { gain, gainOnDraw } = value;
  const { type } = actionInfo(action);
  if (type === 'pass') {
    const ahead = drawsAhead(table, seat);
    if (table.tilesLeft <= ahead) return gain;
    return gainOnDraw + (ahead / threats.length) * (gain - gainOnDraw);
  }
  if (type === 'north') return gainOnDraw;
  if (!type.endsWith('Kan')) return gain;
  const { closedKanGain, openKanGain, kanCost, kanCostOfTenpai } = situation.parameters;
  const own = (hand.family.isClosed ? closedKanGain : openKanGain) * Math.max(0, gainOnDraw);
  const theirs = threats.reduce((sum, { tenpai }) => sum + kanCost + kanCostOfTenpai * tenpai, 0);
  return gainOnDraw + own - theirs - (situation.table.self.inRiichi ? 0 : draw.costNow);
}

function reasonKind(
  { parameters, threats, table }: Situation,
  { action, hand, value }: ValuedPlay,
  isFolding: boolean,
  risk: number,
): ReasonKind {
  const { hopelessChance, lateTiles, realRisk, realThreat } = parameters;
  const { type } = actionInfo(action);
  if (type === 'riichi' || type === 'north') return type;
  if (type.endsWith('Kan')) return 'kan';
  if (type === 'chi' || type === 'pon') {
    const isHopeless = hand.shanten === 0 && value.winChance < hopelessChance;
    return isHopeless && table.view.table.tilesLeft <= lateTiles ? 'lateTenpai' : 'call';
  }
  if (isFolding && threats.some(({ tenpai }) => tenpai >= realThreat)) return 'fold';
  if (type === 'pass') return 'pass';
  if (risk >= realRisk) return 'push';
  return hand.shanten === 0 ? 'tenpai' : 'build';
}

/** A win or nine terminals. `rival` is the best way to play on. */
function adviceOnEnding(situation: Situation, action: Action, rival: Advice): Advice {
  const { payoffs } = situation;
  const { table, hand, seat } = situation.table.view;
  if (action === NINE_TERMINALS) {
    const reason: Reason = { ...rival.reason, kind: 'abort', dealInChance: 0 };
    return { action, score: payoffs.abortiveDraw(), reason };
  }
  const score = scoreWin(winOf(table, hand), table.rules)!;
  const { points } = score;
  const base = baseOfScore(score, table.rules);
  const worth = payoffs.win(seat, table.turn, base);
  // The other scores are estimates, so only a win that ends the game in last place yields to them.
  const mayYield = !situation.table.self.inRiichi && payoffs.sealsLastPlace(table.turn, base);
  return {
    action,
    score: mayYield ? worth : Math.max(worth, rival.score),
    reason: { kind: 'win', shanten: -1, ukeire: 0, winChance: 1, points, dealInChance: 0 },
  };
}
