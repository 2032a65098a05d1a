// What a hand is likely to score, from its tiles alone.
import { countOf, type Counts } from '../../game/tiles/counts';
import { isClosed } from '../../game/tiles/meld';
import {
  EAST,
  HONOURS,
  KIND_COUNT,
  isOrphan,
  kindOf,
  suitOf,
  type Tile,
} from '../../game/tiles/tile';
import { doraAmong, doraShown, type Holding } from '../evaluation/holding';
import type { TableReading } from '../evaluation/reading';

/** A seat's own tiles, as they are or as an action would leave them. */
export interface CountedHolding extends Holding {
  readonly counts: Readonly<Counts>;
}

export interface HandValue {
  /** Without riichi. Likely yaku count in part. */
  readonly han: number;
  /** The chance of having a yaku without riichi. */
  readonly yaku: number;
}

/** The chance of ending with a yaku, by how many tiles still stand in its way. */
const CLEARING = [0.9, 0.55, 0.25, 0.08];
const PAIR_BECOMES_TRIPLET = 0.22;

export function handValueOf(holding: CountedHolding, table: TableReading): HandValue {
  const { tiles, counts, melds } = holding;
  const { dora, unseen, self, rules } = table;
  let han = doraShown(holding, dora) + doraAmong(tiles, dora);
  let orphans = 0;
  // By suit, the tiles of the other two.
  const strangers = [0, 0, 0];
  // A melded tile cannot be discarded, so it stands in the way for good.
  const count = (tile: Tile, obstacle: number): void => {
    const kind = kindOf(tile);
    if (isOrphan(kind)) orphans += obstacle;
    if (suitOf(kind) === HONOURS) return;
    strangers[(suitOf(kind) + 1) % 3] += obstacle;
    strangers[(suitOf(kind) + 2) % 3] += obstacle;
  };
  for (const tile of tiles) count(tile, 1);
  for (const meld of melds) for (const tile of meld.tiles) count(tile, CLEARING.length);

  const closed = isClosed(melds);
  const simples = closed || rules.openTanyao ? (CLEARING[orphans] ?? 0) : 0;
  const flush = CLEARING[Math.min(strangers[0], strangers[1], strangers[2])] ?? 0;
  han += simples + flush * (closed ? 3 : 2);
  let noYaku = (1 - simples) * (1 - flush);

  for (let kind = EAST; kind < KIND_COUNT; kind++) {
    const held = countOf(counts, kind);
    const isSet = held >= 3 || melds.some((meld) => meld.tiles[0] === kind);
    const chance = isSet ? 1 : held === 2 ? PAIR_BECOMES_TRIPLET * unseen[kind] : 0;
    const value = chance && self.hanFor(kind);
    han += chance * value;
    if (value > 0) noYaku *= 1 - chance;
  }
  return { han, yaku: 1 - noYaku };
}
