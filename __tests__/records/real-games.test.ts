import { execFileSync } from 'node:child_process';
import { basename, join } from 'node:path';
import { readRecord, replayRecord, writeRecord } from 'bgio-riichi';
import { ROOT, riichi } from '../support/cli';
import {
  describeWithSharedData,
  sharedBytes,
  sharedFiles,
  sharedLines,
  sharedPath,
} from '../support/shared';

const load = (file) => replayRecord(readRecord(sharedBytes(file)));

describeWithSharedData('real games', () => {
  test.each([
    ['mjlog/4p', 835],
    ['mjlog/3p', 195],
    ['tenhou6/4p', 7],
    ['tenhou6/3p', 1],
    ['tenhou6/by-round', 19],
  ])('all of %s agree', (folder, files) => {
    const { status, json } = riichi(['verify', '--json', sharedPath(folder)]);
    expect([status, json()]).toMatchObject([
      0,
      { files, agreed: files, failures: [], warnings: [] },
    ]);
  });

  test('every mjlog game survives each format that can express its rules', () => {
    const files = [...sharedFiles('mjlog/4p'), ...sharedFiles('mjlog/3p')].map(sharedPath);
    const output = execFileSync(process.execPath, [
      join(ROOT, '__tests__/support/round-trips.js'),
      ...files,
    ]);
    expect(JSON.parse(output)).toEqual({ trips: 835 * 3 + 195 * 2, changed: [] });
  }, 400_000);

  test("the log that we write from the XML is Tenhou's own", () => {
    const xmlFiles = sharedFiles('mjlog/4p');
    const pairs = [...sharedFiles('tenhou6/4p'), ...sharedFiles('tenhou6/by-round')].flatMap(
      (json) => {
        const xml = xmlFiles.find((file) => file.includes(basename(json).slice(0, 5)));
        return xml ? [[xml, json]] : [];
      },
    );
    expect(pairs).toHaveLength(24);
    for (const [xml, json] of pairs) {
      const theirs = sharedLines(json).flatMap((line) => JSON.parse(line).log);
      expect(JSON.parse(writeRecord(load(xml), 'tenhou')).log).toEqual(theirs);
    }
  });

  test('the other files convert, or say what is wrong with them', () => {
    const folders = [
      'mjlog/partial',
      'mjlog/other-rules',
      'tenhou6/excerpts',
      'tenhou6/majsoul',
      'mjai',
      'mjai/partial',
    ];
    const refused = folders.flatMap(sharedFiles).flatMap((file) => {
      try {
        replayRecord(readRecord(writeRecord(load(file), 'tenhou')));
        return [];
      } catch (error) {
        return [[basename(file), error.message]];
      }
    });
    expect(Object.fromEntries(refused)).toEqual({
      'a0597.jsonl': expect.stringContaining("this is one seat's log"),
      'a0598.jsonl': expect.stringContaining("this is one seat's log"),
      // These four were made or edited by hand.
      'a0601.xml': expect.stringContaining('the attribute ba is missing'),
      'a0603.xml': expect.stringContaining('the attribute ba is missing'),
      'a0607.json': expect.stringContaining('the payments are 2600'),
      'a0618.json': expect.stringContaining('3 of s5, but the round has more'),
    });
  });
});
