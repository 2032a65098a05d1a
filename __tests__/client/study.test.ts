// The study page: a review of many games, and drills.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { defaultAction } from 'bgio-riichi';
import {
  button,
  describeWithBrowser,
  hand,
  labels,
  openPage,
  violationsOn,
} from '../support/browser';
import { ROOT, folderWith, riichi } from '../support/cli';
import { startServer, threeBots } from '../support/hosting';
import { hostedMatch } from '../support/hosting-rooms';
import { link, pageOf } from '../support/lobby-pages';

const cwd = folderWith({ 'notes.txt': 'not a record' });
const recordsIn = (folder) =>
  readdirSync(join(cwd, folder))
    .filter((name) => name.endsWith('.riichi.json'))
    .map((name) => join(cwd, folder, name));
const review = (flags = '') => riichi(`review games --player Nop --json${flags}`, { cwd }).json();
const PHONE = { viewport: { width: 390, height: 660 } };
const overflows = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

async function study(files, options = {}) {
  const page = await openPage(`${(await startServer()).url}/#/study`, options);
  await page.locator('input[type=file]').setInputFiles(files);
  await page.getByLabel('Player').selectOption({ label: 'Nop' });
  await page.getByText('Games reviewed: 3').waitFor();
  return page;
}

describeWithBrowser('the study page', () => {
  beforeAll(() => {
    riichi('simulate -g 3 -s 1 -t 1 -0 Nop --rule length=one-round --out games', { cwd });
  });

  test("gives the command's totals for dropped files, and links each example", async () => {
    const files = recordsIn('games');
    const page = await study([...files, files[0], join(cwd, 'notes.txt')], PHONE);
    const { agreed, decisions, categories, examples } = review(' -t 1');
    await page.getByText(`NeuralBot agrees with ${agreed} of ${decisions} decisions.`).waitFor();
    await page.getByText('Could not be reviewed: 1').waitFor();
    const shown = await page.locator('.categories b').allTextContents();
    expect(shown).toEqual(categories.map(({ cost }) => (cost / 3).toFixed(3)));
    expect([await violationsOn(page), await overflows(page)]).toEqual([[], false]);

    const [{ position, roundIndex, eventIndex, seat, cost }] = examples;
    const href = await link(page, 'Analyse').first().getAttribute('href');
    expect(decodeURIComponent(href)).toBe(`#/calculator?position=${position}`);
    await button(page, 'Open in replay').first().click();
    await page.waitForURL(new RegExp(`round=${roundIndex}&step=${eventIndex - 1}&seat=${seat}`));
    await page.locator('.verdict').getByText(cost.toFixed(3)).waitFor();

    await page.goBack();
    await button(page, /^Practise/).click();
    const worst = examples.reduce((a, b) => (b.cost > a.cost ? b : a));
    await page.locator('.answer-card button:enabled').last().click();
    expect(decodeURIComponent(await link(page, 'Analyse').getAttribute('href'))).toContain(
      worst.position,
    );
  });

  test("shows an engine's stored review on its own scale", async () => {
    const { cost, examples } = review(' -t 1 --bot PolicyBot --scale own --out graded');
    const page = await study(recordsIn('graded'));
    const total = `The others cost ${(cost / 3).toFixed(2)} a game, on its own scale.`;
    expect(await page.getByText(total).textContent()).toContain('PolicyBot agrees');
    await button(page, 'Open in replay').first().click();
    await page
      .locator('.review')
      .getByText(/PolicyBot agrees/)
      .waitFor();
    const shown = /[\d.]+/.exec(await page.locator('.verdict .grade').textContent())[0];
    expect(Number(shown)).toBeCloseTo(examples[0].cost, 0);
  });

  test('reviews "My games", in Japanese too', async () => {
    const server = await startServer({ db: ':memory:' });
    const { id, people } = await hostedMatch(server, 'A', { bots: threeBots() });
    (await people[0].connect()).playBy(defaultAction);
    await server.finished(id);
    const page = await pageOf('A', `${server.url}/#/study?games=mine`);
    await page.getByText('Games reviewed: 1').waitFor();
    await button(page, '日本語').click();
    await page.getByText(/最大の弱点は/).waitFor();
    await button(page, '牌譜で見る').first().click();
    await page.waitForURL(new RegExp(`replay/${id}\\?round=0.*seat=0&review=1`));
  });

  test('deals stored drills until each is solved', async () => {
    const path = join(ROOT, '__tests__/fixtures/version-1.drills.json');
    const { drills } = JSON.parse(readFileSync(path, 'utf8'));
    const stored = { drills: { drills: [{ ...drills[0], position: 'damaged' }, ...drills] } };
    const page = await openPage(`${(await startServer()).url}/#/study/drills`, {
      stored,
      ...PHONE,
    });
    const west = () => hand(page).getByRole('button', { name: 'West' });
    await page.getByText('2 left').waitFor();
    expect([await violationsOn(page), await overflows(page)]).toEqual([[], false]);
    await west().click();
    await page.getByText('This position will come back.').waitFor();
    await button(page, 'Next').click();

    await page.getByRole('button', { name: /^Pon/ }).click();
    await page.getByRole('status').getByText('MjaiProcess').waitFor();
    await page.reload();
    await button(page, 'Riichi').click();
    expect(await labels(hand(page).locator('button:enabled .tile'))).toEqual(['West']);
    await west().click();
    await page.getByText('Correct.').waitFor();
    await button(page, 'Next').click();
    await page.getByText('No drills are left.').waitFor();
  });
});
