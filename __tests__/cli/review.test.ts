import { copyFileSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parsePositionLine, readRecord, replayRecord } from 'bgio-riichi';
import { reviewGame } from 'bgio-riichi/bots';
import { withStoredReview } from '../../analysis/review/own-scale';
import { ROOT, folderWith, riichi } from '../support/cli';

const SUPPORT = join(ROOT, '__tests__', 'support');
const cwd = folderWith({ 'leaky.js': readFileSync(join(SUPPORT, 'leaky-bot.js')) });
const review = (...args) => riichi(['review', ...args], { cwd });
const total = (items) => items.reduce((sum, { cost }) => sum + cost, 0);

function play(folder, actor, games) {
  const rules = ['--rule', 'length=east', '--default-actor', 'PolicyBot'];
  const args = ['simulate', '-g', String(games), '-s', '1', '-t', '1', '-0', actor, ...rules];
  expect(riichi([...args, '--out', folder], { cwd }).status).toBe(0);
}

test.each(['pushFold', 'riichi', 'call'])('a planted %s leak is the largest category', (leak) => {
  const player = `leaky.js(leak=${leak})`;
  play(leak, player, 6);
  const { games, cost, categories, examples } = review(
    leak,
    '--player',
    player,
    '--json',
    '-t',
    '1',
  ).json();
  expect([games, categories[0].name]).toEqual([6, leak]);
  expect(categories.map(({ name }) => name).sort()).toEqual(
    ['efficiency', 'pushFold', 'safeTile', 'riichi', 'call', 'kan', 'other'].sort(),
  );
  expect(total(categories)).toBeCloseTo(cost, 9);
  expect(parsePositionLine(examples[0].position).seat).toBe(examples[0].seat);
});

describe('a review of several games', () => {
  const args = ['games', '--player', 'TiitoitsuBot'];
  beforeAll(() => play('games', 'TiitoitsuBot', 2));
  const files = () =>
    readdirSync(join(cwd, 'games')).filter((name) => name.endsWith('.riichi.json'));

  test('is the sum of its games on any number of threads, and skips copies and bad files', () => {
    const whole = review(...args, '--json', '-t', '1').json();
    const each = files().map((name) =>
      review(join('games', name), ...args.slice(1), '--json').json(),
    );
    expect(whole.cost).toBeCloseTo(total(each), 9);
    expect(whole.trend.map(({ cost }) => cost)).toEqual(
      each.map(({ cost }) => expect.closeTo(cost, 9)),
    );

    copyFileSync(join(cwd, 'games', files()[0]), join(cwd, 'copy.json'));
    writeFileSync(join(cwd, 'notes.txt'), 'not a record');
    const { status, stderr, json } = review(...args, 'copy.json', 'notes.txt', '--json', '-t', '2');
    expect([status, json()]).toEqual([2, whole]);
    expect(stderr).toMatch(/skipped notes\.txt[^]*Skipped 1 copy/);
  });

  test('shows the table, and writes a report and a suite that the player fails', () => {
    const outputs = ['--report', 'out.html', '--suite', 'out.txt'];
    const { stdout } = review(...args, ...outputs);
    expect(stdout).toMatch(/Dora: \w\d.*\n(.* (East|South|West|North) +-?\d+.*\n){4}/);
    expect(stdout).toMatch(/^The largest leak is .*, at \d\.\d{3} a game\.$/m);
    const page = readFileSync(join(cwd, 'out.html'), 'utf8');
    expect(page).toMatch(/Cost by category[^]*Trend[^]*the worst decisions[^]* ask /);

    const solve = (bot) => riichi(['ask', '-f', 'out.txt', '--bot', bot], { cwd });
    expect(solve('NeuralBot').stdout).toMatch(/^NeuralBot solves (\d+) of \1 positions/);
    expect(solve('TiitoitsuBot').status).toBe(1);
    expect(review(...args, ...outputs)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('add --force'),
    });
  });

  test("a report shows the player's melds with the hand", () => {
    riichi('play -s 1 --rule length=east -0 PolicyBot --out calls', { cwd });
    review(...'calls --seat 0 --report calls.html'.split(' '));
    const page = readFileSync(join(cwd, 'calls.html'), 'utf8');
    const hands = page.match(/<dt>Hand<.*/g);
    expect(hands.filter((row) => row.includes('"meld"'))).not.toEqual([]);
    expect(hands.filter((row) => row.match(/"tile /g).length < 14)).toEqual([]);
  });

  test('lists the players if it finds no game of the name', () => {
    expect(review('games', '--player', 'tiitoitsu')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no game of "tiitoitsu".*"TiitoitsuBot"/),
    });
  });

  test('skips a game that lacks the seat, and -n 0 leaves the suite whole', () => {
    riichi('play -s 1 --rules tenhou-sanma --rule length=one-round --out three', { cwd });
    riichi('play -s 1 --rule length=one-round -3 Nop --out four', { cwd });
    const { stderr, json } = review(
      ...'three four --seat 3 -n 0 --json --suite seat.txt'.split(' '),
    );
    expect([json().games, stderr]).toEqual([
      1,
      expect.stringMatching(/skipped three.*seats 0 to 2/),
    ]);
    expect(readFileSync(join(cwd, 'seat.txt'), 'utf8')).toContain(' => ');
  });

  test('names a bot that crashes its thread', () => {
    const bot = `module.exports = class extends require('bgio-riichi/bots').RiichiBot {
      choose() { process.exit(3); } };`;
    writeFileSync(join(cwd, 'exits.js'), bot);
    expect(review(...args, '--bot', 'exits.js', '-t', '2')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/exits\.js stopped while it reviewed .*process\.exit\(3\)/),
    });
  });

  test('an mjai program grades on its own scale, and --out stores that for the web client', () => {
    const command = `'${process.execPath}' '${join(SUPPORT, 'valued-program.js')}'`;
    const one = [join('games', files()[0]), ...args.slice(1), '--json'];
    const graded = [...one, '--bot', `MjaiProcess(${JSON.stringify(command)})`];
    const { seat, scale, costsBy, disagreements } = review(...graded, '--out', 'graded').json();
    expect([scale, costsBy]).toEqual(['own', 'MjaiProcess']);
    expect(new Set(disagreements.map(({ cost }) => cost))).toEqual(new Set([40, 0]));
    const inPlaces = review(...graded, '--scale', 'places').json();
    expect([inPlaces.scale, Math.abs(inPlaces.cost) < 10]).toEqual(['places', true]);

    const game = replayRecord(readRecord(readFileSync(join(cwd, 'graded', files()[0]))));
    const stored = withStoredReview(game, seat, [...reviewGame(game, seat)]);
    expect(new Set(stored.map(({ reviewer }) => reviewer))).toEqual(new Set(['MjaiProcess']));
    const [{ roundIndex, eventIndex }] = disagreements;
    expect(
      stored.find(({ round, event }) => round === roundIndex && event === eventIndex).cost,
    ).toBe(40);
  });
});
