// The ladder pages, in a browser.
import { readFileSync } from 'node:fs';
import { defaultAction } from 'bgio-riichi';
import { button, describeWithBrowser, openPage, violationsOn } from '../support/browser';
import { keyOf, spawnServer, startServer, until } from '../support/hosting';
import { createLadder, simpleReply } from '../support/ladders';
import { choose, idOf, link, pageOf } from '../support/lobby-pages';
import { describeIf } from '../support/needs';
import { startRiichi } from '../support/processes';
import { PYTHON, hasModules } from '../support/python';

const rowOf = (page, name) => page.locator('.standings tr', { hasText: name });
const fitsWidth = (page) => page.evaluate('document.documentElement.scrollWidth <= innerWidth');

async function enter(page, title, name) {
  await button(page, title).click();
  await page.getByRole('dialog').getByRole('textbox').fill(name);
  await button(page, 'Enter').click();
}

describeWithBrowser('ladders', () => {
  describeIf(hasModules(), 'Python', 'with three kinds of bot', () => {
    test("a newcomer creates a ladder, pastes each bot's command, and watches the ratings separate", async () => {
      const server = await spawnServer(['--db', ':memory:']);
      const page = await openPage(server.url);
      await link(page, 'Ladders').click();
      await button(page, 'Create a ladder').click();
      await page.getByLabel('Name of the ladder').fill('<b>Open</b>');
      await choose(page, {
        Length: 'East only',
        'Clock for bots': '10 + 60 s',
      });
      for (const bot of ['PolicyBot', 'CasualBot', 'NoviceBot']) await button(page, bot).click();
      await button(page, 'Create').click();
      await page.getByRole('heading', { name: '<b>Open</b>' }).waitFor();

      const actors = {
        Script: 'examples/my-bot.ts',
        Program: 'MjaiProcess(node __tests__/support/mjai-program.js, reuse=true)',
        Python: 'examples/defensive_bot.py',
        Strong: 'PolicyBot',
      };
      const commands = [];
      for (const [name, actor] of Object.entries(actors)) {
        await enter(page, 'Enter a bot', name);
        const text = await page.getByRole('group', { name: 'Command' }).locator('code').innerText();
        const [, RIICHI_TOKEN, url] = /^RIICHI_TOKEN=(\S+) npx riichi mjai my-bot.ts (\S+)$/.exec(
          text,
        );
        commands.push([
          ['mjai', actor, url, '--games', '10'],
          { env: { ...process.env, PYTHON, RIICHI_TOKEN } },
        ]);
        await button(page, 'Close').click();
      }
      const bots = commands.map((command) => startRiichi(...command));
      expect(await Promise.all(bots.map((bot) => bot.exitCode()))).toEqual([0, 0, 0, 0]);

      const cellsOf = (name) => rowOf(page, name).locator('td').allInnerTexts();
      await until(async () => (await cellsOf('Python'))[6] === '10');
      const ratingOf = async (name) =>
        Number((await cellsOf(name))[1].replace('−', '-').replace('±', ''));
      // The program only discards what it draws.
      const best = Math.max(...(await Promise.all(['Script', 'Python', 'Strong'].map(ratingOf))));
      expect(best).toBeGreaterThan(await ratingOf('Program'));
      expect((await cellsOf('Python'))[2]).toMatch(/\d to .\d/);
      expect(await page.locator('.history polyline').count()).toBe(4);
      expect(await page.content()).not.toContain('riichi_bot_');
      expect(await violationsOn(page)).toEqual([]);
      const [csv] = await Promise.all([
        page.waitForEvent('download'),
        link(page, 'Standings (CSV)').click(),
      ]);
      expect(readFileSync(await csv.path(), 'utf8')).toContain('\nScript,10,');

      await button(page, 'Void').first().click();
      await button(page, 'Restore').waitFor();
      await rowOf(page, 'Script').getByRole('link').click();
      await page.getByRole('region', { name: 'Head to head' }).getByText('Strong').waitFor();
      await link(page.locator('.ladder-games'), 'Replay').first().click();
      await page.locator('.transport').waitFor();
    }, 300_000);
  });

  test('an author sees the exchange behind a fault on a phone, in Japanese, and a visitor does not', async () => {
    const server = await startServer({ db: ':memory:' });
    const ladder = await createLadder(server);
    const name = 'W'.repeat(32);
    const token = await ladder.enter(name, keyOf('Author'));
    await ladder.connect(token, (ask) => (ask.request_id === 1 ? '<i>oops' : simpleReply(ask)))
      .ended;
    const url = `${server.url}/#/ladder/${ladder.id}`;
    const page = await pageOf('Author', url, {
      locale: 'ja',
      viewport: { width: 390, height: 660 },
    });
    await rowOf(page, name).waitFor();
    expect(await fitsWidth(page)).toBe(true);
    await rowOf(page, name).getByRole('link').click();
    await page.locator('.bot-fault summary', { hasText: '不正な応答' }).click();
    expect(await page.locator('.bot-fault pre').innerText()).toMatch(
      /request_action.*\n< <i>oops$/,
    );
    expect([await fitsWidth(page), await violationsOn(page)]).toEqual([true, []]);

    const visitor = await openPage(`${url}?entrant=${name}`);
    await visitor.getByText('Illegal replies').waitFor();
    expect(await visitor.locator('.bot-fault').count()).toBe(0);
    expect(await button(visitor, 'Replace the token').count()).toBe(0);
  });

  test('the operator finds a private ladder and cancels its game, and a visitor cannot', async () => {
    const server = await startServer({ db: ':memory:', operatorKey: keyOf('Operator') });
    const ladder = await createLadder(server, { unlisted: true });
    const bot = ladder.connect(await ladder.enter('Silent'), () => null);
    const visitor = await openPage(`${server.url}/#/ladder/${ladder.id}`);
    await link(visitor, 'Watch').waitFor();
    expect(await button(visitor, 'Cancel the game').count()).toBe(0);

    const page = await pageOf('Operator', `${server.url}/#/ladder`);
    await page.getByRole('region', { name: 'My ladders' }).getByRole('link').click();
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Cancel the game').click();
    await page.getByText('Nobody is playing now.').waitFor();
    expect((await bot.ended).type).toBe('error');
  });

  test("two members play a club's game in reserved seats, and it enters the standings", async () => {
    const server = await startServer({ db: ':memory:' });
    const ladder = await createLadder(server, { unlisted: true });
    const url = `${server.url}/#/ladder/${ladder.id}`;
    const pages = [];
    for (const name of ['Bob', 'Ann']) {
      pages.unshift(await pageOf(name, url, { expectedErrors: /409/ }));
      await enter(pages[0], 'Join as a player', name);
      await rowOf(pages[0], name).waitFor();
    }
    const [ann, bob] = pages;
    await enter(ann, 'Enter a bot', 'bob');
    await ann.getByText('Somebody in this ladder already has that name.').waitFor();
    await button(ann, 'Close').click();
    await button(ann, 'Create a room').click();
    await choose(ann, { Clock: 'Untimed', 'Bot speed': 'Instant' });
    await button(ann, 'Create').click();
    await link(ann, 'This game counts towards a ladder.').waitFor();
    await link(bob, 'Go there').click();
    await until(() => button(ann, 'Start').isEnabled());
    await bob.goBack();
    await until(() => button(ann, 'Start').isDisabled());
    await bob.goForward();
    await button(ann, 'Start').click();
    await bob.locator('.hand button').first().waitFor();
    const matchID = idOf(ann);
    await ann.close();
    await bob.goto(url);
    for (const name of ['Ann', 'Bob']) {
      const { seat } = await server.ask(`${matchID}/visit`, { playerKey: keyOf(name) });
      (await server.watch(matchID, seat.playerID, seat.credentials)).playBy(defaultAction);
    }
    await ladder.untilGames(1);
    await bob.goto(`${server.url}/#/room/${matchID}`);
    await link(bob, 'Standings').click();
    await until(async () => (await rowOf(bob, 'Ann').locator('td').allInnerTexts())[6] === '1');
  });
});
