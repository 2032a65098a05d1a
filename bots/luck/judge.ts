// The value model: each seat's expected final rank, from all the hands.
import type { Seat } from '../../game/engine/state';
import { addKind, removeKind } from '../../game/tiles/counts';
import { kindOf, type Kind, type Tile } from '../../game/tiles/tile';
import { has, type Board, type Sketch } from './board';
import { SIZES, addScaled, type Endings, type Ranks } from './endings';
import { discardInputs, ponsOf, seatInputs, type Layout } from './inputs';
import { effectOn, likenessOf } from './likeness';
import { OUTPUT, type LuckModel } from './model';
import { Network, sigmoid } from '../network';
import { Turn } from './turn';

/** What the seat network says of one seat. model.ts tells how the weights combine. */
interface Verdict {
  readonly tsumo: number;
  readonly ron: number;
  readonly pays: number;
  readonly stalls: number;
  readonly tenpai: number;
  /** By payer and then seat, the ranks after its win. */
  readonly wins: readonly number[];
}

/** Keeps a table that is unlike any in the fit from overflowing a weight. */
const weightOf = (logit: number): number => Math.exp(Math.max(-30, Math.min(30, logit)));

export function layoutAfter(turn: Turn): Layout {
  const drawsAgain = turn.setsNorthAside;
  const sketches = turn.board.sketches.with(turn.seat, turn.kept());
  return { sketches, offered: drawsAgain ? -1 : turn.passing, drawsAgain };
}

export class Judge {
  private readonly seatNetwork: Network;
  private readonly discardNetwork: Network;
  private readonly seatValues: Float64Array[];
  private readonly discardValues: Float64Array[];
  private readonly sizes = new Float64Array(SIZES.length);

  constructor(model: LuckModel) {
    this.seatNetwork = new Network(model.seat);
    this.discardNetwork = new Network(model.discard);
    this.seatValues = this.seatNetwork.newValues();
    this.discardValues = this.discardNetwork.newValues();
  }

  /** With the hands as they are. */
  ranksOn(board: Board, endings: Endings): Ranks {
    return ranksFrom(this.verdictsOn(board, endings), endings);
  }

  /** Gives a function for the ranks once the seat whose turn it is has drawn a tile. */
  ranksByDraw(board: Board, endings: Endings): (tile: Tile) => Ranks {
    const turn = new Turn(board);
    const usual = this.verdictsOn(board, endings);
    const usualRanks = ranksFrom(usual, endings);
    const { seat } = turn;
    const own = board.sketches[seat];
    const pons = board.sketches.map((sketch, other) => ponsOf(board, other, sketch));
    // Most tiles do much the same to a seat, so each of their effects is judged only once.
    const known = usual.map(
      (verdict, other) =>
        new Map([[other === seat ? 2 * likenessOf(board, seat, own) : 0, verdict]]),
    );
    const verdicts = [...usual];

    return (tile) => {
      const kind = kindOf(tile);
      const tsumo =
        own.shanten === 0 && has(own.useful, kind) && winRanks(board, endings, seat, own, tile);
      if (tsumo) return tsumo;
      turn.draw(tile);
      const layout = layoutAfter(turn);
      const kept = layout.sketches[seat];
      const newWaits = kept !== own && kept.shanten === 0 ? kept.ronWaits : null;

      removeKind(board.wall, kind);
      let isUsual = true;
      for (let other = 0; other < usual.length; other++) {
        const effect =
          other === seat
            ? 2 * likenessOf(board, seat, kept) + Number(layout.drawsAgain)
            : effectOn(board, other, pons[other], kind, layout.offered, newWaits);
        let verdict = known[other].get(effect);
        if (!verdict)
          known[other].set(effect, (verdict = this.verdictOn(board, endings, layout, other)));
        verdicts[other] = verdict;
        isUsual &&= verdict === usual[other];
      }
      addKind(board.wall, kind);
      const ifPassed = isUsual ? usualRanks : ranksFrom(verdicts, endings);
      return turn.mayDealIn ? this.withDealIns(turn, endings, ifPassed) : ifPassed;
    };
  }

  /** Mixes in the chance that the turn's discard is won on. */
  private withDealIns(turn: Turn, endings: Endings, ifPassed: Ranks): Ranks {
    const { board, winners } = turn;
    const deadly = turn.held.filter((kind) => winners[kind] >= 0);
    if (deadly.length === 0) return ifPassed;
    const chances = deadly.map((kind) => this.discardChance(turn, kind));
    const total = chances.reduce((sum, chance) => sum + chance);
    const ranks = ifPassed.map((rank) => rank * Math.max(0, 1 - total));
    deadly.forEach((kind, index) => {
      const winner = winners[kind];
      const ifWon = winRanks(board, endings, winner, board.sketches[winner], turn.faceOf(kind));
      addScaled(ranks, ifWon ?? ifPassed, chances[index] / Math.max(1, total));
    });
    return ranks;
  }

  private discardChance(turn: Turn, kind: Kind): number {
    if (turn.board.sittings[turn.seat].inRiichi) return 1;
    if (turn.setsNorthAside) return Number(kind === turn.drawn);
    this.discardValues[0].set(discardInputs(turn, kind));
    return sigmoid(this.discardNetwork.run(this.discardValues)[0]);
  }

  private verdictsOn(board: Board, endings: Endings): Verdict[] {
    const layout = { sketches: board.sketches, offered: -1, drawsAgain: false };
    return board.sketches.map((_, seat) => this.verdictOn(board, endings, layout, seat));
  }

  private verdictOn(board: Board, { futureWins }: Endings, layout: Layout, seat: Seat): Verdict {
    const { seats } = board.table.rules;
    this.seatValues[0].set(seatInputs(board, layout, seat));
    const outputs = this.seatNetwork.run(this.seatValues);

    const { sizes } = this;
    let total = 0;
    for (let size = 0; size < sizes.length; size++) {
      total += sizes[size] = weightOf(outputs[OUTPUT.sizes + size]);
    }
    const wins: number[] = [];
    for (let from = 0; from < seats; from++) {
      const first = (seat * seats + from) * SIZES.length * seats;
      for (let ranked = 0; ranked < seats; ranked++) {
        let sum = 0;
        for (let size = 0; size < SIZES.length; size++)
          sum += sizes[size] * futureWins[first + size * seats + ranked];
        wins.push(sum / total);
      }
    }
    return {
      tsumo: weightOf(outputs[OUTPUT.tsumo]),
      ron: weightOf(outputs[OUTPUT.ron]),
      pays: weightOf(outputs[OUTPUT.pays]),
      stalls: weightOf(outputs[OUTPUT.stalls]),
      tenpai: sigmoid(outputs[OUTPUT.tenpai]),
      wins,
    };
  }
}

/** The ranks if a seat wins on this tile in the turn that is being played. Null without a yaku. */
function winRanks(
  board: Board,
  endings: Endings,
  winner: Seat,
  { tiles }: Sketch,
  tile: Tile,
): Ranks | null {
  const from = board.table.turn;
  const win = board.winOn(winner, tiles, tile, winner === from);
  const score = board.score(win);
  return score && endings.win(board.scene, winner, from, win, score);
}

const SUMS = new Float64Array(4);

function ranksFrom(verdicts: readonly Verdict[], { draws }: Endings): Ranks {
  const seats = verdicts.length;
  const sums = SUMS.fill(0);
  let total = 0;
  let stalls = 1;
  for (let winner = 0; winner < seats; winner++) {
    const { tsumo, ron, wins } = verdicts[winner];
    stalls *= verdicts[winner].stalls;
    for (let from = 0; from < seats; from++) {
      const weight = from === winner ? tsumo : ron * verdicts[from].pays;
      total += weight;
      for (let seat = 0; seat < seats; seat++) sums[seat] += weight * wins[from * seats + seat];
    }
  }
  for (let tenpai = 0; tenpai < draws.length; tenpai++) {
    let weight = stalls;
    for (let seat = 0; seat < seats; seat++) {
      weight *= (tenpai >> seat) & 1 ? verdicts[seat].tenpai : 1 - verdicts[seat].tenpai;
    }
    const ranks = draws[tenpai];
    for (let seat = 0; seat < seats; seat++) sums[seat] += weight * ranks[seat];
  }
  const ranks: number[] = [];
  for (let seat = 0; seat < seats; seat++) ranks.push(sums[seat] / (total + stalls));
  return ranks;
}
