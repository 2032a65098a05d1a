// Compares candidate actions by playing each for a few turns with the same hands and draws. These
// common random numbers leave far less noise than trying one action in a real game.
import { PASS, TSUMO, type Action } from '../../game/engine/actions';
import { clone } from '../../game/engine/clone';
import {
  firstWaitingSeat,
  nextSeat,
  turnsAfter,
  type Player,
  type Seat,
  type State,
} from '../../game/engine/state';
import { applyLegal } from '../../game/engine/transitions';
import { borrowView, legalActions, type SeatView } from '../../game/engine/view';
import { nextDrawIndex } from '../../game/engine/wall';
import type { Tile } from '../../game/tiles/tile';
import { ExpertAdviser } from '../expert/adviser';
import { DEFAULT_PARAMETERS } from '../expert/parameters';
import { stateBeforeDraw } from '../luck/chance-events';
import { createDrawLuckMeter } from '../luck/luck';
import {
  DecisionContext,
  selectCandidates,
  type CandidateAction,
} from '../neural/decision-context';
import { NeuralAdviser } from '../neural/neural-adviser';
import type { NeuralWeights } from '../neural/weights';
import type { Utility } from '../placement/payoffs';

/** Control variate coefficients. Any value is unbiased; these minimise the measured variance. */
const LUCK_WEIGHT = { ownDraw: 0.55, otherDraw: 0.9 };

/** A copy of the game for one playout, in which a call does not change any seat's future draws. */
export class PairedGame {
  readonly state: State;
  /** The luck of `seat` in the draws so far, in ranks. */
  luck = 0;
  private readonly luckOfDraw = createDrawLuckMeter();
  private readonly wall: Tile[];
  /** By position in the wall, the original position of the tile that is there. */
  private readonly origins: number[];
  /** By seat, the original position of its next draw. */
  private readonly nextDraws: number[];

  constructor(
    start: Readonly<State>,
    private readonly seat: Seat,
  ) {
    const { table } = start;
    this.state = clone(start);
    this.state.wall = this.wall = start.wall.slice();
    this.origins = this.wall.map((_, place) => place);
    const [top, drawer] = [nextDrawIndex(this.wall, table), nextSeat(table, table.turn)];
    this.nextDraws = table.players.map((_, other) => top + turnsAfter(table, drawer, other));
  }

  play(seat: Seat, action: Action): void {
    const { state, wall, origins, nextDraws } = this;
    const { table } = state;
    const [top, drawer] = [nextDrawIndex(wall, table), nextSeat(table, table.turn)];
    const place = origins.indexOf(nextDraws[drawer], top);
    if (place > top && place < top + table.tilesLeft) {
      [wall[top], wall[place]] = [wall[place], wall[top]];
      [origins[top], origins[place]] = [origins[place], origins[top]];
    }
    applyLegal(state, seat, action);
    if (nextDrawIndex(wall, table) === top) return;
    nextDraws[drawer] += table.players.length;
    this.addLuck(drawer);
  }

  private addLuck(drawer: Seat): void {
    const { state, seat } = this;
    const isOwn = drawer === seat;
    // Other draws have nearly the same effect in every playout, so they cancel anyway.
    if (!isOwn && state.hands[drawer].waits.length + state.hands[seat].waits.length === 0) return;
    const luck = this.luckOfDraw(stateBeforeDraw(state), state.hands[drawer].drawn!)[seat];
    this.luck += luck * (isOwn ? LUCK_WEIGHT.ownDraw : LUCK_WEIGHT.otherDraw);
  }
}

export const PLAYOUT_TURNS = 5;

/** Opponents make most of a playout's moves, so they are ExpertBots with a shallower search. */
const OPPONENT_PARAMETERS = { ...DEFAULT_PARAMETERS, deepestSearch: 1 };

/** NeuralBot's estimate of one action's value. */
interface ActionValue {
  readonly action: Action;
  readonly score: Utility;
  /** The value given that the action's discard does not deal in. */
  readonly ifSafe: Utility;
}

/** Each array has one value per turn of the seat. The last value repeats after the round ends. */
interface Playout {
  /** The seat's estimated value, minus the luck of the draws so far. */
  readonly values: Utility[];
  /** Expected minus actual deal-in loss so far. */
  readonly dealInLuck: Utility[];
}

/** A river matters only in riichi, where the others defend against it. */
const threatKey = ({ riichi, river, melds }: Player): unknown =>
  riichi === 'none' ? melds.length : `(${river.map(({ tile }) => tile).sort()})`;

/** A cache key. It is equal for views that differ too little to change the choice. */
function cacheKey(view: SeatView): string {
  const { seat, hand, table } = view;
  const { tilesLeft, offer, doraIndicators, players } = table;
  const shared = [tilesLeft, offer?.tile, doraIndicators.length, players.map(threatKey)];
  return [seat, hand.tiles, legalActions(view), ...shared].join(' ');
}

/** Runs the playouts of one round, and caches the players' choices across them. */
export class Playouts {
  private readonly advisers: readonly NeuralAdviser[];
  private readonly choices = new Map<string, ActionValue>();
  private readonly opponents = [0, 1, 2, 3].map(() => new ExpertAdviser(OPPONENT_PARAMETERS));
  private readonly opponentChoices = new Map<string, Action>();

  constructor(weights: NeuralWeights) {
    this.advisers = this.opponents.map(() => new NeuralAdviser(weights));
  }

  decisionAt(view: SeatView): DecisionContext {
    return new DecisionContext(this.advisers[view.seat], view);
  }

  evaluate(decision: DecisionContext, candidates: readonly CandidateAction[]): ActionValue[] {
    const { view, baseline } = decision;
    const corrections = this.advisers[view.seat].networkCorrections(decision, candidates);
    return candidates.map(({ evaluation, risk, cost }, at) => {
      const score = evaluation.score + corrections[at];
      const ifSafe = baseline + (score - baseline + cost) / (1 - risk);
      return { action: evaluation.action, score, ifSafe };
    });
  }

  bestAt(decision: DecisionContext): ActionValue {
    const estimates = this.evaluate(decision, selectCandidates(decision));
    if (estimates.length > 0) return estimates.reduce((a, b) => (b.score > a.score ? b : a));
    const [{ action, score }] = decision.evaluations;
    return { action, score, ifSafe: score };
  }

  run(start: Readonly<State>, decision: DecisionContext, first: ActionValue): Playout {
    const { seat } = decision.view;
    const game = new PairedGame(start, seat);
    const { table } = game.state;
    const playout: Playout = { values: [], dealInLuck: [] };
    let lossAvoided = 0;
    const record = (value: Utility): void => {
      playout.values.push(value - game.luck);
      playout.dealInLuck.push(lossAvoided);
    };

    let own = first;
    while (playout.values.length < PLAYOUT_TURNS) {
      lossAvoided += own.ifSafe - own.score;
      game.play(seat, own.action);
      const view = this.playOthers(game, seat);
      if (!view) break;
      own = this.choiceAt(view);
      const hasDrawn = table.step === 'turn' && table.turnBegan === 'draw';
      if (hasDrawn && own.action !== TSUMO) record(own.score);
    }
    if (!table.result) return playout;

    const value = decision.situation.payoffs.utilityOf(table.result);
    if (table.result.winners.some((win) => win.from === seat && win.seat !== seat)) {
      lossAvoided += value - own.ifSafe;
    }
    while (playout.values.length < PLAYOUT_TURNS) record(value);
    return playout;
  }

  /** Advances to the seat's next decision and returns its view, or null if the round ends first. */
  private playOthers(game: PairedGame, own: Seat): SeatView | null {
    while (!game.state.table.result) {
      const view = borrowView(game.state, firstWaitingSeat(game.state));
      const legal = legalActions(view);
      const isForced = legal.length === 1;
      if (view.seat === own && !(isForced && legal[0] === PASS)) return view;
      game.play(view.seat, isForced ? legal[0] : this.opponentChoiceAt(view));
    }
    return null;
  }

  private choiceAt(view: SeatView): ActionValue {
    const key = cacheKey(view);
    if (!this.choices.has(key)) this.choices.set(key, this.bestAt(this.decisionAt(view)));
    return this.choices.get(key)!;
  }

  private opponentChoiceAt(view: SeatView): Action {
    const key = cacheKey(view);
    if (!this.opponentChoices.has(key)) {
      this.opponentChoices.set(key, this.opponents[view.seat].bestAction(view));
    }
    return this.opponentChoices.get(key)!;
  }
}
