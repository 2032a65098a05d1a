// Predicts which tile the drawer discards after each possible draw.
import { bySeat, nextSeat, type Seat } from '../../game/engine/state';
import { requiredSets } from '../../game/hand/shanten';
import { countInMask, findUseful, type KindMask } from '../../game/hand/useful';
import { doraFrom, isThreePlayer } from '../../game/rules/tile-set';
import {
  EACH_RANK,
  addKind,
  countOf,
  emptyCounts,
  heldRanks,
  removeKind,
} from '../../game/tiles/counts';
import {
  HONOURS,
  KINDS,
  NORTH,
  isHonour,
  isOrphan,
  isRed,
  kindOf,
  redFive,
  suitOf,
  without,
  type Kind,
  type Tile,
} from '../../game/tiles/tile';
import { ORPHANS, edgeDistance, hasKind, kindsIn, maskOf } from '../features/kinds';
import type { HandSummary, StateSummary } from './summaries';

// A discard's utility is the ukeire that it leaves, times these factors. They are heuristics that
// only select the hand to be evaluated.
const SHANTEN_PENALTY = 1000;
const DORA_FACTOR = 0.8;
const VALUE_PAIR_FACTOR = 0.7;
const EDGE_DISTANCE_FACTOR = 0.99;
/** Favours discarding the drawn tile, which saves evaluating a new hand for a small gain. */
const DRAWN_TILE_FACTOR = 1.1;
/** An open hand without a value honour usually needs tanyao. */
const OPEN_ORPHAN_FACTOR = 1.5;
/** At 2-shanten or worse, only this many kinds and the drawn tile are candidate discards. */
const MAX_FAR_CANDIDATES = 2;

const UNSET_BY_KIND = KINDS.map(() => -1);
const NO_UTILITIES = KINDS.map(() => NaN);

/** The hands after a turn's draw and its predicted discard. */
export interface TurnResult {
  readonly hands: readonly HandSummary[];
  /** The predicted discard, or -1 if there is none. */
  readonly offered: Kind;
  readonly drawsAgain: boolean;
}

/** Call `draw` for each possible tile. The results, by kind, are valid until the next call. */
export class DiscardPredictor {
  readonly seat: Seat;
  /** The candidate discards. */
  readonly candidates: Kind[] = [];
  readonly shanten = UNSET_BY_KIND.slice();
  readonly utility = NO_UTILITIES.slice();
  /** The hand, including the drawn tile. */
  readonly counts = emptyCounts();
  drawn: Tile = -1;
  /** Whether the best discard is a kind other than the drawn one. */
  keepsDrawn = false;
  /** The discard of highest utility, and the best one that no opponent can ron. */
  best: Kind = 0;
  bestSafe: Kind = 0;
  /** By kind, the first opponent in turn order who can ron it, or -1. */
  readonly winners = UNSET_BY_KIND.slice();
  /** The kinds held before the draw that the seat may discard and that would deal in. */
  readonly dealIns: readonly Kind[];
  /** The kinds that may be worth keeping although they do not lower the shanten. */
  readonly improvements: Readonly<KindMask>;
  private readonly unseen = emptyCounts();
  private readonly useful = emptyCounts();
  private readonly sets: number;
  private readonly needsSimples: boolean;
  /** The kinds held before the draw, and the likeliest discards among them. */
  private readonly kinds: readonly Kind[];
  private readonly spares: readonly Kind[];

  constructor(readonly summary: StateSummary) {
    const { table, hands, players } = summary;
    const seat = (this.seat = table.turn);
    for (let other = nextSeat(table, seat); other !== seat; other = nextSeat(table, other)) {
      if (hands[other].shanten > 0) continue;
      for (const kind of kindsIn(hands[other].readyWaits)) {
        if (this.winners[kind] < 0) this.winners[kind] = other;
      }
    }
    const { isClosed, melded, inRiichi } = players[seat];
    this.needsSimples = !isClosed && melded[3] === 0;

    const { tiles, counts } = hands[seat];
    this.sets = requiredSets(tiles.length);
    for (let suit = 0; suit < 4; suit++) {
      this.counts[suit] = counts[suit];
      this.unseen[suit] = summary.faceDown[suit] - counts[suit];
    }
    this.kinds = inRiichi ? [] : kindsIn(maskOf(tiles));
    this.dealIns = this.kinds.filter((kind) => this.winners[kind] >= 0);
    this.spares = this.findSpares();
    this.improvements = inRiichi ? emptyCounts() : this.findImprovements();
  }

  draw(tile: Tile): void {
    const { summary, seat, candidates, counts, unseen, winners } = this;
    const before = summary.hands[seat];
    const drawn = kindOf(tile);
    for (let suit = 0; suit < 4; suit++) counts[suit] = before.counts[suit];
    addKind(counts, drawn);
    for (let suit = 0; suit < 4; suit++) unseen[suit] = summary.faceDown[suit] - counts[suit];
    this.drawn = tile;
    this.best = this.bestSafe = drawn;
    this.keepsDrawn = false;
    candidates.length = 0;
    if (summary.players[seat].inRiichi) return;

    const isUseful = hasKind(before.useful, drawn);
    if (isUseful || isRed(tile) || hasKind(this.improvements, drawn)) {
      // After a useful draw, only discarding a spare kind keeps the lower shanten.
      const mayReshape = !isUseful && before.shanten <= 1 && !isHonour(drawn);
      if (!isUseful) candidates.push(drawn);
      for (const kind of mayReshape ? this.kinds : this.spares) {
        const isNear = suitOf(kind) === suitOf(drawn) && Math.abs(kind - drawn) <= 3;
        if (kind !== drawn && (isNear || this.spares.includes(kind))) candidates.push(kind);
      }
      this.pickBest();
    }
    this.keepsDrawn = this.best !== drawn;
    if (winners[this.best] >= 0) this.scoreAllDiscards();
  }

  /** Scores every kind in the hand as a discard, which the discard network needs. */
  scoreAllDiscards(): void {
    const drawn = kindOf(this.drawn);
    const others = this.kinds.filter((kind) => kind !== drawn);
    if (this.candidates.length > others.length) return;
    this.candidates.splice(0, Infinity, drawn, ...others);
    this.pickBest();
  }

  /** Whether the draw is a North that is set aside, which keeps the hand and draws again. */
  get setsNorthAside(): boolean {
    return this.drawn === NORTH && isThreePlayer(this.summary.table.rules);
  }

  /** The tile that is discarded for a kind. A plain five goes before a red one. */
  faceOf(kind: Kind): Tile {
    const { drawn } = this;
    const isPlainInHand = this.summary.hands[this.seat].tiles.includes(kind);
    if (this.summary.players[this.seat].inRiichi) return drawn;
    return drawn === kind || isPlainInHand ? kind : redFive(suitOf(kind));
  }

  /** The predicted result of the turn, given that the discard does not deal in. */
  result(): TurnResult {
    const { summary, seat, setsNorthAside: drawsAgain } = this;
    const kept = this.keptHand();
    const hands = bySeat(summary.table.rules, (at) => (at === seat ? kept : summary.hands[at]));
    return { hands, offered: drawsAgain ? -1 : this.bestSafe, drawsAgain };
  }

  private keptHand(): HandSummary {
    const { summary, seat, drawn } = this;
    const before = summary.hands[seat];
    if (this.setsNorthAside) return { ...before, dora: before.dora + 1 + summary.dora[NORTH] };
    const discard = this.faceOf(this.bestSafe);
    return discard === drawn
      ? before
      : summary.summariseHand(seat, without([...before.tiles, drawn], [discard]));
  }

  private findSpares(): Kind[] {
    const { utility } = this;
    const { shanten, spare } = this.summary.hands[this.seat];
    const spares = this.kinds.filter((kind) => hasKind(spare, kind));
    if (shanten <= 1 || spares.length <= MAX_FAR_CANDIDATES) return spares;
    for (const kind of spares) this.scoreDiscard(kind);
    return spares.sort((a, b) => utility[b] - utility[a]).slice(0, MAX_FAR_CANDIDATES);
  }

  private findImprovements(): KindMask {
    const { table, hands, players } = this.summary;
    const { counts, shanten } = hands[this.seat];
    // Any change to a tenpai hand may push out a tile that deals in.
    if (shanten === 0 && this.dealIns.length > 0) return emptyCounts(EACH_RANK);
    const improvements = maskOf(table.doraIndicators.map((tile) => doraFrom(table.rules, tile)));
    const clearsOrphans = this.needsSimples && countInMask(counts, ORPHANS) > 0;
    for (let suit = 0; suit < HONOURS; suit++) {
      const ranks = heldRanks(counts[suit]);
      if (shanten === 0) improvements[suit] |= (ranks | (ranks << 3) | (ranks >> 3)) & EACH_RANK;
      if (clearsOrphans) improvements[suit] |= EACH_RANK & ~ORPHANS[suit];
    }
    improvements[HONOURS] |= heldRanks(counts[HONOURS]) & players[this.seat].valueHonours[HONOURS];
    return improvements;
  }

  private pickBest(): void {
    const { candidates, winners } = this;
    let maxScore = -Infinity;
    let maxSafeScore = -Infinity;
    for (let index = 0; index < candidates.length; index++) {
      const kind = candidates[index];
      const score = this.scoreDiscard(kind);
      if (score > maxScore) {
        maxScore = score;
        this.best = kind;
      }
      if (score > maxSafeScore && winners[kind] < 0) {
        maxSafeScore = score;
        this.bestSafe = kind;
      }
    }
  }

  /** Stores a discard's shanten and utility. Returns a score that is highest for the likeliest. */
  private scoreDiscard(kind: Kind): number {
    const { counts, shanten, utility, useful } = this;
    removeKind(counts, kind);
    shanten[kind] = findUseful(counts, this.sets, useful);
    addKind(counts, kind);
    utility[kind] = (1 + countInMask(this.unseen, useful)) * this.discardFactor(kind);
    return utility[kind] - SHANTEN_PENALTY * shanten[kind];
  }

  private discardFactor(kind: Kind): number {
    const { summary, seat, counts, drawn } = this;
    let factor = 1 - (1 - EDGE_DISTANCE_FACTOR) * edgeDistance(kind);
    if (kind === drawn) factor *= DRAWN_TILE_FACTOR;
    const isRedFive = isRed(drawn) && kind === kindOf(drawn) && countOf(counts, kind) === 1;
    if (summary.dora[kind] > 0 || isRedFive) factor *= DORA_FACTOR;
    if (hasKind(summary.players[seat].valueHonours, kind) && countOf(counts, kind) > 1) {
      factor *= VALUE_PAIR_FACTOR;
    } else if (this.needsSimples && isOrphan(kind)) factor *= OPEN_ORPHAN_FACTOR;
    return factor;
  }
}
