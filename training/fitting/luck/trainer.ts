// Fits the luck model's networks to whole games.
import { SIZES } from '../../../analysis/luck/endings';
import { SEAT_INPUTS } from '../../../analysis/luck/inputs';
import { hidesTiles } from '../../../analysis/luck/luck';
import { OUTPUT, WIDTHS, type LuckModel } from '../../../analysis/luck/model';
import { sigmoid } from '../../../analysis/network';
import { InputError } from '../../../game/errors';
import { fastRandom, shuffle } from '../../../game/random/fast';
import type { Transcript } from '../../../records/record';
import { STEPS, examplesIn, type RoundExample } from './examples';
import { Learner, randomLayers } from './learner';

/** Each game's examples take about 80 kB. */
export const MAX_GAMES = 20_000;
/** One game in so many is kept to test the fit, up to a limit. */
const HELD_OUT = { every: 10, most: 500 };
/** The rate falls evenly to 0 over the fit. A model that knows much already starts lower. */
const FIRST_RATE = { fresh: 0.004, again: 0.0005 };
const ROUNDS_A_STEP = 8;
/**
 * A turn's target is the next turn's target, with this share of the next turn's own estimate mixed
 * in (TD-lambda). One round's ending is a noisy teacher, and this passes on less of the noise.
 */
const NEXT_ESTIMATE = 0.2;
/** A round's size and tenpai count for less than its winner, which matters most to the ranks. */
const SIDE_WEIGHT = 0.5;

function unpack(bytes: Uint8ClampedArray, row: number, inputs: Float64Array): void {
  const first = row * inputs.length;
  for (let index = 0; index < inputs.length; index++) inputs[index] = bytes[first + index] / STEPS;
}

function softmax(logits: readonly number[]): number[] {
  const most = Math.max(...logits);
  const weights = logits.map((logit) => Math.exp(logit - most));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** In the order of RoundExample's `ending`. */
function endingChances(outputs: readonly Float64Array[]): number[] {
  const logits: number[] = [];
  for (const winner of outputs) {
    for (const payer of outputs) {
      logits.push(
        payer === winner ? winner[OUTPUT.tsumo] : winner[OUTPUT.ron] + payer[OUTPUT.pays],
      );
    }
  }
  logits.push(outputs.reduce((sum, own) => sum + own[OUTPUT.stalls], 0));
  return softmax(logits);
}

/** The slope of the cross-entropy at one seat's outputs. `misses` are the chances less their targets. */
function errorsOf(
  { seats, ending, size, tenpai }: RoundExample,
  seat: number,
  outputs: Float64Array,
  misses: readonly number[],
): number[] {
  const errors = new Array<number>(OUTPUT.count).fill(0);
  errors[OUTPUT.tsumo] = misses[seat * seats + seat];
  errors[OUTPUT.stalls] = misses[seats * seats];
  for (let other = 0; other < seats; other++) {
    if (other === seat) continue;
    errors[OUTPUT.ron] += misses[seat * seats + other];
    errors[OUTPUT.pays] += misses[other * seats + seat];
  }
  if (tenpai) {
    errors[OUTPUT.tenpai] = SIDE_WEIGHT * (sigmoid(outputs[OUTPUT.tenpai]) - Number(tenpai[seat]));
  }
  if (Math.floor(ending / seats) === seat) {
    softmax(SIZES.map((_, each) => outputs[OUTPUT.sizes + each])).forEach((chance, each) => {
      errors[OUTPUT.sizes + each] = SIDE_WEIGHT * (chance - Number(each === size));
    });
  }
  return errors;
}

/** Takes games one at a time. The same games in the same order give the same model. */
export class LuckTrainer {
  fittedGames = 0;
  readonly heldOut: Transcript[] = [];
  private readonly random = fastRandom('luck');
  private readonly rounds: RoundExample[] = [];
  private readonly firstRate: number;
  private readonly seat: Learner;
  private readonly discard: Learner;
  private readonly seatValues: Float64Array[][];
  private readonly discardValues: Float64Array[];

  /** Without a model to go on from, it starts from random weights. */
  constructor(start: LuckModel | null) {
    this.firstRate = start ? FIRST_RATE.again : FIRST_RATE.fresh;
    this.seat = new Learner(start?.seat ?? randomLayers(WIDTHS.seat, this.random));
    this.discard = new Learner(start?.discard ?? randomLayers(WIDTHS.discard, this.random));
    this.seatValues = [0, 1, 2, 3].map(() => this.seat.network.newValues());
    this.discardValues = this.discard.network.newValues();
  }

  /** A game with hidden tiles is passed over. */
  add(game: Transcript): void {
    if (game.rounds.some(hidesTiles)) return;
    const { heldOut } = this;
    const games = this.fittedGames + heldOut.length + 1;
    if (games > MAX_GAMES) {
      throw new InputError(`one fit takes ${MAX_GAMES} games at most; go on with --from for more`);
    }
    if (games % HELD_OUT.every === 0 && heldOut.length < HELD_OUT.most && game.outcome) {
      heldOut.push(game);
    } else {
      this.fittedGames++;
      this.rounds.push(...examplesIn(game, this.random));
    }
  }

  finish(passes: number, onPass?: (done: number) => void): LuckModel {
    const { rounds } = this;
    for (let pass = 0; pass < passes; pass++) {
      shuffle(rounds, this.random);
      rounds.forEach((round, index) => {
        this.learnEnding(round);
        this.learnDiscards(round);
        if ((index + 1) % ROUNDS_A_STEP !== 0) return;
        const rate = this.firstRate * (1 - (pass + index / rounds.length) / passes);
        this.seat.step(rate);
        this.discard.step(rate);
      });
      onPass?.(pass + 1);
    }
    return {
      format: 'bgio-riichi-luck-model',
      version: 1,
      seat: this.seat.rows(),
      discard: this.discard.rows(),
    };
  }

  private learnEnding(round: RoundExample): void {
    const { seats, turns, ending } = round;
    const values = this.seatValues.slice(0, seats);
    let targets = Array.from({ length: seats * seats + 1 }, (_, each) => Number(each === ending));
    for (let turn = turns.length / SEAT_INPUTS / seats - 1; turn >= 0; turn--) {
      const outputs = values.map((own, seat) => {
        unpack(turns, turn * seats + seat, own[0]);
        return this.seat.network.run(own);
      });
      const misses = endingChances(outputs).map((chance, each) => chance - targets[each]);
      values.forEach((own, seat) =>
        this.seat.learn(own, errorsOf(round, seat, outputs[seat], misses)),
      );
      targets = targets.map((target, each) => target + NEXT_ESTIMATE * misses[each]);
    }
  }

  private learnDiscards({ discards, wereDiscarded }: RoundExample): void {
    const values = this.discardValues;
    wereDiscarded.forEach((wasDiscarded, row) => {
      unpack(discards, row, values[0]);
      const chance = sigmoid(this.discard.network.run(values)[0]);
      this.discard.learn(values, [chance - Number(wasDiscarded)]);
    });
  }
}
