import { createCipheriv } from 'node:crypto';
import { formatTiles, resolveRules } from 'bgio-riichi';
import { scheduleGame } from '../../arena/run/plan';
import { shuffledWall } from '../../game/engine/wall';
import { chachaBlock, shuffleSecurely } from '../../game/random/chacha';
import { keyFromSeed, normalizeSeed } from '../../game/random/seed';

const bytesOf = (words) => Buffer.from(Int32Array.from(words).buffer);
const wall = (seed, round = {}, rules = 'tenhou') =>
  formatTiles(
    shuffledWall(resolveRules(rules), keyFromSeed(seed), {
      wind: 0,
      dealer: 0,
      honba: 0,
      ...round,
    }),
  );

test("the key stream is OpenSSL's ChaCha20", () => {
  const [key, nonce, counter] = [keyFromSeed('any'), [7, -1, 123456], 5];
  const cipher = createCipheriv('chacha20', bytesOf(key), bytesOf([counter, ...nonce]));
  expect(bytesOf(chachaBlock(key, nonce, counter))).toEqual(cipher.update(Buffer.alloc(64)));
});

test('a shuffle puts an item in each of 136 places equally often', () => {
  const [key, shuffles] = [keyFromSeed('fair'), 136 * 100];
  const [ofFirst, inLastPlace] = [Array(136).fill(0), Array(136).fill(0)];
  for (let index = 0; index < shuffles; index++) {
    const items = [...ofFirst.keys()];
    shuffleSecurely(items, key, [0, index, 0]);
    ofFirst[items.indexOf(0)]++;
    inLastPlace[items[135]]++;
  }
  const chiSquare = (counts) => counts.reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0);
  // With 135 degrees of freedom, 192 is passed once in a thousand times.
  expect(chiSquare(ofFirst)).toBeLessThan(192);
  expect(chiSquare(inLastPlace)).toBeLessThan(192);
});

test('one seed gives another wall in each round and repeat, and the same ones again', () => {
  const rounds = [{}, { honba: 1 }, { dealer: 1 }, { wind: 1 }];
  expect(new Set([...rounds.map((round) => wall(1, round)), wall(2)]).size).toBe(5);
  expect(wall(1, { honba: 1 })).toBe(wall('1', { honba: 1 }));
});

test('a seed has one spelling', () => {
  expect([7, 7n, '007', '0', 'seven'].map(normalizeSeed)).toEqual(['7', '7', '7', '0', 'seven']);
  for (const seed of [-1, 1.5, '', null]) expect(() => normalizeSeed(seed)).toThrow('a seed is');
});

// Released seeds must deal these for ever. Never update the snapshots.
test('seeds keep their walls and their schedule', () => {
  expect([
    wall(1),
    wall('18446744073709551615', { wind: 1, dealer: 2, honba: 3 }),
    wall('天和', {}, 'tenhou-sanma'),
    JSON.stringify([0, 1, 5].map((index) => scheduleGame(keyFromSeed(1), index, 4, index === 5))),
  ]).toMatchSnapshot();
});
