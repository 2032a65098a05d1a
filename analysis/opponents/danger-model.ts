import { KINDS, isHonour, kindOf, rankOf, suitOf, type Kind } from '../../game/tiles/tile';
import { edgeDistance, hasKind, hasNeighbour, type KindSet } from '../features/kinds';
import type { OpponentInput, PlayerProfile, TableSummary } from '../features/table-summary';
import type { LinearModel } from '../models/linear-model';

export interface DangerInput extends OpponentInput {
  readonly kind: Kind;
  /** The distance from the end of the suit: 0 for a terminal, 4 for a five, -1 for an honour. */
  readonly edge: number;
  /** The direction, 1 or -1, towards the middle of the suit. */
  readonly inward: number;
  /** The combinations of unseen tiles that wait on the kind, weighted and grouped by wait type. */
  readonly twoSided: number;
  readonly oneSided: number;
  readonly paired: number;
  readonly total: number;
  /** `total` as a share of the sum over all kinds. */
  share: number;
}

// How often players keep each type of wait, relative to a two-sided one. Fitted checkpoints depend
// on these values.
const ONE_SIDED_WEIGHT = 0.22;
const TWO_PAIRS_WEIGHT = 0.5;
const SINGLE_WEIGHT = 0.15;
const HONOUR_FACTOR = 2;

function dangerInput(table: TableSummary, opponent: PlayerProfile, kind: Kind): DangerInput {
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
  const edge = edgeDistance(kind);
  const inward = rank < 4 ? 1 : -1;
  return { table, opponent, kind, edge, inward, twoSided, oneSided, paired, total, share: 0 };
}

/** By kind. Skip those whose `share` is 0: they can deal in only to thirteen orphans. */
export function dangerInputs(table: TableSummary, opponent: PlayerProfile): DangerInput[] {
  const inputs = KINDS.map((kind) => dangerInput(table, opponent, kind));
  const sumOfTotals = inputs.reduce((sum, { total }) => sum + total, 0);
  if (sumOfTotals > 0) for (const input of inputs) input.share = input.total / sumOfTotals;
  return inputs;
}

function distanceFromTedashi({ opponent: { lastTedashi }, kind, edge }: DangerInput): number {
  if (!lastTedashi || edge < 0) return Infinity;
  const changed = kindOf(lastTedashi.tile);
  return suitOf(changed) === suitOf(kind) ? Math.abs(changed - kind) : Infinity;
}

const isNear = (set: Readonly<KindSet>, kind: Kind, step: number): boolean =>
  hasNeighbour(set, kind, step) || hasNeighbour(set, kind, -step);

/** The chance that discarding a kind deals in to an opponent, given that it is tenpai. */
export const DANGER_MODEL: LinearModel<DangerInput> = {
  link: 'logit',
  features: {
    base: () => 1,
    logShare: ({ share }) => Math.log(share),
    oneSided: ({ oneSided, total }) => oneSided / total,
    paired: ({ paired, total }) => paired / total,
    silent: ({ opponent }) => opponent.isSilent,
    open: ({ opponent }) => opponent.calls > 0,
    openTwoSided: ({ opponent, twoSided, total }) => opponent.calls > 0 && twoSided / total,
    honour: ({ edge }) => edge < 0,
    valueHonour: ({ opponent, kind, edge }) => edge < 0 && opponent.yakuhaiHan(kind) > 0,
    lastHonour: ({ table, kind, edge }) => edge < 0 && table.unseen[kind] === 1,
    terminal: ({ edge }) => edge === 0,
    twoOrEight: ({ edge }) => edge === 1,
    threeOrSeven: ({ edge }) => edge === 2,
    dora: ({ table, kind }) => table.dora[kind] > 0,
    earlyInside: ({ opponent, kind, inward }) => hasNeighbour(opponent.early, kind, inward),
    earlyTwoInside: ({ opponent, kind, inward }) => hasNeighbour(opponent.early, kind, 2 * inward),
    earlyOutside: ({ opponent, kind, inward }) => hasNeighbour(opponent.early, kind, -inward),
    earlyTwoOutside: ({ opponent, kind, inward }) =>
      hasNeighbour(opponent.early, kind, -2 * inward),
    lateBeside: ({ opponent, kind }) => isNear(opponent.late, kind, 1),
    lateTwoAway: ({ opponent, kind }) => isNear(opponent.late, kind, 2),
    besideLastChange: (input) => distanceFromTedashi(input) === 1,
    twoFromLastChange: (input) => distanceFromTedashi(input) === 2,
    threeFromLastChange: (input) => distanceFromTedashi(input) === 3,
    inFlush: ({ opponent, kind, edge }) =>
      (edge < 0 || suitOf(kind) === opponent.flushSuit) && opponent.flush,
    outsideFlush: ({ opponent, kind, edge }) =>
      edge >= 0 && suitOf(kind) !== opponent.flushSuit && opponent.flush,
    breaksSimples: ({ opponent, edge }) => opponent.needsSimples && edge <= 0,
    hiddenYaku: ({ opponent }) => opponent.hidesYaku,
    givesYaku: ({ opponent, kind, edge }) =>
      edge < 0 && opponent.calls > 0 && opponent.valueHan === 0 && opponent.yakuhaiHan(kind) > 0,
    pairedWithTriplets: ({ opponent, paired, total }) => opponent.onlyTriplets && paired / total,
  },
};
