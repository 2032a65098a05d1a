// One decision's view of the hand graph: which transitions are searched, and their probabilities.
// An advance is a draw or call that lowers shanten. A detour is a draw that keeps the shanten but
// may improve the hand. A hand's speed is the chance that its next draw is an advance.
import { regularShanten } from '../../game/hand/shanten';
import { countInMask } from '../../game/hand/useful';
import { addKind, countOf, emptyCounts, type Counts } from '../../game/tiles/counts';
import {
  EAST,
  KIND_COUNT,
  isHonour,
  isOrphan,
  kindOf,
  rankOf,
  type Kind,
} from '../../game/tiles/tile';
import { countsByKind, floatArray, intsByKind } from '../features/encoding';
import type { HandTiles } from '../features/hand-tiles';
import { ORPHANS, countNeighbours, countOffSuit } from '../features/kinds';
import {
  discardIn,
  handAfter,
  type Branch,
  type BranchList,
  type HandGraphCache,
  type HandId,
  type MeldState,
} from './hand-graph-cache';
import type { Situation } from './situation';

/** A root of the search: a hand that one of the decision's plays leaves. */
export interface HandNode {
  readonly id: HandId;
  readonly meldState: MeldState;
  readonly counts: Readonly<Counts>;
  readonly shanten: number;
  readonly useful: readonly Kind[];
  readonly speed: number;
}

/** The most discards that one kind allows: 13 after a draw, and 11 after each of three chis. */
const MAX_BRANCHES_PER_KIND = 13 + 3 * 11;

/** A reusable list of the draws and calls that may change a hand, with their branches. */
export class TransitionList {
  size = 0;
  readonly chance = new Float64Array(2 * KIND_COUNT);
  readonly isCall = new Uint8Array(2 * KIND_COUNT);
  /** Transition i has the branches from `starts[i]` up to `starts[i + 1]`. */
  readonly starts = new Int32Array(2 * KIND_COUNT + 1);
  readonly branches = new Int32Array(MAX_BRANCHES_PER_KIND * KIND_COUNT);
  private end = 0;

  clear(): this {
    this.size = this.end = 0;
    return this;
  }

  /** Adds a pending branch. `add` turns the pending branches into a transition. */
  addBranch(branch: Branch): void {
    this.branches[this.end++] = branch;
  }

  /** Whether the branch is pending. */
  hasBranch(branch: Branch): boolean {
    for (let at = this.starts[this.size]; at < this.end; at++) {
      if (this.branches[at] === branch) return true;
    }
    return false;
  }

  /** Drops the pending branches. */
  dropBranches(): void {
    this.end = this.starts[this.size];
  }

  /** Drops the pending branches that fail the test. */
  keepBranches(test: (branch: Branch) => boolean): void {
    const { end } = this;
    this.dropBranches();
    for (let at = this.end; at < end; at++) {
      if (test(this.branches[at])) this.addBranch(this.branches[at]);
    }
  }

  /** Adds a transition with the pending branches, unless there are none. */
  add(chance: number, isCall: boolean): void {
    if (this.end === this.starts[this.size]) return;
    this.chance[this.size] = chance;
    this.isCall[this.size] = Number(isCall);
    this.starts[++this.size] = this.end;
  }
}

const concealed = emptyCounts();

export class HandGraph {
  /** The speed of each visited hand, by its index. */
  private readonly speeds = floatArray(0, 0);
  private readonly nodes = new Map<HandId, HandNode>();
  private readonly cache: HandGraphCache;
  /** By kind, the seat's tiles now. A hand differs from these by its draws and discards. */
  private readonly rootCounts: number[];
  private readonly valueHan: readonly number[];

  constructor(private readonly situation: Situation) {
    const { view, self } = situation.table;
    this.cache = situation.graphCache;
    this.cache.beginTraversal();
    this.rootCounts = countsByKind(view.hand.counts);
    for (const { tiles } of self.player.melds) {
      for (const tile of tiles) this.rootCounts[kindOf(tile)]++;
    }
    this.valueHan = intsByKind((kind) => (isHonour(kind) ? self.yakuhaiHan(kind) : 0));
  }

  /** The number of visited hands. */
  get size(): number {
    return this.speeds.length;
  }

  /** Equal hands get the same node. */
  nodeOf(hand: HandTiles): HandNode {
    const { cache } = this;
    const id = cache.handOf(hand);
    if (this.nodes.has(id)) return this.nodes.get(id)!;
    const useful = new Array<Kind>(cache.usefulCount(id));
    for (let index = 0; index < useful.length; index++) useful[index] = cache.usefulKind(id, index);
    this.visit(id);
    const node = {
      id,
      meldState: cache.meldStateOf(id),
      counts: cache.concealedIn(id, emptyCounts()),
      shanten: cache.shantenOf(id),
      useful,
      speed: this.speedOf(id),
    };
    this.nodes.set(id, node);
    return node;
  }

  /** The hand must have been visited. */
  speedOf(hand: HandId): number {
    return this.speeds[this.cache.indexOf(hand)];
  }

  /** How many more of a kind the hand has than the seat has now. */
  gained(hand: HandId, kind: Kind): number {
    return this.cache.copiesIn(hand, kind) - this.rootCounts[kind];
  }

  copiesLeft(hand: HandId, kind: Kind): number {
    return Math.max(0, this.situation.table.unseen[kind] - Math.max(0, this.gained(hand, kind)));
  }

  /** Adds the advances of a hand that is not tenpai. */
  addAdvances(hand: HandId, transitions: TransitionList): void {
    const { cache } = this;
    const mayCall = this.mayCall(hand);
    for (let index = 0; index < cache.usefulCount(hand); index++) {
      const kind = cache.usefulKind(hand, index);
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0) continue;
      this.selectBranches(cache.afterDraw(hand, index), transitions);
      transitions.add(copies * this.situation.drawChance[kind], false);
      if (mayCall || this.valueHan[kind] > 0) this.addCall(hand, index, copies, transitions);
    }
  }

  /** Adds the detours that may give a hand more useful tiles or more value. */
  addDetours(hand: HandNode, transitions: TransitionList): void {
    const { drawChance, table } = this.situation;
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const copies = this.copiesLeft(hand.id, kind);
      if (copies === 0 || hand.useful.includes(kind)) continue;
      if (hand.shanten > 0 && table.dora[kind] === 0 && !isConnected(hand.counts, kind)) continue;
      this.selectBranches(this.cache.afterDetour(hand.id, kind), transitions);
      if (hand.shanten > 0) {
        transitions.keepBranches((branch) => this.isImprovement(hand, kind, branch));
      }
      transitions.add(copies * drawChance[kind], false);
    }
  }

  /**
   * A hand that is nearest to seven pairs may be only one step further from a regular hand. Adds
   * the draws and calls that take that step. They keep the shanten, so they are not advances.
   */
  addRegularSteps(hand: HandNode, transitions: TransitionList): void {
    const { cache, situation } = this;
    if (hand.meldState.melds.length > 0 || regularShanten(hand.counts, 4) !== hand.shanten + 1) {
      return;
    }
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const copies = this.copiesLeft(hand.id, kind);
      if (copies === 0) continue;
      addKind(cache.concealedIn(hand.id, concealed), kind);
      if (regularShanten(concealed, 4) > hand.shanten) continue;
      if (hand.shanten > 1 && !hand.useful.includes(kind)) {
        this.selectBranches(cache.afterDetour(hand.id, kind), transitions);
        transitions.add(copies * situation.drawChance[kind], false);
      }
      if (countOf(hand.counts, kind) === 2) {
        this.selectBranches(cache.afterDetourCall(hand.id, kind, 'pon', kind), transitions);
        transitions.add(this.callChance('pon', kind, copies), true);
      } else if (!isHonour(kind) && situation.table.rules.seats === 4) {
        for (
          let first = Math.max(kind - 2, kind - rankOf(kind));
          first <= kind && rankOf(first) <= 6;
          first++
        ) {
          this.selectBranches(cache.afterDetourCall(hand.id, kind, 'chi', first), transitions);
        }
        transitions.add(this.callChance('chi', kind, copies), true);
      }
    }
  }

  private isImprovement(hand: HandNode, drawn: Kind, branch: Branch): boolean {
    const { widerDetour, dearerDetour } = this.situation.parameters;
    const speed = this.speedOf(handAfter(branch));
    if (speed > widerDetour * hand.speed) return true;
    return speed > dearerDetour * hand.speed && this.addsValue(hand, drawn, discardIn(branch));
  }

  private addsValue({ counts }: HandNode, drawn: Kind, discard: Kind): boolean {
    const { dora } = this.situation.table;
    const { orphansToClear } = this.situation.parameters;
    if (dora[drawn] > dora[discard]) return true;
    if (this.valueHan[drawn] > 0) return countOf(counts, drawn) > 0;
    return isOrphan(discard) && !isOrphan(drawn) && countInMask(counts, ORPHANS) <= orphansToClear;
  }

  private visit(hand: HandId): void {
    const { cache, speeds } = this;
    if (cache.indexOf(hand) >= 0) return;
    const { drawChance } = this.situation;
    let speed = 0;
    for (let index = 0; index < cache.usefulCount(hand); index++) {
      const kind = cache.usefulKind(hand, index);
      speed += this.copiesLeft(hand, kind) * drawChance[kind];
    }
    cache.setIndex(hand, speeds.length);
    speeds.push(speed);
  }

  /** Adds the branches to search: all if they reach tenpai, or else those of highest priority. */
  private selectBranches(branches: BranchList, transitions: TransitionList): void {
    const { cache } = this;
    const length = cache.lengthOf(branches);
    const { mostBranches } = this.situation.parameters;
    const takesAll =
      length <= mostBranches || cache.shantenOf(handAfter(cache.branchAt(branches, 0))) === 0;
    for (let index = 0; index < length; index++) {
      const branch = cache.branchAt(branches, index);
      this.visit(handAfter(branch));
      if (takesAll) transitions.addBranch(branch);
    }
    if (takesAll) return;
    // For so few branches, repeated selection of the maximum is much faster than sorting.
    for (let picked = 0; picked < mostBranches; picked++) {
      let best = cache.branchAt(branches, 0);
      let bestPriority = -Infinity;
      for (let index = 0; index < length; index++) {
        const branch = cache.branchAt(branches, index);
        const priority = this.priorityOf(branch);
        if (priority <= bestPriority || transitions.hasBranch(branch)) continue;
        best = branch;
        bestPriority = priority;
      }
      transitions.addBranch(best);
    }
  }

  /** A heuristic for which branches to search. */
  private priorityOf(branch: Branch): number {
    const { table, parameters } = this.situation;
    const discard = discardIn(branch);
    const ifDora = table.dora[discard] > 0 ? parameters.doraDiscardPromise : 1;
    const ifOrphan = isOrphan(discard) ? parameters.orphanDiscardPromise : 1;
    return this.speedOf(handAfter(branch)) * ifDora * ifOrphan;
  }

  /** Whether the hand is open already, or could be opened and still have a yaku. */
  private mayCall(hand: HandId): boolean {
    const { cache, situation } = this;
    if (!cache.meldStateOf(hand).isClosed || situation.draws <= situation.parameters.lateDraws) {
      return true;
    }
    const counts = cache.concealedIn(hand, concealed);
    for (let kind = EAST; kind < KIND_COUNT; kind++) {
      if (this.valueHan[kind] > 0 && countOf(counts, kind) >= 3) return true;
    }
    return Math.min(countInMask(counts, ORPHANS), countOffSuit(counts)) <= cache.shantenOf(hand);
  }

  /** Adds the calls of a useful kind. A pon is the likelier call, so it replaces the chis. */
  private addCall(hand: HandId, index: number, copies: number, transitions: TransitionList): void {
    const { cache } = this;
    for (let below = 2; below >= 0; below--) {
      const chi = cache.afterChi(hand, index, below);
      if (cache.lengthOf(chi) > 0) this.selectBranches(chi, transitions);
    }
    const kind = cache.usefulKind(hand, index);
    const pon = cache.afterPon(hand, index);
    if (cache.lengthOf(pon) === 0) {
      return transitions.add(this.callChance('chi', kind, copies), true);
    }
    transitions.dropBranches();
    this.selectBranches(pon, transitions);
    transitions.add(this.callChance('pon', kind, copies), true);
  }

  /** The chance in one turn that the call is on offer. Any opponent can feed a pon, and one a chi. */
  private callChance(type: 'chi' | 'pon', kind: Kind, copies: number): number {
    const { situation } = this;
    const feeders = type === 'pon' ? situation.threats.length : 1;
    return feeders * (copies * situation.feedChance(kind, false));
  }
}

/** Whether the hand holds the kind, or a tile that could share a run with it. */
function isConnected(counts: Readonly<Counts>, kind: Kind): boolean {
  if (countOf(counts, kind) > 0) return true;
  return countNeighbours(counts, kind, 1) > 0 || countNeighbours(counts, kind, 2) > 0;
}
