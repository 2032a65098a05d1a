// Models of where the unseen copies of a kind are, and of whether opponents will discard them.
import { suitOf, type Kind } from '../../game/tiles/tile';
import { edgeDistance, hasKind, hasNeighbour } from '../features/kinds';
import type { TableSummary } from '../features/table-summary';
import type { LinearModel } from '../models/linear-model';

export interface KindInput {
  readonly table: TableSummary;
  readonly kind: Kind;
}

export interface FeedInput extends KindInput {
  /** Whether the viewer is, or would be, in riichi. */
  readonly riichi: boolean;
}

/** The live wall of four players. That of three is shorter, so their `lateness` starts above 0. */
const FULL_WALL = 70;

const lateness = ({ table }: KindInput): number => 1 - table.view.table.tilesLeft / FULL_WALL;

/** Counts the opponents' early discards that are `step` ranks from the kind, on either side. */
function earlyNeighbours({ table, kind }: KindInput, step: number): number {
  let count = 0;
  for (const { early } of table.opponents) {
    if (hasNeighbour(early, kind, step)) count++;
    if (hasNeighbour(early, kind, -step)) count++;
  }
  return count;
}

/** How much likelier than the average unseen tile a copy of a kind is to be drawn. */
export const WALL_MODEL: LinearModel<KindInput> = {
  link: 'log',
  features: {
    base: () => 1,
    lateness,
    honour: (input) => edgeDistance(input.kind) < 0 && Math.sqrt(Math.max(0, lateness(input))),
    seenHonour: (input) =>
      edgeDistance(input.kind) < 0 && input.table.unseen[input.kind] <= 2 && lateness(input),
    terminal: (input) => edgeDistance(input.kind) === 0 && lateness(input),
    twoOrEight: (input) => edgeDistance(input.kind) === 1 && lateness(input),
    dora: (input) => input.table.dora[input.kind] > 0 && lateness(input),
    discardedEarly: ({ table, kind }) =>
      table.opponents.filter(({ early }) => hasKind(early, kind)).length,
    earlyBeside: (input) => earlyNeighbours(input, 1),
    earlyTwoAway: (input) => earlyNeighbours(input, 2),
    inFlush: ({ table, kind }) =>
      table.opponents.reduce(
        (sum, { flush, flushSuit }) => sum + (flushSuit === suitOf(kind) ? flush : 0),
        0,
      ),
  },
};

/** Whether the viewer's safe tiles rule out every two-sided wait on the kind. */
function isSuji({ table, kind }: KindInput): boolean {
  const { safe } = table.self;
  const sides = Number(hasNeighbour(safe, kind, -3)) + Number(hasNeighbour(safe, kind, 3));
  return sides === (edgeDistance(kind) >= 3 ? 2 : 1);
}

/** How much likelier than the average unseen tile a copy is to be an opponent's next discard. */
export const FEED_MODEL: LinearModel<FeedInput> = {
  link: 'log',
  features: {
    base: () => 1,
    lateness,
    honour: ({ kind }) => edgeDistance(kind) < 0,
    terminal: ({ kind }) => edgeDistance(kind) === 0,
    twoOrEight: ({ kind }) => edgeDistance(kind) === 1,
    threeOrSeven: ({ kind }) => edgeDistance(kind) === 2,
    dora: ({ table, kind }) => table.dora[kind] > 0,
    earlyBeside: (input) => earlyNeighbours(input, 1),
    riichi: ({ riichi }) => riichi,
    riichiHonour: ({ riichi, kind }) => riichi && edgeDistance(kind) < 0,
    riichiTerminal: ({ riichi, kind }) => riichi && edgeDistance(kind) === 0,
    riichiSuji: (input) => input.riichi && isSuji(input),
    calls: ({ table }) => table.self.calls,
    inOwnFlush: ({ table: { self }, kind }) => suitOf(kind) === self.flushSuit && self.flush,
    rivalRiichi: ({ table, riichi }) => table.self.opponentsInRiichi > 0 && !riichi,
    bothInRiichi: ({ table, riichi }) => table.self.opponentsInRiichi > 0 && riichi,
    safeFromRiichi: ({ table, kind }) =>
      table.opponents.some(({ inRiichi, safe }) => inRiichi && hasKind(safe, kind)),
  },
};
