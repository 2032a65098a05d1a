// The records in links, and the seat that a file names, without a browser.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { writeRecord } from 'bgio-riichi';
import { linkDataFor, openLink } from '../../client/replay/links';
import { openPacked, readGames, type ArchiveEntry } from '../../client/replay/records';
import { writeCompact } from '../../records/compact';
import { foreignLog, textOf } from '../support/mjai-logs';
import { fuzz, load, played, sample, samplePath } from '../support/records';
import { describeWithSharedData, sharedBytes, sharedFiles } from '../support/shared';

const fixture = (ending) => readFileSync(join(__dirname, '..', 'fixtures', `version-1.${ending}`));
const comparable = ({ rounds, outcome, rules, players, seed, faults, warnings }) => ({
  ...{ rounds, outcome, rules, players, seed, faults },
  warnings: warnings.toSorted(),
});

/** Checks that a file's link opens as the file does, and returns the link's bytes. */
async function linkOf(file) {
  const game = await openPacked(gzipSync(file));
  const data = await linkDataFor(game);
  expect(comparable((await openLink(data, {})).transcript)).toEqual(comparable(game.transcript));
  return Buffer.from(data, 'base64url');
}

const isCompact = (link) => gunzipSync(link).toString().startsWith('{"compact":1,');

test('a link of version 1 opens', async () => {
  const { transcript } = await openLink(String(fixture('link.txt')).trim(), {});
  expect(transcript).toEqual(load(fixture('riichi.json')));
});

test.each([4, 3])('games of %i go into a link with their walls, seeded or not', async (seats) => {
  for (let seed = 0; seed < 6; seed++) {
    const game = played({ seats, length: 'east' }, seed);
    const file = writeRecord(seed % 2 ? game : { ...game, seed: undefined });
    expect(isCompact(await linkOf(file))).toBe(true);
  }
});

test('a link keeps notes, faults and warnings, and only one seat’s log needs its file', async () => {
  for (const ending of ['notes.riichi.json', 'faults.riichi.json']) {
    expect(isCompact(await linkOf(fixture(ending)))).toBe(true);
  }
  const whole = [];
  for (const name of readdirSync(samplePath('.')).filter((name) => !/\.(md|db|zip)$/.test(name))) {
    if (!isCompact(await linkOf(sample(name)))) whole.push(name);
  }
  expect(whole).toEqual(['mjai-one-seat.jsonl']);
});

describeWithSharedData('real games', () => {
  test('have links that are at least four times shorter than their gzipped logs', async () => {
    for (const path of ['4p', '3p'].flatMap((kind) => sharedFiles(`mjlog/${kind}`).slice(0, 5))) {
      const file = sharedBytes(path);
      expect((await linkOf(file)).length).toBeLessThan(gzipSync(file).length / 4);
    }
  });
});

test('a link that is cut anywhere says so, and a changed one is damaged', async () => {
  const data = String(fixture('link.txt')).trim();
  for (const length of [0, 1, 2, 13, 100, 101, 102, 103, data.length - 2]) {
    const opening = openLink(data.slice(0, length), { round: 99 });
    await expect(opening).rejects.toMatchObject({ code: 'linkCut' });
  }
  const changed = data.slice(0, 200) + data.slice(204);
  await expect(openLink(`${changed}AAAAAAAA`, {})).rejects.toMatchObject({ code: 'linkDamaged' });
});

test('a changed compact record is read or refused, and never crashes', () => {
  expect(fuzz(writeCompact(load(fixture('riichi.json'))), 100)).toContain('InputError');
});

test('a file names its seat in a review, in start_game, in a URL or in its own name', async () => {
  const seatOf = async (text, name = 'game') => {
    const { value } = await (await readGames([new File([text], name)])).next();
    return (value as ArchiveEntry).open().seat;
  };
  const game = played({ length: 'one-round' }, 1);
  const [start, ...rest] = foreignLog(game);
  const url = writeRecord(game, 'tenhou-url');
  expect([
    await seatOf(sample('review-report.json')),
    await seatOf(textOf([{ ...start, id: 3 }, ...rest])),
    await seatOf(textOf([{ ...start, id: 4 }, ...rest])),
    await seatOf(url.replace('#', '?tw=1&ts=0#')),
    await seatOf(url),
    await seatOf(fixture('tenhou.json'), '2024010100gm-0009-0000-12345678&tw=3.mjlog'),
  ]).toEqual([2, 3, undefined, 1, undefined, 3]);
});
