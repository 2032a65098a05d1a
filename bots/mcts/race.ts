// A hand's way to a win as a chain of steps, one for each shanten.

interface Race {
  readonly shanten: number;
  /** The unseen tiles that make the next step, and all the unseen tiles. */
  readonly ukeire: number;
  readonly unseen: number;
  readonly draws: number;
  /** How much opponents' discards add to the draws: for a step towards tenpai, and for the win. */
  readonly calling: number;
  readonly feeding: number;
  /** The chance that no opponent ends the round in a turn. */
  readonly survival: number;
  /** What the seat gains by the win, and by being tenpai when the wall runs out. */
  readonly win: number;
  readonly tenpai: number;
  /** What it loses by each turn of pushing on, and by giving up. */
  readonly risk: number;
  readonly fold: number;
}

/** The usual share of the unseen tiles that make a step, by shanten. */
const USUAL_UKEIRE = [0.055, 0.16, 0.28, 0.4, 0.52, 0.62, 0.7];
/** How much of a hand's own width lasts for its next step, and for the one after. */
const OWN_WIDTH = [0.85, 0.25, 0.1];

const values = new Float64Array(USUAL_UKEIRE.length);
const chances = new Float64Array(USUAL_UKEIRE.length);

export function usualUkeire(shanten: number, unseen: number): number {
  return unseen * USUAL_UKEIRE[Math.min(shanten, USUAL_UKEIRE.length - 1)];
}

/** The expected gain, if the seat gives up whenever that is better. */
export function gainOf(race: Race): number {
  const { ukeire, unseen, survival, risk, fold } = race;
  const shanten = Math.min(race.shanten, USUAL_UKEIRE.length - 1);
  const width = ukeire / usualUkeire(shanten, unseen);
  for (let step = 0; step <= shanten; step++) {
    const own = shanten === 0 ? 1 : (OWN_WIDTH[shanten - step] ?? 0);
    const share = USUAL_UKEIRE[step] * (1 + own * (width - 1));
    chances[step] = 1 - Math.exp(-share * (1 + (step === 0 ? race.feeding : race.calling)));
    values[step] = step === 0 ? race.tenpai : 0;
  }
  for (let draws = 1; draws <= race.draws; draws++) {
    for (let step = shanten; step >= 0; step--) {
      const advanced = step === 0 ? race.win + risk : values[step - 1];
      const pushing = chances[step] * advanced + (1 - chances[step]) * values[step] - risk;
      values[step] = Math.max(-fold, survival * pushing);
    }
  }
  return values[shanten];
}
