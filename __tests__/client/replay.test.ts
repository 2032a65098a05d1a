import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatTiles, readRecord, replayRecord } from 'bgio-riichi';
import { NeuralBot, reviewGame } from 'bgio-riichi/bots';
import { formatPoints } from '../../client/locales/text';
import { button, describeWithBrowser, openPage, violationsOn } from '../support/browser';
import { QUICK, startServer, threeBots, until } from '../support/hosting';
import { describeWithSharedData, sharedBytes, sharedPath } from '../support/shared';

const fixture = (ending) =>
  readFileSync(join(__dirname, '..', 'fixtures', `version-1.${ending}`), 'utf8');
const facesIn = (locator) =>
  locator
    .locator('[data-face]')
    .evaluateAll((tiles) => tiles.map((tile) => Number(tile.dataset.face)));
const ownTiles = async (page) => formatTiles(await facesIn(page.locator('.own .concealed')));
const stepOf = async (page) => Number(await page.getByRole('slider').inputValue());

describeWithBrowser('the replay page', () => {
  describeWithSharedData('with real games', () => {
    test.each(['mjlog/4p/a0441.xml', 'mjlog/3p/a0521.xml'])(
      'shows %s from its deal to its ranking',
      async (file) => {
        const { rounds, outcome, rules } = replayRecord(readRecord(sharedBytes(file)));
        const page = await openPage(`${(await startServer()).url}/#/replay`);
        await page.getByLabel('Choose a file').setInputFiles(sharedPath(file));
        await button(page, 'Next round').click();
        expect(await ownTiles(page)).toBe(formatTiles(rounds[1].events[0].hands[0]));
        expect(await page.locator('.river').count()).toBe(rules.seats);

        await page.locator('.rounds button').last().click();
        await page.getByRole('slider').press('End');
        await page.getByRole('dialog', { name: 'Final ranking' }).waitFor();
        const hiddenHeight = (body) => body.scrollHeight - body.clientHeight;
        expect(await page.locator('.ending-body').evaluate(hiddenHeight)).toBe(0);
        expect(await page.locator('tbody td:nth-child(3)').allTextContents()).toEqual(
          outcome.scores.toSorted((a, b) => b - a).map(formatPoints),
        );
      },
    );
  });

  test('takes dropped and pasted records, and explains what it cannot read', async () => {
    const page = await openPage(`${(await startServer()).url}/#/replay`);
    const dealt = formatTiles(
      replayRecord(readRecord(fixture('riichi.json'))).rounds[0].events[0].hands[0],
    );
    const paste = async (text) => {
      await page.getByLabel('Or paste a record').fill(text);
      await button(page, 'Open').click();
    };
    await paste('<b>hello');
    expect(await page.getByRole('alert').textContent()).toMatch(/cannot be shown\. \w/);
    expect(await violationsOn(page)).toEqual([]);

    await paste(fixture('tenhou.json'));
    await page.getByRole('slider').waitFor();
    expect(await ownTiles(page)).toBe(dealt);

    await page.goBack();
    await page.getByText('Drop a record here').waitFor();
    const dataTransfer = await page.evaluateHandle((text) => {
      const data = new DataTransfer();
      data.items.add(new File([text], 'game.txt'));
      return data;
    }, fixture('mjai.jsonl'));
    await page.dispatchEvent('main', 'drop', { dataTransfer });
    await page.getByRole('slider').waitFor();
    expect(await ownTiles(page)).toBe(dealt);
  });

  test('moves through a stored match, links to a position, and reviews a seat', async () => {
    const host = await startServer();
    const id = await host.create({
      ...QUICK,
      rules: { length: 'east' },
      bots: { 0: 'Nop', ...threeBots('Nop') },
    });
    const transcript = await host.finished(id);
    const { events, wall } = transcript.rounds[1];
    const page = await openPage(host.url);
    await page.getByRole('region', { name: 'Finished games' }).getByRole('link').click();

    await button(page, 'Next round').click();
    await page.getByLabel('Seat').selectOption({ index: 2 });
    await button(page, 'Next turn').click();
    const step = events.findIndex(({ type, seat }) => type === 'draw' && seat === 2);
    expect(await stepOf(page)).toBe(step);
    await page.keyboard.press('ArrowRight');
    await page.keyboard.press('ArrowLeft');
    await page.waitForURL(`**/replay/${id}?round=1&step=${step}&seat=2`);

    const linked = await openPage(page.url());
    await linked.getByRole('slider').waitFor();
    expect(await ownTiles(linked)).toBe(formatTiles([...events[0].hands[2], events[step].tile]));
    expect(await facesIn(linked.locator('.rim'))).toHaveLength(0);
    await button(linked, 'All hands').click();
    expect(await facesIn(linked.locator('.rim'))).toHaveLength(39);
    await linked.getByText('Wall', { exact: true }).click();
    const drawn = events.slice(0, step + 1).filter(({ type }) => type === 'draw').length;
    expect(await facesIn(linked.getByRole('group', { name: 'Draws to come' }))).toEqual(
      wall.slice(52 + drawn, 122),
    );

    await button(linked, 'Play').click();
    await until(async () => (await stepOf(linked)) > step + 1);
    // From a mistake the arrow leads to the next one, so start where there is no decision.
    await linked.getByRole('slider').fill('0');
    await button(linked, 'Review').click();
    await button(linked, 'Next disagreement').click();
    const [worst] = [...reviewGame(transcript, 2, new NeuralBot())].sort((a, b) => b.cost - a.cost);
    await linked.waitForURL(`**?round=${worst.round}&step=${worst.event - 1}&seat=2&review=1`);
    expect(await linked.locator('[data-played=true]').textContent()).toContain(
      `−${worst.cost.toFixed(3)}`,
    );
    expect(await violationsOn(linked)).toEqual([]);
  });
});
