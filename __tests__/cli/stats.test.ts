// riichi stats, and playerStatistics.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { readRecord, replayRecord, writeRecord } from 'bgio-riichi';
import { playerStatistics } from 'bgio-riichi/bots';
import { zipOf } from '../support/archives';
import { folderWith, riichi } from '../support/cli';
import { foreignLog, seenBy, textOf, without } from '../support/mjai-logs';
import { startRiichi } from '../support/processes';
import { played } from '../support/records';

const SEATED = '-s 1 -t 1 -0 Nop -1 EfficiencyBot -2 RandomLegal -3 TiitoitsuBot';
const cwd = folderWith();
const at = (...path) => join(cwd, ...path);
const gameIn = (...path) => replayRecord(readRecord(readFileSync(at(...path))));

function json(args) {
  const run = riichi(`${args} --json`, { cwd });
  expect([run.status, run.stderr]).toEqual([0, expect.not.stringContaining('error')]);
  return run.json();
}

function rowsOf(csv) {
  const [head, ...rows] = csv
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(row.map((cell, column) => [head[column], cell])));
}

let [simulated, whole] = [];
beforeAll(() => {
  simulated = json(`simulate -g 4 ${SEATED} --rule length=east --out whole`);
  whole = readdirSync(at('whole'));
});

const asPlayers = ({ actors, games, rounds }) =>
  expect.arrayContaining(
    actors.map((actor) => ({
      ...without(actor, 'fingerprint'),
      ...{ games, rounds, seats: 4, rating: expect.any(Number), ratingCi95: null },
      totalPoints: expect.closeTo(games * actor.averageResult),
    })),
  );

test('gives the figures that the simulator gave for the same games', () => {
  const { games, players } = json('stats whole --csv players.csv');
  expect([games, players.length, players]).toEqual([4, 4, asPlayers(simulated)]);
  expect(rowsOf(readFileSync(at('players.csv'), 'utf8'))[0]).toMatchObject({
    name: players[0].name,
    placements_1st: String(players[0].placements[0]),
    after_riichi_win_rate: String(players[0].afterRiichi.winRate ?? ''),
  });
  expect(playerStatistics(whole.map((name) => gameIn('whole', name)))).toEqual(players);
  expect(json('stats whole --player Nop').players).toEqual(
    players.filter(({ name }) => name === 'Nop'),
  );
});

test("measures the simulator's luck on threads, and counts a game once in two formats", () => {
  const lucky = json(
    `simulate -g 9 ${SEATED} --rule length=one-round --luck --out short --format riichi --format mjai`,
  );
  expect(json('stats short --luck -t 2')).toEqual({
    games: 9,
    unfinished: 0,
    copies: 9,
    skipped: 0,
    withoutLuck: 0,
    players: asPlayers(lucky),
  });
});

test.each(['', '--luck'])("gives a league's own ratings for its records %s", (luck) => {
  const out = `league${luck}`;
  const actors = 'Nop EfficiencyBot RandomLegal TiitoitsuBot RandomDiscard';
  const flags = `-g 15 -s 1 -t 1 --rule length=one-round --rule ties=shared --out ${out}`;
  const { ratings } = json(`league ${actors} ${flags} ${luck}`.trim());
  const { players } = json(`stats ${out} -t 1 ${luck}`.trim());
  expect(players).toHaveLength(5);
  for (const { name, rating, ratingCi95 } of ratings) {
    expect(players.find((player) => player.name === name)).toMatchObject({
      rating: expect.closeTo(rating, 6),
      ratingCi95: ratingCi95.map((end) => expect.closeTo(end, 6)),
    });
  }
});

test("counts one seat's log in full but without luck, and leaves out a game that is cut short", () => {
  const log = foreignLog(gameIn('whole', whole[0]));
  writeFileSync(at('seat.jsonl'), textOf(log.map(seenBy(1))));
  writeFileSync(at('cut.jsonl'), textOf(log.slice(0, 30)));
  expect(json('stats seat.jsonl cut.jsonl --luck -t 1')).toEqual({
    ...json(`stats whole/${whole[0]}`),
    unfinished: 1,
    withoutLuck: 1,
  });
});

test('resumes after Ctrl-C without reading the earlier files again', async () => {
  cpSync(at('whole'), at('early'), { recursive: true });
  // One seat's log of another game is counted last, and so after the interruption.
  const other = foreignLog(played({ length: 'east' }, 3));
  writeFileSync(at('early', '0-seat.jsonl'), textOf(other.map(seenBy(1))));
  execFileSync('mkfifo', [at('late')]);
  const cut = startRiichi('stats early late whole --json --resume cut.json --report r.html', {
    cwd,
  });
  // This opens once the command has come to the pipe, where it waits.
  const pipe = await open(at('late'), 'w');
  const stopped = cut.stop('SIGINT');
  const late = readFileSync(at('whole', whole[0]));
  await pipe.writeFile(late);
  await pipe.close();
  expect([await stopped, JSON.parse(cut.stdout).interrupted]).toEqual([130, true]);
  expect(cut.stderr).toMatch(/To resume:\n.* stats --resume cut.json\n/);

  rmSync(at('late'));
  writeFileSync(at('late'), late);
  const expected = json('stats early late whole');
  writeFileSync(at('early', whole[0]), 'no record');
  expect(json('stats --resume cut.json')).toEqual(expected);
  expect(expected).toMatchObject({ games: 5, copies: 5 });
  expect(readFileSync(at('r.html'), 'utf8')).toMatch(
    /5 games and 8 players[^]*Wins against deal-ins/,
  );

  const refusal = (args) => riichi(`${args} --resume cut.json`, { cwd }).stderr;
  expect(refusal('stats --luck')).toContain('the run to resume has no --luck');
  expect(refusal('simulate')).toContain('this is not the progress of a run');
  rmSync(at('early', whole[0]));
  expect(refusal('stats')).toContain('files were added or removed');
});

test.each([1, 2, 3])('stored progress of version %i resumes, and knows its games', (version) => {
  const fixture = (name) => readFileSync(join(__dirname, '..', 'fixtures', `version-${name}.json`));
  const folder = folderWith({
    'run.json': fixture(`${version}.stats`),
    'games/1.json': fixture('1.riichi'),
    'games/2.json': fixture('1.riichi'),
    'games/3.json': readFileSync(at('whole', whole[0])),
  });
  const { stdout, stderr } = riichi('stats --resume run.json --json', { cwd: folder });
  expect(stderr).toBe('Resuming after 1 game.\n');
  expect(JSON.parse(stdout)).toMatchObject({ games: 2, copies: 1 });
  expect(stdout).toBe(riichi('stats games --json', { cwd: folder }).stdout);
});

test('counts a game once, from the record that shows the most, whatever the order', () => {
  const game = gameIn('whole', whole[0]);
  const folder = folderWith({
    'a/anonymous': writeRecord(
      { ...game, players: ['Aさん', 'Bさん', 'Cさん', 'Dさん'] },
      'tenhou',
    ),
    'a/excerpt': writeRecord({ ...game, rounds: game.rounds.slice(-2) }, 'tenhou-url'),
    'a/seat': textOf(foreignLog(game).map(seenBy(2))),
    'b.zip': zipOf(
      Object.fromEntries(whole.map((name) => [name, readFileSync(at('whole', name))])),
    ),
  });
  const paths = [join(folder, 'a'), join(folder, 'b.zip'), 'whole'];
  const expected = { games: 4, copies: 7, players: asPlayers(simulated) };
  expect(riichi(['stats', '--json', ...paths], { cwd }).json()).toMatchObject(expected);
  expect(riichi(['stats', ...paths.toReversed()], { cwd }).stdout).toMatch(/copies: 7/);
});

test('counts the rotations of equal bots as the run did', () => {
  const formats = '--format tenhou-url --format mortal';
  json(`simulate -g 4 -s 1 -t 1 --duplicate --rule length=east --out equal ${formats}`);
  expect(json('stats equal')).toMatchObject({
    games: 4,
    copies: 4,
    players: [{ games: 16, averageRank: 2.5 }],
  });
});

test('does not replace the CSV file of another run', () => {
  writeFileSync(at('kept.csv'), 'earlier');
  expect(riichi('stats whole --csv kept.csv', { cwd }).status).toBe(2);
  expect(readFileSync(at('kept.csv'), 'utf8')).toBe('earlier');
});

test('keeps three players apart from four, continues past a bad file, and keeps names as text', () => {
  writeFileSync(at('=a.js'), "module.exports = class extends require('bgio-riichi/bots').Nop {};");
  for (const rules of ['tenhou', 'tenhou-sanma']) {
    json(
      `simulate -g 1 -s 1 --rules ${rules} --rule length=one-round -0 =a.js --out mixed/${rules}`,
    );
  }
  writeFileSync(at('mixed', 'bad.json'), '{');
  const { status, stdout, stderr } = riichi('stats mixed --player =a.js --csv', { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('skipped mixed/bad.json')]);
  expect(
    rowsOf(stdout)
      .map(({ name, seats }) => name + seats)
      .sort(),
  ).toEqual(["'=a.js3", "'=a.js4"]);
});

test.each([
  ['stats', 'name the records'],
  ['stats missing', 'no such file'],
  ['stats whole --player nobody', 'no finished game of "nobody"'],
])('%s exits 2 with its cause', (args, message) => {
  expect(riichi(args, { cwd })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('playerStatistics refuses what is no list of games', () => {
  expect(() => playerStatistics('games')).toThrow('a list of transcripts');
});
