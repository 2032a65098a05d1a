// Puts a score on each legal action of one decision.
import { NINE_TERMINALS, actionInfo, type Action } from '../../game/engine/actions';
import { legalActions } from '../../game/engine/view';
import { winOf } from '../../game/engine/winning';
import { scoreWin } from '../../game/score/score';
import { without } from '../../game/tiles/tile';
import type { Advice, Reason, ReasonKind } from './advice';
import { drawsAhead } from './draws';
import { forecast, type Forecast } from './forecast';
import { linesOf } from './lines';
import type { Outlook } from './outlook';
import type { Worth } from './stakes';

/** A chance of dealing in from which a discard counts as a push. */
const REAL_RISK = 0.025;
/** Fewer hands wait on a tile whose other copies are in a pon. */
const RISK_OF_ADDED_KAN = 0.7;
/** The chance that a hand which plays on needs its safe tiles after all. */
const FOLDS_LATER = 0.5;
/** Between equally safe ways to fold, the one that keeps the better hand wins by this much. */
const TIE_BREAK = 0.002;
/** A call to tenpai with less chance of a win than this is made for the draw's payment. */
const HOPELESS = 0.01;
/** The share that a kan's indicator adds to the hand's gain. A closed hand may get its ura too. */
const KAN_GAIN = { closed: 0.25, open: 0.15 };
/** What the indicator costs for each opponent, and further for one who is tenpai. */
const KAN_COST = { any: 0.004, tenpai: 0.02 };

/** Best first. */
export function adviceAt(outlook: Outlook): Advice[] {
  const { view } = outlook.table;
  const { tiles } = view.hand;
  const legal = legalActions(view);
  const safest = tiles.reduce((a, b) => (outlook.discardCost(b) < outlook.discardCost(a) ? b : a));
  const usualFoldCost = outlook.foldCost(without(tiles, [safest]), null);

  const best = new Map<Action, Advice>();
  const lines = legal.flatMap((action) => linesOf(view, action));
  for (const line of forecast(outlook, lines, usualFoldCost)) {
    const advice = adviceOn(outlook, line, usualFoldCost);
    const rival = best.get(line.action);
    if (!rival || advice.score > rival.score) best.set(line.action, advice);
  }
  const playingOn = [...best.values()].sort(byScore);
  const endings = legal
    .filter((action) => !best.has(action))
    .map((action) => adviceOnEnding(outlook, action, playingOn[0]));
  return [...endings, ...playingOn].sort(byScore);
}

const byScore = (a: Advice, b: Advice): number => b.score - a.score;

function adviceOn(outlook: Outlook, line: Forecast, usualFoldCost: Worth): Advice {
  const { self, unseen } = outlook.table;
  const { action, offered, holding, hand, prospect } = line;
  const { type } = actionInfo(action);
  const exposure = type === 'addedKan' ? RISK_OF_ADDED_KAN : 1;
  const dealInChance = offered === null ? 0 : exposure * outlook.dealInChance(offered);
  const cost = offered === null ? 0 : exposure * outlook.discardCost(offered);

  let playing = gainOf(outlook, line);
  let folding = -Infinity;
  if (type !== 'riichi' && !self.inRiichi) {
    const foldCost = outlook.foldCost(holding.tiles, offered);
    playing -= FOLDS_LATER * (foldCost - usualFoldCost);
    folding = TIE_BREAK * line.rough.winChance - foldCost;
  }
  const reason: Reason = {
    kind: reasonKind(line, folding > playing, dealInChance),
    shanten: hand.shanten,
    ukeire: hand.useful.reduce((sum, kind) => sum + unseen[kind], 0),
    winChance: Math.min(1, Math.max(0, prospect.winChance)),
    points: 100 * Math.round(prospect.points / 100),
    dealInChance,
  };
  const gain = (1 - dealInChance) * Math.max(playing, folding) - cost;
  return { action, score: outlook.silent.idle[outlook.draws] + gain, reason };
}

/** The gain of playing on, once the line's tile has passed. */
function gainOf(outlook: Outlook, { action, prospect, hand }: Forecast): Worth {
  const { threats, draw } = outlook;
  const { table, seat } = outlook.table.view;
  const { gain, gainOnDraw } = prospect;
  const { type } = actionInfo(action);
  if (type === 'pass') {
    const ahead = drawsAhead(table, seat);
    if (table.tilesLeft <= ahead) return gain;
    return gainOnDraw + (ahead / threats.length) * (gain - gainOnDraw);
  }
  if (type === 'north') return gainOnDraw;
  if (!type.endsWith('Kan')) return gain;
  const own = (hand.frame.isClosed ? KAN_GAIN.closed : KAN_GAIN.open) * Math.max(0, gainOnDraw);
  const theirs = threats.reduce(
    (sum, { tenpai }) => sum + KAN_COST.any + KAN_COST.tenpai * tenpai,
    0,
  );
  return gainOnDraw + own - theirs - (outlook.table.self.inRiichi ? 0 : draw.costNow);
}

function reasonKind(
  { action, hand, prospect }: Forecast,
  isFolding: boolean,
  risk: number,
): ReasonKind {
  const { type } = actionInfo(action);
  if (type === 'riichi' || type === 'north') return type;
  if (type.endsWith('Kan')) return 'kan';
  if (type === 'chi' || type === 'pon') {
    return hand.shanten === 0 && prospect.winChance < HOPELESS ? 'lateTenpai' : 'call';
  }
  if (isFolding) return 'fold';
  if (type === 'pass') return 'pass';
  if (risk >= REAL_RISK) return 'push';
  return hand.shanten === 0 ? 'tenpai' : 'build';
}

/** A win or nine terminals. `rival` is the best way to play on. */
function adviceOnEnding(outlook: Outlook, action: Action, rival: Advice): Advice {
  const { stakes } = outlook;
  const { table, hand, seat } = outlook.table.view;
  if (action === NINE_TERMINALS) {
    const reason: Reason = { ...rival.reason, kind: 'abort', dealInChance: 0 };
    return { action, score: stakes.abortiveDraw(), reason };
  }
  const score = scoreWin(winOf(table, hand), table.rules)!;
  const { points } = score;
  const base = stakes.baseOfScore(score);
  const worth = stakes.win(seat, table.turn, base);
  // The other scores are estimates, so only a win that ends the game in last place yields to them.
  const mayYield = !outlook.table.self.inRiichi && stakes.sealsLastPlace(table.turn, base);
  return {
    action,
    score: mayYield ? worth : Math.max(worth, rival.score),
    reason: { kind: 'win', shanten: -1, ukeire: 0, winChance: 1, points, dealInChance: 0 },
  };
}
