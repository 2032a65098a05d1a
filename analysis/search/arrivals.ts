import { KIND_COUNT } from '../../game/tiles/tile';
import type { Branch } from './atlas';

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
