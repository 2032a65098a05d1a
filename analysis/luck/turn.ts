// What the drawer would probably make of one tile.
import { nextSeat, type Seat } from '../../game/engine/state';
import { setsAmong } from '../../game/hand/shanten';
import { countInMask, findUseful, type KindMask } from '../../game/hand/useful';
import { doraFrom, isThreePlayer } from '../../game/rules/tile-set';
import {
  EACH_RANK,
  addKind,
  countOf,
  heldRanks,
  noCounts,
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
import { depthOf } from '../evaluation/kinds';
import { has, kindsIn, maskOf, type Board, type Sketch } from './board';
import { ORPHANS } from './inputs';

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
const BY_KIND = KINDS.map(() => -1);
const NO_MERITS = KINDS.map(() => NaN);

/** One tile tried as the draw. The drawer's options are by kind, and hold until the next is tried. */
export class Turn {
  readonly seat: Seat;
  /** The kinds that were weighed as the discard. */
  readonly held: Kind[] = [];
  readonly shanten = BY_KIND.slice();
  readonly merit = NO_MERITS.slice();
  /** With the drawn tile. */
  readonly counts = noCounts();
  drawn: Tile = -1;
  /** Whether the hand is likelier to change than to drop the drawn tile. */
  keepsDrawn = false;
  /** The discard of most merit, and the best that no opponent can ron on. */
  best: Kind = 0;
  passing: Kind = 0;
  /** By kind, the first opponent who can ron on it, or -1. */
  readonly winners = BY_KIND.slice();
  /** The kinds in hand before the draw that an opponent can ron on, and that the seat may discard. */
  readonly deadly: readonly Kind[];
  /** The kinds that may be worth keeping though they do not lower the shanten. */
  readonly tempting: Readonly<KindMask>;
  private readonly unseen = noCounts();
  private readonly sets: number;
  private readonly needsSimples: boolean;
  /** The kinds in hand before the draw, and those of them that are likeliest to go. */
  private readonly kinds: readonly Kind[];
  private readonly spares: readonly Kind[];

  constructor(readonly board: Board) {
    const { table, sketches, sittings } = board;
    const seat = (this.seat = table.turn);
    for (let other = nextSeat(table, seat); other !== seat; other = nextSeat(table, other)) {
      if (sketches[other].shanten > 0) continue;
      for (const kind of kindsIn(sketches[other].armedWaits)) {
        if (this.winners[kind] < 0) this.winners[kind] = other;
      }
    }
    const { isClosed, melded, inRiichi } = sittings[seat];
    this.needsSimples = !isClosed && melded[3] === 0;

    const { tiles, counts } = sketches[seat];
    this.sets = setsAmong(tiles.length);
    for (let suit = 0; suit < 4; suit++) {
      this.counts[suit] = counts[suit];
      this.unseen[suit] = board.faceDown[suit] - counts[suit];
    }
    this.kinds = inRiichi ? [] : kindsIn(maskOf(tiles));
    this.deadly = this.kinds.filter((kind) => this.winners[kind] >= 0);
    this.spares = this.findSpares();
    this.tempting = inRiichi ? noCounts() : this.findTempting();
  }

  draw(tile: Tile): void {
    const { board, seat, held, counts, unseen, winners } = this;
    const before = board.sketches[seat];
    const drawn = kindOf(tile);
    for (let suit = 0; suit < 4; suit++) counts[suit] = before.counts[suit];
    addKind(counts, drawn);
    for (let suit = 0; suit < 4; suit++) unseen[suit] = board.faceDown[suit] - counts[suit];
    this.drawn = tile;
    this.best = this.passing = drawn;
    this.keepsDrawn = false;
    held.length = 0;
    if (board.sittings[seat].inRiichi) return;

    const isUseful = has(before.useful, drawn);
    if (isUseful || isRed(tile) || has(this.tempting, drawn)) {
      // After a useful draw, any other discard would give the step back.
      const mayReshape = !isUseful && before.shanten <= 1 && !isHonour(drawn);
      if (!isUseful) held.push(drawn);
      for (const kind of mayReshape ? this.kinds : this.spares) {
        const isBeside = suitOf(kind) === suitOf(drawn) && Math.abs(kind - drawn) <= 3;
        if (kind !== drawn && (isBeside || this.spares.includes(kind))) held.push(kind);
      }
      this.choose();
    }
    this.keepsDrawn = this.best !== drawn;
    if (winners[this.best] >= 0) this.weighAll();
  }

  /** Weighs every kind in hand as the discard, as the discard network needs. */
  weighAll(): void {
    const drawn = kindOf(this.drawn);
    const others = this.kinds.filter((kind) => kind !== drawn);
    if (this.held.length > others.length) return;
    this.held.splice(0, Infinity, drawn, ...others);
    this.choose();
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

  private findSpares(): Kind[] {
    const { merit } = this;
    const { shanten, spare } = this.board.sketches[this.seat];
    const spares = this.kinds.filter((kind) => has(spare, kind));
    if (shanten <= 1 || spares.length <= SPARES_WHEN_FAR) return spares;
    for (const kind of spares) this.weigh(kind);
    return spares.sort((a, b) => merit[b] - merit[a]).slice(0, SPARES_WHEN_FAR);
  }

  private findTempting(): KindMask {
    const { table, sketches, sittings } = this.board;
    const { counts, shanten } = sketches[this.seat];
    // Any change to a tenpai hand may push out a tile that deals in.
    if (shanten === 0 && this.deadly.length > 0) return noCounts(EACH_RANK);
    const tempting = maskOf(table.doraIndicators.map((tile) => doraFrom(table.rules, tile)));
    const clearsOrphans = this.needsSimples && countInMask(counts, ORPHANS) > 0;
    for (let suit = 0; suit < HONOURS; suit++) {
      const held = heldRanks(counts[suit]);
      if (shanten === 0) tempting[suit] |= (held | (held << 3) | (held >> 3)) & EACH_RANK;
      if (clearsOrphans) tempting[suit] |= EACH_RANK & ~ORPHANS[suit];
    }
    tempting[HONOURS] |= heldRanks(counts[HONOURS]) & sittings[this.seat].valueHonours[HONOURS];
    return tempting;
  }

  private choose(): void {
    const { held, winners } = this;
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
    ) {
      factor *= DORA;
    }
    if (has(board.sittings[seat].valueHonours, kind) && countOf(this.counts, kind) > 1) {
      factor *= VALUE_PAIR;
    } else if (this.needsSimples && isOrphan(kind)) factor *= ORPHAN_OF_OPEN_HAND;
    return factor;
  }
}
