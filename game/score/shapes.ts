import { decompose, setContains, type TileSet } from '../hand/decompose';
import { sevenPairsShanten, thirteenOrphansShanten } from '../hand/shanten';
import { countOf, type Counts } from '../tiles/counts';
import { kindOf, rankOf, type Kind } from '../tiles/tile';
import { winningTile, type Win } from './win';

/** Ryanmen, kanchan, penchan, shanpon and tanki, and the wait of a hand with all 13 orphans. */
export type Wait = 'twoSided' | 'middle' | 'edge' | 'twoPairs' | 'pair' | 'thirteenSided';

/** One decomposition of a complete hand, including the wait that its winning tile completed. */
export interface Shape {
  readonly form: 'regular' | 'sevenPairs' | 'thirteenOrphans';
  /** The concealed sets and then the melds. The two special forms have no sets and no `pair`. */
  readonly sets: readonly TileSet[];
  readonly pair: Kind | null;
  readonly wait: Wait;
}

export function waitIn(set: TileSet, winning: Kind): Wait {
  if (set.type !== 'run') return 'twoPairs';
  if (winning === set.kind + 1) return 'middle';
  const edgeRank = winning === set.kind ? 6 : 0;
  return rankOf(set.kind) === edgeRank ? 'edge' : 'twoSided';
}

/** Every shape of the hand; none if it is not complete. `counts` are its concealed tiles. */
export function shapesOf(win: Win, counts: Readonly<Counts>): Shape[] {
  const winning = kindOf(winningTile(win));
  const shapes: Shape[] = [];

  const decompositions = decompose(counts, win.melds);
  for (let at = 0; at < decompositions.length; at++) {
    const { pair, sets } = decompositions[at];
    if (pair === winning) shapes.push({ form: 'regular', sets, pair, wait: 'pair' });
    for (let index = 0; index < 4 - win.melds.length; index++) {
      const set = sets[index];
      if (!setContains(set, winning)) continue;
      // A triplet that was completed by ron counts as open.
      const isOpened = set.type === 'triplet' && !win.tsumo;
      shapes.push({
        form: 'regular',
        sets: isOpened ? sets.with(index, { type: 'triplet', kind: winning, open: true }) : sets,
        pair,
        wait: waitIn(set, winning),
      });
    }
  }

  // Seven pairs that also make sets are ryanpeikou, which always pays more.
  return shapes.length > 0 || win.melds.length > 0 ? shapes : specialShapes(counts, winning);
}

function specialShapes(counts: Readonly<Counts>, winning: Kind): Shape[] {
  if (sevenPairsShanten(counts) === -1) {
    return [{ form: 'sevenPairs', sets: [], pair: null, wait: 'pair' }];
  }
  if (thirteenOrphansShanten(counts) !== -1) return [];
  const wait = countOf(counts, winning) === 2 ? 'thirteenSided' : 'pair';
  return [{ form: 'thirteenOrphans', sets: [], pair: null, wait }];
}
