import { KINDS, isHonour, kindOf, rankOf, suitOf, type Kind } from '../../game/tiles/tile';
import { depthOf, hasKind, hasNeighbour, type KindSet } from './kinds';
import type { Model } from './model';
import type { Reading, TableReading } from './reading';

export interface DangerInput {
  readonly table: TableReading;
  readonly opponent: Reading;
  readonly kind: Kind;
  readonly depth: number;
  /** The step towards the middle of the suit. */
  readonly inward: number;
  /** The combinations of unseen tiles that wait on the kind, weighted and grouped by wait type. */
  readonly twoSided: number;
  readonly oneSided: number;
  readonly paired: number;
  readonly total: number;
  /** The kind's shapes as a share of those of all kinds. */
  share: number;
}

// How often players keep each kind of wait, beside a two-sided one.
const ONE_SIDED_WEIGHT = 0.22;
const TWO_PAIRS_WEIGHT = 0.5;
const SINGLE_WEIGHT = 0.15;
const HONOUR_FACTOR = 2;

function dangerInput(table: TableReading, opponent: Reading, kind: Kind): DangerInput {
  const { unseen } = table;
  const rank = rankOf(kind);
  const copies = unseen[kind];
  const hasConcealedSets = opponent.player.melds.length < 4;
  let twoSided = 0;
  let oneSided = 0;
  let paired =
    SINGLE_WEIGHT * copies +
    (hasConcealedSets ? (TWO_PAIRS_WEIGHT * copies * (copies - 1)) / 2 : 0);

  if (isHonour(kind)) paired *= HONOUR_FACTOR;
  else if (hasConcealedSets) {
    const below = rank >= 2 ? unseen[kind - 2] * unseen[kind - 1] : 0;
    const above = rank <= 6 ? unseen[kind + 1] * unseen[kind + 2] : 0;
    if (rank === 2) oneSided += ONE_SIDED_WEIGHT * below;
    else if (!hasNeighbour(opponent.safe, kind, -3)) twoSided += below;
    if (rank === 6) oneSided += ONE_SIDED_WEIGHT * above;
    else if (!hasNeighbour(opponent.safe, kind, 3)) twoSided += above;
    if (rank >= 1 && rank <= 7) oneSided += ONE_SIDED_WEIGHT * unseen[kind - 1] * unseen[kind + 1];
  }
  const total = hasKind(opponent.safe, kind) ? 0 : twoSided + oneSided + paired;
  const depth = depthOf(kind);
  const inward = rank < 4 ? 1 : -1;
  return { table, opponent, kind, depth, inward, twoSided, oneSided, paired, total, share: 0 };
}

/** By kind. One with no `share` cannot deal in, bar thirteen orphans, and is not for the model. */
export function dangerCases(table: TableReading, opponent: Reading): DangerInput[] {
  const inputs = KINDS.map((kind) => dangerInput(table, opponent, kind));
  const sumOfTotals = inputs.reduce((sum, { total }) => sum + total, 0);
  if (sumOfTotals > 0) for (const input of inputs) input.share = input.total / sumOfTotals;
  return inputs;
}

function distanceFromTedashi({ opponent: { lastTedashi }, kind, depth }: DangerInput): number {
  if (!lastTedashi || depth < 0) return Infinity;
  const changed = kindOf(lastTedashi.tile);
  return suitOf(changed) === suitOf(kind) ? Math.abs(changed - kind) : Infinity;
}

const isNear = (set: Readonly<KindSet>, kind: Kind, step: number): boolean =>
  hasNeighbour(set, kind, step) || hasNeighbour(set, kind, -step);

/** The chance that a kind deals in to a player who is tenpai. */
export const DANGER_MODEL: Model<DangerInput> = {
  link: 'logit',
  features: {
    base: () => 1,
    logShare: ({ share }) => Math.log(share),
    oneSided: ({ oneSided, total }) => oneSided / total,
    paired: ({ paired, total }) => paired / total,
    silent: ({ opponent }) => opponent.isSilent,
    open: ({ opponent }) => opponent.calls > 0,
    openTwoSided: ({ opponent, twoSided, total }) => opponent.calls > 0 && twoSided / total,
    honour: ({ depth }) => depth < 0,
    valueHonour: ({ opponent, kind, depth }) => depth < 0 && opponent.yakuhaiHan(kind) > 0,
    lastHonour: ({ table, kind, depth }) => depth < 0 && table.unseen[kind] === 1,
    terminal: ({ depth }) => depth === 0,
    twoOrEight: ({ depth }) => depth === 1,
    threeOrSeven: ({ depth }) => depth === 2,
    dora: ({ table, kind }) => table.dora[kind] > 0,
    earlyInside: ({ opponent, kind, inward }) => hasNeighbour(opponent.earlyDiscards, kind, inward),
    earlyTwoInside: ({ opponent, kind, inward }) =>
      hasNeighbour(opponent.earlyDiscards, kind, 2 * inward),
    earlyOutside: ({ opponent, kind, inward }) =>
      hasNeighbour(opponent.earlyDiscards, kind, -inward),
    earlyTwoOutside: ({ opponent, kind, inward }) =>
      hasNeighbour(opponent.earlyDiscards, kind, -2 * inward),
    lateBeside: ({ opponent, kind }) => isNear(opponent.lateDiscards, kind, 1),
    lateTwoAway: ({ opponent, kind }) => isNear(opponent.lateDiscards, kind, 2),
    besideLastChange: (input) => distanceFromTedashi(input) === 1,
    twoFromLastChange: (input) => distanceFromTedashi(input) === 2,
    threeFromLastChange: (input) => distanceFromTedashi(input) === 3,
    inFlush: ({ opponent, kind, depth }) =>
      (depth < 0 || suitOf(kind) === opponent.flushSuit) && opponent.flush,
    outsideFlush: ({ opponent, kind, depth }) =>
      depth >= 0 && suitOf(kind) !== opponent.flushSuit && opponent.flush,
    breaksSimples: ({ opponent, depth }) => opponent.needsSimples && depth <= 0,
    hiddenYaku: ({ opponent }) => opponent.hidesYaku,
    givesYaku: ({ opponent, kind, depth }) =>
      depth < 0 && opponent.calls > 0 && opponent.valueHan === 0 && opponent.yakuhaiHan(kind) > 0,
    pairedWithTriplets: ({ opponent, paired, total }) => opponent.onlyTriplets && paired / total,
  },
};
