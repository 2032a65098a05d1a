// The hands that draws and calls can lead to from one decision, and the chances of getting there.
import { countOf, noCounts, type Counts } from '../../game/tiles/counts';
import {
  EAST,
  KIND_COUNT,
  isHonour,
  isOrphan,
  kindOf,
  rankOf,
  type Kind,
} from '../../game/tiles/tile';
import type { Holding } from '../evaluation/holding';
import { countsByKind, fractions, offSuitIn, orphansIn } from '../evaluation/kinds';
import type { Situation } from '../evaluation/situation';
import {
  discardOn,
  handAfter,
  type Branch,
  type Branches,
  type HandAtlas,
  type HandFamily,
  type HandId,
} from './atlas';

/** A hand that one of the decision's plays leaves. */
export interface HandNode {
  readonly id: HandId;
  readonly family: HandFamily;
  readonly counts: Readonly<Counts>;
  readonly shanten: number;
  readonly useful: readonly Kind[];
  /** The chance that a draw is useful. */
  readonly speed: number;
}

/** A kind may come by a draw and by a call, and those allow at most this many discards in all. */
const MAX_BRANCHES_PER_KIND = 13 + 3 * 11;

/** The tiles that may come to a hand within a turn, each with the branches that it allows. */
export class Arrivals {
  size = 0;
  readonly chance = new Float64Array(2 * KIND_COUNT);
  readonly isCall = new Uint8Array(2 * KIND_COUNT);
  /** An arrival's branches lie from its own start to that of the next. */
  readonly starts = new Int32Array(2 * KIND_COUNT + 1);
  readonly branches = new Int32Array(MAX_BRANCHES_PER_KIND * KIND_COUNT);
  private end = 0;

  clear(): this {
    this.size = this.end = 0;
    return this;
  }

  addBranch(branch: Branch): void {
    this.branches[this.end++] = branch;
  }

  /** Whether it was added since the last arrival. */
  hasBranch(branch: Branch): boolean {
    for (let at = this.starts[this.size]; at < this.end; at++) {
      if (this.branches[at] === branch) return true;
    }
    return false;
  }

  /** Those since the last arrival. */
  dropBranches(): void {
    this.end = this.starts[this.size];
  }

  /** Of the branches since the last arrival, drops those that fail the test. */
  keepBranches(test: (branch: Branch) => boolean): void {
    const { end } = this;
    this.dropBranches();
    for (let at = this.end; at < end; at++) {
      if (test(this.branches[at])) this.addBranch(this.branches[at]);
    }
  }

  /** Makes an arrival of the branches since the last one, if there are any. */
  add(chance: number, isCall: boolean): void {
    if (this.end === this.starts[this.size]) return;
    this.chance[this.size] = chance;
    this.isCall[this.size] = Number(isCall);
    this.starts[++this.size] = this.end;
  }
}

const concealed = noCounts();

export class HandGraph {
  /** For each hand that has been reached, by its place: the chance that a draw is useful. */
  private readonly speeds = fractions(0, 0);
  private readonly nodes = new Map<HandId, HandNode>();
  private readonly atlas: HandAtlas;
  /** By kind, the seat's tiles now. A hand with more drew them; one with fewer discarded them. */
  private readonly origin: number[];
  private readonly valueHan: readonly number[];

  constructor(private readonly situation: Situation) {
    const { view, self } = situation.table;
    this.atlas = situation.atlas;
    this.atlas.beginVisit();
    this.origin = countsByKind((kind) => countOf(view.hand.counts, kind));
    for (const { tiles } of self.player.melds) {
      for (const tile of tiles) this.origin[kindOf(tile)]++;
    }
    this.valueHan = countsByKind((kind) => (isHonour(kind) ? self.hanFor(kind) : 0));
  }

  /** How many hands have been reached. */
  get size(): number {
    return this.speeds.length;
  }

  /** Equal holdings get the same object. */
  nodeOf(holding: Holding): HandNode {
    const { atlas } = this;
    const id = atlas.handOf(holding);
    if (this.nodes.has(id)) return this.nodes.get(id)!;
    const useful = new Array<Kind>(atlas.usefulCount(id));
    for (let index = 0; index < useful.length; index++) useful[index] = atlas.usefulKind(id, index);
    this.reach(id);
    const node = {
      id,
      family: atlas.familyOf(id),
      counts: atlas.concealedIn(id, noCounts()),
      shanten: atlas.shantenOf(id),
      useful,
      speed: this.speedOf(id),
    };
    this.nodes.set(id, node);
    return node;
  }

  /** Of a hand that has been reached. */
  speedOf(hand: HandId): number {
    return this.speeds[this.atlas.placeOf(hand)];
  }

  /** How many more of a kind the hand has than the seat has now. */
  gained(hand: HandId, kind: Kind): number {
    return this.atlas.copiesIn(hand, kind) - this.origin[kind];
  }

  copiesLeft(hand: HandId, kind: Kind): number {
    return Math.max(0, this.situation.table.unseen[kind] - Math.max(0, this.gained(hand, kind)));
  }

  /** Adds the draws and calls that bring a hand which is not tenpai closer to it. */
  addArrivals(hand: HandId, arrivals: Arrivals): void {
    const { atlas } = this;
    const mayCall = this.mayCall(hand);
    for (let index = 0; index < atlas.usefulCount(hand); index++) {
      const kind = atlas.usefulKind(hand, index);
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0) continue;
      this.pick(atlas.afterDraw(hand, index), arrivals);
      arrivals.add(copies * this.situation.drawChance[kind], false);
      if (mayCall || this.valueHan[kind] > 0) this.addCall(hand, index, copies, arrivals);
    }
  }

  /** Adds the draws that leave a hand as far from complete, but may make it wider or dearer. */
  addDetours(hand: HandNode, arrivals: Arrivals): void {
    const { drawChance, table } = this.situation;
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const copies = this.copiesLeft(hand.id, kind);
      if (copies === 0 || hand.useful.includes(kind)) continue;
      if (hand.shanten > 0 && table.dora[kind] === 0 && !touches(hand.counts, kind)) continue;
      this.pick(this.atlas.afterDetour(hand.id, kind), arrivals);
      if (hand.shanten > 0) arrivals.keepBranches((branch) => this.isBetter(hand, kind, branch));
      arrivals.add(copies * drawChance[kind], false);
    }
  }

  private isBetter(hand: HandNode, drawn: Kind, branch: Branch): boolean {
    const { widerDetour, dearerDetour } = this.situation.parameters;
    const speed = this.speedOf(handAfter(branch));
    if (speed > widerDetour * hand.speed) return true;
    return speed > dearerDetour * hand.speed && this.addsValue(hand, drawn, discardOn(branch));
  }

  private addsValue({ counts }: HandNode, drawn: Kind, discard: Kind): boolean {
    const { dora } = this.situation.table;
    const { orphansToClear } = this.situation.parameters;
    if (dora[drawn] > dora[discard]) return true;
    if (this.valueHan[drawn] > 0) return countOf(counts, drawn) > 0;
    return isOrphan(discard) && !isOrphan(drawn) && orphansIn(counts) <= orphansToClear;
  }

  private reach(hand: HandId): void {
    const { atlas, speeds } = this;
    if (atlas.placeOf(hand) >= 0) return;
    const { drawChance } = this.situation;
    let speed = 0;
    for (let index = 0; index < atlas.usefulCount(hand); index++) {
      const kind = atlas.usefulKind(hand, index);
      speed += this.copiesLeft(hand, kind) * drawChance[kind];
    }
    atlas.setPlace(hand, speeds.length);
    speeds.push(speed);
  }

  /** Adds the branches to follow: all that reach tenpai, and otherwise the most promising. */
  private pick(branches: Branches, arrivals: Arrivals): void {
    const { atlas } = this;
    const length = atlas.lengthOf(branches);
    const { mostBranches } = this.situation.parameters;
    const takesAll =
      length <= mostBranches || atlas.shantenOf(handAfter(atlas.branchAt(branches, 0))) === 0;
    for (let index = 0; index < length; index++) {
      const branch = atlas.branchAt(branches, index);
      this.reach(handAfter(branch));
      if (takesAll) arrivals.addBranch(branch);
    }
    if (takesAll) return;
    // For so few, picking the best again and again is much faster than sorting.
    for (let picked = 0; picked < mostBranches; picked++) {
      let best = atlas.branchAt(branches, 0);
      let most = -Infinity;
      for (let index = 0; index < length; index++) {
        const branch = atlas.branchAt(branches, index);
        const promise = this.promiseOf(branch);
        if (promise <= most || arrivals.hasBranch(branch)) continue;
        best = branch;
        most = promise;
      }
      arrivals.addBranch(best);
    }
  }

  /** A guess at which branches deserve a search. */
  private promiseOf(branch: Branch): number {
    const { table, parameters } = this.situation;
    const discard = discardOn(branch);
    const ifDora = table.dora[discard] > 0 ? parameters.doraDiscardPromise : 1;
    const ifOrphan = isOrphan(discard) ? parameters.orphanDiscardPromise : 1;
    return this.speedOf(handAfter(branch)) * ifDora * ifOrphan;
  }

  /** Whether the hand is open already, or could be opened and still have a yaku. */
  private mayCall(hand: HandId): boolean {
    const { atlas, situation } = this;
    if (!atlas.familyOf(hand).isClosed || situation.draws <= situation.parameters.lateDraws) {
      return true;
    }
    const counts = atlas.concealedIn(hand, concealed);
    for (let kind = EAST; kind < KIND_COUNT; kind++) {
      if (this.valueHan[kind] > 0 && countOf(counts, kind) >= 3) return true;
    }
    return Math.min(orphansIn(counts), offSuitIn(counts)) <= atlas.shantenOf(hand);
  }

  /** A pon can be made off anybody, so it stands for the kind's chis too. */
  private addCall(hand: HandId, index: number, copies: number, arrivals: Arrivals): void {
    const { atlas, situation } = this;
    for (let below = 2; below >= 0; below--) {
      const chi = atlas.afterChi(hand, index, below);
      if (atlas.lengthOf(chi) > 0) this.pick(chi, arrivals);
    }
    const offered = copies * situation.feedChance(atlas.usefulKind(hand, index), false);
    const pon = atlas.afterPon(hand, index);
    if (atlas.lengthOf(pon) === 0) return arrivals.add(offered, true);
    arrivals.dropBranches();
    this.pick(pon, arrivals);
    arrivals.add(situation.threats.length * offered, true);
  }
}

/** Whether the hand holds the kind, or a tile that could share a run with it. */
function touches(counts: Readonly<Counts>, kind: Kind): boolean {
  if (isHonour(kind)) return countOf(counts, kind) > 0;
  const rank = rankOf(kind);
  for (let near = Math.max(0, rank - 2); near <= Math.min(8, rank + 2); near++) {
    if (countOf(counts, kind - rank + near) > 0) return true;
  }
  return false;
}
