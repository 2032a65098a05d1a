// The hands that draws and calls can lead to from one decision, and the chances of getting there.
import { addKind, copyCounts, countOf, sumOfRanks, type Counts } from '../../../game/tiles/counts';
import {
  EAST,
  HONOURS,
  KINDS,
  KIND_COUNT,
  isHonour,
  isOrphan,
  kindOf,
  rankOf,
  type Kind,
} from '../../../game/tiles/tile';
import type { Holding } from '../holding';
import type { Situation } from '../situation';
import type { Branch, HandAtlas, HandNode } from './atlas';

/** A tile that may come within a turn, and the hands that it allows. */
export interface Arrival {
  readonly chance: number;
  readonly isCall: boolean;
  readonly branches: readonly Branch[];
}

/** The counts of a packed suit's one and nine. */
const TERMINALS = 0o700_000_007;

let graphs = 0;

export class HandGraph {
  /** How many hands have been reached. */
  size = 0;
  private readonly id = graphs++;
  private readonly atlas: HandAtlas;
  /** All the seat's tiles now. A hand with more of a kind drew it; one with fewer discarded it. */
  private readonly origin: Readonly<Counts>;
  private readonly valueHonours: readonly Kind[];

  constructor(private readonly situation: Situation) {
    const { view, self } = situation.table;
    this.atlas = situation.atlas;
    const origin = copyCounts(view.hand.counts);
    for (const { tiles } of self.player.melds) {
      for (const tile of tiles) addKind(origin, kindOf(tile));
    }
    this.origin = origin;
    this.valueHonours = KINDS.slice(EAST).filter((kind) => self.hanFor(kind) > 0);
  }

  nodeOf(holding: Holding): HandNode {
    return this.reach(this.atlas.handOf(holding));
  }

  /** How many more of a kind the hand has than the seat has now. */
  gained({ counts, family }: HandNode, kind: Kind): number {
    return countOf(counts, kind) + countOf(family.melded, kind) - countOf(this.origin, kind);
  }

  copiesLeft(hand: HandNode, kind: Kind): number {
    return Math.max(0, this.situation.table.unseen[kind] - Math.max(0, this.gained(hand, kind)));
  }

  /** The draws and calls that bring a hand which is not tenpai closer to it. */
  arrivalsOf(hand: HandNode): Arrival[] {
    const arrivals: Arrival[] = [];
    const mayCall = this.mayCall(hand);
    for (let index = 0; index < hand.useful.length; index++) {
      const kind = hand.useful[index];
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0) continue;
      const branches = this.pick(this.atlas.afterDraw(hand, index));
      arrivals.push({ chance: copies * this.situation.drawChance[kind], isCall: false, branches });
      if (mayCall || this.valueHonours.includes(kind)) this.addCalls(arrivals, hand, index, copies);
    }
    return arrivals;
  }

  /** The draws that leave a hand as far from complete as it is, but may make it wider or dearer. */
  detoursOf(hand: HandNode): Arrival[] {
    const { drawChance, table, parameters } = this.situation;
    const arrivals: Arrival[] = [];
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const copies = this.copiesLeft(hand, kind);
      if (copies === 0 || hand.useful.includes(kind)) continue;
      if (hand.shanten > 0 && table.dora[kind] === 0 && !touches(hand, kind)) continue;
      const branches = this.pick(this.atlas.afterDetour(hand, kind)).filter(
        ({ discard, hand: { speed } }) =>
          hand.shanten === 0 ||
          speed > parameters.widerDetour * hand.speed ||
          (speed > parameters.dearerDetour * hand.speed && this.addsValue(hand, kind, discard)),
      );
      if (branches.length > 0) {
        arrivals.push({ chance: copies * drawChance[kind], isCall: false, branches });
      }
    }
    return arrivals;
  }

  private addsValue(hand: HandNode, drawn: Kind, discard: Kind): boolean {
    const { dora } = this.situation.table;
    const { orphansToClear } = this.situation.parameters;
    if (dora[drawn] > dora[discard]) return true;
    if (this.valueHonours.includes(drawn)) return countOf(hand.counts, drawn) > 0;
    return isOrphan(discard) && !isOrphan(drawn) && orphansIn(hand) <= orphansToClear;
  }

  private reach(hand: HandNode): HandNode {
    if (hand.graph === this.id) return hand;
    const { useful } = hand;
    const { drawChance } = this.situation;
    let speed = 0;
    for (let index = 0; index < useful.length; index++) {
      speed += this.copiesLeft(hand, useful[index]) * drawChance[useful[index]];
    }
    hand.graph = this.id;
    hand.speed = speed;
    hand.slot = -1;
    this.size++;
    return hand;
  }

  /** The branches that are followed: all that reach tenpai, and otherwise the most promising. */
  private pick(branches: readonly Branch[]): readonly Branch[] {
    for (let index = 0; index < branches.length; index++) this.reach(branches[index].hand);
    const { mostBranches } = this.situation.parameters;
    if (branches.length <= mostBranches || branches[0].hand.shanten === 0) return branches;
    // For so few, picking the best again and again is much faster than sorting.
    const picked: Branch[] = [];
    while (picked.length < mostBranches) {
      let best = branches[0];
      let most = -Infinity;
      for (const branch of branches) {
        const promise = this.promiseOf(branch);
        if (promise <= most || picked.includes(branch)) continue;
        best = branch;
        most = promise;
      }
      picked.push(best);
    }
    return picked;
  }

  /** A guess at which branches deserve a search. */
  private promiseOf({ discard, hand }: Branch): number {
    const { table, parameters } = this.situation;
    const ifDora = table.dora[discard] > 0 ? parameters.doraDiscardPromise : 1;
    return hand.speed * ifDora * (isOrphan(discard) ? parameters.orphanDiscardPromise : 1);
  }

  /** Whether the hand is open already, or could be opened and still have a yaku. */
  private mayCall(hand: HandNode): boolean {
    const { counts, family, shanten } = hand;
    if (!family.isClosed || this.situation.draws <= this.situation.parameters.lateDraws) {
      return true;
    }
    if (this.valueHonours.some((kind) => countOf(counts, kind) >= 3)) return true;
    const suits = [sumOfRanks(counts[0]), sumOfRanks(counts[1]), sumOfRanks(counts[2])];
    const outsideFlush = suits[0] + suits[1] + suits[2] - Math.max(...suits);
    return Math.min(orphansIn(hand), outsideFlush) <= shanten;
  }

  private addCalls(arrivals: Arrival[], hand: HandNode, index: number, copies: number): void {
    const { pon, chis } = this.atlas.afterCalls(hand, index);
    if (pon.length === 0 && chis.length === 0) return;
    const offered = copies * this.situation.feedChance(hand.useful[index], false);
    let branches: readonly Branch[] = [];
    for (const chi of chis) {
      branches = branches.length > 0 ? [...branches, ...this.pick(chi)] : this.pick(chi);
    }
    if (pon.length === 0) arrivals.push({ chance: offered, isCall: true, branches });
    else {
      const chance = this.situation.threats.length * offered;
      arrivals.push({ chance, isCall: true, branches: this.pick(pon) });
    }
  }
}

function orphansIn({ counts }: HandNode): number {
  const terminals = (suit: number): number => sumOfRanks(counts[suit] & TERMINALS);
  return terminals(0) + terminals(1) + terminals(2) + sumOfRanks(counts[HONOURS]);
}

/** Whether the hand holds the kind, or a tile that could share a run with it. */
function touches({ counts }: HandNode, kind: Kind): boolean {
  if (isHonour(kind)) return countOf(counts, kind) > 0;
  const rank = rankOf(kind);
  for (let near = Math.max(0, rank - 2); near <= Math.min(8, rank + 2); near++) {
    if (countOf(counts, kind - rank + near) > 0) return true;
  }
  return false;
}
