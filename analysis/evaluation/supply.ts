// Where the unseen copies of a kind are, and whether opponents will part with them.
import { suitOf, type Kind } from '../../game/tiles/tile';
import { depthOf, hasKind, hasNeighbour } from './kinds';
import type { Model } from './model';
import type { TableReading } from './reading';

export interface KindCase {
  readonly table: TableReading;
  readonly kind: Kind;
}

export interface FeedCase extends KindCase {
  /** Whether the reader is, or would be, in riichi. */
  readonly riichi: boolean;
}

/** The draws of a round of four. With three players, a round begins somewhat late. */
const FULL_WALL = 70;

const lateness = ({ table }: KindCase): number => 1 - table.view.table.tilesLeft / FULL_WALL;

/** The opponents' early discards that are so many ranks from the kind, on either side. */
function earlyNeighbours({ table, kind }: KindCase, step: number): number {
  let count = 0;
  for (const { early } of table.opponents) {
    if (hasNeighbour(early, kind, step)) count++;
    if (hasNeighbour(early, kind, -step)) count++;
  }
  return count;
}

/** How much likelier than the average unseen tile a copy of a kind is to be drawn. */
export const WALL: Model<KindCase> = {
  link: 'log',
  features: {
    base: () => 1,
    lateness,
    honour: (of) => depthOf(of.kind) < 0 && Math.sqrt(Math.max(0, lateness(of))),
    seenHonour: (of) => depthOf(of.kind) < 0 && of.table.unseen[of.kind] <= 2 && lateness(of),
    terminal: (of) => depthOf(of.kind) === 0 && lateness(of),
    twoOrEight: (of) => depthOf(of.kind) === 1 && lateness(of),
    dora: (of) => of.table.dora[of.kind] > 0 && lateness(of),
    discardedEarly: ({ table, kind }) =>
      table.opponents.filter(({ early }) => hasKind(early, kind)).length,
    earlyBeside: (of) => earlyNeighbours(of, 1),
    earlyTwoAway: (of) => earlyNeighbours(of, 2),
    inFlush: ({ table, kind }) =>
      table.opponents.reduce(
        (sum, { flush, flushSuit }) => sum + (flushSuit === suitOf(kind) ? flush : 0),
        0,
      ),
  },
};

/** Whether the reader's own discards rule out every two-sided wait on the kind. */
function isSuji({ table, kind }: KindCase): boolean {
  const { safe } = table.self;
  const sides = Number(hasNeighbour(safe, kind, -3)) + Number(hasNeighbour(safe, kind, 3));
  return sides === (depthOf(kind) >= 3 ? 2 : 1);
}

/** How much likelier than the average unseen tile a copy is to be an opponent's next discard. */
export const FEED: Model<FeedCase> = {
  link: 'log',
  features: {
    base: () => 1,
    lateness,
    honour: ({ kind }) => depthOf(kind) < 0,
    terminal: ({ kind }) => depthOf(kind) === 0,
    twoOrEight: ({ kind }) => depthOf(kind) === 1,
    threeOrSeven: ({ kind }) => depthOf(kind) === 2,
    dora: ({ table, kind }) => table.dora[kind] > 0,
    earlyBeside: (of) => earlyNeighbours(of, 1),
    riichi: ({ riichi }) => riichi,
    riichiHonour: ({ riichi, kind }) => riichi && depthOf(kind) < 0,
    riichiTerminal: ({ riichi, kind }) => riichi && depthOf(kind) === 0,
    riichiSuji: (of) => of.riichi && isSuji(of),
    calls: ({ table }) => table.self.calls,
    inOwnFlush: ({ table: { self }, kind }) => suitOf(kind) === self.flushSuit && self.flush,
    rivalRiichi: ({ table, riichi }) => table.self.rivalsInRiichi > 0 && !riichi,
    bothInRiichi: ({ table, riichi }) => table.self.rivalsInRiichi > 0 && riichi,
    safeFromRiichi: ({ table, kind }) =>
      table.opponents.some(({ inRiichi, safe }) => inRiichi && hasKind(safe, kind)),
  },
};
