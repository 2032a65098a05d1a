// The client's logic that needs no browser.
import { parseTiles, viewOf } from 'bgio-riichi';
import { LocalStore } from '../../client/common/local-store';
import { en } from '../../client/locales/en';
import { ja } from '../../client/locales/ja';
import { lazyEn, lazyJa } from '../../client/locales/lazy';
import { formatSigned, formatPoints } from '../../client/locales/text';
import { discardsInOrder, diffTables } from '../../client/table/changes';
import { layOutMeld } from '../../client/tiles/meld-layout';
import { startServer } from '../support/hosting';
import { scenario } from '../support/scenario';

// `expected` is a phrase in English, which a Japanese message does without.
test('both languages fill in the same values', () => {
  const slots = (text) =>
    typeof text === 'string'
      ? (text.match(/{{(?!expected)\w+}}/g) ?? []).sort()
      : Object.fromEntries(Object.entries(text).map(([key, value]) => [key, slots(value)]));
  expect(slots([ja, lazyJa])).toEqual(slots([en, lazyEn]));
});

test.each([
  [4, 3, 0],
  [4, 2, 1],
  [4, 1, 3],
  [3, 2, 0],
  [3, 1, 3],
])('among %i, a kan from seat %i has its sideways tile at %i', (seats, from, place) => {
  const { table } = scenario({ rules: { seats } });
  const kan = { type: 'openKan', tiles: parseTiles('p5550'), called: 35, from, added: null };
  expect(layOutMeld(table, 0, kan)).toEqual([13, 13, 13].toSpliced(place, 0, [35]));
});

test('what is announced does not depend on seeing every state', () => {
  const round = scenario({ hands: ['m23467p234s23488', 'z66'], draws: 'z6' });
  const before = viewOf(round.state, null).table;
  round.play('riichi z6 drawn').answer({ 1: 'pon z6 z6' });
  expect(diffTables(before, round.table)).toEqual([
    { type: 'call', seat: 0, call: 'riichi' },
    { type: 'discard', seat: 0, tile: 32 },
    { type: 'call', seat: 1, call: 'pon' },
  ]);
  expect(diffTables(round.table, before)).toEqual([]);
});

test('two equal discards of one seat each keep their own call', () => {
  const round = scenario({
    hands: ['m33p123456789s11', 'm12p19s456z123456', 'm33p2288s23789z67'],
    draws: 'z7z5z4z3',
  });
  round.play('discard m3').answer({ 1: 'chi m1 m2' });
  round.play('discard z1', '-', '-', 'discard m3').answer({ 2: 'pon m3 m3' });
  const calls = discardsInOrder(round.table).map(({ call }) => call);
  expect(calls).toEqual(['chi', null, null, null, 'pon']);
});

test('numbers have a true minus sign, and none if they round to nothing', () => {
  expect([25000, -1200].map(formatPoints)).toEqual(['25000', '−1200']);
  const changes = [1.25, -0.5, 0, -0.004].map((change) => formatSigned(change, 2));
  expect(changes).toEqual(['+1.25', '−0.50', '±0.00', '±0.00']);
});

test('a browser that refuses storage keeps values for the page', () => {
  const stored = new LocalStore('count', { count: 0 });
  stored.set({ count: stored.get().count + 1 });
  stored.set({ count: stored.get().count + 1 });
  expect(stored.get()).toEqual({ count: 2 });
});

test('the server sends the pages, and no other file', async () => {
  const { url } = await startServer();
  const page = await fetch(url);
  expect(page.headers.get('Content-Security-Policy')).toContain("default-src 'self'");
  const script = await fetch(`${url}/${/assets\/[\w-]+\.js/.exec(await page.text())[0]}`);
  expect(script.headers.get('Content-Encoding')).toBe('gzip');
  expect(script.headers.get('Cache-Control')).toContain('immutable');
  await script.arrayBuffer();
  for (const path of ['assets/none.js', 'assets/..%2f..%2fcli/main.js', 'package.json']) {
    const response = await fetch(`${url}/${path}`);
    expect([response.status, await response.text()]).toEqual([
      404,
      expect.not.stringContaining('/'),
    ]);
  }
});
