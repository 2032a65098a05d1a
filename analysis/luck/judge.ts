// The value model: each seat's expected final rank, from all the hands.
import { bySeat, type Seat } from '../../game/engine/state';
import type { KindMask } from '../../game/hand/useful';
import { addKind, removeKind } from '../../game/tiles/counts';
import { kindOf, type Kind, type Tile } from '../../game/tiles/tile';
import { RunningNetwork, sigmoid } from '../network';
import { Board, has } from './board';
import type { Scene } from './chances';
import { Endings, addScaled, noRanks, type Ranks } from './endings';
import { discardInputs, ponsOf, seatInputs, type Layout } from './inputs';
import { drawSorter, effectOn, likenessOf } from './likeness';
import type { Networks } from './model';
import { Turn } from './turn';
import { Outlook, ranksFrom, verdictOf, type Verdict } from './verdict';

export function layoutAfter(turn: Turn): Layout {
  const drawsAgain = turn.setsNorthAside;
  const { sketches, table } = turn.board;
  const kept = turn.kept();
  return {
    sketches: bySeat(table.rules, (seat) => (seat === turn.seat ? kept : sketches[seat])),
    offered: drawsAgain ? -1 : turn.passing,
    drawsAgain,
  };
}

/** Judges the scenes of one round in turn, and builds on its work for the last. */
export class Judge {
  private readonly seatNetworks: readonly RunningNetwork[];
  private readonly discardNetwork: RunningNetwork;
  private lastDraw?: Board;
  private endings?: Endings;

  constructor({ seat, discard }: Networks, seats: number) {
    this.seatNetworks = Array.from({ length: seats }, () => new RunningNetwork(seat));
    this.discardNetwork = new RunningNetwork(discard);
  }

  endingsAt({ table }: Pick<Scene, 'table'>): Endings {
    if (this.endings?.table.sticks !== table.sticks) this.endings = new Endings(table);
    return this.endings;
  }

  /** With the hands as they are. */
  ranksIn(scene: Scene): Ranks {
    return ranksFrom(this.verdictsOn(new Board(scene)), this.endingsAt(scene));
  }

  /** Gives a function for the ranks once the seat whose turn it is has drawn a tile. */
  ranksByDraw(scene: Scene): (tile: Tile) => Ranks {
    const draws = new DrawJudge(this, (this.lastDraw = new Board(scene, this.lastDraw)));
    return (tile) => draws.ranksAfter(tile);
  }

  verdictsOn(board: Board): Verdict[] {
    const layout = { sketches: board.sketches, offered: -1, drawsAgain: false };
    return bySeat(board.table.rules, (seat) => this.verdictOn(board, layout, seat));
  }

  verdictOn(board: Board, layout: Layout, seat: Seat): Verdict {
    const outputs = this.seatNetworks[seat].run(seatInputs(board, layout, seat));
    return verdictOf(outputs, this.endingsAt(board), seat);
  }

  discardChance(turn: Turn, kind: Kind): number {
    turn.weighAll();
    return sigmoid(this.discardNetwork.run(discardInputs(turn, kind))[0]);
  }
}

/** By seat, what the tile that is being judged does to it. */
const effects = new Int32Array(4);

/** Judges each tile that one draw may bring. Most do much the same, and then share a judgement. */
class DrawJudge {
  private readonly turn: Turn;
  private readonly endings: Endings;
  private readonly pons: readonly KindMask[];
  private readonly sortOf: (tile: Tile) => number;
  private readonly bySort: Ranks[] = [];
  /** By seat: the verdict if the draw changes nothing, and others by their likeness. */
  private readonly usual: readonly Verdict[];
  private readonly unusual: (Map<number, Verdict> | undefined)[] = [];
  private readonly usualLikeness: number;
  /** For where the others' verdicts are the usual ones. */
  private readonly outlook: Outlook;
  private outlooks?: Map<number, Outlook>;
  private readonly discardChances: number[] = [];
  private readonly wins: (Ranks | null)[] = [];

  constructor(
    private readonly judge: Judge,
    private readonly board: Board,
  ) {
    const { sketches, table } = board;
    this.turn = new Turn(board);
    this.endings = judge.endingsAt(board);
    this.pons = sketches.map((sketch, seat) => ponsOf(board, seat, sketch));
    this.sortOf = drawSorter(this.turn, this.pons);
    this.usual = judge.verdictsOn(board);
    this.outlook = new Outlook(this.usual, table.turn, this.endings);
    this.usualLikeness = likenessOf(board, table.turn, sketches[table.turn]);
  }

  ranksAfter(tile: Tile): Ranks {
    const sort = this.sortOf(tile);
    return sort < 0 ? this.judgeDraw(tile) : (this.bySort[sort] ??= this.judgeDraw(tile));
  }

  private judgeDraw(tile: Tile): Ranks {
    const { board, turn } = this;
    const { shanten, useful } = board.sketches[turn.seat];
    const tsumo = shanten === 0 && has(useful, kindOf(tile)) && board.payoutOn(turn.seat, tile);
    if (tsumo) return this.endings.win(turn.seat, turn.seat, tsumo);
    turn.draw(tile);
    removeKind(board.wall, kindOf(tile));
    const ifPassed = this.ranksIfPassed(layoutAfter(turn));
    addKind(board.wall, kindOf(tile));
    const mayDealIn = turn.deadly.length > 0 || turn.winners[kindOf(tile)] >= 0;
    return mayDealIn ? this.withDealIns(ifPassed) : ifPassed;
  }

  private ranksIfPassed(layout: Layout): Ranks {
    const { board, turn, pons } = this;
    const kept = layout.sketches[turn.seat];
    const isChanged = kept !== board.sketches[turn.seat];
    const newWaits = isChanged && kept.shanten === 0 ? kept.ronWaits : null;
    const likeness = isChanged ? likenessOf(board, turn.seat, kept) - this.usualLikeness : 0;
    const own = this.verdictOn(layout, turn.seat, 2 * likeness + Number(layout.drawsAgain));

    const drawn = kindOf(turn.drawn);
    let key = 0;
    for (let seat = 0; seat < pons.length; seat++) {
      effects[seat] =
        seat === turn.seat ? 0 : effectOn(board, seat, pons[seat], drawn, layout.offered, newWaits);
      key = (Math.imul(key, 0x2545_f491) + effects[seat]) & 0xfff_ffff;
    }
    return (key === 0 ? this.outlook : this.outlookAfter(layout, key)).ranksWith(own);
  }

  /** `key` stands for the `effects`. */
  private outlookAfter(layout: Layout, key: number): Outlook {
    const known = (this.outlooks ??= new Map());
    if (!known.has(key)) {
      const { rules } = this.board.table;
      const verdicts = bySeat(rules, (seat) => this.verdictOn(layout, seat, effects[seat]));
      known.set(key, new Outlook(verdicts, this.turn.seat, this.endings));
    }
    return known.get(key);
  }

  /** `effect` is 0 where the seat is as it was. */
  private verdictOn(layout: Layout, seat: Seat, effect: number): Verdict {
    if (effect === 0) return this.usual[seat];
    const known = (this.unusual[seat] ??= new Map());
    let verdict = known.get(effect);
    if (!verdict) known.set(effect, (verdict = this.judge.verdictOn(this.board, layout, seat)));
    return verdict;
  }

  /** Mixes in the chance that the turn's discard is won on. */
  private withDealIns(ifPassed: Ranks): Ranks {
    const { deadly, winners, drawn } = this.turn;
    const isNew = winners[kindOf(drawn)] >= 0 && !deadly.includes(kindOf(drawn));
    const ranks = noRanks(ifPassed.length);
    let total = 0;
    for (const kind of isNew ? [...deadly, kindOf(drawn)] : deadly) {
      const chance = Math.min(1 - total, this.discardChance(kind));
      addScaled(ranks, this.ronOn(kind) ?? ifPassed, chance);
      total += chance;
    }
    addScaled(ranks, ifPassed, 1 - total);
    return ranks;
  }

  private ronOn(kind: Kind): Ranks | null {
    const { turn, wins } = this;
    const tile = turn.faceOf(kind);
    if (wins[tile] !== undefined) return wins[tile];
    const payout = this.board.payoutOn(turn.winners[kind], tile);
    return (wins[tile] = payout && this.endings.win(turn.winners[kind], turn.seat, payout));
  }

  private discardChance(kind: Kind): number {
    const { board, turn, judge } = this;
    const drawn = kindOf(turn.drawn);
    if (board.sittings[turn.seat].inRiichi) return 1;
    if (turn.setsNorthAside) return Number(kind === drawn);
    const { shanten, useful } = board.sketches[turn.seat];
    const isUseful = has(useful, drawn);
    if (turn.winners[drawn] >= 0 || (turn.keepsDrawn && shanten <= 1)) {
      return judge.discardChance(turn, kind);
    }
    // Other draws matter only by whether they advance the hand, and whether they are safe.
    const isSafe = has(board.fears[turn.seat].safe, drawn);
    const key = 4 * turn.deadly.indexOf(kind) + 2 * Number(isUseful) + Number(isSafe);
    return (this.discardChances[key] ??= judge.discardChance(turn, kind));
  }
}
