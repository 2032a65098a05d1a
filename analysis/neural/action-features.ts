// What is known of one action: ExpertBot's figures, the tile that it offers and the hand it leaves.
import { PASS, actionInfo, type ActionType } from '../../game/engine/actions';
import { regularShanten, sevenPairsShanten } from '../../game/hand/shanten';
import { countOf, type Counts } from '../../game/tiles/counts';
import { isHonour, isOrphan, isRed, kindOf, suitOf, type Kind } from '../../game/tiles/tile';
import { doraAmong, doraShown } from '../evaluation/holding';
import { depthOf, hasKind, hasNeighbour } from '../evaluation/kinds';
import type { Worth } from '../evaluation/payoffs';
import type { TableReading } from '../evaluation/reading';
import type { Situation } from '../evaluation/situation';
import { drawsAhead, drawsBehind } from '../evaluation/timeline';
import type { Reason } from '../expert/advice';
import type { Appraisal } from '../expert/adviser';
import { withMelds } from '../search/atlas';
import type { ValuedPlay } from '../search/valuation';
import { meanPointsOf, type Waits } from '../search/waits';
import type { Decision, Features } from './decision';
import { SHAPE_FEATURES } from './shape';

/** An action after which the round goes on. */
export class Candidate {
  readonly situation: Situation;
  readonly table: TableReading;
  readonly type: ActionType;
  readonly reason: Reason;
  readonly play: ValuedPlay;
  readonly playing: Worth;
  readonly foldCost: Worth;
  /** The kind that opponents may claim, or -1. */
  readonly offered: Kind;
  /** How many opponents draw before the seat does. */
  readonly ahead: number;
  readonly concealed: Readonly<Counts>;
  readonly allTiles: Readonly<Counts>;
  readonly waits: Waits | null;
  /** For each tile that is kept, cheapest first: the cost of its discard now, and later. */
  readonly costsNow: Float64Array;
  readonly costsLater: Float64Array;

  constructor(
    readonly decision: Decision,
    readonly score: Worth,
    { action, reason, working }: Required<Appraisal>,
  ) {
    const { situation, view } = decision;
    const { offered, hand, holding } = working.play;
    this.situation = situation;
    this.table = situation.table;
    this.type = actionInfo(action).type;
    this.reason = reason;
    this.play = working.play;
    this.playing = working.playing;
    this.foldCost = working.foldCost;
    this.offered = offered === null ? -1 : kindOf(offered);
    const drawsAgain = this.type === 'north' || this.type.endsWith('Kan');
    const afterDiscard = drawsAgain ? 0 : situation.threats.length;
    this.ahead = action === PASS ? drawsAhead(view.table, view.seat) : afterDiscard;
    this.concealed = hand.counts;
    this.allTiles = withMelds(hand.counts, hand.family);
    this.waits = hand.shanten === 0 ? decision.waitScorer.waitsOf(hand.id) : null;

    this.costsNow = new Float64Array(holding.tiles.length);
    this.costsLater = new Float64Array(holding.tiles.length);
    holding.tiles.forEach((tile, index) => {
      const kind = kindOf(tile);
      if (kind === this.offered) return;
      this.costsNow[index] = situation.costNow[kind];
      this.costsLater[index] = situation.costLater[kind];
    });
    this.costsNow.sort();
    this.costsLater.sort();
  }

  /** Of the unseen tiles that the hand needs, the share whose kind passes a test. */
  usefulShare(test: (kind: Kind) => boolean): number {
    let copies = 0;
    for (const kind of this.play.hand.useful) {
      if (test(kind)) copies += this.table.unseen[kind];
    }
    return copies / Math.max(1, this.reason.ukeire);
  }

  /** Whether the seat will have discarded the kind. */
  hasDiscarded(kind: Kind): boolean {
    const { river } = this.table.self.player;
    return kind === this.offered || river.some(({ tile }) => kindOf(tile) === kind);
  }

  /** A small cost as a feature. */
  cost(worth: Worth): number {
    return this.decision.inStakes(10 * worth);
  }

  /** Of the cheapest so many tiles. */
  meanCost(costs: Float64Array, tiles: number): number {
    const count = Math.min(tiles, costs.length);
    let sum = 0;
    for (let index = 0; index < count; index++) sum += costs[index];
    return this.cost(sum / count);
  }
}

function isSuji({ table, offered }: Candidate, kind: Kind): boolean {
  const isCut = (step: number): boolean =>
    hasNeighbour(table.self.safe, kind, step) ||
    (offered === kind + step && Math.floor(offered / 9) === suitOf(kind));
  return !isHonour(kind) && Number(isCut(-3)) + Number(isCut(3)) === (depthOf(kind) >= 3 ? 2 : 1);
}

/** The cost of the dearest tile that is alone in the hand, and so will have to go. */
function dearestSpare({ play: { holding }, concealed, situation }: Candidate): Worth {
  let dearest = 0;
  for (const tile of holding.tiles) {
    const kind = kindOf(tile);
    if (countOf(concealed, kind) > 1) continue;
    const isBeside = (step: number): boolean =>
      Math.floor((kind + step) / 9) === suitOf(kind) && countOf(concealed, kind + step) > 0;
    if (!isHonour(kind) && (isBeside(-1) || isBeside(1))) continue;
    dearest = Math.max(dearest, situation.costNow[kind] + situation.costLater[kind] / 4);
  }
  return dearest;
}

/** The chance that an opponent holds a pair of the offered value honour, but for a factor. */
function feedsValue({ offered, table }: Candidate): number {
  if (!isHonour(offered)) return 0;
  const han = table.opponents.reduce((sum, opponent) => sum + opponent.hanFor(offered), 0);
  return (han * table.unseen[offered] * (table.unseen[offered] - 1)) / 18;
}

function doraKept({ play: { holding }, table }: Candidate): number {
  return doraAmong(holding.tiles, table.dora) + doraShown(holding, table.dora);
}

function dangerTo({ decision, offered }: Candidate, index: number): number {
  return offered < 0 ? 0 : 10 * (decision.threats[index]?.danger[offered] ?? 0);
}

const logPoints = (points: number): number => Math.log1p(points / 1000);

export const ACTION_FEATURES: Features<Candidate> = {
  // What it does.
  riichi: ({ type, table }) => type === 'riichi' || table.self.inRiichi,
  call: ({ type }) => type === 'chi' || type === 'pon',
  kan: ({ type }) => type.endsWith('Kan'),
  ahead: ({ ahead }) => ahead / 3,
  draws: ({ decision, ahead }) => drawsBehind(decision.view.table, ahead) / 18,

  // ExpertBot's figures.
  gain: ({ decision, score }) => decision.inStakes(score - decision.idle),
  playing: ({ decision, playing }) => decision.inStakes(playing),
  folds: ({ reason }) => reason.kind === 'fold',
  foldCost: (of) => of.cost(of.foldCost),
  roughGain: ({ decision, play }) => decision.inStakes(play.rough.gain),
  winChance: ({ reason }) => reason.winChance,
  roughWinChance: ({ play }) => play.rough.winChance,
  points: ({ play }) => logPoints(play.value.points),
  roughPoints: ({ play }) => logPoints(play.rough.points),
  searched: ({ play }) => play.isSearched,

  // The tile that it offers.
  dealInChance: ({ reason }) => 10 * reason.dealInChance,
  costNow: (of) => of.play.offered !== null && of.cost(of.situation.discardCost(of.play.offered)),
  danger1: (of) => dangerTo(of, 0),
  danger2: (of) => dangerTo(of, 1),
  offersDora: ({ play, offered, table }) =>
    play.offered !== null && table.dora[offered] + Number(isRed(play.offered)) / 2,
  feedsValue,

  // How near the hand is.
  tenpai: ({ reason }) => reason.shanten === 0,
  oneAway: ({ reason }) => reason.shanten === 1,
  shanten: ({ reason }) => reason.shanten / 3,
  regularShanten: ({ concealed, play }) =>
    regularShanten(concealed, 4 - play.holding.melds.length) / 3,
  sevenPairsShanten: ({ concealed, play }) =>
    play.holding.melds.length > 0 ? 2 : sevenPairsShanten(concealed) / 3,
  ukeire: ({ reason }) => Math.log1p(reason.ukeire) / 2,
  speed: ({ play }) => 3 * play.hand.speed,
  usefulOrphans: (of) => of.usefulShare(isOrphan),
  usefulPons: (of) => of.usefulShare((kind) => countOf(of.concealed, kind) === 2),
  usefulDiscarded: (of) => of.usefulShare((kind) => of.hasDiscarded(kind)),
  usefulDora: (of) => of.usefulShare((kind) => of.table.dora[kind] > 0),

  // Its waits, with their chances in one turn.
  silentRon: ({ waits }) => waits !== null && 10 * waits.silent.ron,
  silentTsumo: ({ waits }) => waits !== null && 10 * waits.silent.tsumo,
  silentPoints: ({ waits }) => waits !== null && logPoints(meanPointsOf(waits.silent)),
  riichiRon: ({ waits }) => 10 * (waits?.riichi?.ron ?? 0),
  sujiWaits: (of) => of.waits !== null && of.usefulShare((kind) => isSuji(of, kind)),
  safeWaits: (of) =>
    of.waits !== null &&
    of.usefulShare((kind) => hasKind(of.decision.threats[0].opponent.safe, kind)),

  // Its shape and yaku.
  closed: ({ play }) => play.hand.family.isClosed,
  melds: ({ play }) => play.holding.melds.length / 2,
  dora: (of) => Math.min(6, doraKept(of)) / 2,
  ...SHAPE_FEATURES,

  // What it keeps for defence.
  safestNow: (of) => of.meanCost(of.costsNow, 1),
  threeSafestNow: (of) => of.meanCost(of.costsNow, 3),
  allNow: (of) => of.meanCost(of.costsNow, Infinity),
  safestLater: (of) => of.meanCost(of.costsLater, 1),
  threeSafestLater: (of) => of.meanCost(of.costsLater, 3),
  allLater: (of) => of.meanCost(of.costsLater, Infinity),
  dearestSpare: (of) => of.cost(dearestSpare(of)),
  keptBesideDora: ({ play: { holding }, table }) =>
    holding.tiles.filter((tile) => isBesideDora(table.dora, kindOf(tile))).length / 2,
};

function isBesideDora(dora: readonly number[], kind: Kind): boolean {
  if (isHonour(kind)) return false;
  return (kind % 9 > 0 && dora[kind - 1] > 0) || (kind % 9 < 8 && dora[kind + 1] > 0);
}
