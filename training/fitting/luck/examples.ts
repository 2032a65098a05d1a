// Turns a game into examples for the luck model's two networks.
import { PlayStyle, createChanceTracker } from '../../../analysis/luck/chance-events';
import { DiscardPredictor } from '../../../analysis/luck/discard-predictor';
import { WIN_SIZES } from '../../../analysis/luck/endings';
import { discardInputs, seatInputs } from '../../../analysis/luck/inputs';
import { StateSummary } from '../../../analysis/luck/summaries';
import { basePointsOfWin } from '../../../analysis/placement/payoffs';
import { bySeat, seatsOf, type RoundResult } from '../../../game/engine/state';
import type { Random } from '../../../game/random/fast';
import type { Rules } from '../../../game/rules/options';
import { removeKind } from '../../../game/tiles/counts';
import { kindOf, type Kind } from '../../../game/tiles/tile';
import type { Transcript } from '../../../records/record';
import { resultOf } from '../../../records/transcript';

/** Each input is quantised to one byte, as round(input * INPUT_SCALE). */
export const INPUT_SCALE = 64;
/** Consecutive turns are highly correlated, so only this fraction is sampled. */
const TURN_SAMPLE_RATE = 0.4;
/** The fraction of harmless discards that is sampled. Every discard that would deal in is kept. */
const KIND_SAMPLE_RATE = 0.2;

export interface RoundExample {
  readonly seats: number;
  /** Each seat's inputs, for each sampled turn that did not end in a win. */
  readonly turns: Uint8ClampedArray;
  /** `winner * seats + payer`, or `seats * seats` if nobody won. */
  readonly ending: number;
  /** An index into WIN_SIZES. */
  readonly size: number;
  /** By seat, if the wall ran out. */
  readonly tenpai: readonly boolean[] | null;
  /** The inputs of each sampled kind, and whether it was discarded. */
  readonly discards: Uint8ClampedArray;
  readonly wereDiscarded: readonly boolean[];
}

function quantise(inputs: readonly number[]): Uint8ClampedArray {
  return new Uint8ClampedArray(inputs.map((input) => INPUT_SCALE * input));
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
  const base = basePointsOfWin(score, rules);
  const distances = WIN_SIZES.map((size) => Math.abs(Math.log(base / size)));
  const size = distances.indexOf(Math.min(...distances));
  return { ending: seat * seats + from, size, tenpai: null };
}

/** Samples discards only if some opponent can ron, since the model is used only there. */
function sampleDiscards(predictor: DiscardPredictor, random: Random): Kind[] {
  const { summary, seat, candidates, winners, setsNorthAside } = predictor;
  if (summary.players[seat].inRiichi || setsNorthAside || winners.every((winner) => winner < 0)) {
    return [];
  }
  predictor.scoreAllDiscards();
  return candidates.filter((kind) => winners[kind] >= 0 || random() < KIND_SAMPLE_RATE);
}

export function luckExamples({ rules, rounds }: Transcript, random: Random): RoundExample[] {
  const styles = bySeat(rules, () => new PlayStyle());
  return rounds.flatMap((round) => {
    const result = resultOf(round);
    if (!result) return [];
    const turns: number[] = [];
    const discards: number[] = [];
    const wereDiscarded: boolean[] = [];
    let summary: StateSummary | undefined;
    const chancesAt = createChanceTracker(rules, styles);
    for (const [index, event] of round.events.entries()) {
      for (const chance of chancesAt(event)) {
        if (chance.type !== 'draw') continue;
        const next = round.events[index + 1];
        summary = new StateSummary(chance.state, summary);
        const predictor = new DiscardPredictor(summary);
        predictor.draw(chance.tile);
        const after = predictor.result();
        if (next.type === 'discard') {
          for (const kind of sampleDiscards(predictor, random)) {
            discards.push(...discardInputs(predictor, kind));
            wereDiscarded.push(kind === kindOf(next.tile));
          }
        }
        // A win in the current turn is computed exactly, so the seat network must not learn it.
        const isWon = result.winners.length > 0 && index + 3 >= round.events.length;
        if (isWon || random() >= TURN_SAMPLE_RATE) continue;
        removeKind(summary.wall, kindOf(chance.tile));
        for (const seat of seatsOf(rules)) turns.push(...seatInputs(summary, after, seat));
      }
    }
    return {
      seats: rules.seats,
      turns: quantise(turns),
      discards: quantise(discards),
      wereDiscarded,
      ...endingOf(rules, result),
    };
  });
}
