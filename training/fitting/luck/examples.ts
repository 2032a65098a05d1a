// Turns a game into examples for the luck model's two networks.
import { baseOfScore } from '../../../analysis/evaluation/payoffs';
import { Board } from '../../../analysis/luck/board';
import { Habits, chancesIn } from '../../../analysis/luck/chances';
import { SIZES } from '../../../analysis/luck/endings';
import { discardInputs, seatInputs } from '../../../analysis/luck/inputs';
import { layoutAfter } from '../../../analysis/luck/judge';
import { Turn } from '../../../analysis/luck/turn';
import { bySeat, type RoundResult } from '../../../game/engine/state';
import type { Random } from '../../../game/random/fast';
import type { Rules } from '../../../game/rules/options';
import { removeKind } from '../../../game/tiles/counts';
import { kindOf, type Kind } from '../../../game/tiles/tile';
import type { Transcript } from '../../../records/record';
import { resultOf } from '../../../records/transcript';

/** Inputs are kept in a byte each, in steps of one over this. */
export const STEPS = 64;
/** Neighbouring turns tell much the same, so only this share of them is read. */
const TURNS_READ = 0.4;
/** The share of the other held kinds that are read as discards, beside those that would deal in. */
const KINDS_READ = 0.2;

export interface RoundExample {
  readonly seats: number;
  /** For each turn that was read and passed, each seat's inputs. */
  readonly turns: Uint8ClampedArray;
  /** `winner * seats + payer`, or `seats * seats` if nobody won. */
  readonly ending: number;
  /** An index into SIZES. */
  readonly size: number;
  /** By seat, if the wall ran out. */
  readonly tenpai: readonly boolean[] | null;
  /** The inputs of each kind that was read, and whether it was discarded. */
  readonly discards: Uint8ClampedArray;
  readonly wereDiscarded: readonly boolean[];
}

function packed(inputs: readonly (readonly number[])[]): Uint8ClampedArray {
  const width = inputs[0]?.length ?? 0;
  const bytes = new Uint8ClampedArray(inputs.length * width);
  inputs.forEach((row, at) =>
    row.forEach((input, index) => (bytes[at * width + index] = STEPS * input)),
  );
  return bytes;
}

function endingOf(
  rules: Rules,
  { reason, winners, shown }: RoundResult,
): Pick<RoundExample, 'ending' | 'size' | 'tenpai'> {
  const { seats } = rules;
  if (winners.length === 0) {
    const tenpai = reason === 'exhaustive' ? shown.map((tiles) => tiles !== null) : null;
    return { ending: seats * seats, size: 0, tenpai };
  }
  const [{ seat, from, score }] = winners;
  const misses = SIZES.map((base) => Math.abs(Math.log(baseOfScore(score, rules) / base)));
  return { ending: seat * seats + from, size: misses.indexOf(Math.min(...misses)), tenpai: null };
}

/** The discards worth learning from are those against a tenpai, whichever tile it waits for. */
function kindsToRead(turn: Turn, random: Random): Kind[] {
  const { board, seat, held, winners, setsNorthAside } = turn;
  if (board.sittings[seat].inRiichi || setsNorthAside || winners.every((winner) => winner < 0)) {
    return [];
  }
  turn.weighAll();
  return held.filter((kind) => winners[kind] >= 0 || random() < KINDS_READ);
}

export function examplesIn({ rules, rounds }: Transcript, random: Random): RoundExample[] {
  const habits = bySeat(rules, () => new Habits());
  return rounds.flatMap((round) => {
    const result = resultOf(round);
    if (!result) return [];
    const turns: number[][] = [];
    const discards: number[][] = [];
    const wereDiscarded: boolean[] = [];
    let board: Board | undefined;
    for (const chance of chancesIn(rules, round, habits)) {
      if (chance.type !== 'draw') continue;
      const next = round.events[chance.at + 1];
      board = new Board(chance.scene, board);
      const turn = new Turn(board);
      turn.draw(chance.tile);
      const layout = layoutAfter(turn);
      if (next.type === 'discard') {
        for (const kind of kindsToRead(turn, random)) {
          discards.push(discardInputs(turn, kind));
          wereDiscarded.push(kind === kindOf(next.tile));
        }
      }
      // A win in this very turn is reckoned exactly, so the seat network must leave it out.
      const isWon = result.winners.length > 0 && chance.at + 3 >= round.events.length;
      if (isWon || random() >= TURNS_READ) continue;
      removeKind(board.wall, kindOf(chance.tile));
      turns.push(...bySeat(rules, (seat) => seatInputs(turn.board, layout, seat)));
    }
    return {
      seats: rules.seats,
      turns: packed(turns),
      discards: packed(discards),
      wereDiscarded,
      ...endingOf(rules, result),
    };
  });
}
