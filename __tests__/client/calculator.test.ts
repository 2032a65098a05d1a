import { formatAction, resolveRules } from 'bgio-riichi';
import { NeuralBot } from 'bgio-riichi/bots';
import {
  parseHandQuery,
  parseDraft,
  formatHandQuery,
  addPick,
  formatDraft,
} from '../../client/calculator/draft';
import { parsePositionLine } from '../../records/position/read-line';
import { button, describeWithBrowser, labels, openPage, violationsOn } from '../support/browser';
import { riichi } from '../support/cli';
import { startServer } from '../support/hosting';
import { boxOf } from '../support/layout';

test.each([
  ['m123p23488s124563+ / EN,s1,m2 / 立直,一発', 'm123p23488s124563+ / EN,s1,m2 / riichi,ippatsu'],
  ['１２ｍ，ｚ１１１１＋ ／ 南西', 'm12,z1111+ / SW'],
  [
    'm123,s1+23 / EW / riichi / turn 7, N: z1_ m2* / rules ema',
    'm123,s1+23 / EW / riichi / turn 7, N: z1_ m2* / rules ema',
  ],
  ['m123 / E riichi', 'm123 / EE / E riichi'],
  ['m123 / round S4', 'm123 / SE / round S4'],
  ['m1 / es / / 30,1,1000', 'm1 / ES /  / 30,1,1000'],
])('the pickers read %s', (line, written) => {
  expect(formatDraft(parseDraft(line))).toBe(written);
});

test('a kan of fives has the red ones of its rules, and a full hand takes no more', () => {
  const kan = (redFives) =>
    formatDraft(addPick(parseDraft('z1'), 'closedKan', [13], resolveRules({ redFives })));
  expect([kan([1, 1, 1]), kan([1, 2, 1]), kan([0, 0, 0])]).toEqual([
    'z1,p0555 / EE',
    'z1,p0055 / EE',
    'z1,p5555 / EE',
  ]);
  expect(addPick(parseDraft('m123456789p123'), 'pon', [27], resolveRules())).toBeNull();
});

test.each([
  ['m123s456+/ES', 'm123s456+/ES'],
  ['m123s456+', 'm123s456+'],
  ['m123s456+%20/%20ES', 'm123s456+ / ES'],
  ['m123+s456+,z1+111/+ES+/+riichi', 'm123 s456+,z1+111/ ES / riichi'],
  // A tsumo and a ron as URLSearchParams encodes them.
  ['m123s456+%2F+ES', 'm123s456 / ES'],
  ['m123s456%2B+%2F+ES', 'm123s456+ / ES'],
])('the address hand=%s holds the line %s', (written, line) => {
  expect(parseHandQuery(`hand=${written}&rules=tenhou`)).toBe(line);
  expect(parseHandQuery(formatHandQuery(line, 'tenhou'))).toBe(line);
});

describeWithBrowser('the calculator page', () => {
  test('adds honba and sticks, keeps them in its address, and checks the indicators', async () => {
    const { url } = await startServer();
    const page = await openPage(`${url}/#/calculator?hand=m123p456789s23z33s4+/ES/riichi&honba=2`);
    const answer = () => page.locator('.answer').textContent();
    await page.getByLabel('Riichi sticks').selectOption({ label: '1' });
    await page.waitForURL(/honba=2&sticks=1/);
    await page.reload();
    expect(await answer()).toMatch(/2000 points3600 received .*2600 from the discarder/);

    const notation = page.getByLabel('Hand in notation');
    await notation.fill('m345678s55p34777p2+ / ES,p77');
    expect(await answer()).toMatch(/more than four p7/);
    await notation.fill('m345678s55p34777p2+ / ES,p1,s12 / riichi');
    expect(await answer()).toMatch(/there are 2 for 1/);
    await notation.fill('m345678s55p34777p2+ / ES,p1,s4');
    expect(await answer()).toMatch(/2600 points.*ura indicators do not count/);
  });

  test("never writes its address over the next page's", async () => {
    const { url } = await startServer();
    const page = await openPage(`${url}/#/calculator`);
    const notation = page.getByLabel('Hand in notation');
    await notation.waitFor();
    await page.evaluate('timers = []; setTimeout = (callback) => timers.push(callback); 0');
    await notation.fill('m123');
    await page.waitForFunction('timers.length > 0');
    // The timers fire after the navigation, but before its event.
    await page.evaluate('location.hash = "#/games"; for (const fire of timers.splice(0)) fire()');
    expect(await page.evaluate('location.hash')).toBe('#/games');
  });

  test('keeps a ron from its address or from before the first tile, and a hand with a typo', async () => {
    const { url } = await startServer();
    const page = await openPage(`${url}/#/calculator?hand=m123p23488s124563+/ES/riichi`);
    const notation = page.getByLabel('Hand in notation');
    expect(await page.locator('.answer h2').textContent()).toMatch(/^Ron/);

    await button(page, 'Clear').click();
    await page.getByLabel('Won by').selectOption({ label: 'Ron' });
    await button(page, 'Chi').click();
    await button(page, '4 man, red 5 man, 6 man').click();
    await button(page, '3 pin, 4 pin, red 5 pin').click();
    await button(page, 'Open kan').click();
    await button(page, '5 sou').click();
    await button(page, 'Hand').click();
    await button(page, 'East').click();
    expect(await notation.inputValue()).toBe('z1+,m406,p340,s0555+ / EE');

    await notation.fill('m123p45x');
    await button(page, 'East').click({ force: true });
    expect(await notation.inputValue()).toBe('m123p45x');
    await button(page, '日本語').click();
    expect(await page.getByRole('alert').textContent()).toMatch(/8文字目: "x" は使えません。$/);
  });

  test('gives each discard of a position its win chance, value and danger', async () => {
    const line = 'm34568p2346s2388m9 / EW,s7 / turn 7 / E: z4 m1 z7 p9 s9 p5* m9_';
    const { url } = await startServer();
    const page = await openPage(`${url}/#/calculator?position=${encodeURIComponent(line)}`);
    const notation = page.getByLabel('Hand in notation');
    const rows = page.getByRole('table', { name: 'Options' }).locator('tbody tr');
    const rowOf = (name) => rows.filter({ has: page.getByRole('img', { name, exact: true }) });
    await rows.first().waitFor();
    expect(await rows.count()).toBe(13);
    const { winChance, points, dealInChance } = new NeuralBot()
      .advise(parsePositionLine(line))
      .find(({ action }) => formatAction(action) === 'discard m8').reason;
    expect((await rowOf('8 man').locator('td').allTextContents()).slice(0, 3)).toEqual([
      `${Math.round(100 * winChance)}%`,
      String(points),
      `${Math.round(100 * dealInChance)}%`,
    ]);
    expect(await rowOf('9 man').locator('td').nth(2).textContent()).toMatch(/^(0|<1)%$/);
    expect(await labels(page.locator('.position .sideways'))).toEqual(['5 pin, Riichi']);
    expect(await violationsOn(page)).toEqual([]);

    await button(page, 'Remove 8 man').click();
    await button(page.locator('.palette'), 'East').click();
    expect(await notation.inputValue()).toBe(line.replace(/^\w+/, 'm34569p2346s2388z1'));
    await rowOf('East').waitFor();

    await notation.fill('m34568p2346s2388m9 / EW,s7');
    await page.getByText(/estimates on turn 6/).waitFor();
    await notation.fill('m34568p2346s2388m9 / EW / E: s888');
    await button(page, '日本語').click();
    expect(await page.getByRole('alert').textContent()).toMatch(/^この局面は再現できません。 .*s8/);
  });

  test('on a phone, keeps the palette still and the answer in sight, with its winning tile', async () => {
    const page = await openPage(`${(await startServer()).url}/#/calculator`, {
      viewport: { width: 390, height: 660 },
    });
    const picker = page.locator('.picker');
    const before = await boxOf(page, '.palette');
    await button(picker, 'Dora indicator').click();
    await button(picker, 'East').click();
    expect(await boxOf(page, '.palette')).toEqual(before);
    await button(page, 'Clear').click();
    expect(await picker.locator('[aria-pressed=true]').textContent()).toBe('Hand');

    await page.getByLabel('Hand in notation').fill('m123p23488s12456 / EN,s1 / riichi');
    expect(await page.locator('.newest').count()).toBe(0);
    await button(picker, '3 sou').click();
    expect(await boxOf(page, '.palette')).toEqual(before);
    expect(before.bottom).toBeLessThanOrEqual(660);
    expect(await page.locator('.answer h2').textContent()).toMatch(/4000 points edge wait/);
    expect((await boxOf(page, '.sets')).bottom).toBeLessThan((await boxOf(page, '.picker')).top);
    expect(await labels(page.locator('.draft .newest'))).toEqual(['3 sou, winning tile']);
    expect(await labels(page.locator('.sets .tiles:has(.newest) .tile'))).toEqual([
      '1 sou',
      '2 sou',
      '3 sou, winning tile',
    ]);
  });

  test('shows what riichi calc shows, for picked and typed tiles, in both languages', async () => {
    const page = await openPage(`${(await startServer()).url}/#/calculator`);
    const notation = page.getByLabel('Hand in notation');
    const answer = () => page.locator('.answer').textContent();
    const pick = (name) =>
      page.getByRole('group', { name: 'Tiles' }).getByRole('button', { name, exact: true }).click();

    await notation.fill('m234p567s23');
    expect(await answer()).toMatch(/Add 5 more/);
    await button(page, 'Pon').click();
    await pick('Red dragon');
    await button(page, 'Hand').click();
    for (const name of ['9 pin', '9 pin']) await pick(name);
    expect(await answer()).toMatch(/^Tenpai.*4 left.*4 left/);
    await pick('1 sou');
    await page.getByLabel('Won by').selectOption({ label: 'Ron' });
    expect(await notation.inputValue()).toBe('m234p56799s231+,z777 / EE');
    const { points, han, fu } = riichi(['calc', '--json', await notation.inputValue()]).json();
    expect(await answer()).toContain(`${han} han ${fu} fu${points} points`);
    expect(await violationsOn(page)).toEqual([]);

    await button(page, 'Remove 2 man').click();
    expect(await answer()).toMatch(/^Tenpai/);
    await notation.fill('m11111p234567s123');
    expect(await page.getByRole('alert').textContent()).toMatch(/more than four m1/);
    await notation.fill('m123456p1189s78z12');
    expect(await answer()).toMatch(/^1-shanten.*Discard.*Useful: 12 left/);

    await notation.fill('m123p23488s124563 / EN,s1,m2 / riichi');
    await page.waitForURL(/riichi&rules=tenhou/);
    await button(page, '日本語').click();
    await page.reload();
    expect(await answer()).toMatch(/立直1飜門前清自摸和.*30符4飜7900点/);
    expect(await page.locator('html').getAttribute('lang')).toBe('ja');
  });
});
