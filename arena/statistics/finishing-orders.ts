// The finishing orders of games between named players, from which their ratings are fitted.
import type { Estimate } from './intervals';
import { countHeadToHead, fitRatings } from './ratings';
import type { NamedOrders } from './schemas';
import { addFinishingOrder } from './tally';

/** One table size's games. The results do not depend on the order in which they were added. */
export class FinishingOrders {
  private readonly actors: Map<string, number>;

  /** `stored` is plain data, which this keeps up to date. */
  constructor(readonly stored: NamedOrders = { names: [], orders: {} }) {
    this.actors = new Map(stored.names.map((name, actor) => [name, actor]));
  }

  /** The lists are by seat, and `luck` is in the unit of the totals. */
  add(names: readonly string[], ranks: readonly number[], luck?: readonly number[]): void {
    const seating = names.map((name) => this.actors.get(name) ?? this.register(name));
    // Players who share a place are listed by name, which their numbers do not follow.
    const tieBreaks = names.map((name) => names.filter((other) => other < name).length);
    addFinishingOrder(this.stored, { seating, outcome: { ranks }, luck }, tieBreaks);
  }

  /** By name. They are adjusted for luck in the games that have it. */
  ratings(): Map<string, Estimate> {
    const { names, orders, orderLuck = {} } = this.stored;
    if (names.length === 0) return new Map();
    // Floating-point sums depend on their order, so number the players alphabetically.
    const sorted = names.toSorted();
    const numbers = new Map(sorted.map((name, actor) => [name, String(actor)]));
    const renumber = <Value>(byOrder: Record<string, Value>): Record<string, Value> =>
      Object.fromEntries(
        Object.entries(byOrder).map(([order, value]) => [
          order.replace(/\d+/g, (actor) => numbers.get(names[Number(actor)])!),
          value,
        ]),
      );
    const ratings = fitRatings(renumber(orders), names.length, renumber(orderLuck));
    return new Map(sorted.map((name, actor) => [name, ratings[actor]]));
  }

  /** Entry [a][b] is how often `stored.names[a]` finished above `stored.names[b]`. */
  headToHead(): number[][] {
    return countHeadToHead(this.stored.orders, this.stored.names.length);
  }

  private register(source: string): number {
    // As a V8 string slice, a name would keep its whole file's text in memory.
    const name = structuredClone(source);
    this.actors.set(name, this.stored.names.length);
    return this.stored.names.push(name) - 1;
  }
}
