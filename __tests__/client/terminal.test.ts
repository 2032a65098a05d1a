// The browser pages of `riichi play` and `riichi replay`.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord, replayRecord } from 'bgio-riichi';
import { Nop, playGame } from 'bgio-riichi/bots';
import { NORTH } from '../../game/tiles/tile';
import {
  button,
  describeWithBrowser,
  nextPrompt,
  openPage,
  playByClicking,
} from '../support/browser';
import { ROOT, folderWith, riichi } from '../support/cli';
import { startRiichi } from '../support/processes';

const ADDRESS = /(http:\S+)\n/;

async function seedThatDealsNorth(rules) {
  for (let seed = 0; ; seed++) {
    const events = [];
    await playGame({ rules, seed, bots: [Nop, Nop, Nop], listener: (event) => events.push(event) });
    if (events[0].hands[0].includes(NORTH)) return seed;
  }
}

test('Gui plays only where a person can be waited for', () => {
  expect(riichi('simulate -g 1 -0 Gui').stderr).toMatch(/Gui seats a person/);
  expect(riichi('play -0 Gui(open)').stderr).toMatch(/true or false/);
});

test('a Gui page is sent no hidden tile, and only its legal actions are taken', async () => {
  const game = startRiichi('play -s 1 -0 Gui');
  const [, address] = await game.prints(ADDRESS);
  const channel = address.replace('#/', '');
  const stream = (await fetch(channel)).body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  while (!text.includes('"ask"') || !text.endsWith('\n\n')) text += (await stream.read()).value;
  await stream.cancel();
  const messages = text
    .trim()
    .split('\n\n')
    .flatMap((batch) => JSON.parse(batch.slice('data: '.length)));
  expect(messages[1]).toEqual({
    type: 'event',
    event: expect.objectContaining({ hands: [expect.any(Array), null, null, null] }),
  });

  const post = async (url) => (await fetch(url, { method: 'POST' })).status;
  const { decision } = messages.at(-1);
  expect(await post(`${channel}?decision=${decision}&action=9999`)).toBe(400);
  expect(await post(`${channel}?decision=${decision + 1}&action=0`)).toBe(409);
  expect(await post(`${channel}0?decision=${decision}&action=0`)).toBe(404);
});

describeWithBrowser('from the terminal', () => {
  test('Gui seats a person, who sets a North aside, reloads and finishes the game', async () => {
    const out = folderWith();
    const seed = await seedThatDealsNorth({ seats: 3, length: 'one-round' });
    const game = startRiichi(
      `play -s ${seed} --rules tenhou-sanma --rule length=one-round -0 Gui --out ${out}`,
    );
    const page = await openPage((await game.prints(ADDRESS))[1]);
    await button(page, 'Kita').click();
    await page.locator('.norths').waitFor();
    expect(await page.locator('.rim .concealed [data-face], .wall').count()).toBe(0);
    await page.reload();
    await playByClicking(page);
    await button(page, 'Download').click();
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'bgio-riichi record' }).click();
    const downloaded = readFileSync(await (await download).path(), 'utf8');
    await page.keyboard.press('Escape');
    await button(page, 'Replay').click();
    await button(page, 'All hands').click();
    expect(await page.locator('.rim [data-face]').count()).toBe(26);

    await page.close();
    expect(await game.exitCode()).toBe(0);
    expect(downloaded).toBe(readFileSync(join(out, readdirSync(out)[0]), 'utf8'));
    const { rounds, outcome } = replayRecord(
      readRecord(readFileSync(join(out, readdirSync(out)[0]))),
    );
    expect(rounds[0].events[2]).toEqual({ type: 'north', seat: 0 });
    expect(outcome).not.toBeNull();
  });

  test('Gui(false) also shows all hands and the wall', async () => {
    const game = startRiichi(['E', '-s', '1', '-0', 'Gui(false)']);
    const page = await openPage((await game.prints(ADDRESS))[1]);
    await nextPrompt(page);
    expect(await page.locator('.rim [data-face]').count()).toBe(39);
    expect(await page.getByRole('group', { name: 'Draws to come' }).getByRole('img').count()).toBe(
      69,
    );
  });

  test('play -v shows the notes of a bot as it plays', async () => {
    const bot = `
      const { EfficiencyBot } = require(${JSON.stringify(join(ROOT, 'dist/entries/bots.node.js'))});
      module.exports = class Chatty extends EfficiencyBot {
        choose(view) {
          const action = super.choose(view);
          return { action, note: '<b>why</b>', options: [{ action, score: 12 }] };
        }
      };`;
    const file = join(folderWith({ 'chatty.js': bot }), 'chatty.js');
    const game = startRiichi(['play', '-s', '1', '--rule', 'length=one-round', '-v', '-0', file]);
    const page = await openPage(`${(await game.prints(ADDRESS))[1]}?round=0&step=1`);
    await page.getByText('<b>why</b>').waitFor();
    expect(await page.locator('.mark [data-grade=best]').first().textContent()).toBe('12');
  });

  test.each([
    'play -s 1 --rule length=east -v',
    'replay __tests__/fixtures/version-1.tenhou.json -v',
  ])('%s plays by itself with open hands, until Ctrl-C', async (command) => {
    const game = startRiichi(command);
    const page = await openPage((await game.prints(ADDRESS))[1]);
    await page.locator('.river .tile').nth(1).waitFor();
    expect(await page.locator('.concealed .back').count()).toBe(0);
    await game.prints(/stays open/);
    await page.getByRole('slider').fill('20');
    await button(page, 'Review').click();
    await page.waitForURL(/\?round=0&step=20&seat=0&review=1$/);
    await page.reload();
    await page.locator('.verdict').waitFor();
    expect(await page.getByRole('slider').inputValue()).toBe('20');
    await page.close();
    expect(await game.stop('SIGINT')).toBe(0);
  });
});
