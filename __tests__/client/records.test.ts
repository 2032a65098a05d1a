// Records as people have them: in archives, with rules left out or labels wrong, and from one seat.
import { readFileSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { formatTiles, readRecord, replayRecord, writeRecord } from 'bgio-riichi';
import { zipSync } from 'fflate';
import { readGames, readTranscript, type ArchiveEntry } from '../../client/replay/records';
import { Timeline } from '../../client/replay/timeline';
import { tarGzOf } from '../support/archives';
import { button, describeWithBrowser, openPage, violationsOn } from '../support/browser';
import { startServer } from '../support/hosting';
import { foreignLog, lean, seenBy, textOf } from '../support/mjai-logs';
import { load, played, samplePath } from '../support/records';
import { describeWithSharedData, sharedBytes, sharedFiles } from '../support/shared';

const fixture = (ending) => readFileSync(join(__dirname, '..', 'fixtures', `version-1.${ending}`));
const named = (name, bytes) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(bytes) });
const about = (page) => page.getByRole('region', { name: /About this record|この牌譜について/ });

async function opened(files, options = {}) {
  const page = await openPage(`${(await startServer()).url}/#/replay`, options);
  await page.locator('[type=file]').setInputFiles(files);
  return page;
}

async function openNext(page, files) {
  await page.goBack();
  await page.locator('[type=file]').setInputFiles(files);
}

/** What is kept of a file must open as the file did, and every position in it must exist. */
async function expectOneGame(files) {
  const found = await readGames(files);
  const { packed, transcript } = ((await found.next()).value as ArchiveEntry).open();
  expect((await found.next()).done).toBe(true);
  expect(await readTranscript(packed)).toEqual(transcript);
  const timeline = new Timeline(transcript);
  for (const [round, { events }] of transcript.rounds.entries()) {
    expect(timeline.framesOf(round).length).toBeGreaterThanOrEqual(events.length);
  }
}

test('the files of other programs open', async () => {
  const names = readdirSync(samplePath('.')).filter((name) => !/\.(md|db)$|^unrelated/.test(name));
  for (const name of names) await expectOneGame([new File([readFileSync(samplePath(name))], name)]);
});

describeWithSharedData("mahjong_server's logs", () => {
  test.each(['own', 'tenhou'])('the files in %s open as one game', (folder) =>
    expectOneGame(
      sharedFiles(`mahjong_server/${folder}`).map(
        (path) => new File([sharedBytes(path)], basename(path)),
      ),
    ),
  );
});

test('more than the limit is refused unread', async () => {
  const files = Array(2).fill({ name: 'large.zip', size: 33 * 2 ** 20 });
  await expect(readGames(files)).rejects.toThrow('larger than the limit of 64 MiB');
});

describeWithBrowser('the replay page opens', () => {
  test('an archive, a page of games at a time, and keeps only the game that is chosen', async () => {
    // The first discard comes from a seat whose turn it is not.
    const short = (seed) => Buffer.from(writeRecord(played({ length: 'one-round' }, seed), 'mjai'));
    const illegal = String(short('illegal')).replace(/("type":"dahai","actor":)0/, '$11');
    const games = Array.from({ length: 49 }, (_, at) => [`${at}.json`, short(at)]);
    const zip = zipSync({
      'Thumbs.db': Buffer.from('x'),
      'notes.txt': Buffer.from('hello'),
      'illegal.jsonl': Buffer.from(illegal),
      logs: Object.fromEntries(games),
      'game.json': fixture('tenhou.json'),
      'copy.json': Buffer.from(writeRecord(load(fixture('tenhou.json')), 'mjai')),
    });
    const page = await opened(named('pack.zip', zip));
    const cards = page.getByRole('region', { name: 'Choose a game' }).locator('.game-card');
    expect(await cards.first().textContent()).toMatch(/^pack.zip\/notes.txtthis is not a game/);
    expect(await cards.count()).toBe(50);
    await cards.nth(1).getByRole('button').click();
    expect(await page.getByRole('alert').textContent()).toMatch(/play in E1-0 breaks the rules/);

    await button(page, 'Show more').click();
    await page.getByText('Copies of listed games skipped: 1').waitFor();
    expect([await cards.count(), await button(page, 'Show more').count()]).toEqual([52, 0]);
    await cards.last().getByRole('button').click();
    await page.getByRole('slider').waitFor();
    await page.goBack();
    await page.getByRole('region', { name: 'Opened before' }).getByRole('link').click();
    await page.reload();
    await page.getByRole('slider').waitFor();
    const { rounds } = replayRecord(readRecord(fixture('tenhou.json')));
    const faces = await page
      .locator('.own [data-face]')
      .evaluateAll((tiles) => tiles.map((tile) => Number(tile.dataset.face)));
    expect(formatTiles(faces)).toBe(formatTiles(rounds[0].events[0].hands[0]));
  });

  test('a file for each round as one game, and several games as a list', async () => {
    const { log, ...head } = JSON.parse(fixture('tenhou.json').toString());
    delete head.sc;
    const page = await opened(
      log.map((round, at) => named(`${at}.json`, JSON.stringify({ ...head, log: [round] }))),
    );
    await page.getByRole('slider').waitFor();
    expect(log.length).toBeGreaterThan(1);
    expect(await page.locator('.rounds li').count()).toBe(log.length);

    const other = writeRecord(played({ length: 'one-round' }, 1), 'mjai');
    const packed = Buffer.concat([tarGzOf({ other }), Buffer.alloc(999)]);
    await openNext(page, [named('a.tgz', packed), named('b', fixture('riichi.json'))]);
    const list = page.getByRole('region', { name: 'Choose a game' });
    await list.waitFor();
    expect(await list.getByRole('button').count()).toBe(2);
    expect(await violationsOn(page)).toEqual([]);
  });

  test('one seat’s log that tells of a win without its hand', async () => {
    const game = played({ length: 'east' }, 1);
    const { winners, deltas } = game.rounds[0].events.at(-1)['result'];
    const log = foreignLog(game)
      .map(lean)
      .map(seenBy((winners[0].seat + 1) % 4));
    const page = await opened(named('seat.jsonl', textOf(log)));
    await page.getByRole('slider').press('End');
    await page.locator('.ending').waitFor();
    expect(await page.locator('.shown-hand .tile').count()).toBeGreaterThanOrEqual(13);
    expect(await page.locator('.shown-hand > .tiles [data-face]').count()).toBe(0);
    expect(await page.getByRole('row', { name: /^Win/ }).textContent()).toContain(
      `+${deltas[winners[0].seat]}`,
    );
  });

  test('a record with the rules that it assumed, the seat that it names and the labels that differ', async () => {
    const page = await opened(samplePath('old-east-uma.json'));
    expect(await about(page).textContent()).toMatch(/These fit its play:.*Uma\d+, \d+, -\d+/);

    await openNext(page, samplePath('review-report.json'));
    expect(await page.getByLabel('Seat').inputValue()).toBe('2');

    const japanese = await opened(samplePath('soul-wind-name.json'), { locale: 'ja-JP' });
    expect(await about(japanese).textContent()).toMatch(
      /E4-0: 役は計算では .*西 1 ですが、牌譜では .*南 1 です/,
    );
  });

  test('one seat’s log, from that seat, to its result and its review', async () => {
    const page = await opened(samplePath('mjai-one-seat.jsonl'));
    expect(await about(page).textContent()).toMatch(/only the tiles of seat 2/);
    expect(await page.locator('.own [data-face]').count()).toBe(13);
    expect(await page.locator('.rim .back').count()).toBe(39);
    expect(await page.locator('.switches > *').allTextContents()).toEqual(['Review']);
    await button(page, 'Review').click();
    await page.locator('.verdict').waitFor();
    await page.waitForURL(/seat=2&review=1/);
    await page.getByRole('slider').press('End');
    await page.locator('.ending').waitFor();
  });
});
