// Chooses the players of a table and their seats, so that opponents and seats even out over time.
import { shuffle } from '../../game/random/fast';

function permutations<Item>(items: readonly Item[]): Item[][] {
  if (items.length <= 1) return [[...items]];
  return items.flatMap((first, index) =>
    permutations(items.toSpliced(index, 1)).map((rest) => [first, ...rest]),
  );
}

/** The first of the items with the lowest cost. */
function cheapest<Item>(items: readonly Item[], costOf: (item: Item) => number): Item {
  const costs = items.map(costOf);
  return items[costs.indexOf(Math.min(...costs))];
}

export class Pairing {
  /** How often a name has met another name, and how often it has taken a seat number. */
  private readonly counts = new Map<string, Map<string | number, number>>();

  constructor(
    private readonly seats: number,
    private readonly random: () => number,
  ) {}

  /**
   * Returns the names by seat. The first of `waiting` always plays, with those whom the table has met
   * least. House bots fill the remaining seats, and one takes several only if there are too few.
   */
  nextTable(waiting: readonly string[], houseBots: readonly string[]): string[] {
    const table = [waiting[0]];
    const meetings = (name: string): number =>
      table.reduce((sum, other) => sum + this.count(name, other), 0);
    while (table.length < this.seats) {
      const entrants = waiting.filter((name) => !table.includes(name));
      const copies = (bot: string): number => table.filter((name) => name === bot).length;
      const fewest = Math.min(...houseBots.map(copies));
      const bots = houseBots.filter((bot) => copies(bot) === fewest);
      table.push(cheapest(entrants.length > 0 ? entrants : bots, meetings));
    }

    shuffle(table, this.random);
    const seating = cheapest(permutations(table), (names) =>
      names.reduce((sum, name, seat) => sum + this.count(name, seat), 0),
    );
    seating.forEach((name, seat) => {
      const counts = this.counts.get(name) ?? new Map<string | number, number>();
      for (const key of [seat, ...seating]) counts.set(key, (counts.get(key) ?? 0) + 1);
      this.counts.set(name, counts);
    });
    return seating;
  }

  private count(name: string, key: string | number): number {
    return this.counts.get(name)?.get(key) ?? 0;
  }
}
