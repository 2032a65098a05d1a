// Chooses the discards and indicators that a one-line position leaves out.
import { minIndex } from 'd3-array';
import type { Rules } from '../../game/rules/options';
import { copiesInSet, doraFrom } from '../../game/rules/tile-set';
import {
  KINDS,
  isHonour,
  isOrphan,
  kindOf,
  suitOf,
  type Kind,
  type Tile,
} from '../../game/tiles/tile';
import type { StatedPosition } from './line-syntax';

/**
 * How much a visible copy would change the decision, by its distance from a tile of the hand: it
 * is genbutsu, ukeire or suji. Only the order of these and the other penalties matters.
 */
const PENALTY_BY_DISTANCE = [100, 50, 40, 15];
const PENALTY = { wait: 1000, dora: 20, simple: 3, copy: 4 };

/** Hands out the unseen tiles that matter least to a hand, honours and terminals first. */
export class Filler {
  private readonly rules: Rules;
  private readonly left: number[];
  private readonly penalties: number[];

  /** `visible` is every tile that the position states. */
  constructor(position: StatedPosition, visible: readonly Tile[]) {
    const { rules, tiles, offered, waits, doraIndicators: indicators } = position;
    const hand = offered === null ? tiles : [...tiles, offered];
    this.rules = rules;
    this.left = KINDS.map(
      (kind) => copiesInSet(rules, kind) - visible.filter((tile) => tile === kind).length,
    );
    this.penalties = KINDS.map(
      (kind) =>
        Math.max(...hand.map((tile) => PENALTY_BY_DISTANCE[distance(kind, kindOf(tile))] ?? 0)) +
        (waits.includes(kind) ? PENALTY.wait : 0) +
        (indicators.some((tile) => doraFrom(rules, tile) === kind) ? PENALTY.dora : 0) +
        (isOrphan(kind) ? Number(!isHonour(kind)) : PENALTY.simple),
    );
  }

  discard(): Tile {
    return this.take(() => 0);
  }

  indicator(): Tile {
    const tile = this.take((kind) => this.penalties[doraFrom(this.rules, kind)]);
    this.penalties[doraFrom(this.rules, tile)] += PENALTY.dora;
    return tile;
  }

  private take(extraPenalty: (kind: Kind) => number): Tile {
    const best = minIndex(KINDS, (kind) =>
      this.left[kind] > 0 ? this.penalties[kind] + extraPenalty(kind) : Infinity,
    );
    this.left[best]--;
    this.penalties[best] += PENALTY.copy;
    return best;
  }
}

function distance(a: Kind, b: Kind): number {
  return a === b || (suitOf(a) === suitOf(b) && !isHonour(a)) ? Math.abs(a - b) : Infinity;
}
