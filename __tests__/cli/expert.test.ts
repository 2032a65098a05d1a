import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ExpertBot, NeuralBot, reviewGame } from 'bgio-riichi/bots';
import { SHIPPED_CHECKPOINT } from '../../analysis/expert/checkpoint';
import { loadGame } from '../../cli/records';
import { folderWith, riichi } from '../support/cli';

const RECORD = '__tests__/fixtures/version-1.riichi.json';
const jsonIn = (path) => JSON.parse(readFileSync(path, 'utf8'));

describe('train', () => {
  test('fits records, holds whole duplicate sets out, and skips a bad file', () => {
    const folder = folderWith({ 'games/notes.txt': 'not a record' });
    const [games, output] = [join(folder, 'games'), join(folder, 'new', 'a.json')];
    riichi(`simulate -g 40 -t 1 -s 1 --duplicate --rule length=east --out ${games}`);
    const { status, stderr, json } = riichi(`train ${games} -o ${output} --json`);
    expect([status, stderr]).toEqual([0, expect.stringMatching(/^warning: skipped .*notes\.txt/)]);
    expect(json()).toMatchObject({
      skipped: 1,
      tables: [{ seats: 4, fittedGames: 32, heldOutGames: 8 }],
    });

    const { tenpai, danger } = json().tables[0].calibration;
    expect(tenpai.explained).toBeGreaterThan(0.2);
    expect(danger.bands[4].observed).toBeGreaterThan(2 * danger.bands[0].observed);
    const { fourPlayers, threePlayers } = jsonIn(output);
    expect(threePlayers).toEqual(SHIPPED_CHECKPOINT.threePlayers);
    // EfficiencyBot never folds, so its riichi opponents are fed far more than ExpertBot's.
    expect(fourPlayers.feed.riichi).toBeGreaterThan(
      SHIPPED_CHECKPOINT.fourPlayers.feed.riichi + 0.3,
    );
  });

  test('self-play is the games of simulate, and both bots load the result', () => {
    const folder = folderWith();
    const [games, a, b] = ['games', 'a.json', 'b.json'].map((name) => join(folder, name));
    const run = '-g 5 -s 1 --rules tenhou-sanma --rule length=one-round';
    const { stdout } = riichi(`train ${run} -o ${a}`);
    expect(stdout).toMatch(/^3 players: fitted on 4 games, calibration on 1 held out\n/);
    riichi(`simulate ${run} -t 1 --default-actor ExpertBot --out ${games}`);
    riichi(`train ${games} -o ${b}`);
    expect(jsonIn(b)).toEqual(jsonIn(a));
    expect(jsonIn(a).threePlayers).not.toEqual(SHIPPED_CHECKPOINT.threePlayers);

    const bots = `-0 ExpertBot(checkpoint=${a}) -1 MctsBot(iterations=2,checkpoint=${a})`;
    const { actors } = riichi(`simulate ${run} -t 2 ${bots} --json`).json();
    expect(actors.map(({ faults }) => faults)).toEqual([0, 0, 0]);
  });

  test('replaces a file only with --force', () => {
    const output = join(folderWith({ 'a.json': 'mine' }), 'a.json');
    expect(riichi(`train ${RECORD} -o ${output}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('already exists; add --force'),
    });
    expect(readFileSync(output, 'utf8')).toBe('mine');
    expect(riichi(`train ${RECORD} -o ${output} --force`).stdout).toContain(
      'Calibration needs 5 different games',
    );
    expect(jsonIn(output).version).toBe(1);
  });

  test.each([
    ['', 'name some records, or give --games'],
    [' missing.json', 'missing.json: no such file'],
    [' FOLDER', 'no games found in'],
    [` -g 1 --from ${RECORD}`, 'this is not a checkpoint'],
  ])('train%s is refused', (words, message) => {
    const folder = folderWith();
    const { status, stderr } = riichi(
      `train -o ${folder}/a.json${words.replace('FOLDER', folder)}`,
    );
    expect([status, stderr, readdirSync(folder)]).toEqual([
      2,
      expect.stringContaining(message),
      [],
    ]);
  });
});

describe('train-luck', () => {
  test('fits records, tests the fit on others, and can resume from its own file', () => {
    const folder = folderWith();
    const [games, a, b] = ['games', 'a.json', 'b.json'].map((name) => join(folder, name));
    riichi(`simulate -g 20 -t 1 -s 1 --rule length=one-round --out ${games}`);
    expect(riichi(`train-luck ${games} -o ${a} --fresh --json`).json()).toMatchObject({
      fittedGames: 18,
      heldOutGames: 2,
      variance: expect.any(Number),
    });
    const { stdout } = riichi(`train-luck ${games} -o ${b} --from ${a} --passes 8`);
    expect(stdout).toMatch(/^Fitted on 18 games.\nIn 2 held-out games, it leaves \d+%/);
    const [before, after] = [a, b].map((path) => jsonIn(path).seat.flat(2));
    const moved = Math.max(...after.map((weight, at) => Math.abs(weight - before[at])));
    expect([moved > 0, moved < 0.05]).toEqual([true, true]);
  });

  test('refuses to resume from a file that is not a luck model', () => {
    expect(riichi(`train-luck -g 1 -o ${folderWith()}/a.json --from ${RECORD}`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('this is not a luck model'),
    });
  });
});

describe('review', () => {
  test('lists disagreements, costliest first', () => {
    const { decisions, agreed, cost, disagreements } = riichi(
      `review ${RECORD} --seat 0 --json`,
    ).json();
    const costs = disagreements.map((one) => one.cost);
    expect(costs.length).toBeGreaterThan(3);
    expect(agreed + costs.length).toBe(decisions);
    expect(costs).toEqual(costs.toSorted((a, b) => b - a));
    expect(cost).toBeCloseTo(costs.reduce((a, b) => a + b));

    const [{ round, turn, played, chosen, options }] = disagreements;
    expect(options[0].action).toBe(chosen);
    const lines = riichi(`review ${RECORD} --seat 0 -n 1`).stdout.split('\n');
    expect(lines[0]).toBe(`${round}, turn ${turn}: cost ${costs[0].toFixed(3)}`);
    expect(lines.slice(2, 4)).toEqual([
      expect.stringContaining(played),
      expect.stringContaining(chosen),
    ]);
    expect(lines).toContain(
      `NeuralBot agrees with seat 0 (EfficiencyBot) in ${agreed} of ${decisions} decisions.`,
    );
  });

  test.each([
    ['ExpertBot', 'ExpertBot'],
    ['NeuralBot', 'NeuralBot'],
    ['Nop', 'NeuralBot'],
  ])("the costs of %s's choices are %s's", async (bot, costsBy) => {
    const review = (actor, flag = '') =>
      riichi(`review ${RECORD} --seat 0 --bot ${actor} ${flag}`.trim());
    expect(review(bot).stdout).toContain(`places by ${costsBy}'s estimate`);
    const [{ roundIndex, eventIndex, options }] = review(bot, '--json').json().disagreements;
    const reviewer = new { ExpertBot, NeuralBot }[costsBy]();
    const decision = [...reviewGame(await loadGame(RECORD, {}), 0, reviewer)].find(
      ({ round, event }) => round === roundIndex && event === eventIndex,
    );
    expect(options[0].score).toBeCloseTo(decision.options[0].score, 4);
  });

  test('a fold shows its chance of dealing in, also where that is none', () => {
    const folder = folderWith();
    riichi(`play -s 3 --out ${folder}`);
    const { stdout } = riichi(`review ${join(folder, '3.riichi.json')} --seat 0 -n 1`);
    expect(stdout).toMatch(/Played .*deals in [1-9].*\n +Bot .*deals in 0\.0%/);
  });

  test('the bot that played a seat agrees with it throughout', () => {
    const { decisions, agreed } = riichi(
      `review ${RECORD} --seat 0 --bot EfficiencyBot --json`,
    ).json();
    expect([agreed, agreed > 20]).toEqual([decisions, true]);
  });

  test('a bot that always fails is reported', () => {
    const code = `module.exports = class extends require('bgio-riichi/bots').RiichiBot {
      choose() { throw new Error('oops'); } };`;
    const bot = join(folderWith({ 'bot.js': code }), 'bot.js');
    const { status, stderr } = riichi(`review ${RECORD} --seat 0 --bot ${bot}`);
    expect([status, stderr]).toEqual([1, expect.stringMatching(/failed at \d+ decisions.*oops/)]);
  });

  test('a checkpoint is read however it was saved, and a broken one is named', () => {
    const path = join(folderWith(), 'a.json');
    const text = JSON.stringify(SHIPPED_CHECKPOINT);
    const reviewWith = (content) => {
      writeFileSync(path, content);
      return riichi(`review ${RECORD} --seat 0 --bot ExpertBot(${path}) --json`);
    };
    const { cost } = riichi(`review ${RECORD} --seat 0 --bot ExpertBot --json`).json();
    expect(reviewWith(gzipSync(Buffer.from(`\ufeff${text}`, 'utf16le'))).json().cost).toBe(cost);
    const timid = text.replace(/"danger":\{"base":[^,]*/, '"danger":{"base":3');
    expect(reviewWith(timid).json().cost).not.toBe(cost);
    expect(reviewWith(text.slice(0, 99))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('a.json: this is not JSON'),
    });
  });
});
