// majiang-ai spends two thirds of its time on shanten. Substituting this library's tables more than
// halves its time. The strength benchmark checks that its games are unchanged.
import { shantenOf } from '../game/hand/shanten';
import { emptyCounts } from '../game/tiles/counts';

interface Hand {
  readonly _bingpai: Readonly<Record<string, readonly number[]>>;
  readonly _fulou: readonly string[];
}

type Shanten = (hand: Hand) => number;

interface Util {
  xiangting: Shanten;
  tingpai(hand: Hand, shanten?: Shanten): string[] | null;
}

const { Util } = require('@kobalab/majiang-core') as { Util: Util };
const ORIGINAL: Util = { xiangting: Util.xiangting, tingpai: Util.tingpai };

const counts = emptyCounts();

/**
 * Falls back on the peer where it counts differently: four of a kind, partial or complete hands.
 */
function quickShanten(hand: Hand): number {
  const { m, p, s, z } = hand._bingpai;
  const sets = 4 - hand._fulou.length;
  let spare = -3 * sets;
  for (let suit = 0; suit < 4; suit++) {
    const ranks = suit === 0 ? m : suit === 1 ? p : suit === 2 ? s : z;
    counts[suit] = 0;
    for (let rank = ranks.length - 1; rank >= 1; rank--) {
      if (ranks[rank] >= 4) return ORIGINAL.xiangting(hand);
      counts[suit] = 8 * counts[suit] + ranks[rank];
      spare += ranks[rank];
    }
  }
  const shanten = spare === 1 || spare === 2 ? shantenOf(counts, sets) : -1;
  return shanten >= 0 ? shanten : ORIGINAL.xiangting(hand);
}

const QUICK: Util = {
  xiangting: quickShanten,
  tingpai: (hand, shanten = quickShanten) => ORIGINAL.tingpai(hand, shanten),
};

export async function withQuickShanten<Result>(play: () => Promise<Result>): Promise<Result> {
  Object.assign(Util, QUICK);
  try {
    return await play();
  } finally {
    Object.assign(Util, ORIGINAL);
  }
}
