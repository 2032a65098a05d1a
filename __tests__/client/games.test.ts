// End-to-end tests of whole games in the browser.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord, replayRecord } from 'bgio-riichi';
import { formatPoints } from '../../client/locales/text';
import {
  button,
  describeWithBrowser,
  hand,
  labels,
  nextPrompt,
  openPage,
  playByClicking,
  violationsOn,
} from '../support/browser';
import { folderWith } from '../support/cli';
import { QUICK, startServer, threeBots, until } from '../support/hosting';
import { createRoom, idOf } from '../support/lobby-pages';

const MARKUP = '<b>x</b>';

describeWithBrowser('in the browser', () => {
  test('one click deals a hand, within 250 kB, that has hints and waits for its player', async () => {
    const host = await startServer({ limits: { dropGraceSeconds: 0.01 } });
    const page = await openPage(host.url);
    expect(await violationsOn(page)).toEqual([]);
    await button(page, 'Play against bots').click();
    while ((await nextPrompt(page)) !== 'discard') await button(page, 'Pass').click();
    expect(await hand(page).getByRole('button').count()).toBe(14);
    const discards = await page.locator('.river .tile').count();

    const sizes = await page.evaluate(() =>
      performance.getEntries().map((entry) => entry['transferSize'] ?? 0),
    );
    const total = sizes.reduce((sum, size) => sum + size);
    process.stdout.write(`A first visit and a deal transfer ${Math.round(total / 1000)} kB.\n`);
    expect(total).toBeGreaterThan(100_000);
    expect(total).toBeLessThan(250_000);

    await button(page, 'Hint').click();
    await page.locator('.advised').waitFor();
    expect(page.workers()).toHaveLength(1);
    expect(await violationsOn(page)).toEqual([]);

    await page.getByRole('link', { name: 'Back' }).click();
    await until(
      async () =>
        !(await host.lobby.listMatches('riichi')).matches[0].players.every(
          ({ isConnected }) => isConnected,
        ),
    );
    // A whole round between bots takes longer than the disconnection grace period.
    await host.finished(await host.create({ ...QUICK, bots: { 0: 'Nop', ...threeBots('Nop') } }));
    await page.getByRole('link', { name: 'Return' }).click();
    await nextPrompt(page);
    expect(await page.locator('.river .tile').count()).toBe(discards);

    await page.goBack();
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Give up').click();
    await until(async () => (await host.lobby.listMatches('riichi')).matches.length === 1);
  });

  test('a whole game by clicking, with a reload, ends in the ranking that the server has', async () => {
    const host = await startServer();
    const page = await openPage(host.url);
    await page.getByLabel('Your name').fill(MARKUP);
    await createRoom(page, { Length: 'East only', Clock: 'Untimed', 'Bot speed': 'Instant' });
    expect(await violationsOn(page)).toEqual([]);
    await button(page, 'Start with bots').click();

    await playByClicking(page, 4);
    await nextPrompt(page);
    const tiles = () => labels(page.locator('.hand button, .river .tile'));
    const before = await tiles();
    await page.reload();
    await nextPrompt(page);
    expect(await tiles()).toEqual(before);

    await playByClicking(page);
    const { outcome, rounds } = await host.finished(idOf(page));
    const row = page.getByRole('row').filter({ hasText: MARKUP });
    expect((await row.getByRole('cell').allTextContents()).slice(0, 3)).toEqual([
      String(outcome.ranks[0]),
      MARKUP,
      formatPoints(outcome.scores[0]),
    ]);
    const points = async () =>
      (await page.locator('polyline').first().getAttribute('points')).split(' ');
    await until(async () => (await points()).length === rounds.length + 1);
    expect(await violationsOn(page)).toEqual([]);

    await button(page, 'Download').click();
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'tenhou.net/6 JSON' }).click();
    const saved = readFileSync(await (await download).path());
    expect(replayRecord(readRecord(saved)).outcome).toEqual(outcome);
    await page.keyboard.press('Escape');

    const first = idOf(page);
    await button(page, 'Play again').click();
    await until(() => idOf(page) !== first);
    await nextPrompt(page);
    await page.getByRole('link', { name: 'Back' }).click();
    await page.getByRole('region', { name: 'Finished games' }).getByText(MARKUP).waitFor();
    await page.getByRole('link', { name: 'Return' }).click();
    await nextPrompt(page);
  }, 400_000);

  test('a whole game of three by keyboard alone', async () => {
    const host = await startServer();
    const page = await openPage(host.url);
    const { keyboard } = page;
    const focused = () =>
      page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
    async function tabTo(name, ...keys) {
      await page.getByText(name, { exact: true }).first().waitFor();
      for (let presses = 0; (await focused()) !== name; presses++) {
        expect(presses).toBeLessThan(30);
        await keyboard.press('Tab');
      }
      for (const key of keys) await keyboard.press(key);
    }
    await tabTo('Create a room', 'Enter');
    await tabTo('Rules', 'ArrowDown');
    await tabTo('Length', 'ArrowUp');
    await tabTo('Clock', 'End');
    await tabTo('Bot speed', 'End');
    await tabTo('Create', 'Enter');
    await tabTo('Start with bots', 'Enter');

    const KEYS = {
      win: ['w'],
      pass: ['Escape'],
      discard: ['ArrowLeft', 'Enter'],
      continue: ['Enter'],
    };
    for (let prompt; (prompt = await nextPrompt(page)) !== 'over';) {
      for (const key of KEYS[prompt]) await keyboard.press(key);
    }
    const { rules, rounds } = await host.finished(idOf(page));
    expect(rules).toMatchObject({ seats: 3, length: 'east' });
    // The server would only ever discard the drawn tile for this seat.
    const discards = rounds
      .flatMap(({ events }) => events)
      .filter(({ type, seat }) => type === 'discard' && seat === 0);
    expect(discards.some(({ drawn }) => !drawn)).toBe(true);
  }, 400_000);

  test('two browsers share a table, a third watches, and all come back after a restart', async () => {
    const db = join(folderWith(), 'riichi.db');
    const host = await startServer({ db });
    const expectedErrors = /ERR_CONNECTION_(REFUSED|RESET)|ERR_EMPTY_RESPONSE|WebSocket connection/;
    const east = await openPage(host.url, {
      expectedErrors,
      stored: { settings: { name: MARKUP } },
    });
    await createRoom(east, {
      Clock: '30 + 60 s',
      'Bot speed': 'Instant',
      'West seat': 'Nop',
      'North seat': 'Nop',
    });

    const south = await openPage(await east.getByLabel('Link to this room').inputValue(), {
      expectedErrors,
    });
    await south.getByText(MARKUP).waitFor();
    await south.getByLabel('Your name').fill('南');
    await button(south, 'Sit here').first().click();
    await button(east, 'Start').click();
    await nextPrompt(east);
    await east.getByRole('timer').waitFor();
    expect(await button(east, 'Hint').count()).toBe(0);

    const watcher = await openPage(host.url, { expectedErrors });
    await watcher.getByRole('link', { name: 'Watch' }).click();
    const discard = hand(east).getByRole('button').first();
    const tile = await discard.getAttribute('aria-label');
    await discard.click();
    for (const page of [south, watcher]) {
      await page
        .getByRole('group', { name: `Discards of ${MARKUP}` })
        .getByRole('img', { name: tile })
        .waitFor();
      expect(await page.locator('.concealed [data-face]').count()).toBe(0);
    }
    expect(await hand(watcher).count()).toBe(0);

    await nextPrompt(south);
    await host.close();
    await south.getByText('You are offline').waitFor();
    await startServer({ db, port: Number(new URL(host.url).port) });
    await south.getByText('You are offline').waitFor({ state: 'hidden' });
    while ((await nextPrompt(south)) !== 'discard') await button(south, 'Pass').click();
    await playByClicking(south, 1);
    await watcher.getByRole('group', { name: 'Discards of 南' }).getByRole('img').waitFor();
  });

  test('a seat that is taken in one tab is known in another', async () => {
    const host = await startServer();
    const first = await openPage(host.url);
    await createRoom(first, {});
    await first.getByRole('link', { name: 'Lobby' }).click();
    await first.getByRole('link', { name: 'Return' }).waitFor();

    const second = await first.context().newPage();
    await second.goto(host.url);
    await createRoom(second, {});
    await first.locator(`[href$="${idOf(second)}"]`, { hasText: 'Return' }).click();
    await button(first, 'Start with bots').waitFor();
  });

  test('a dialog closes at a press beside it, but not on its edge, where it scrolls', async () => {
    const page = await openPage((await startServer()).url);
    await button(page, 'Create a room').click();
    const dialog = page.getByRole('dialog');
    const { x, y, width, height } = await dialog.boundingBox();
    await page.mouse.click(x + width - 1, y + height / 2);
    expect(await dialog.isVisible()).toBe(true);
    await page.mouse.click(x + width + 5, y + height / 2);
    await dialog.waitFor({ state: 'hidden' });
  });
});
