// Features of one action: ExpertBot's evaluation, the tile that it exposes and the hand it leaves.
import { PASS, actionInfo, type ActionType } from '../../game/engine/actions';
import { regularShanten, sevenPairsShanten } from '../../game/hand/shanten';
import { copyCounts, countOf, type Counts } from '../../game/tiles/counts';
import { isHonour, isOrphan, isRed, kindOf, type Kind } from '../../game/tiles/tile';
import type { PlayEvaluation } from '../expert/evaluation';
import type { FeatureSet } from '../features/encoding';
import { doraAmong, doraShown } from '../features/hand-tiles';
import { addToMask, countNeighbours, hasKind, sujiOf } from '../features/kinds';
import type { TableSummary } from '../features/table-summary';
import { withMelds } from '../features/waits';
import type { Utility } from '../placement/payoffs';
import type { EvaluatedPlay } from '../search/play-evaluator';
import type { Situation } from '../search/situation';
import { opponentDrawsFirst, ownDrawsLeft } from '../search/timeline';
import { meanPointsOf, type WaitChances } from '../search/wait-scorer';
import type { DecisionContext } from './decision-context';
import { SHAPE_FEATURES } from './shape-features';

/** The input of the action features, for an action that does not end the round. */
export class ActionContext {
  readonly situation: Situation;
  readonly table: TableSummary;
  readonly type: ActionType;
  readonly play: EvaluatedPlay;
  /** The kind that opponents may claim, or -1. */
  readonly exposedKind: Kind;
  /** How many opponents draw before the seat does. */
  readonly drawsFirst: number;
  readonly concealed: Readonly<Counts>;
  readonly allTiles: Readonly<Counts>;
  readonly waits: WaitChances | null;
  /** The present and the future discard cost of each kept tile, in ascending order. */
  readonly costsNow: Float64Array;
  readonly costsLater: Float64Array;

  constructor(
    readonly decision: DecisionContext,
    readonly evaluation: PlayEvaluation,
  ) {
    const { action, play } = evaluation;
    const { situation, view } = decision;
    const { exposedTile, node, hand } = play;
    this.situation = situation;
    this.table = situation.table;
    this.type = actionInfo(action).type;
    this.play = play;
    this.exposedKind = exposedTile === null ? -1 : kindOf(exposedTile);
    const drawsAgain = this.type === 'north' || this.type.endsWith('Kan');
    const afterDiscard = drawsAgain ? 0 : situation.threats.length;
    this.drawsFirst = action === PASS ? opponentDrawsFirst(view.table, view.seat) : afterDiscard;
    this.concealed = node.counts;
    this.allTiles = withMelds(node.counts, node.meldState);
    this.waits = node.shanten === 0 ? decision.waitScorer.chancesOf(node.id) : null;

    this.costsNow = new Float64Array(hand.tiles.length);
    this.costsLater = new Float64Array(hand.tiles.length);
    hand.tiles.forEach((tile, index) => {
      const kind = kindOf(tile);
      if (kind === this.exposedKind) return;
      this.costsNow[index] = situation.costNow[kind];
      this.costsLater[index] = situation.costLater[kind];
    });
    this.costsNow.sort();
    this.costsLater.sort();
  }

  /** Of the unseen tiles that the hand needs, the share whose kind passes a test. */
  usefulShare(test: (kind: Kind) => boolean): number {
    let copies = 0;
    for (const kind of this.play.node.useful) {
      if (test(kind)) copies += this.table.unseen[kind];
    }
    return copies / Math.max(1, this.evaluation.ukeire);
  }

  /** Whether the seat will have discarded the kind. */
  hasDiscarded(kind: Kind): boolean {
    const { river } = this.table.self.player;
    return kind === this.exposedKind || river.some(({ tile }) => kindOf(tile) === kind);
  }

  /** Scales a discard cost, which is small, to the range of a feature. */
  scaleCost(utility: Utility): number {
    return this.decision.inStakes(10 * utility);
  }

  /** The scaled mean cost of the cheapest `tiles` tiles. */
  meanCost(costs: Float64Array, tiles: number): number {
    const count = Math.min(tiles, costs.length);
    let sum = 0;
    for (let index = 0; index < count; index++) sum += costs[index];
    return this.scaleCost(sum / count);
  }
}

/** The share of the waits that are suji, counting the exposed tile as discarded. */
function sujiShare(input: ActionContext): number {
  const safe = copyCounts(input.table.self.safe);
  if (input.exposedKind >= 0) addToMask(safe, input.exposedKind);
  const suji = sujiOf(safe);
  return input.usefulShare((kind) => hasKind(suji, kind));
}

/** The highest cost among the hand's isolated tiles, which will have to be discarded. */
function maxIsolatedCost({ play: { hand }, concealed, situation }: ActionContext): Utility {
  let max = 0;
  for (const tile of hand.tiles) {
    const kind = kindOf(tile);
    if (countOf(concealed, kind) > 1 || countNeighbours(concealed, kind, 1) > 0) continue;
    max = Math.max(max, situation.costNow[kind] + situation.costLater[kind] / 4);
  }
  return max;
}

/** Proportional to the chance that an opponent holds a pair of the exposed value honour. */
function feedsValue({ exposedKind, table }: ActionContext): number {
  if (!isHonour(exposedKind)) return 0;
  const han = table.opponents.reduce((sum, opponent) => sum + opponent.yakuhaiHan(exposedKind), 0);
  return (han * table.unseen[exposedKind] * (table.unseen[exposedKind] - 1)) / 18;
}

function doraKept({ play: { hand }, table }: ActionContext): number {
  return doraAmong(hand.tiles, table.dora) + doraShown(hand, table.dora);
}

function dangerTo({ decision, exposedKind }: ActionContext, index: number): number {
  return exposedKind < 0 ? 0 : 10 * (decision.threats[index]?.danger[exposedKind] ?? 0);
}

const logPoints = (points: number): number => Math.log1p(points / 1000);

export const ACTION_FEATURES: FeatureSet<ActionContext> = {
  // The action's type and timing.
  riichi: ({ type, table }) => type === 'riichi' || table.self.inRiichi,
  call: ({ type }) => type === 'chi' || type === 'pon',
  kan: ({ type }) => type.endsWith('Kan'),
  ahead: ({ drawsFirst }) => drawsFirst / 3,
  draws: ({ decision, drawsFirst }) => ownDrawsLeft(decision.view.table, drawsFirst) / 18,

  // ExpertBot's evaluation.
  gain: ({ decision, evaluation }) => decision.inStakes(evaluation.score - decision.baseline),
  playing: ({ decision, evaluation }) => decision.inStakes(evaluation.pushGain),
  folds: ({ evaluation }) => evaluation.thenFolds,
  foldCost: (input) => input.scaleCost(input.evaluation.foldCost),
  roughGain: ({ decision, play }) => decision.inStakes(play.rough.gain),
  winChance: ({ play }) => Math.min(1, Math.max(0, play.value.winChance)),
  roughWinChance: ({ play }) => play.rough.winChance,
  points: ({ play }) => logPoints(play.value.points),
  roughPoints: ({ play }) => logPoints(play.rough.points),
  searched: ({ play }) => play.isSearched,

  // The exposed tile.
  dealInChance: ({ evaluation }) => 10 * evaluation.dealInChance,
  costNow: (input) => input.scaleCost(input.situation.discardCost(input.play.exposedTile)),
  danger1: (input) => dangerTo(input, 0),
  danger2: (input) => dangerTo(input, 1),
  offersDora: ({ play, exposedKind, table }) =>
    play.exposedTile !== null && table.dora[exposedKind] + Number(isRed(play.exposedTile)) / 2,
  feedsValue,

  // The hand's distance from tenpai.
  tenpai: ({ play }) => play.node.shanten === 0,
  oneAway: ({ play }) => play.node.shanten === 1,
  shanten: ({ play }) => play.node.shanten / 3,
  regularShanten: ({ concealed, play }) =>
    regularShanten(concealed, 4 - play.hand.melds.length) / 3,
  sevenPairsShanten: ({ concealed, play }) =>
    play.hand.melds.length > 0 ? 2 : sevenPairsShanten(concealed) / 3,
  ukeire: ({ evaluation }) => Math.log1p(evaluation.ukeire) / 2,
  speed: ({ play }) => 3 * play.node.speed,
  usefulOrphans: (input) => input.usefulShare(isOrphan),
  usefulPons: (input) => input.usefulShare((kind) => countOf(input.concealed, kind) === 2),
  usefulDiscarded: (input) => input.usefulShare((kind) => input.hasDiscarded(kind)),
  usefulDora: (input) => input.usefulShare((kind) => input.table.dora[kind] > 0),

  // Its waits, with their chances in one turn.
  silentRon: ({ waits }) => waits !== null && 10 * waits.dama.ron,
  silentTsumo: ({ waits }) => waits !== null && 10 * waits.dama.tsumo,
  silentPoints: ({ waits }) => waits !== null && logPoints(meanPointsOf(waits.dama)),
  riichiRon: ({ waits }) => 10 * (waits?.riichi?.ron ?? 0),
  sujiWaits: (input) => input.waits !== null && sujiShare(input),
  safeWaits: (input) =>
    input.waits !== null &&
    input.usefulShare((kind) => hasKind(input.decision.threats[0].opponent.safe, kind)),

  // Its shape and yaku.
  closed: ({ play }) => play.node.meldState.isClosed,
  melds: ({ play }) => play.hand.melds.length / 2,
  dora: (input) => Math.min(6, doraKept(input)) / 2,
  ...SHAPE_FEATURES,

  // The safety of its tiles.
  safestNow: (input) => input.meanCost(input.costsNow, 1),
  threeSafestNow: (input) => input.meanCost(input.costsNow, 3),
  allNow: (input) => input.meanCost(input.costsNow, Infinity),
  safestLater: (input) => input.meanCost(input.costsLater, 1),
  threeSafestLater: (input) => input.meanCost(input.costsLater, 3),
  allLater: (input) => input.meanCost(input.costsLater, Infinity),
  dearestSpare: (input) => input.scaleCost(maxIsolatedCost(input)),
  keptBesideDora: ({ play: { hand }, table }) =>
    hand.tiles.filter((tile) => isBesideDora(table.dora, kindOf(tile))).length / 2,
};

function isBesideDora(dora: readonly number[], kind: Kind): boolean {
  if (isHonour(kind)) return false;
  return (kind % 9 > 0 && dora[kind - 1] > 0) || (kind % 9 < 8 && dora[kind + 1] > 0);
}
