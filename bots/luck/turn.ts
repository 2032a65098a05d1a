// What the drawer would probably make of one tile.
import { nextSeat, type Seat } from '../../game/engine/state';
import { setsAmong } from '../../game/hand/shanten';
import { countInMask, findUseful } from '../../game/hand/useful';
import { isThreePlayer } from '../../game/rules/tile-set';
import { addKind, countOf, heldRanks, noCounts, removeKind } from '../../game/tiles/counts';
import {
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
import { depthOf } from '../evaluation/kinds';
import { has, kindsIn, type Board, type Sketch } from './board';

// A discard's merit is the ukeire that it leaves, times these. They only guess which hand is kept.
const FOR_EACH_SHANTEN = 1000;
const DORA = 0.8;
const VALUE_PAIR = 0.7;
const FOR_EACH_DEPTH = 0.99;
/** Small gains are passed over, which saves judging a new hand. */
const UNCHANGED = 1.1;
/** An open hand without a value honour mostly needs tanyao. */
const ORPHAN_OF_OPEN_HAND = 1.5;
/** A hand that is two or more from tenpai is taken to drop one of so many kinds, or its draw. */
const SPARES_WHEN_FAR = 2;

const useful = noCounts();

/** One tile tried as the draw. The drawer's options are by kind, and hold until the next is tried. */
export class Turn {
  readonly seat: Seat;
  /** The kinds that were weighed as the discard: all in hand, if any of them may deal in. */
  readonly held: Kind[] = [];
  readonly shanten = KINDS.map(() => 0);
  readonly merit = KINDS.map(() => NaN);
  /** With the drawn tile. */
  readonly counts = noCounts();
  mayDealIn = false;
  drawn: Tile = -1;
  /** The discard of most merit, and the best that no opponent can ron on. */
  best: Kind = 0;
  passing: Kind = 0;
  /** By kind, the first opponent who can ron on it, or -1. */
  readonly winners = KINDS.map(() => -1);
  private readonly unseen = noCounts();
  private readonly sets: number;
  private readonly needsSimples: boolean;
  private readonly holdsDeadly: boolean;
  /** The kinds in hand before the draw, likeliest to go first, and how many are always weighed. */
  private readonly kinds: readonly Kind[];
  private readonly spares: number;

  /** `weighsAll` asks for every kind in hand to be weighed, whether or not one may deal in. */
  constructor(
    readonly board: Board,
    private readonly weighsAll = false,
  ) {
    const { table, sketches, sittings } = board;
    const seat = (this.seat = table.turn);
    for (let other = nextSeat(table, seat); other !== seat; other = nextSeat(table, other)) {
      for (const kind of kindsIn(sketches[other].armedWaits)) {
        if (this.winners[kind] < 0) this.winners[kind] = other;
      }
    }
    const { isClosed, melded } = sittings[seat];
    this.needsSimples = !isClosed && melded[3] === 0;

    const { tiles, counts, shanten } = sketches[seat];
    this.sets = setsAmong(tiles.length);
    for (let suit = 0; suit < 4; suit++) {
      this.counts[suit] = counts[suit];
      this.unseen[suit] = board.faceDown[suit] - counts[suit];
    }
    const kinds = kindsIn([
      heldRanks(counts[0]),
      heldRanks(counts[1]),
      heldRanks(counts[2]),
      heldRanks(counts[3]),
    ]);
    const scores = new Map(kinds.map((kind) => [kind, this.weigh(kind)]));
    this.kinds = kinds.sort((a, b) => scores.get(b)! - scores.get(a)!);
    const spares = kinds.filter((kind) => this.shanten[kind] === shanten).length;
    this.spares = shanten <= 1 ? spares : Math.min(spares, SPARES_WHEN_FAR);
    this.holdsDeadly = kinds.some((kind) => this.winners[kind] >= 0);
  }

  draw(tile: Tile): void {
    const { board, seat, held, counts, unseen, winners } = this;
    const before = board.sketches[seat];
    const drawn = kindOf(tile);
    for (let suit = 0; suit < 4; suit++) counts[suit] = before.counts[suit];
    addKind(counts, drawn);
    this.drawn = tile;
    this.best = this.passing = drawn;
    this.mayDealIn = winners[drawn] >= 0 || this.holdsDeadly;
    held.length = 0;
    held.push(drawn);
    if (board.sittings[seat].inRiichi) return;

    for (let suit = 0; suit < 4; suit++) unseen[suit] = board.faceDown[suit] - counts[suit];
    const mayImprove = before.shanten <= 1 && !has(before.useful, drawn) && !isHonour(drawn);
    const isThorough = this.mayDealIn || this.weighsAll;
    for (let index = 0; index < this.kinds.length; index++) {
      const kind = this.kinds[index];
      const isBeside = mayImprove && suitOf(kind) === suitOf(drawn) && Math.abs(kind - drawn) <= 3;
      if (kind !== drawn && (isThorough || index < this.spares || isBeside)) held.push(kind);
    }
    let most = -Infinity;
    let mostPassing = -Infinity;
    for (let index = 0; index < held.length; index++) {
      const kind = held[index];
      const score = this.weigh(kind);
      if (score > most) {
        most = score;
        this.best = kind;
      }
      if (score > mostPassing && winners[kind] < 0) {
        mostPassing = score;
        this.passing = kind;
      }
    }
  }

  /** Whether the drawn tile will be set aside, which leaves the hand as it was and draws again. */
  get setsNorthAside(): boolean {
    return this.drawn === NORTH && isThreePlayer(this.board.table.rules);
  }

  /** The tile that goes when a kind is discarded: a plain one before a red one. */
  faceOf(kind: Kind): Tile {
    const { drawn } = this;
    const isPlainInHand = this.board.sketches[this.seat].tiles.includes(kind);
    if (this.board.sittings[this.seat].inRiichi) return drawn;
    return drawn === kind || isPlainInHand ? kind : redFive(suitOf(kind));
  }

  /** The hand that is probably left, given that the discard passes. */
  kept(): Sketch {
    const { board, seat, drawn } = this;
    const before = board.sketches[seat];
    if (this.setsNorthAside) return { ...before, dora: before.dora + 1 + board.dora[NORTH] };
    const discard = this.faceOf(this.passing);
    return discard === drawn
      ? before
      : board.sketch(seat, without([...before.tiles, drawn], [discard]));
  }

  /** Notes what discarding a kind leaves, and gives a score that is highest for the likeliest. */
  private weigh(kind: Kind): number {
    const { counts, shanten, merit } = this;
    removeKind(counts, kind);
    shanten[kind] = findUseful(counts, this.sets, useful);
    addKind(counts, kind);
    merit[kind] = (1 + countInMask(this.unseen, useful)) * this.readinessToDrop(kind);
    return merit[kind] - FOR_EACH_SHANTEN * shanten[kind];
  }

  private readinessToDrop(kind: Kind): number {
    const { board, seat } = this;
    let factor = 1 - (1 - FOR_EACH_DEPTH) * depthOf(kind);
    if (kind === this.drawn) factor *= UNCHANGED;
    if (
      board.dora[kind] > 0 ||
      (isRed(this.drawn) && kind === kindOf(this.drawn) && countOf(this.counts, kind) === 1)
    )
      factor *= DORA;
    if (has(board.sittings[seat].valueHonours, kind) && countOf(this.counts, kind) > 1)
      factor *= VALUE_PAIR;
    else if (this.needsSimples && isOrphan(kind)) factor *= ORPHAN_OF_OPEN_HAND;
    return factor;
  }
}
