import { countAtRank } from '../tiles/counts';
import { combineNeeds, missingFor, suitNeeds, type Needs } from './needs';

/**
 * The tables behind shanten.
 *
 * All that matters about some tiles is what they lack to make 0 to 4 sets, without and with a
 * pair. Only 180 different answers exist, so each gets a one-byte number: its profile. One table
 * gives a suit's profile, and another the profile of two groups of tiles together. Entries are
 * worked out when first asked for, so the tables cost nothing at start-up.
 */
export type Profile = number;

// In these three, 0 is an entry that is not known yet.
const numberSuitProfiles = new Uint8Array(5 ** 9);
const honourProfiles = new Uint8Array(5 ** 7);
const mergedProfiles = new Uint8Array(256 * 256);
const needsByProfile: Needs[] = [{ withoutPair: 0, withPair: 0 }];
const withPairByProfile = new Int32Array(256);

/** Three ranks of three bits each, read as three digits in base five. */
const BASE_FIVE = Uint8Array.from(
  { length: 512 },
  (_, ranks) => countAtRank(ranks, 0) + 5 * countAtRank(ranks, 1) + 25 * countAtRank(ranks, 2),
);

export function tableIndex(suit: number): number {
  return BASE_FIVE[suit & 511] + 125 * BASE_FIVE[(suit >> 9) & 511] + 15625 * BASE_FIVE[suit >> 18];
}

function profileWith(needs: Needs): Profile {
  for (let profile = 1; profile < needsByProfile.length; profile++) {
    const { withoutPair, withPair } = needsByProfile[profile];
    if (withPair === needs.withPair && withoutPair === needs.withoutPair) return profile;
  }
  withPairByProfile[needsByProfile.length] = needs.withPair;
  return needsByProfile.push(needs) - 1;
}

export function numberSuitProfile(suit: number): Profile {
  return numberSuitProfiles[tableIndex(suit)] || learnSuit(numberSuitProfiles, suit, true);
}

export function honoursProfile(suit: number): Profile {
  return honourProfiles[tableIndex(suit)] || learnSuit(honourProfiles, suit, false);
}

/** The profile of two groups of tiles that share no suit. */
export function merge(first: Profile, second: Profile): Profile {
  return mergedProfiles[(first << 8) | second] || learnMerged(first, second);
}

// These stand apart so that the look-ups above are short enough for V8 to inline everywhere.

function learnSuit(profiles: Uint8Array, suit: number, hasRuns: boolean): Profile {
  return (profiles[tableIndex(suit)] = profileWith(suitNeeds(suit, hasRuns)));
}

function learnMerged(first: Profile, second: Profile): Profile {
  const needs = combineNeeds(needsByProfile[first], needsByProfile[second]);
  return (mergedProfiles[(first << 8) | second] = profileWith(needs));
}

export function needsOf(profile: Profile): Needs {
  return needsByProfile[profile];
}

/** How many tiles are missing from that many sets and a pair. */
export function missingTiles(profile: Profile, sets: number): number {
  return missingFor(withPairByProfile[profile], sets);
}
