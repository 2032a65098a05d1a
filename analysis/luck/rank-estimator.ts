// The value function V: each seat's expected final rank, given all the hands.
import { bySeat, type Seat } from '../../game/engine/state';
import { addKind, removeKind } from '../../game/tiles/counts';
import { kindOf, type Kind, type Tile } from '../../game/tiles/tile';
import { hasKind } from '../features/kinds';
import { IncrementalNetwork, sigmoid } from '../models/network';
import { createDrawBucketer, handBucket, opponentBucket } from './buckets';
import type { OracleState } from './chance-events';
import { DiscardPredictor, type TurnResult } from './discard-predictor';
import { EndingRanks, addScaled, zeroRanks, type Ranks } from './endings';
import { discardInputs, seatInputs } from './inputs';
import type { LuckNetworks } from './model';
import {
  expectationFor,
  toPrediction,
  type RankExpectation,
  type SeatPrediction,
} from './prediction';
import { StateSummary } from './summaries';

/** Evaluates the states of one round in order, and reuses work from one to the next. */
export class RankEstimator {
  private readonly seatNetworks: readonly IncrementalNetwork[];
  private readonly discardNetwork: IncrementalNetwork;
  private lastDraw?: StateSummary;
  private endings?: EndingRanks;

  constructor({ seat, discard }: LuckNetworks, seats: number) {
    this.seatNetworks = Array.from({ length: seats }, () => new IncrementalNetwork(seat));
    this.discardNetwork = new IncrementalNetwork(discard);
  }

  /** Cached until a riichi deposit changes the scores. */
  endingsAt({ table }: Pick<OracleState, 'table'>): EndingRanks {
    if (this.endings?.table.sticks !== table.sticks) this.endings = new EndingRanks(table);
    return this.endings;
  }

  /** V(state): the expected final ranks, with no further draw applied. */
  ranksIn(state: OracleState): Ranks {
    const predictions = this.predictAll(new StateSummary(state));
    return expectationFor(0, predictions, this.endingsAt(state))(predictions[0]);
  }

  /** Returns a function that gives the expected ranks after the seat to move draws a tile. */
  ranksByDraw(state: OracleState): (tile: Tile) => Ranks {
    const draws = new DrawEstimator(this, (this.lastDraw = new StateSummary(state, this.lastDraw)));
    return (tile) => draws.ranksAfter(tile);
  }

  predictAll(summary: StateSummary): SeatPrediction[] {
    const after = { hands: summary.hands, offered: -1, drawsAgain: false };
    return bySeat(summary.table.rules, (seat) => this.predict(summary, after, seat));
  }

  predict(summary: StateSummary, after: TurnResult, seat: Seat): SeatPrediction {
    const outputs = this.seatNetworks[seat].run(seatInputs(summary, after, seat));
    return toPrediction(outputs, this.endingsAt(summary), seat);
  }

  discardChance(predictor: DiscardPredictor, kind: Kind): number {
    predictor.scoreAllDiscards();
    return sigmoid(this.discardNetwork.run(discardInputs(predictor, kind))[0]);
  }
}

/** Evaluates each possible tile of one draw. Tiles in the same bucket share a result. */
class DrawEstimator {
  private readonly predictor: DiscardPredictor;
  private readonly endings: EndingRanks;
  private readonly bucketOf: (tile: Tile) => number;
  private readonly byBucket: Ranks[] = [];
  /** By seat: the prediction if the draw changes nothing, and the other predictions by bucket. */
  private readonly baseline: readonly SeatPrediction[];
  private readonly cached: (Map<number, SeatPrediction> | undefined)[] = [];
  private readonly baselineBucket: number;
  /** The expectation for draws that change no opponent's prediction. */
  private readonly expectation: RankExpectation;
  private expectations?: Map<number, RankExpectation>;
  /** By seat, the bucket of the current draw's effect on that opponent. 0 means no effect. */
  private readonly effects = [0, 0, 0, 0];
  private readonly discardChances: number[] = [];
  private readonly wins: (Ranks | null)[] = [];

  constructor(
    private readonly estimator: RankEstimator,
    private readonly summary: StateSummary,
  ) {
    const { hands, table } = summary;
    this.predictor = new DiscardPredictor(summary);
    this.endings = estimator.endingsAt(summary);
    this.bucketOf = createDrawBucketer(this.predictor);
    this.baseline = estimator.predictAll(summary);
    this.expectation = expectationFor(table.turn, this.baseline, this.endings);
    this.baselineBucket = handBucket(summary, table.turn, hands[table.turn]);
  }

  ranksAfter(tile: Tile): Ranks {
    const bucket = this.bucketOf(tile);
    if (bucket < 0) return this.evaluateDraw(tile);
    return (this.byBucket[bucket] ??= this.evaluateDraw(tile));
  }

  private evaluateDraw(tile: Tile): Ranks {
    const { summary, predictor } = this;
    const { shanten, useful } = summary.hands[predictor.seat];
    const tsumo =
      shanten === 0 && hasKind(useful, kindOf(tile)) && summary.payoutOn(predictor.seat, tile);
    if (tsumo) return this.endings.win(predictor.seat, predictor.seat, tsumo);
    predictor.draw(tile);
    removeKind(summary.wall, kindOf(tile));
    const ifSafe = this.ranksWithoutDealIn(predictor.result());
    addKind(summary.wall, kindOf(tile));
    const mayDealIn = predictor.dealIns.length > 0 || predictor.winners[kindOf(tile)] >= 0;
    return mayDealIn ? this.withDealIns(ifSafe) : ifSafe;
  }

  private ranksWithoutDealIn(after: TurnResult): Ranks {
    const { summary, predictor, effects } = this;
    const kept = after.hands[predictor.seat];
    const isChanged = kept !== summary.hands[predictor.seat];
    const change = isChanged ? handBucket(summary, predictor.seat, kept) - this.baselineBucket : 0;
    const own = this.predict(after, predictor.seat, 2 * change + Number(after.drawsAgain));

    let key = 0;
    for (let seat = 0; seat < after.hands.length; seat++) {
      effects[seat] = seat === predictor.seat ? 0 : opponentBucket(predictor, after, seat);
      key = (Math.imul(key, 0x2545_f491) + effects[seat]) & 0xfff_ffff;
    }
    return key === 0 ? this.expectation(own) : this.expectationAfter(after, key)(own);
  }

  /** `key` is the hash of `effects`. */
  private expectationAfter(after: TurnResult, key: number): RankExpectation {
    const cache = (this.expectations ??= new Map());
    if (!cache.has(key)) {
      const predictions = bySeat(this.summary.table.rules, (seat) =>
        this.predict(after, seat, this.effects[seat]),
      );
      cache.set(key, expectationFor(this.predictor.seat, predictions, this.endings));
    }
    return cache.get(key);
  }

  /** Bucket 0 means that the seat is unaffected. */
  private predict(after: TurnResult, seat: Seat, bucket: number): SeatPrediction {
    if (bucket === 0) return this.baseline[seat];
    const cache = (this.cached[seat] ??= new Map());
    if (!cache.has(bucket)) cache.set(bucket, this.estimator.predict(this.summary, after, seat));
    return cache.get(bucket);
  }

  /** The expected ranks over whether the turn's discard deals in, and with which kind. */
  private withDealIns(ifSafe: Ranks): Ranks {
    const { dealIns, winners, drawn } = this.predictor;
    const isNew = winners[kindOf(drawn)] >= 0 && !dealIns.includes(kindOf(drawn));
    const ranks = zeroRanks(ifSafe.length);
    let total = 0;
    for (const kind of isNew ? [...dealIns, kindOf(drawn)] : dealIns) {
      const chance = Math.min(1 - total, this.discardChance(kind));
      addScaled(ranks, this.ronOn(kind) ?? ifSafe, chance);
      total += chance;
    }
    addScaled(ranks, ifSafe, 1 - total);
    return ranks;
  }

  /** The ranks after a ron on the kind, or null if the waiting hand cannot win on it. */
  private ronOn(kind: Kind): Ranks | null {
    const { predictor, wins } = this;
    const tile = predictor.faceOf(kind);
    if (wins[tile] !== undefined) return wins[tile];
    const payout = this.summary.payoutOn(predictor.winners[kind], tile);
    return (wins[tile] =
      payout && this.endings.win(predictor.winners[kind], predictor.seat, payout));
  }

  private discardChance(kind: Kind): number {
    const { summary, predictor, estimator } = this;
    const drawn = kindOf(predictor.drawn);
    if (summary.players[predictor.seat].inRiichi) return 1;
    if (predictor.setsNorthAside) return Number(kind === drawn);
    const { shanten, useful } = summary.hands[predictor.seat];
    const isUseful = hasKind(useful, drawn);
    if (predictor.winners[drawn] >= 0 || (predictor.keepsDrawn && shanten <= 1)) {
      return estimator.discardChance(predictor, kind);
    }
    // Other draws matter only by whether they advance the hand, and whether they are safe.
    const isSafe = hasKind(summary.threats[predictor.seat].safe, drawn);
    const key = 4 * predictor.dealIns.indexOf(kind) + 2 * Number(isUseful) + Number(isSafe);
    return (this.discardChances[key] ??= estimator.discardChance(predictor, kind));
  }
}
