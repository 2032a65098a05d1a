// A user's own record in the browser: storing, sharing, downloading and reviewing it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  actionInfo,
  readRecord,
  replayRecord,
  resolveRules,
  transcribe,
  writeRecord,
} from 'bgio-riichi';
import { EfficiencyBot, NeuralBot, playGame, reviewGame } from 'bgio-riichi/bots';
import { verdictOn } from '../../analysis/explanation/comparison';
import { luckOf } from '../../analysis/luck/luck';
import { isSameChoice } from '../../game/engine/actions';
import { storeReview, withOwnScores } from '../../analysis/review/own-scale';
import { formatSigned } from '../../client/locales/text';
import { formatPositionLine } from '../../records/position/write-line';
import { dealOf } from '../../records/transcript';
import { button, describeWithBrowser, labels, openPage, violationsOn } from '../support/browser';
import { startServer } from '../support/hosting';
import { PHONES, atSize, boxOf, expectTidyAtEverySize } from '../support/layout';
import { scenario } from '../support/scenario';

const fixture = (ending) => readFileSync(join(__dirname, '..', 'fixtures', `version-1.${ending}`));
const linkTo = (file, position = '') =>
  `#/replay?${position}&data=${gzipSync(file).toString('base64url')}`;
const stepOf = async (page) => Number(await page.locator('[type=range]').inputValue());

async function played(rules, wanted = () => true) {
  for (let seed = 0; ; seed++) {
    const events = [];
    await playGame({
      rules,
      seed,
      bots: Array(rules.seats).fill(EfficiencyBot),
      listener: (event) => events.push(event),
    });
    const game = transcribe({
      rules,
      seed,
      events,
      players: ['A', 'B', 'C', 'D'].slice(0, rules.seats),
    });
    if (wanted(game)) return game;
  }
}

describeWithBrowser('a record of one’s own', () => {
  test('outlasts a reload, is listed, and goes into a link without an upload', async () => {
    const { url } = await startServer();
    const page = await openPage(`${url}/#/replay`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    const requests = [];
    page.on('request', (request) =>
      requests.push(
        `${request.method()} ${new URL(request.url()).pathname} ${request.postData() ?? ''}`,
      ),
    );
    const file = {
      name: 'final 1.5.tenhou.json',
      mimeType: 'text/plain',
      buffer: fixture('tenhou.json'),
    };
    await page.getByLabel('Choose a file').setInputFiles(file);
    await page.getByRole('slider').fill('9');
    await page.getByLabel('Seat').selectOption({ index: 2 });
    await button(page, 'Review').click();
    await page.waitForURL(/record=\w+&round=0&step=9&seat=2&review=1$/);
    await button(page, 'Copy link').click();
    await page.getByText('Copied').waitFor();
    const link = await page.evaluate(() => navigator.clipboard.readText());
    const address = page.url();
    expect(link.length).toBeLessThan(linkTo(file.buffer).length / 2);

    await page.reload();
    const friend = await openPage(link);
    for (const one of [page, friend]) {
      await one.locator('.verdict').waitFor();
      expect([await stepOf(one), await one.getByLabel('Seat').inputValue()]).toEqual([9, '2']);
    }
    // A browser without a player asks for the one in its cookie, with an empty body.
    const sendsNothing = /^(GET \/(assets\/\S*)? |POST \/players\/session {})$/;
    expect(requests.filter((request) => !sendsNothing.test(request))).toEqual([]);

    await button(friend, 'Download').click();
    const download = friend.waitForEvent('download');
    await friend.getByRole('link', { name: 'bgio-riichi record' }).click();
    expect(readFileSync(await (await download).path(), 'utf8')).toBe(
      writeRecord(replayRecord(readRecord(file.buffer))),
    );

    expect((await download).suggestedFilename()).toBe(
      `${readRecord(file.buffer).players.join('-')}.riichi.json`,
    );

    // Its owner's own link is the same record, which keeps its seat and its file's name.
    await page.goto(link);
    await page.waitForURL(address);
    await page.getByRole('link', { name: 'Back' }).click();
    const kept = page.getByRole('region', { name: 'Opened before' });
    await kept.getByRole('link').click();
    expect(await page.getByLabel('Seat').inputValue()).toBe('2');
    await button(page, 'Download').click();
    expect(await page.getByRole('link', { name: 'mjai log' }).getAttribute('download')).toBe(
      'final 1.5.mjai.jsonl',
    );
    await page.goBack();
    expect(address).toContain(await kept.getByRole('link').getAttribute('href'));
    expect(await violationsOn(page)).toEqual([]);
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Remove').click();
    await kept.waitFor({ state: 'hidden' });
    await page.goto(address);
    expect(await page.getByRole('alert').textContent()).toMatch(/not kept in this browser/);
  });

  test('says that its link was cut, and opens no other position instead', async () => {
    const { url } = await startServer();
    const cut = (link) => `${url}/${link.slice(0, 0.6 * link.length)}`;
    const page = await openPage(cut(linkTo(fixture('mjai.jsonl'), 'round=0&step=9')));
    const about = page.getByRole('region', { name: 'About this record' });
    await about.waitFor();
    expect(await about.locator('li').allTextContents()).toEqual([
      expect.stringMatching(/^the link was cut/),
    ]);
    expect([await stepOf(page), await button(page, 'Copy link').count()]).toEqual([9, 0]);
    for (const link of [
      cut(linkTo(fixture('mjai.jsonl'), 'round=3&step=9')),
      cut(`#/replay?round=3&data=${fixture('link.txt')}`),
      `${url}/#/replay?round=3&st`,
    ]) {
      await page.goto(`${url}/#/replay`);
      await page.getByText('Drop a record here').waitFor();
      await page.goto(link);
      expect(await page.getByRole('alert').textContent()).toMatch(/^This link .* was cut short/);
    }
  });

  test('opens from version 1 of the browser’s store, and says in Japanese what is wrong with one', async () => {
    const page = await openPage(`${(await startServer()).url}/#/replay?data=***`, {
      locale: 'ja-JP',
    });
    expect(await page.getByRole('alert').textContent()).toMatch(/リンクが壊れています/);
    const { rules, players } = readRecord(fixture('riichi.json'));
    const record = { id: 'old', openedAt: 0, rules, players, results: null };
    await page.evaluate(
      ([record, bytes]) =>
        new Promise((resolve) => {
          const opening = indexedDB.open('bgio-riichi.v1');
          opening.onupgradeneeded = () => opening.result.createObjectStore('records');
          opening.onsuccess = () => {
            const store = opening.result.transaction('records', 'readwrite').objectStore('records');
            store.put({ ...record, packed: new Uint8Array(bytes) }, 'old').onsuccess = resolve;
          };
        }),
      [record, [...gzipSync(fixture('mjai.jsonl').subarray(0, 5000))]] as const,
    );
    await page.getByRole('link', { name: '牌譜' }).click();
    await page.getByRole('link', { name: '開く' }).click();
    await page.getByRole('slider').waitFor();
    expect(await page.getByRole('region', { name: 'この牌譜について' }).textContent()).toMatch(
      /牌譜が途中で切れています/,
    );
  });

  test('has a review with grades, a graph and marks on the hand, that stays still', async () => {
    const hasRepeat = ({ rounds }) => dealOf(rounds[1]).start.dealer === 0;
    const game = await played(resolveRules({ length: 'east' }), hasRepeat);
    const decisions = [...reviewGame(game, 0, new NeuralBot())];
    const mistakes = decisions.filter(({ cost }) => cost >= 0.01).sort((a, b) => b.cost - a.cost);
    const page = await openPage(
      `${(await startServer()).url}/${linkTo(writeRecord(game), 'review=1')}`,
      { permissions: ['clipboard-read', 'clipboard-write'] },
    );
    const list = page.getByRole('list', { name: 'Disagreements, costliest first' });
    await list.waitFor();
    expect(await list.getByRole('button').count()).toBe(mistakes.length);
    expect(await page.locator('.place-graph circle').count()).toBe(mistakes.length);
    expect(await page.getByText(/^Under 0.01: \d+ more/).isVisible()).toBe(true);
    const grades = (await page.locator('.grades dd').allTextContents()).map(Number);
    expect(grades.reduce((a, b) => a + b)).toBe(decisions.length);

    const at = mistakes.findIndex(({ played }) => actionInfo(played).type === 'discard');
    const { options, played: discard, cost } = mistakes[at];
    const row = list.getByRole('button').nth(at);
    await row.hover();
    const before = await row.boundingBox();
    await row.click();
    expect(await page.locator('.stepper').textContent()).toBe(`${at + 1} of ${mistakes.length}`);
    expect(await row.boundingBox()).toEqual(before);
    expect(await page.locator('.grade').textContent()).toMatch(`−${cost.toFixed(3)}`);
    const danger = Math.round(
      100 * options.find(({ action }) => action === discard).reason.dealInChance,
    );
    expect(await labels(page.locator('.marked .newest'))).toEqual([
      expect.stringMatching(`Played, .*, ${danger}% to deal in`),
    ]);
    expect(await page.locator('.compared').last().textContent()).toMatch(/^Played Discard/);
    const sentence = page.locator('.decision-details .reason');
    const { better, worse } = verdictOn(mistakes[at].view, options, discard);
    expect(await sentence.textContent()).toMatch(/^[^.]+ is better than Discard .*\.$/);
    expect(
      await sentence
        .locator('.tile')
        .evaluateAll((all) => all.map((one) => Number(one.dataset.face))),
    ).toEqual([better, worse].flatMap((action) => actionInfo(action).tiles));
    expect(await page.locator('.mark small').count()).toBe(mistakes[at].view.hand.tiles.length);
    expect(await violationsOn(page)).toEqual([]);
    await expectTidyAtEverySize(page);

    await atSize(page, [1024, 768, 'wide']);
    const counts = await page
      .locator('.grades dt')
      .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().toJSON()));
    const touches = (box, at) =>
      at > 0 && box.top === counts[at - 1].top && box.left < counts[at - 1].right + 6;
    expect(counts.filter(touches)).toEqual([]);
    await button(page, 'Copy position').click();
    await page.getByText('Copied').waitFor();
    const line = formatPositionLine(mistakes[at].view);
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(line);
    expect(
      await page.getByRole('link', { name: 'Open in the calculator' }).getAttribute('href'),
    ).toBe(`#/calculator?position=${encodeURIComponent(line)}`);
    await page.getByRole('slider').fill('0');
    expect(await button(page, 'Copy position').isDisabled()).toBe(true);
    await button(page, `Back to disagreement ${at + 1}`).click();
    expect(await stepOf(page)).toBe(mistakes[at].event - 1);

    for (const size of PHONES) {
      await atSize(page, size);
      const arrow = await button(page, 'Next disagreement').boundingBox();
      await button(page, 'Next disagreement').click();
      expect(await button(page, 'Next disagreement').boundingBox()).toEqual(arrow);
      const [reason, card] = [
        await boxOf(page, '.decision-details .reason'),
        await boxOf(page, '.verdict'),
      ];
      expect(reason.bottom).toBeLessThanOrEqual(card.bottom);
    }

    await atSize(page, [1366, 650, 'wide']);
    await page.locator('.panel > section .rounds:not(.disagreements) button').last().click();
    await page.getByRole('slider').press('End');
    const graph = page.getByRole('img', { name: 'Scores after each round' });
    expect((await graph.locator('.round-label').allTextContents()).slice(0, 2)).toEqual([
      'E1',
      'E1-1',
    ]);

    await page.locator('.score-graph').getByRole('button', { name: 'Luck' }).click();
    const luck = page.getByRole('img', { name: 'Luck after each round' });
    expect(await luck.locator('polyline').count()).toBe(4);
    const { total } = luckOf(game);
    const byRank = [0, 1, 2, 3].sort((a, b) => game.outcome.ranks[a] - game.outcome.ranks[b]);
    expect(await page.locator('.ranking td:last-child').allTextContents()).toEqual(
      byRank.map((seat) => formatSigned(total[seat], 2)),
    );
  });

  test('opens at the review that another engine stored in it, on that engine’s scale', async () => {
    const game = await played(resolveRules({ length: 'one-round' }));
    // This engine agrees with the player, except that it is sure of another first discard.
    const decisions = [...reviewGame(game, 1, new NeuralBot())];
    const first = decisions.find(({ played }) => actionInfo(played).type === 'discard');
    const other = first.options.findLast(({ action }) => !isSameChoice(action, first.played));
    const reviewed = decisions.map((decision) => {
      const scores = [{ action: decision.played, score: 1 }];
      if (decision === first) scores.push({ action: other.action, score: 13.5 });
      return withOwnScores(decision, scores, '<b>[yaku]</b>');
    });
    const file = writeRecord(storeReview(game, 1, reviewed));
    const page = await openPage(`${(await startServer()).url}/${linkTo(file)}`);
    await button(page, 'Next disagreement').click();
    await page.waitForURL(new RegExp(`step=${first.event - 1}&seat=1&review=1`));
    expect(await page.locator('.review > p').first().textContent()).toBe(
      `<b>[yaku]</b> agrees with ${decisions.length - 1} of ${decisions.length} decisions. The others cost 12.50 on its own scale.`,
    );
    expect(await page.locator('.grade').textContent()).toBe('Differs −12.500');
    expect(await page.locator('.mark b').allTextContents()).toEqual(
      expect.arrayContaining(['★', '−13']),
    );
    expect(await page.locator('.place-graph, .grades, .bot-notes').count()).toBe(0);
    await page.getByLabel('Seat').selectOption({ index: 0 });
    await page.locator('.review', { hasText: 'NeuralBot agrees' }).waitFor();
  });

  test('shows Norths beside a win, and leaves a phone its buttons', async () => {
    const winnerOf = ({ rounds }) => rounds[0].events.at(-1).result.winners[0];
    const game = await played(
      resolveRules({ preset: 'tenhou-sanma', length: 'east' }),
      (one) => winnerOf(one)?.hand.norths > 1,
    );
    const { norths } = winnerOf(game).hand;
    const page = await openPage(
      `${(await startServer()).url}/${linkTo(writeRecord(game), 'step=999')}`,
    );
    await page
      .getByRole('listitem')
      .filter({ hasText: `Norths set aside${norths} han` })
      .waitFor();
    expect(await page.locator('.shown-hand .norths .tile').count()).toBe(norths);

    for (const size of PHONES) {
      await atSize(page, size);
      for (const control of await page.locator('.transport > *').all()) {
        const { width, height } = await control.boundingBox();
        expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);
        // This fails if anything lies over it.
        await control.click({ trial: true });
      }
    }

    // From the next seat, the winner is on the left.
    await page.getByLabel('Seat').selectOption({ index: (winnerOf(game).seat + 1) % 3 });
    await button(page, 'Previous turn').click();
    for (const size of [...PHONES, [1366, 650, 'wide']]) {
      await atSize(page, size);
      const tiles = await boxOf(page, '.seat[data-side=left] .concealed');
      const aside = await boxOf(page, '.seat[data-side=left] .norths');
      expect(aside.bottom).toBeLessThanOrEqual(tiles.top);
      expect(tiles.top - aside.bottom).toBeLessThan(aside.height);
    }
    await expectTidyAtEverySize(page);
  });

  test('explains its ranking: an extra round, a bust, leftover sticks and uma', async () => {
    const ended = (start, play) => {
      const round = play(
        scenario({ rules: { length: 'east' }, hands: ['m23467p234s23488'], draws: 'z6', start }),
      );
      const players = ['A', 'B', 'C', 'D'];
      return writeRecord(transcribe({ rules: round.table.rules, players, events: round.events }));
    };
    const start = { wind: 1, scores: [29000, 500, 29500, 29000], sticks: 12 };
    const { url } = await startServer();
    const last = ended(start, (round) => round.play('riichi z6 drawn').exhaust());
    const page = await openPage(`${url}/${linkTo(last, 'step=999')}`);
    await page.locator('.ranking').waitFor();
    expect(await page.locator('.result-notes li').allTextContents()).toEqual([
      'Nobody had 30000 after East 4, so extra rounds were played.',
      'B fell below zero, which ends the game.',
      'First place takes the riichi sticks left on the table: 13000.',
      'Result: (score − 30000) ÷ 1000, plus uma by rank (+20, +10, −10, −20), and +20 oka for first place.',
    ]);
    expect(await page.locator('[data-rank="1"] td').allTextContents()).toEqual(
      expect.arrayContaining(['44000', '+54.0']),
    );
    await button(page, 'uma').click();
    await page.getByRole('dialog', { name: 'Uma and oka' }).waitFor();
    await page.keyboard.press('Escape');

    await page.goto(
      `${url}/${linkTo(
        ended({ dealer: 3 }, (round) => round.exhaust()),
        'step=999',
      )}`,
    );
    await page.getByText('Nobody has 30000, so the game goes on into an extra round.').waitFor();
  });

  test('shows what a bot noted at a decision', async () => {
    const page = await openPage(
      `${(await startServer()).url}/${linkTo(fixture('notes.riichi.json'), 'step=1')}`,
    );
    const notes = page.getByRole('region', { name: 'Bot notes' });
    expect(await notes.textContent()).toMatch(/Nothing to fear yet.*0\.252-shanten/);
    expect(await labels(page.locator('.marked .newest'))).toEqual(['West, Played, score 0.25']);
    await button(page, 'Next event').click();
    expect(await notes.textContent()).not.toMatch(/fear/);
  });
});
