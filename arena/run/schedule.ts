import { shuffleSecurely, type Key } from '../../game/random/chacha';
import { STREAMS, deriveSeed, keyFromSeed } from '../../game/random/seed';
import { gamesPerSample, type Experiment } from './plan';

/** One game of a run. It depends on the run's key and its own index, and on nothing else. */
interface ScheduledGame {
  readonly seed: string;
  /** The actor in each seat. */
  readonly seating: readonly number[];
}

/** In a duplicate run, a set of `seats` games shares one seed and rotates the actors. */
export function fixtureOf(key: Key, index: number, seats: number, duplicate: boolean): ScheduledGame {
  const rotation = duplicate ? index % seats : 0;
  const seating: number[] = [];
  for (let seat = 0; seat < seats; seat++) seating.push((seat + seats - rotation) % seats);
  if (!duplicate) shuffleSecurely(seating, key, [STREAMS.seating, index, 0]);
  const seed = deriveSeed(key, STREAMS.gameSeeds, duplicate ? Math.floor(index / seats) : index);
  return { seed, seating };
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

/**
 * A cycle has as many games as there are actors. They stand in a random ring, and each game seats
 * the next few, so that each takes each seat once a cycle, and none is ever two games ahead.
 */
function scheduleLeagueGame(key: Key, index: number, seats: number, actors: number): ScheduledGame {
  const ring = [...Array(actors).keys()];
  shuffleSecurely(ring, key, [STREAMS.seating, Math.floor(index / actors), 0]);
  const game = index % actors;
  // Whenever the games would repeat, they move on by one.
  const first = game * seats + Math.floor((game * gcd(actors, seats)) / actors);
  const seating = Array.from({ length: seats }, (_, seat) => ring[(first + seat) % actors]);
  return { seed: deriveSeed(key, STREAMS.gameSeeds, index), seating };
}

/** Each variant in turn takes the place of actor 0 in the game with which its sample begins. */
function scheduleVariantGame(key: Key, index: number, seats: number, variants: number): ScheduledGame {
  const variant = index % variants;
  const { seed, seating } = fixtureOf(key, index - variant, seats, false);
  return { seed, seating: seating.map((actor) => (actor === 0 ? variant : variants + actor - 1)) };
}

/** Gives an experiment's games by their index. */
export function createSchedule(experiment: Experiment): (index: number) => ScheduledGame {
  const { seed, rules, actors, duplicate, schedule } = experiment;
  const key = keyFromSeed(seed);
  return (index) => {
    if (!schedule) return fixtureOf(key, index, rules.seats, duplicate);
    if (schedule === 'league') return scheduleLeagueGame(key, index, rules.seats, actors.length);
    return scheduleVariantGame(key, index, rules.seats, gamesPerSample(experiment));
  };
}
