// The table's explanations for beginners, and the presentation of a win.
import { formatAction, viewOf } from 'bgio-riichi';
import { NeuralBot } from 'bgio-riichi/bots';
import {
  button,
  describeWithBrowser,
  hand,
  labels,
  nextPrompt,
  openPage,
  sitAt,
  sitWithBots,
  violationsOn,
} from '../support/browser';
import { startServer, until } from '../support/hosting';
import { PHONES, atSize, boxOf, expectTidyAtEverySize } from '../support/layout';
import { scenario } from '../support/scenario';

const JUNK = 'm19p159s19z123456';
const NO_YAKU = 'm12379p456s11789';
const warning = (page) => page.locator('.warning').textContent();
const rows = (table) =>
  table.locator('tbody tr, tfoot tr').evaluateAll((all) =>
    all.map((row) =>
      [...row.cells]
        .map((cell) => cell.textContent)
        .join(' ')
        .trim(),
    ),
  );

describeWithBrowser('the table explains', () => {
  test("the waits after a hint's discard, and not those before the draw", async () => {
    const { page } = await sitWithBots(scenario({ hands: ['m234567p22345s13'], draws: 's4' }), 0);
    const waits = () => labels(page.locator('.waits [aria-label]'));
    expect(await waits()).toEqual(['2 sou']);
    await button(page, 'Hint').click();
    await page.locator('.advised').first().waitFor();
    expect(await waits()).toEqual(['2 sou', '5 sou']);
  });

  test('a tile that passes for want of a yaku, a call that leaves none, and its hint', async () => {
    const round = scenario({ hands: [JUNK, NO_YAKU], draws: 'm8z7' }).play('-');
    const [best] = new NeuralBot().advise(viewOf(round.state, 1));
    const { page } = await sitWithBots(round, 1);
    await button(page, 'Hint').click();
    await page.locator('.advised').waitFor();
    expect(formatAction(best.action)).toBe('pass');
    expect(await page.getByRole('status', { name: 'Hint' }).textContent()).toMatch(
      /Hint ?Pass *Better than Chi : .*no yaku.*\.Waits: 3 leftWin: \d+%/,
    );
    expect(await warning(page)).toBe(
      '8 man completes your hand, but you have no yaku to win with. Riichi would give you one. ' +
        'A marked call leaves no yaku within reach for a win.',
    );
    expect(await button(page, 'Chi No yaku 7 man, 9 man').textContent()).toBe('Chi No yaku');
    expect(await violationsOn(page)).toEqual([]);
    await expectTidyAtEverySize(page);

    await button(page, 'Pass').click();
    await button(page, 'Riichi').first().waitFor();
    await until(async () => /passed/.test(await warning(page)));
    expect(await warning(page)).toBe(
      '8 man passed because you had no yaku to win with. Riichi would give you one.',
    );

    await button(page, 'yaku').click();
    expect(await page.getByRole('dialog', { name: 'Yaku' }).textContent()).toMatch(/at least one/);
    await button(page, 'Yaku').click();
    const entry = page.getByRole('listitem').filter({ hasText: 'Seven pairs' });
    expect(await entry.getByRole('img').count()).toBe(14);
    const allTriplets = page.getByRole('listitem').filter({ hasText: 'Four triplets or kans' });
    expect(await labels(allTriplets.locator('.newest'))).toEqual(['7 pin, winning tile']);
    expect(await page.locator('.example .newest').count()).toBe(
      await page.locator('.example').count(),
    );
    expect(await violationsOn(page)).toEqual([]);
    await page.keyboard.press('Escape');
    await button(page, 'Guide').click();
    await page.getByText('Make four sets and a pair').waitFor();
  });

  test('every tile, by a chart, numerals and a touch, in a guide that the lobby opens', async () => {
    const phone = { hasTouch: true, viewport: { width: 390, height: 660 } };
    const page = await openPage((await startServer()).url, phone);
    const pageWidth = () => page.evaluate(() => document.documentElement.scrollWidth);
    const south = page.locator('.tile-chart [data-face="28"]');
    const numeral = () => south.evaluate((tile) => getComputedStyle(tile, '::after').content);
    await button(page, 'New to riichi? Read how to play').tap();
    await button(page, 'Tiles').tap();
    expect(await pageWidth()).toBe(390);
    const names = await page.locator('.tile-chart li').allTextContents();
    expect([new Set(names).size, names[18], names[31]]).toEqual([37, '1 sou', 'White dragon']);
    expect([await numeral(), await south.getAttribute('title')]).toEqual(['"S"', 'South']);
    expect(await violationsOn(page)).toEqual([]);

    await button(page, 'Words').tap();
    expect(await page.locator('.entries b').allTextContents()).toEqual(
      expect.arrayContaining(['Dealer', 'Riichi sticks', 'Kita', 'Nine terminals']),
    );
    await button(page, 'Yaku').tap();
    await page.locator('.example .newest').first().tap();
    expect(await page.locator('.tile-name').textContent()).toBe('8 man');

    await button(page, 'Close').tap();
    await button(page, '日本語').tap();
    await button(page, 'ガイド').tap();
    await button(page, '牌').tap();
    expect([await numeral(), await pageWidth()]).toEqual(['none', 390]);
    await page.getByLabel('牌に数字を表示').check();
    expect(await numeral()).toBe('"S"');
  });

  test('tiles that swap calling bars, in Japanese', async () => {
    const round = scenario({ hands: [JUNK, 'm2345p234s55z777p8'], draws: 'm2' }).play('-');
    const { page } = await sitAt(round.answer({ 1: 'chi m3 m4' }), 1, { locale: 'ja-JP' });
    expect(await warning(page)).toBe('喰い替えになるため、今は2萬、5萬を捨てられません。');
  });

  test('a riichi that is missing for want of points or of draws', async () => {
    const hands = ['m23467p234s23488'];
    const start = { scores: [900, 49100, 25000, 25000] };
    const poor = await sitAt(scenario({ hands, draws: 'z6', start }), 0);
    expect(await warning(poor.page)).toMatch(/cannot declare riichi: it needs 1000 points/);
    const late = await sitAt(scenario({ hands, lastDraws: 'z6z1' }).skipUntil(1), 0);
    expect(await warning(late.page)).toMatch(/cannot declare riichi: you have no draw left/);
  });

  test('who is in riichi, and where each opponent sits, in figures that a phone can read', async () => {
    const round = scenario({ hands: [JUNK, 'm23467p234s23488'], draws: 'z7z6' });
    const { page } = await sitAt(round.play('-', 'riichi z6 drawn').skipUntil(45), 0);
    expect(await page.locator('.nameplate.declared').allTextContents()).toEqual(['P1Riichi']);
    expect(await page.locator('.seat[data-riichi=true] .sideways').count()).toBe(1);
    for (const size of PHONES) {
      await atSize(page, size);
      const sizes = await page
        .locator('.centre .score')
        .evaluateAll((all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize)));
      expect(Math.min(...sizes)).toBeGreaterThanOrEqual(13);
      for (const side of ['left', 'right']) {
        const name = await boxOf(page, `.nameplate[data-side=${side}]`);
        const hand = await boxOf(page, `.seat[data-side=${side}] .rim .concealed`);
        const gap = Math.max(
          name.top - hand.bottom,
          hand.top - name.bottom,
          name.left - hand.right,
          hand.left - name.right,
        );
        expect(gap).toBeLessThan(30);
      }
    }
  });

  test('a robbed kan, on its own tile and on the Ron button', async () => {
    const round = scenario({
      hands: ['m12399p234s23488', 'm55p123s123z66777', 'm46p678s567z555p22'],
      draws: 'm0z1z2z3m5',
    });
    round.play('-').answer({ 1: 'pon m5 m5' });
    round.play('discard z6', '-', '-', 'riichi z3 drawn', 'addedKan m5');
    const { page } = await sitWithBots(round, 2);
    const marked = () =>
      page
        .locator('.surface .newest')
        .evaluateAll((all) => all.map((tile) => tile.parentElement.className));
    expect(await labels(button(page, 'Ron').getByRole('img'))).toEqual(['5 man']);
    expect(await marked()).toEqual(['stack']);
    await button(page, 'Ron').click();
    await button(page, 'Robbing a kan').waitFor();
    // The last discard was a riichi's, but it was not the tile that was won on.
    expect((await rows(page.getByRole('table', { name: 'Payments' }))).slice(0, 2)).toEqual([
      'Before 25000 25000 25000 25000',
      'Riichi −1000',
    ]);
    expect(await marked()).toEqual(['stack']);
  });
});

describeWithBrowser('a win', () => {
  const baiman = () =>
    scenario({
      hands: ['m23467p234s23488'],
      draws: 'z6z1z2z3z4m5',
      indicators: 'p2',
      ura: 's7',
      start: { honba: 2, sticks: 1 },
    })
      .play('riichi z6 drawn', '-', '-', '-', '-', '-')
      .answer({ 0: 'ron' });

  test('adds up, keeps its dora marked, and leads to its yaku', async () => {
    const { page } = await sitAt(baiman(), 0);
    // Without motion, it is all there at once.
    expect(await rows(page.getByRole('table', { name: 'Payments' }))).toEqual([
      'Before 25000 25000 25000 25000',
      'Riichi −1000',
      'Hand +24000 −24000',
      'Honba +600 −600',
      'Sticks +2000',
      'Score 50600 400 25000 25000',
    ]);
    expect(await page.locator('.limit').textContent()).toBe('baiman');
    expect(await labels(page.locator('.ending .dora'))).toEqual([
      '3 pin, dora',
      '8 sou, dora',
      '8 sou, dora',
    ]);
    await button(page, 'Pinfu').click();
    expect(await page.locator('.entries [aria-current=true]').textContent()).toMatch(/^Pinfu1 han/);
  });

  test('is revealed step by step, unless that is skipped', async () => {
    const { page } = await sitAt(baiman(), 0, { reducedMotion: 'no-preference' });
    const revealed = () =>
      page.evaluate(() =>
        ['.ura [data-face]', '.yaku [data-pending=false]', '[data-pending=false] .limit']
          .map((selector) => document.querySelectorAll(selector).length)
          .concat(Number(document.querySelector('tfoot td').textContent))
          .join(),
      );
    const start = async (time) => {
      await page.clock.pauseAt(time);
      await page.reload();
      await until(async () => (await page.clock.runFor(1), page.locator('.ending').count()));
    };
    await page.clock.install({ time: 0 });
    await start(1e6);
    const seen = new Set([await revealed()]);
    await until(async () => {
      await page.clock.runFor(300);
      return seen.add(await revealed()).has('1,6,1,50600');
    });
    const steps = [...seen];
    expect(steps.slice(0, 9)).toEqual([
      '0,0,0,25000',
      ...[0, 1, 2, 3, 4, 5, 6].map((yaku) => `1,${yaku},0,25000`),
      '1,6,1,25000',
    ]);
    expect(steps.length).toBeGreaterThan(10);

    await start(2e6);
    await button(page, 'Skip').dispatchEvent('click');
    expect(await revealed()).toBe('1,6,1,50600');
  });

  test('is still listed after a reload, which leaves Auto-win on', async () => {
    const setup = { rules: { length: 'east' }, clock: null, botDelayMs: 0 };
    const { page } = await sitWithBots(baiman(), 0, { setup });
    await button(page, 'Continue').click();
    await hand(page).locator('[aria-disabled=false]').first().waitFor();
    await button(page, 'Auto-win').click();
    await page.reload();
    await nextPrompt(page);
    expect(await page.locator('.rounds li').allTextContents()).toEqual([
      'East 1-224000 P0',
      'East 1-3',
    ]);
    expect(await button(page, 'Auto-win').getAttribute('aria-pressed')).toBe('true');

    // Browsers hold this shape, so a change of it needs a new version.
    const stored = await page.evaluate(() => localStorage.getItem('bgio-riichi.v1.rounds'));
    const result = {
      reason: 'ron',
      winners: [{ seat: 0, points: 24000 }],
      scores: [50600, 400, 25000, 25000],
      isLast: false,
    };
    expect(JSON.parse(stored).matches[0].rounds).toEqual([
      { wind: 0, dealer: 0, honba: 2, result },
      { wind: 0, dealer: 0, honba: 3, result: null },
    ]);
  });
});
