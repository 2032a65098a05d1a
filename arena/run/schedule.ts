import { shuffleSecurely, type Key } from '../../game/random/chacha';
import { STREAMS, deriveSeed, keyFromSeed } from '../../game/random/seed';
import { gamesPerSample, type Experiment } from './plan';

/** One game of a run. It depends only on the run's key and the game's index. */
interface ScheduledGame {
  readonly seed: string;
  /** The actor in each seat. */
  readonly seating: readonly number[];
}

/** In a duplicate run, a set of `seats` games shares one seed and rotates the actors. */
export function scheduleGame(
  key: Key,
  index: number,
  seats: number,
  duplicate: boolean,
): ScheduledGame {
  const rotation = duplicate ? index % seats : 0;
  const seating: number[] = [];
  for (let seat = 0; seat < seats; seat++) seating.push((seat + seats - rotation) % seats);
  if (!duplicate) shuffleSecurely(seating, key, [STREAMS.seating, index, 0]);
  const seed = deriveSeed(key, STREAMS.gameSeeds, duplicate ? Math.floor(index / seats) : index);
  return { seed, seating };
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * A cycle has as many games as there are actors. The actors are shuffled into a ring, and each game
 * seats the next few. So every actor takes every seat once per cycle, and the numbers of games that
 * they have played never differ by more than one.
 */
function scheduleLeagueGame(key: Key, index: number, seats: number, actors: number): ScheduledGame {
  const ring = [...Array(actors).keys()];
  shuffleSecurely(ring, key, [STREAMS.seating, Math.floor(index / actors), 0]);
  const game = index % actors;
  // Shift by one place whenever the seatings would start to repeat.
  const first = game * seats + Math.floor((game * gcd(actors, seats)) / actors);
  const seating = Array.from({ length: seats }, (_, seat) => ring[(first + seat) % actors]);
  return { seed: deriveSeed(key, STREAMS.gameSeeds, index), seating };
}

/** Returns a function from a game's index to its seed and seating. */
export function createSchedule(experiment: Experiment): (index: number) => ScheduledGame {
  const { rules, actors, duplicate, schedule } = experiment;
  const key = keyFromSeed(experiment.seed);
  return (index) => {
    if (!schedule) return scheduleGame(key, index, rules.seats, duplicate);
    if (schedule === 'league') return scheduleLeagueGame(key, index, rules.seats, actors.length);
    // Each variant in turn replaces actor 0 in the first game of its sample.
    const variants = gamesPerSample(experiment);
    const variant = index % variants;
    const { seed, seating } = scheduleGame(key, index - variant, rules.seats, false);
    return {
      seed,
      seating: seating.map((actor) => (actor === 0 ? variant : variants + actor - 1)),
    };
  };
}
