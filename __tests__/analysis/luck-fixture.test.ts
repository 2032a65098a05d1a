import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord, replayRecord } from 'bgio-riichi';
import { luckWith } from 'bgio-riichi/bots';

const fixture = (name) => readFileSync(join(__dirname, '..', 'fixtures', name), 'utf8');

test('a luck model of version 1 keeps its meaning', () => {
  const luckOf = luckWith(JSON.parse(fixture('version-1.luck.json')));
  const { total } = luckOf(replayRecord(readRecord(fixture('version-1.riichi.json'))));
  expect(total).toEqual([2.184, 0.31, -0.996, -1.498].map((luck) => expect.closeTo(luck, 2)));
});
