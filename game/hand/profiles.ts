import { countAtRank } from '../tiles/counts';
import { combineDistances, missingFor, suitDistances, type Distances } from './distances';

/**
 * The tables behind shanten.
 *
 * Shanten depends only on each suit's `Distances`. Only 180 different values occur, so each is
 * interned as a one-byte ID, called a profile. One table gives a suit's profile, and another the
 * profile of two groups of tiles together. Entries are computed on first use, so the tables cost
 * nothing at start-up.
 */
export type Profile = number;

// In these three tables, 0 marks an entry that has not been computed yet.
const numberSuitProfiles = new Uint8Array(5 ** 9);
const honourProfiles = new Uint8Array(5 ** 7);
const mergedProfiles = new Uint8Array(256 * 256);
const distancesByProfile: Distances[] = [{ withoutPair: 0, withPair: 0 }];
const withPairByProfile = new Int32Array(256);

/** Three ranks of three bits each, read as three digits in base five. */
const BASE_FIVE = Uint8Array.from(
  { length: 512 },
  (_, ranks) => countAtRank(ranks, 0) + 5 * countAtRank(ranks, 1) + 25 * countAtRank(ranks, 2),
);

export function tableIndex(suit: number): number {
  return BASE_FIVE[suit & 511] + 125 * BASE_FIVE[(suit >> 9) & 511] + 15625 * BASE_FIVE[suit >> 18];
}

function internProfile(distances: Distances): Profile {
  for (let profile = 1; profile < distancesByProfile.length; profile++) {
    const { withoutPair, withPair } = distancesByProfile[profile];
    if (withPair === distances.withPair && withoutPair === distances.withoutPair) return profile;
  }
  withPairByProfile[distancesByProfile.length] = distances.withPair;
  return distancesByProfile.push(distances) - 1;
}

export function numberSuitProfile(suit: number): Profile {
  return numberSuitProfiles[tableIndex(suit)] || computeSuitProfile(numberSuitProfiles, suit, true);
}

export function honoursProfile(suit: number): Profile {
  return honourProfiles[tableIndex(suit)] || computeSuitProfile(honourProfiles, suit, false);
}

/** The profile of two groups of tiles that share no suit. */
export function merge(first: Profile, second: Profile): Profile {
  return mergedProfiles[(first << 8) | second] || computeMergedProfile(first, second);
}

// The slow paths are separate functions, so that the look-ups above are short enough for V8 to inline everywhere.

function computeSuitProfile(profiles: Uint8Array, suit: number, hasRuns: boolean): Profile {
  return (profiles[tableIndex(suit)] = internProfile(suitDistances(suit, hasRuns)));
}

function computeMergedProfile(first: Profile, second: Profile): Profile {
  const distances = combineDistances(distancesByProfile[first], distancesByProfile[second]);
  return (mergedProfiles[(first << 8) | second] = internProfile(distances));
}

export function distancesOf(profile: Profile): Distances {
  return distancesByProfile[profile];
}

/** How many tiles are missing from that many sets and a pair. */
export function missingTiles(profile: Profile, sets: number): number {
  return missingFor(withPairByProfile[profile], sets);
}
