import { readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { translateModes } from '../../cli/mahjong-server';
import { ROOT, folderWith, riichi } from '../support/cli';

const RECORD = join(ROOT, '__tests__/fixtures/version-1.riichi.json');
const ONE_ROUND = 'play -s 1 --rule length=one-round';

describe('play', () => {
  test('shows each round and the ranking, just as the replay of its record does', () => {
    const out = folderWith();
    const { stdout } = riichi(
      `play -s 2 --rules tenhou-sanma --rule length=east --out ${out} --format tenhou`,
    );
    expect(stdout).toMatch(/== East 1, 0 honba.*river.*wins by.*Final ranking/s);
    expect(riichi(['replay', join(out, '2.tenhou.json')]).stdout).toBe(stdout);
  });

  test('Manual takes tiles and numbers, says why it refuses, and ends cleanly with its input', () => {
    const { status, stdout, stderr } = riichi(`${ONE_ROUND} -0 Manual`, {
      input: 'p1\n9\nriichi z3\n!print\nＺ３\n0\n',
    });
    expect(stdout).toMatch(
      /does not hold.*no action 9.*would not be tenpai.*Indicators: m7.*Manual +discards z3\n.*Manual +discards \w\d as drawn/s,
    );
    expect([status, stderr]).toEqual([0, 'The game was left unfinished.\n']);
  });

  test("Manual sees no other seat's hand or draw", () => {
    const { stdout } = riichi(`${ONE_ROUND} -1 Manual`, { input: '!print\n0\n0\n!print\n' });
    expect(stdout).toMatch(/EfficiencyBot +draws\n/);
    expect(stdout).not.toMatch(/EfficiencyBot +draws \w\d|EfficiencyBot.*\n +hand/);
  });

  test('Manual can finish a game', () => {
    expect(riichi(`${ONE_ROUND} -2 Manual`, { input: '0\n'.repeat(99) }).stdout).toContain(
      'Final ranking',
    );
  });

  test('-d steps through events, and prints the event, table or state', () => {
    const { status, stdout } = riichi(`${ONE_ROUND} -d`, { input: '\nevent\nt\ns\nq\n' });
    expect(stdout).toMatch(/draws p5\n.*\{"type":"draw".*69 tiles left.*\{"table":/s);
    expect([status, stdout.includes(' discards ')]).toEqual([0, false]);
  });
});

describe('replay', () => {
  test.each(['0,2', 'E3', 'e3-0'])('--from %s skips to East 3', (from) => {
    expect(riichi(['replay', RECORD, '--from', from]).stdout).toMatch(/^\n== East 3, /);
  });

  test('says when no round is that late', () => {
    expect(riichi(['replay', RECORD, '--from', '2'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no round at or after W1-0'),
    });
  });

  test("skips another format of the game that it has just shown, but not others' games", () => {
    const ours = readFileSync(RECORD, 'utf8');
    const cwd = folderWith({
      a: ours,
      b: riichi(['convert', RECORD, '--to', 'mjai']).stdout,
      c: riichi(['convert', RECORD, '--to', 'tenhou']).stdout,
      d: ours.replace('EfficiencyBot', 'Somebody'),
    });
    const { stdout, stderr } = riichi('replay .', { cwd });
    expect([stdout.match(/^[a-d]$/gm), stderr.match(/Skipped \w/g)]).toEqual([
      ['a', 'd'],
      ['Skipped b', 'Skipped c'],
    ]);
  });

  test('goes on past a file of a folder that cannot be read', () => {
    const cwd = folderWith({ a: 'junk', b: readFileSync(RECORD) });
    expect(riichi('replay .', { cwd })).toMatchObject({
      status: 2,
      stdout: expect.stringContaining('Final ranking'),
      stderr: expect.stringMatching(/^warning: skipped a: this is not a game record/),
    });
  });

  test('does not let a name steer the terminal', () => {
    const input = readFileSync(RECORD, 'utf8').replace('EfficiencyBot', '\\u001b[2J');
    expect(riichi('replay -', { input }).stdout).toMatch(/^[^\p{Cc}]*(\n[^\p{Cc}]*)+$/u);
  });
});

describe('convert and verify', () => {
  test('an address that convert wrote can be pasted back', () => {
    const [url] = riichi(['convert', RECORD, '--to', 'tenhou-url']).stdout.split('\n');
    expect(url).toMatch(/^https:\/\/tenhou\.net\/6\/#json=%7B/);
    expect(riichi(['verify', '--json', url]).json()).toMatchObject({
      agreed: 1,
      rounds: 1,
      warnings: [{}],
    });
  });

  test("-o replaces another game's file only with --force", () => {
    const cwd = folderWith({ taken: 'mine' });
    const convert = (...more) =>
      riichi(['convert', RECORD, '--to', 'riichi', '-o', ...more], { cwd }).status;
    expect([convert('taken'), readFileSync(join(cwd, 'taken'), 'utf8')]).toEqual([2, 'mine']);
    expect([convert('taken', '--force'), convert('taken'), convert('new/file')]).toEqual([0, 0, 0]);
    const jsonIn = (file) => JSON.parse(readFileSync(file, 'utf8'));
    // The copy also states the rule options that are newer than the fixture.
    expect(jsonIn(join(cwd, 'taken'))).toMatchObject(jsonIn(RECORD));
    expect(readdirSync(cwd)).toEqual(['new', 'taken']);
  });

  test('a link that leads in a circle is one more bad file', () => {
    const cwd = folderWith({ good: readFileSync(RECORD) });
    symlinkSync('circle', join(cwd, 'circle'));
    expect(riichi('verify --json .', { cwd }).json()).toMatchObject({
      agreed: 1,
      failures: [{ file: 'circle', round: null }],
    });
  });

  test('a bad file does not stop the rest', () => {
    const good = readFileSync(RECORD, 'utf8');
    const cwd = folderWith({
      'a.txt': 'junk',
      'b/wrong': good.replace('"points":', '"points":1'),
      'c/d/good': good,
      '.hidden': '',
    });
    const { status, json } = riichi('verify --json .', { cwd });
    expect([status, json()]).toMatchObject([
      1,
      {
        files: 3,
        agreed: 1,
        failures: [
          { file: 'a.txt', round: null },
          { file: 'b/wrong', round: 'E1-0' },
        ],
      },
    ]);
    expect(
      ['a.txt', 'missing', 'c'].map((path) => riichi(['verify', path], { cwd }).status),
    ).toEqual([2, 2, 0]);
    expect(riichi('convert b/wrong --to mjai', { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^warning: b.wrong: E1-0: seat \d scores/),
    });
  });
});

describe("mahjong_server's command lines", () => {
  test('E has its defaults, and its rule flags become ours', async () => {
    const ours = await translateModes(
      'E -s 1 -r-round 2 -r-red5 0 -r-init 30000 -r-settle 35000 -r-bust -t 4 -p 0.3 -d'.split(' '),
    );
    expect(ours.join(' ').replaceAll('--rule ', '')).toBe(
      'play --default-actor Nop length=east doubleYakuman=true -s 1 ' +
        'length=east-south redFives=0 startScore=30000 targetScore=35000 bust=true -p 0.3 -d',
    );
  });

  test('E knows our long names for the games and the seed', async () => {
    const ours = (await translateModes('E --games 2 --seed 5 -w'.split(' '))).join(' ');
    expect(ours).toMatch(/^simulate --each --default-actor .* local.log.5 -g 2 -s 5 --format/);
  });

  test('E -w writes into local/log/SEED, and R replays the folder from a round', () => {
    const cwd = folderWith();
    const played = riichi(
      'E -s 59392500579177975 -0 TiitoitsuBot -1 TiitoitsuBot -2 TiitoitsuBot -3 RandomDiscard -r-red5 4 -r-bust false -w -w-tenhou',
      { cwd },
    );
    const folder = join('local', 'log', '59392500579177975');
    expect([played.status, readdirSync(join(cwd, folder)).length]).toEqual([0, 2]);
    const { stdout } = riichi(`R -f ${folder} -s 0,1`, { cwd });
    expect(stdout).toMatch(/json\n\n== East 2/);
    expect(stdout.match(/Final ranking/g)).toHaveLength(1);
  });

  test('E -g lists each game and sums up', () => {
    const { stdout } = riichi(
      'E -g 10 -t 32 -s 1 -0 RandomDiscard -1 TiitoitsuBot -2 TiitoitsuBot -3 TiitoitsuBot',
    );
    expect(stdout).toMatch(/^9 +ac\d:.*-s \d+ -0 .*10 games/ms);
  });

  test('C counts double yakuman', () => {
    expect(riichi(['C', 'm1112345678999+ / ES']).stdout).toContain(
      'm5  3 left  2× yakuman, 64000 points',
    );
  });
});
