import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeRecord } from 'bgio-riichi';
import { zipOf } from '../support/archives';
import { COMMAND, ROOT, folderWith, riichi } from '../support/cli';
import { foreignLog, lean, seenBy, textOf } from '../support/mjai-logs';
import { mahjongServerOf } from '../support/other-formats';
import { played, samplePath } from '../support/records';
import { describeWithSharedData, sharedPath } from '../support/shared';

const fixture = (name) => readFileSync(join(ROOT, '__tests__/fixtures', name), 'utf8');
const [OURS, MJLOG] = [fixture('version-1.riichi.json'), fixture('self-play.mjlog.xml')];

test('a pack is verified game by game, and --game takes one out', () => {
  const cwd = folderWith({
    'logs/a.zip': zipOf({ README: 'hello', one: OURS, two: MJLOG }),
    'logs/Thumbs.db': 'x',
  });
  expect(riichi('verify --json logs', { cwd }).json()).toMatchObject({
    files: 3,
    agreed: 2,
    failures: [{ file: join('logs', 'a.zip') + '/README', round: null }],
  });
  const convert = (more) => riichi(`convert logs/a.zip --to riichi${more}`, { cwd });
  expect(convert('')).toMatchObject({ status: 2, stderr: expect.stringContaining('--game 1') });
  expect(convert(' --game 3').stderr).toContain('holds only 2 games');
  expect(convert(' --game 2').json().players[0]).toBe('あ');
});

test("review shows a bot's own note and scores", () => {
  const bot = `const { RiichiBot } = require(${JSON.stringify(join(ROOT, 'dist/entries/bots.node.js'))});
    const { legalActions } = require(${JSON.stringify(join(ROOT, 'dist/entries/index.js'))});
    module.exports = class extends RiichiBot {
      choose(view) {
        const options = legalActions(view).map((action, at) => ({ action, score: 7.25 - at }));
        return { action: options[0].action, note: 'the first will do', options };
      }
    };`;
  const cwd = folderWith({ 'bot.js': bot, game: fixture('version-1.notes.riichi.json') });
  const review = (more) => riichi(`review game --seat 0 --bot ./bot.js -n 1${more}`, { cwd });
  expect(review('').stdout).toMatch(
    /The bot says: the first will do\n {2}The bot's own scores:\n.* 7\.25\n/,
  );
  const [{ chosen, botNote, botOptions }] = review(' --json').json().disagreements;
  expect([botNote, botOptions[0]]).toEqual(['the first will do', { action: chosen, score: 7.25 }]);
  expect(riichi('replay game -p 0.001', { cwd }).stdout).toContain('Nothing to fear yet');
});

describe('files as people have them', () => {
  const converted = (name) => riichi(['convert', samplePath(name), '--to', 'riichi']);

  test('agree', () => {
    const names = [
      'tenhou-tournament.json',
      'tenhou-tournament.xml',
      'soul-english-draw.json',
      'soul-english-score.json',
      'short-win.json',
      'soul-native.json',
      'logs.zip',
      'address-in-text.txt',
      'review-report.json',
      'old-east-uma.json',
      'soul-tournament-30000.json',
      'mjai-four-riichi.jsonl',
      'mjai-unrounded-fu.jsonl',
      'mjai-dealer-14.jsonl',
      'mjai-three-players.jsonl',
    ];
    const { status, json } = riichi(['verify', '--json', ...names.map(samplePath)]);
    expect([status, json()]).toMatchObject([0, { files: 15, agreed: 15, rounds: 15, wins: 13 }]);
  });

  test.each([
    ['old-east-uma.json', [-19, 49, 2, -32], 'assumed uma=20,10,-10,-20'],
    ['soul-tournament-30000.json', [-8.9, 28.9, 3, -23], 'returnScore=30000'],
  ])('%s has its rules inferred', (name, results, warning) => {
    const { json, stderr } = converted(name);
    expect([json().outcome.results, stderr]).toEqual([results, expect.stringContaining(warning)]);
  });

  test('a download that is cut before its rules converts, with a warning', () => {
    expect(converted('cut-east.json')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('a guess'),
    });
  });

  test('a wrong label fails verify alone', () => {
    const path = samplePath('soul-wind-name.json');
    expect(riichi(['verify', path]).status).toBe(1);
    for (const command of ['review --seat 1', 'replay', 'convert --to mjai']) {
      expect(riichi([...command.split(' '), path])).toMatchObject({
        status: 0,
        stderr: expect.stringMatching(/warning: .*the yaku of seat 1/),
      });
    }
  });

  test("one seat's log is replayed and reviewed from that seat", () => {
    const path = samplePath('mjai-one-seat.jsonl');
    expect(riichi(['replay', path])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('3 han 30 fu, 3900 points'),
    });
    for (const more of [[], ['--seat', '2']]) {
      expect(riichi(['review', path, '--json', ...more]).json()).toMatchObject({
        seat: 2,
        decisions: 1,
        agreed: 1,
      });
    }
  });

  test("phoenix-logs' database is named, with the way to get its logs", () => {
    expect(riichi(['verify', samplePath('logs.db')])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/SQLite.*writefile/),
    });
  });
});

const GAME = played({ length: 'east' }, 3);

test("one seat's log gives the whole game's statistics, and examples of that seat, but no training", () => {
  const log = foreignLog(GAME);
  const cwd = folderWith({ whole: textOf(log), 'one/seat': textOf(log.map(lean).map(seenBy(1))) });
  const [whole, oneSeat] = ['whole', 'one'].map((path) =>
    riichi(`stats --json ${path}`, { cwd }).json(),
  );
  expect(oneSeat.players).toEqual(whole.players);
  expect(whole.games).toBe(1);
  const { games, rows } = riichi('dataset one --json --out data', { cwd }).json();
  expect([games, rows]).toEqual([
    1,
    riichi('review one --json --bot Nop', { cwd }).json().decisions,
  ]);
  expect(riichi('train one -o out.json', { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('training needs every hand'),
  });
});

test('rounds that are scored in another way fail verify, and are still replayed as one game', () => {
  const files = mahjongServerOf(GAME).map((events, at) => [
    `game/0${at}.json`,
    JSON.stringify(events).replace('"fu":', '"fu":1'),
  ]);
  const cwd = folderWith({ ...Object.fromEntries(files), 'game/0-notes': 'hello' });
  expect(riichi('verify game', { cwd })).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('the fu of seat'),
  });
  const { stdout, stderr } = riichi('R -f game', { cwd });
  expect(stderr).toMatch(/skipped .*0-notes.*\n.*the fu of seat/);
  expect(stdout.match(/^== /gm)).toHaveLength(GAME.rounds.length);
  expect(stdout).toContain('Final ranking');
});

test('replay -v passes over a file that it cannot read', async () => {
  const cwd = folderWith({ 'logs/a': 'hello', 'logs/b': writeRecord(GAME) });
  const child = spawn(process.execPath, [COMMAND, 'replay', 'logs', '-v'], {
    cwd,
    stdio: ['pipe', 'ignore', 'pipe'],
  });
  try {
    let told = '';
    for await (const text of child.stderr) if (/Watch at/.test((told += text))) break;
    expect(told).toMatch(
      /skipped logs.a: this is not a game record[^]*Watch at http:\/\/(127.0.0.1|localhost)/,
    );
  } finally {
    child.kill();
  }
});

describeWithSharedData("mahjong_server's logs", () => {
  test.each(['own', 'tenhou'])('the folder %s is one game', (folder) => {
    const path = sharedPath(`mahjong_server/${folder}`);
    expect(riichi(['verify', '--json', path]).json()).toMatchObject({
      agreed: 1,
      rounds: 6,
      warnings: [],
    });
    const { status, stdout } = riichi(['R', '-f', path]);
    expect([status, stdout.match(/^== /gm).length, stdout.match(/Final ranking/g).length]).toEqual([
      0, 6, 1,
    ]);
  });
});
