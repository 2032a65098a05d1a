// riichi stats, and playerStatistics.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { readRecord, replayRecord } from 'bgio-riichi';
import { playerStatistics } from 'bgio-riichi/bots';
import { folderWith, riichi } from '../support/cli';
import { foreignLog, seenBy, textOf } from '../support/mjai-logs';
import { startRiichi } from '../support/processes';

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
  expect.arrayContaining(actors.map((actor) => ({ ...actor, games, rounds, seats: 4 })));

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
    skipped: 0,
    withoutLuck: 0,
    players: asPlayers(lucky),
  });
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
  expect([json('stats --resume cut.json'), expected.games]).toEqual([expected, 9]);
  expect(readFileSync(at('r.html'), 'utf8')).toMatch(
    /9 games and 4 players[^]*Wins against deal-ins/,
  );

  const refusal = (args) => riichi(`${args} --resume cut.json`, { cwd }).stderr;
  expect(refusal('stats --luck')).toContain('the run to resume has no --luck');
  expect(refusal('simulate')).toContain('this is not the progress of a run');
  rmSync(at('early', whole[0]));
  expect(refusal('stats')).toContain('files were added or removed');
});

test('stored progress of version 1 resumes', () => {
  const fixture = (name) =>
    readFileSync(join(__dirname, '..', 'fixtures', `version-1.${name}.json`));
  const folder = folderWith({
    'run.json': fixture('stats'),
    'games/1.json': fixture('riichi'),
    'games/2.json': fixture('riichi'),
  });
  const { stdout, stderr } = riichi('stats --resume run.json --json', { cwd: folder });
  expect([stderr, JSON.parse(stdout).games]).toEqual(['Resuming after 1 game.\n', 2]);
  expect(stdout).toBe(riichi('stats games --json', { cwd: folder }).stdout);
});

test('keeps three players apart from four, continues past a bad file, and keeps names as text', () => {
  writeFileSync(at('=a.js'), "module.exports = class extends require('bgio-riichi/bots').Nop {};");
  for (const rules of ['tenhou', 'tenhou-sanma']) {
    json(`simulate -g 1 -s 1 --rules ${rules} --rule length=one-round -0 =a.js --out mixed`);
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
