// Spare tiles: those that a hand can discard without raising its shanten.
import { EACH_RANK, heldRanks, pairedRanks, sumOfRanks, type Counts } from '../tiles/counts';
import { merge, missingTiles } from './profiles';
import { TERMINAL_RANKS, heldKinds, sevenPairsShanten, thirteenOrphansShanten } from './shanten';
import { profileIn, ranksIn, spareRowOf } from './shares';
import type { KindMask } from './useful';

/** The ranks that are held three or four times. */
const tripledRanks = (suit: number): number => pairedRanks(suit - heldRanks(suit));

/** A third copy is spare, and so is a single tile while there are more than seven kinds. */
function addForSevenPairs(counts: Readonly<Counts>, spare: KindMask): void {
  const singles = heldKinds(counts) > 7 ? EACH_RANK : 0;
  for (let suit = 0; suit < 4; suit++) {
    const held = counts[suit];
    spare[suit] |= tripledRanks(held) | (singles & heldRanks(held) & ~pairedRanks(held));
  }
}

/** A simple is spare. So is an orphan's third copy, or its second if another kind is paired too. */
function addForThirteenOrphans(counts: Readonly<Counts>, spare: KindMask): void {
  const orphansIn = (suit: number): number => (suit === 3 ? EACH_RANK : TERMINAL_RANKS);
  let pairs = 0;
  for (let suit = 0; suit < 4; suit++) pairs += pairedRanks(counts[suit]) & orphansIn(suit);
  const surplus = sumOfRanks(pairs) > 1 ? pairedRanks : tripledRanks;
  for (let suit = 0; suit < 4; suit++) {
    spare[suit] |= (heldRanks(counts[suit]) & ~orphansIn(suit)) | surplus(counts[suit]);
  }
}

/** Sets `spare` to the kinds whose discard leaves a shanten of at most `maxShanten`. */
export function findSpare(
  counts: Readonly<Counts>,
  sets: number,
  maxShanten: number,
  spare: KindMask,
): KindMask {
  const man = spareRowOf(counts[0], false);
  const pin = spareRowOf(counts[1], false);
  const sou = spareRowOf(counts[2], false);
  const honours = spareRowOf(counts[3], true);
  const manAndPin = merge(profileIn(man), profileIn(pin));
  const souAndHonours = merge(profileIn(sou), profileIn(honours));
  const regular = missingTiles(merge(manAndPin, souAndHonours), sets) - 1;
  if (regular === maxShanten) {
    spare[0] = ranksIn(man, merge(profileIn(pin), souAndHonours), sets);
    spare[1] = ranksIn(pin, merge(profileIn(man), souAndHonours), sets);
    spare[2] = ranksIn(sou, merge(manAndPin, profileIn(honours)), sets);
    spare[3] = ranksIn(honours, merge(manAndPin, profileIn(sou)), sets);
  } else spare[0] = spare[1] = spare[2] = spare[3] = 0;

  const sevenPairs = sets === 4 ? sevenPairsShanten(counts) : maxShanten + 1;
  const thirteenOrphans = sets === 4 ? thirteenOrphansShanten(counts) : maxShanten + 1;
  if (sevenPairs === maxShanten) addForSevenPairs(counts, spare);
  if (thirteenOrphans === maxShanten) addForThirteenOrphans(counts, spare);
  // A discard raises shanten by at most one.
  if (Math.min(regular, sevenPairs, thirteenOrphans) < maxShanten) {
    for (let suit = 0; suit < 4; suit++) spare[suit] = heldRanks(counts[suit]);
  }
  return spare;
}
