// Prepared rounds, with a browser in one seat.
import { defaultAction, formatTiles, parseAction, parseTiles } from 'bgio-riichi';
import {
  button,
  describeWithBrowser,
  hand,
  labels,
  nextPrompt,
  sitAt,
  violationsOn,
} from '../support/browser';
import { until } from '../support/hosting';
import { expectTidyAtEverySize } from '../support/layout';
import { scenario } from '../support/scenario';

const JUNK = 'm19p159s19z123456';
const tile = (page, name) => hand(page).getByRole('button', { name, exact: true }).last();
const offered = (page) => labels(page.getByRole('group', { name: 'Actions' }).getByRole('button'));
const ownMelds = (page) => labels(page.locator('.own .meld [data-face]'));

/** The other seats discard what they draw, and pass. */
async function sit(setup, seat, options = {}) {
  const table = await sitAt(scenario({ indicators: 'z5z5z5', ...setup }), seat, options);
  for (const other of table.seats.filter((_, index) => index !== seat)) {
    other.playBy((G) => (G.table.step === 'settlement' ? undefined : defaultAction(G)));
  }
  return table;
}

describeWithBrowser('at the table', () => {
  const CALLABLE = { hands: [JUNK, 'm3405567p234s55z7'], draws: 'm5' };

  test('a call shows its tiles, and plays exactly those', async () => {
    const { page } = await sit(CALLABLE, 1);
    await nextPrompt(page);
    expect((await offered(page)).sort()).toEqual([
      'Chi 3 man, 4 man',
      'Chi 4 man, 6 man',
      'Chi 6 man, 7 man',
      'Kan 5 man, 5 man, red 5 man',
      'Pass',
      'Pon 5 man, 5 man',
      'Pon 5 man, red 5 man',
    ]);
    expect(await violationsOn(page)).toEqual([]);
    await expectTidyAtEverySize(page);

    await button(page, 'Pon 5 man, red 5 man').click();
    await page.locator('.call', { hasText: 'Pon' }).waitFor();
    expect(await ownMelds(page)).toEqual(['5 man', '5 man', 'red 5 man']);
    expect(await page.locator('.own .meld > :first-child').getAttribute('class')).toBe('stack');
    expect(await labels(page.locator('.river .tile'))).toEqual(['5 man, just drawn, called']);
    expect(await tile(page, '5 man').isDisabled()).toBe(true);

    await tile(page, 'Red dragon').click();
    while ((await nextPrompt(page)) === 'pass') await button(page, 'Pass').click();
    await button(page, 'Kan 5 man').click();
    await until(async () => (await page.locator('.own .stack .tile').count()) === 2);
  });

  test('a key steps through calls of one kind, and Enter takes one', async () => {
    const { page } = await sit(CALLABLE, 1);
    await nextPrompt(page);
    for (const key of ['c', 'c', 'Enter']) await page.keyboard.press(key);
    await page.getByRole('group', { name: 'Chi' }).waitFor();
    expect(await ownMelds(page)).toEqual(['5 man', '6 man', '7 man']);
  });

  test('a tile chosen by keyboard while waiting is still chosen after a pass and the draw', async () => {
    const { page, seats } = await sitAt(scenario(CALLABLE), 1);
    for (const other of [2, 3]) {
      seats[other].playBy((G) => (G.table.offer ? defaultAction(G) : undefined));
    }
    for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
    expect(await labels(hand(page).locator('.selected'))).toEqual(['5 sou']);
    seats[0].act();
    await nextPrompt(page);
    await page.keyboard.press('Escape');
    await page.locator('.hand [aria-disabled=false]').first().waitFor();
    await page.keyboard.press('Enter');
    const discard = await until(() => seats[0].state.G.table.players[1].river[0]);
    expect([formatTiles([discard.tile]), discard.drawn]).toEqual(['s5', false]);
  });

  test('a kan in riichi can be passed, which discards the drawn tile', async () => {
    const round = scenario({ hands: ['m111p234s23467z77'], draws: 'z6z1z2z3m1' });
    const { page, seats } = await sitAt(round.play('riichi z6 drawn', '-', '-', '-').answer(), 0);
    await nextPrompt(page);
    expect(await offered(page)).toEqual(['Pass', 'Kan 1 man, 1 man, 1 man, 1 man']);
    await button(page, 'Pass').click();
    const discard = await until(() => seats[1].state.G.table.players[0].river[1]);
    expect(discard).toMatchObject({ tile: 0, drawn: true });
  });

  test('an open kan and a closed one', async () => {
    const { page } = await sit({ hands: [JUNK, 'm550p2222s234z777'], draws: 'm5' }, 1);
    await button(page, 'Kan 5 man, 5 man, red 5 man').click();
    await button(page, 'Kan 2 pin, 2 pin, 2 pin, 2 pin').click();
    await until(async () => (await page.locator('.own .meld .back').count()) === 2);
    expect(await page.locator('.indicators [data-face]').count()).toBe(3);
  });

  test('riichi dims what would break tenpai, can be cancelled, and wins by ron', async () => {
    const { page } = await sit(
      { hands: ['m23467p234s23488'], draws: 'z6z1z2z3z4m5', ura: 's7' },
      0,
    );
    const enabled = () => labels(hand(page).locator('[aria-disabled=false]'));
    await button(page, 'Riichi').click();
    expect(await enabled()).toEqual(['Green dragon']);
    await button(page, 'Cancel riichi').click();
    expect(await enabled()).toHaveLength(14);

    await button(page, 'Riichi').click();
    await tile(page, 'Green dragon').hover();
    expect(await page.getByRole('group', { name: 'Waits' }).textContent()).toBe('Waits×4×4');
    await tile(page, 'Green dragon').click();
    // The next draw goes by itself.
    await button(page, 'Ron').click();

    const result = page.getByRole('dialog', { name: 'Ron' });
    expect(await result.textContent()).toMatch(
      /from P1.*Double riichi2 han.*Ura dora2 han.*closed ron 10.*24000 points/,
    );
    expect(
      await labels(result.getByRole('group', { name: 'Ura indicators' }).getByRole('img')),
    ).toEqual(['7 sou']);
    expect(await result.getByRole('table', { name: 'Payments' }).textContent()).toMatch(
      /\+24000−24000/,
    );
    expect(await violationsOn(page)).toEqual([]);
    await button(page, 'See table').click();
    expect(await page.locator('.river .sideways').count()).toBe(1);
  });

  test('waits explain furiten and a missing yaku', async () => {
    const { page } = await sit({ hands: ['m123p456789s22z11'], draws: 's3' }, 0);
    const waits = page.getByRole('group', { name: 'Waits' });
    await tile(page, '2 sou').hover();
    expect(await page.locator('.warning').textContent()).toMatch(/No yaku for ron.*Riichi would/);
    await tile(page, '3 sou').hover();
    expect(await page.locator('.notes').textContent()).toMatch(
      /×2×2The grey waits have no yaku for ron/,
    );
    expect(await labels(waits.getByRole('img'))).toEqual(['2 sou, Tsumo only', 'East']);

    const winning = await sit({ hands: ['m23467p234s23488'], draws: 'm8' }, 0, { locale: 'ja-JP' });
    await winning.page.getByRole('button', { name: '8萬' }).hover();
    expect(await winning.page.locator('.notes').textContent()).toMatch(/×4×3フリテン/);
    await winning.page.locator('[data-action=tsumo]').click();
    expect(await winning.page.getByRole('dialog').textContent()).toMatch(/天和役満.*48000点/);
  });

  test('nine terminals abort the round and show the hand', async () => {
    const { page } = await sit({ hands: [JUNK] }, 0);
    await button(page, 'Nine terminals').click();
    await page.getByRole('dialog', { name: 'Draw: nine terminals' }).waitFor();
    expect(await page.locator('.shown-hand .tile').count()).toBe(14);
    // The match is untimed, and its two minutes for a result have only begun.
    expect(await page.getByRole('timer').count()).toBe(0);
  });

  test('the toggles skip calls and discard, but stop for a win until auto-win is on', async () => {
    const { page, spectator } = await sit(
      { hands: ['m23467p234s23488'], draws: 'z6s8z2z3z4m5' },
      0,
    );
    await button(page, 'No calls').click();
    await button(page, 'Auto-discard').click();
    await button(page, 'Ron').waitFor();
    expect(spectator.state.G.table.players[0].river).toHaveLength(2);
    await button(page, 'Auto-win').click();
    await page.getByRole('dialog', { name: 'Ron' }).waitFor();
  });

  test('on a touch screen, the first tap only selects', async () => {
    const { page, seats } = await sit({ hands: [JUNK] }, 0, {
      hasTouch: true,
      isMobile: true,
      viewport: { width: 390, height: 660 },
    });
    await tile(page, 'East').tap();
    await tile(page, '1 man').tap();
    expect(await labels(hand(page).locator('.selected'))).toEqual(['1 man']);
    await tile(page, '1 man').tap();
    expect((await until(() => seats[1].state.G.table.players[0].river[0])).tile).toBe(0);
  });

  test('a selected draw that is discarded for its player leaves nothing selected', async () => {
    const phone = { hasTouch: true, viewport: { width: 390, height: 660 } };
    const { page, seats } = await sit({ hands: [JUNK], draws: 'm5p2p3p4s5' }, 0, phone);
    await tile(page, '5 man').tap();
    expect(await labels(hand(page).locator('.selected'))).toEqual(['5 man']);
    // To the page, a move from the seat's other connection is the same as one by the clock.
    seats[0].act();
    await tile(page, '5 sou').waitFor();
    expect(await hand(page).locator('.selected').count()).toBe(0);
  });

  test('a double click or a held key does not answer the next prompt', async () => {
    const phone = { hasTouch: true, viewport: { width: 390, height: 660 } };
    const { page, seats } = await sit(CALLABLE, 1, phone);
    await nextPrompt(page);
    await button(page, 'Pass').dispatchEvent('click', { detail: 2 });
    await button(page, 'History').tap();
    await page.keyboard.press('Escape');
    expect(await page.getByRole('complementary').count()).toBe(0);

    await tile(page, '4 man').tap({ force: true });
    await button(page, 'Pon 5 man, 5 man').tap();
    await page.locator('.own .meld').waitFor();
    expect(await hand(page).locator('.selected').count()).toBe(0);
    expect(seats[0].state.G.table.players[1].river).toEqual([]);
  });

  test('thirteen waits and a warning leave room for the buttons', async () => {
    const { page } = await sit({ hands: ['m19p19s19z1234567'], draws: 'm1', indicators: 'm5' }, 0);
    await nextPrompt(page);
    await page.keyboard.press('ArrowLeft');
    await page.getByText('Furiten').waitFor();
    await expectTidyAtEverySize(page);
  });

  test('sounds play until they are muted', async () => {
    const { page } = await sit({ hands: [JUNK] }, 0);
    await page.evaluate(
      `window.tones = 0; OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => tones++`,
    );
    const discard = async () => {
      await hand(page).getByRole('button').last().click();
      while ((await nextPrompt(page)) === 'pass') await button(page, 'Pass').click();
      return page.evaluate('tones');
    };
    const heard = await discard();
    expect(heard).toBeGreaterThan(0);
    expect(await page.locator('[aria-live]').textContent()).toMatch(/P0 draws/);
    await button(page, 'Mute').click();
    expect(await discard()).toBe(heard);
  });

  test.each([
    ['their owner', 0, 'en-GB'],
    ['the seat beside', 1, 'ja-JP'],
    ['the seat across', 2, 'en-GB'],
  ])('four kans and long rivers are tidy for %s', async (_, seat, locale) => {
    const round = scenario({
      hands: ['m1111p5550s999z66', 'm23456p23477s234'],
      draws: 's9z7',
      replacements: 'z6z6z4z5',
    });
    round
      .play('closedKan m1', 'closedKan p5', 'closedKan s9', 'closedKan z6', '-', 'riichi z7 drawn')
      .skipUntil(1);
    const setup = { clock: { turnSeconds: 99, bankSeconds: 20 }, botDelayMs: 0 };
    const { page, host, id, credentials } = await sitAt(round, seat, { locale, setup });
    for (const [other, newName] of [
      'W'.repeat(32),
      '雀'.repeat(32),
      'x'.repeat(32),
      'y'.repeat(32),
    ].entries()) {
      await host.lobby.updatePlayer('riichi', id, {
        playerID: String(other),
        credentials: credentials[other],
        newName,
      });
    }
    await page.locator('.nameplate', { hasText: 'yyy' }).waitFor();
    await expectTidyAtEverySize(page);
  });

  test('nagashi mangan names its player', async () => {
    const orphans = parseTiles('m111999p111999s11199z7');
    const simples = parseTiles('m222333444666777888p222333444666777888s222333444666777888');
    const draws = Array.from({ length: 70 }, (_, turn) =>
      (turn % 4 === 1 ? orphans : simples).pop(),
    );
    const { page } = await sitAt(scenario({ draws: formatTiles(draws) }).exhaust(), 0);
    await page.getByRole('dialog', { name: 'Nagashi mangan' }).waitFor();
    expect(await page.locator('.win h3').allTextContents()).toEqual(['P1']);
  });

  test('both winners of a double ron are shown', async () => {
    const round = scenario({
      hands: [JUNK, 'm23467p234s23488', 'm46p678s567z777p11'],
      draws: 'm5',
    });
    const { page, seats } = await sitAt(round, 1);
    seats[2].playBy((G) => (G.table.offer ? parseAction('ron') : undefined));
    seats[3].playBy((G) => (G.table.offer ? defaultAction(G) : undefined));
    seats[0].act();
    await button(page, 'Ron').click();
    await page.getByRole('dialog').waitFor();
    expect(await page.locator('.win h3 bdi').allTextContents()).toEqual(['P1', 'P2']);
  });
});
