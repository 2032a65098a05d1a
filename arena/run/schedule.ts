import { shuffleSecurely, type Key } from '../../game/random/chacha';
import { STREAMS, deriveSeed } from '../../game/random/seed';

/** One game of a run. It depends on the run's key and its own index, and on nothing else. */
interface Fixture {
  readonly seed: string;
  /** The actor in each seat. */
  readonly seating: readonly number[];
}

/** In a duplicate run, a set of `seats` games shares one seed and rotates the actors. */
export function fixtureOf(key: Key, index: number, seats: number, duplicate: boolean): Fixture {
  const rotation = duplicate ? index % seats : 0;
  const seating: number[] = [];
  for (let seat = 0; seat < seats; seat++) seating.push((seat + seats - rotation) % seats);
  if (!duplicate) shuffleSecurely(seating, key, [STREAMS.seating, index, 0]);
  const seed = deriveSeed(key, STREAMS.gameSeeds, duplicate ? Math.floor(index / seats) : index);
  return { seed, seating };
}
