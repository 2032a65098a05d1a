import { KINDS, isHonour, kindOf, rankOf, suitOf, type Kind } from '../../game/tiles/tile';
import { depthOf, hasKind, hasNeighbour, type KindSet } from './kinds';
import type { Model } from './model';
import type { Reading, TableReading } from './reading';

export interface DangerCase {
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
const ONE_SIDED = 0.22;
const TWO_PAIRS = 0.5;
const SINGLE = 0.15;
const HONOUR_APPEAL = 2;

function caseOf(table: TableReading, opponent: Reading, kind: Kind): DangerCase {
  const { unseen } = table;
  const rank = rankOf(kind);
  const copies = unseen[kind];
  const hasShapes = opponent.player.melds.length < 4;
  let twoSided = 0;
  let oneSided = 0;
  let paired = SINGLE * copies + (hasShapes ? (TWO_PAIRS * copies * (copies - 1)) / 2 : 0);

  if (isHonour(kind)) paired *= HONOUR_APPEAL;
  else if (hasShapes) {
    const below = rank >= 2 ? unseen[kind - 2] * unseen[kind - 1] : 0;
    const above = rank <= 6 ? unseen[kind + 1] * unseen[kind + 2] : 0;
    if (rank === 2) oneSided += ONE_SIDED * below;
    else if (!hasNeighbour(opponent.safe, kind, -3)) twoSided += below;
    if (rank === 6) oneSided += ONE_SIDED * above;
    else if (!hasNeighbour(opponent.safe, kind, 3)) twoSided += above;
    if (rank >= 1 && rank <= 7) oneSided += ONE_SIDED * unseen[kind - 1] * unseen[kind + 1];
  }
  const total = hasKind(opponent.safe, kind) ? 0 : twoSided + oneSided + paired;
  const depth = depthOf(kind);
  const inward = rank < 4 ? 1 : -1;
  return { table, opponent, kind, depth, inward, twoSided, oneSided, paired, total, share: 0 };
}

/** By kind. One with no `share` cannot deal in, bar thirteen orphans, and is not for the model. */
export function dangerCases(table: TableReading, opponent: Reading): DangerCase[] {
  const cases = KINDS.map((kind) => caseOf(table, opponent, kind));
  const all = cases.reduce((sum, { total }) => sum + total, 0);
  if (all > 0) for (const one of cases) one.share = one.total / all;
  return cases;
}

function ranksFromLastChange({ opponent: { lastChange }, kind, depth }: DangerCase): number {
  if (!lastChange || depth < 0) return Infinity;
  const changed = kindOf(lastChange.tile);
  return suitOf(changed) === suitOf(kind) ? Math.abs(changed - kind) : Infinity;
}

const isNear = (set: Readonly<KindSet>, kind: Kind, step: number): boolean =>
  hasNeighbour(set, kind, step) || hasNeighbour(set, kind, -step);

/** The chance that a kind deals in to a player who is tenpai. */
export const DANGER: Model<DangerCase> = {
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
    valueHonour: ({ opponent, kind, depth }) => depth < 0 && opponent.hanFor(kind) > 0,
    lastHonour: ({ table, kind, depth }) => depth < 0 && table.unseen[kind] === 1,
    terminal: ({ depth }) => depth === 0,
    twoOrEight: ({ depth }) => depth === 1,
    threeOrSeven: ({ depth }) => depth === 2,
    dora: ({ table, kind }) => table.dora[kind] > 0,
    earlyInside: ({ opponent, kind, inward }) => hasNeighbour(opponent.early, kind, inward),
    earlyTwoInside: ({ opponent, kind, inward }) => hasNeighbour(opponent.early, kind, 2 * inward),
    earlyOutside: ({ opponent, kind, inward }) => hasNeighbour(opponent.early, kind, -inward),
    earlyTwoOutside: ({ opponent, kind, inward }) =>
      hasNeighbour(opponent.early, kind, -2 * inward),
    lateBeside: ({ opponent, kind }) => isNear(opponent.late, kind, 1),
    lateTwoAway: ({ opponent, kind }) => isNear(opponent.late, kind, 2),
    besideLastChange: (of) => ranksFromLastChange(of) === 1,
    twoFromLastChange: (of) => ranksFromLastChange(of) === 2,
    threeFromLastChange: (of) => ranksFromLastChange(of) === 3,
    inFlush: ({ opponent, kind, depth }) =>
      (depth < 0 || suitOf(kind) === opponent.flushSuit) && opponent.flush,
    outsideFlush: ({ opponent, kind, depth }) =>
      depth >= 0 && suitOf(kind) !== opponent.flushSuit && opponent.flush,
    breaksSimples: ({ opponent, depth }) => opponent.needsSimples && depth <= 0,
    hiddenYaku: ({ opponent }) => opponent.hidesYaku,
    givesYaku: ({ opponent, kind, depth }) =>
      depth < 0 && opponent.calls > 0 && opponent.valueHan === 0 && opponent.hanFor(kind) > 0,
    pairedWithTriplets: ({ opponent, paired, total }) => opponent.onlyTriplets && paired / total,
  },
};
