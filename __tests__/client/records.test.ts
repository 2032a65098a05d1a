// Records as people have them: in archives, with rules left out or labels wrong, and from one seat.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { formatTiles, readRecord, replayRecord } from 'bgio-riichi';
import { button, describeWithBrowser, openPage, violationsOn } from '../support/browser';
import { startServer } from '../support/hosting';
import { describeWithSharedInputs, inputPath } from '../support/shared';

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

describeWithBrowser('the replay page opens', () => {
  test('an archive, a page of games at a time, and keeps only the game that is chosen', async () => {
    // The first discard comes from a seat whose turn it is not.
    const illegal = fixture('mjai.jsonl')
      .toString()
      .replace(/("type":"dahai","actor":)0/, '$11');
    const copies = Array.from({ length: 50 }, (_, at) => [`${at}.json`, fixture('tenhou.json')]);
    const zip = zipSync({
      'Thumbs.db': Buffer.from('x'),
      'notes.txt': Buffer.from('hello'),
      'illegal.jsonl': Buffer.from(illegal),
      logs: Object.fromEntries(copies),
    });
    const page = await opened(named('pack.zip', zip));
    const cards = page.getByRole('region', { name: 'Choose a game' }).locator('.game-card');
    expect(await cards.first().textContent()).toMatch(/^pack.zip\/notes.txtthis is not a game/);
    expect(await cards.count()).toBe(50);
    await cards.nth(1).getByRole('button').click();
    expect(await page.getByRole('alert').textContent()).toMatch(/play in E1-0 breaks the rules/);

    await button(page, 'Show more').click();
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
    const { log, sc, ...head } = JSON.parse(fixture('tenhou.json').toString());
    const page = await opened(
      log.map((round, at) => named(`${at}.json`, JSON.stringify({ ...head, log: [round] }))),
    );
    await page.getByRole('slider').waitFor();
    expect(log.length).toBeGreaterThan(1);
    expect(await page.locator('.rounds li').count()).toBe(log.length);

    await openNext(page, [named('a', fixture('mjai.jsonl')), named('b', fixture('riichi.json'))]);
    const list = page.getByRole('region', { name: 'Choose a game' });
    await list.waitFor();
    expect(await list.getByRole('button').count()).toBe(2);
    expect(await violationsOn(page)).toEqual([]);
  });

  describeWithSharedInputs('constructed files', () => {
    test('with the rules that it assumed and the labels that differ, in both languages', async () => {
      const page = await opened(inputPath('old-east-uma.json'));
      expect(await about(page).textContent()).toMatch(/These fit its play:.*Uma\d+, \d+, -\d+/);

      const japanese = await opened(inputPath('soul-wind-name.json'), { locale: 'ja-JP' });
      expect(await about(japanese).textContent()).toMatch(
        /E4-0: 役は計算では .*西 1 ですが、牌譜では .*南 1 です/,
      );
    });

    test('as one seat’s log, from that seat, to its result and its review', async () => {
      const page = await opened(inputPath('mjai-one-seat.jsonl'));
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
});
