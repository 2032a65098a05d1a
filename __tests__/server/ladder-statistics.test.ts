// The pure parts of a ladder: pairing, summaries, and ratings for many players.
import { FinishingOrders } from '../../arena/statistics/finishing-orders';
import { fitRatings } from '../../arena/statistics/ratings';
import { EMPTY_SUMMARY } from '../../server/ladder/documents';
import { Pairing } from '../../server/ladder/pairing';
import { summarise } from '../../server/ladder/summary';

function seededRandom(state = 1) {
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** Plackett–Luce finishing orders of four players, whose ratings are 2 points apart. */
function sampleOrders(players, games) {
  const random = seededRandom();
  return Array.from({ length: games }, () => {
    const table = new Set();
    while (table.size < 4) table.add(Math.floor(players * random()));
    const noisy = (player) => (2 * player * Math.LN10) / 400 - Math.log(-Math.log(random()));
    const scored = [...table].map((player) => [player, noisy(player)]);
    return scored.sort((a, b) => b[1] - a[1]).map(([player]) => player);
  });
}

const spread = (counts) => Math.max(...counts) - Math.min(...counts);

test('a queue of nine evens out games, opponents and seats, and seats nobody twice', () => {
  const pairing = new Pairing(4, seededRandom());
  let queue = [...'ABCDEFGHI'];
  const tables = Array.from({ length: 360 }, () => {
    const table = pairing.nextTable(queue, ['House']);
    queue = [...queue.filter((name) => !table.includes(name)), ...table];
    return table;
  });
  const count = (fits) => tables.filter(fits).length;
  expect(count((table) => new Set(table).size < 4 || table.includes('House'))).toBe(0);
  expect(spread(queue.map((name) => count((table) => table.includes(name))))).toBeLessThan(4);
  for (const name of queue) {
    const others = queue.filter((other) => other !== name);
    const met = others.map((other) =>
      count((table) => table.includes(name) && table.includes(other)),
    );
    expect(spread(met)).toBeLessThan(6);
    expect(spread([0, 1, 2, 3].map((seat) => count((table) => table[seat] === name)))).toBeLessThan(
      4,
    );
  }
});

test('a house bot takes a second seat only when there are too few', () => {
  const pairing = new Pairing(4, seededRandom());
  expect(pairing.nextTable(['A'], ['X', 'Y', 'Z']).sort()).toEqual([...'AXYZ']);
  expect(pairing.nextTable(['A', 'B'], ['X']).sort()).toEqual([...'ABXX']);
});

test('a summary that reuses an earlier one equals a new one, after more games or a void', () => {
  const results = sampleOrders(6, 90).map((order, index) => ({
    ...{ index, revision: index + 1, finishedAt: index, names: order.map(String) },
    ...{
      ranks: [1, 2, 3, 4],
      results: [45, 5, -15, -35],
      scores: [4, 3, 2, 1],
      faults: [0, 0, 0, 0],
    },
  }));
  const whole = summarise(results, EMPTY_SUMMARY);
  expect(summarise(results, summarise(results.slice(0, 35), EMPTY_SUMMARY))).toEqual(whole);
  const voided = results.with(50, { ...results[50], isVoid: true, revision: 91 });
  expect(summarise(voided, whole)).toEqual(summarise(voided, EMPTY_SUMMARY));
  expect(whole.history.map(({ games }) => games).slice(-3)).toEqual([84, 88, 90]);
});

test('ratings do not depend on the order of the games, even with shared places', () => {
  const rate = (orders) => {
    const totals = new FinishingOrders();
    for (const order of orders) totals.add(order.map(String), [1, 2, 2, 4], [30, -20, 5, -15]);
    return totals.ratings();
  };
  const orders = sampleOrders(7, 60);
  expect(rate(orders.toReversed())).toEqual(rate(orders));
});

test('the intervals of 300 players cover their true ratings about 95% of the time', () => {
  const orders = Object.fromEntries(sampleOrders(300, 6000).map((order) => [order.join(), 1]));
  const covered = fitRatings(orders, 300).filter(
    ({ ci95: [low, high] }, player) => low < 2 * player - 299 && 2 * player - 299 < high,
  );
  expect(covered.length / 300).toBeGreaterThan(0.92);
  expect(covered.length / 300).toBeLessThan(0.99);
});
