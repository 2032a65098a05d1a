// Duplicate games of one bot among copies of another, with the time that each spends.
import type { GameEvent, Rules, SeatView } from 'bgio-riichi';
import type { BotClass, Choice, RiichiBot } from 'bgio-riichi/bots';
import { playMatch } from '../arena/match/match';
import { scheduleGame } from '../arena/run/plan';
import type { PlayedGame } from '../arena/statistics/tally';
import { keyFromSeed } from '../game/random/seed';
import { PRESETS } from '../game/rules/presets';

/** The process's CPU time, so that other work on the machine does not count. */
export class Stopwatch {
  milliseconds = 0;
  /** The milliseconds of each decision. */
  readonly laps: number[] = [];

  time<Result>(work: () => Result, isDecision: boolean): Result {
    const before = process.cpuUsage();
    const result = work();
    const { user, system } = process.cpuUsage(before);
    this.milliseconds += (user + system) / 1000;
    if (isDecision) this.laps.push((user + system) / 1000);
    return result;
  }
}

/** Subclasses a synchronous bot to time its `choose` and `observe`. */
export function timed(Bot: BotClass, watch: Stopwatch): BotClass {
  const Base = Bot as new (options: object) => RiichiBot & { choose(view: SeatView): Choice };
  return class extends Base {
    constructor(options: object) {
      super(options);
      const observe = this.observe?.bind(this);
      if (observe) this.observe = (event: GameEvent) => watch.time(() => observe(event), false);
    }

    override choose(view: SeatView): Choice {
      return watch.time(() => super.choose(view) as Choice, true);
    }
  };
}

export interface Pairing {
  readonly seed: string;
  readonly Single: BotClass;
  readonly Others: BotClass;
  readonly rules?: Rules;
}

/** One set of a duplicate run: the same walls, with the single bot, actor 0, in each seat. */
export async function playSet(
  { seed, Single, Others, rules = PRESETS.tenhou }: Pairing,
  set: number,
): Promise<PlayedGame[]> {
  const games: PlayedGame[] = [];
  for (let index = set * rules.seats; games.length < rules.seats; index++) {
    const { seed: gameSeed, seating } = scheduleGame(keyFromSeed(seed), index, rules.seats, true);
    const actors = seating.map((actor) => ({ Bot: actor === 0 ? Single : Others }));
    games.push({ ...(await playMatch({ rules, seed: gameSeed, actors })), index, seating });
  }
  return games;
}
