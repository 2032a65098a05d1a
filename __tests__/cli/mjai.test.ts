import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { COMMAND, ROOT, folderWith, riichi } from '../support/cli';
import { afterTest, spawnServer, until } from '../support/hosting';
import { programCommand } from '../support/mjai';
import { messagesIn, seenBy, textOf } from '../support/mjai-logs';
import { describeIf } from '../support/needs';

const processOf = (command, more = '') => `MjaiProcess("${command}"${more})`;
const ourClient = (args) => `'${process.execPath}' '${COMMAND}' mjai ${args}`;
const SHORT = ['-s', '1', '--rule', 'length=one-round'];
const EXAMPLE = join(ROOT, 'examples', 'mjai-bot.py');

function start(args, program = process.execPath, script = COMMAND) {
  const child = spawn(program, [script, ...args]);
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (data) => (output[stream] += data));
  }
  afterTest(() => child.kill('SIGKILL'));
  const url = () => until(() => /mjsonp\S+/.exec(output.stderr)?.[0]);
  return { child, url, done: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

test('a review keeps an mjai program in step through every round', () => {
  const cwd = folderWith();
  riichi('play -s 1 --rule length=east --out .', { cwd });
  const bot = processOf(programCommand('mortal'));
  const { status, stderr, json } = riichi(
    ['review', '1.riichi.json', '--seat', '0', '--bot', bot, '--json'],
    { cwd },
  );
  expect([status, stderr.includes('needs a host')]).toEqual([0, false]);
  expect(new Set(json().disagreements.map(({ round }) => round)).size).toBeGreaterThan(2);
});

test('EfficiencyBot through riichi mjai plays the same game in every dialect at once', async () => {
  const game = ['play', '--json', '-s', '7', '--rule', 'length=east'];
  const host = start([
    ...game,
    ...['-0', processOf(ourClient('EfficiencyBot {seat}'))],
    ...['-1', processOf(ourClient('EfficiencyBot --dialect akochan'), ', akochan')],
    ...['-2', processOf(ourClient('EfficiencyBot'), ', dialect=batch')],
    ...['-3', 'MjaiEndpoint(127.0.0.1:0)'],
  ]);
  const guest = start(['mjai', 'EfficiencyBot', await host.url()]);
  const { scores, rounds } = riichi(game).json();
  expect(JSON.parse((await host.done).stdout)).toMatchObject({ scores, rounds, faults: [] });
  expect(await guest.done).toEqual({ status: 0, stdout: '', stderr: '' });
});

test("mahjong_server's MjaiEndpoint plays a run's games on one port, whatever the threads", async () => {
  const host = start([
    'E',
    '-g',
    '2',
    '-t',
    '2',
    '--json',
    ...SHORT,
    '-0',
    'MjaiEndpoint(127.0.0.1:0)',
  ]);
  const url = await host.url();
  for (let game = 0; game < 2; game++) start(['mjai', 'Nop', url]);
  expect(JSON.parse((await host.done).stdout)).toMatchObject({ games: 2, firstFaults: [] });
});

test('riichi mjai reads a whole input at once, and says where it is wrong', () => {
  const log = readFileSync(join(ROOT, '__tests__/fixtures/version-1.mjai.jsonl'), 'utf8');
  const { status, stdout } = riichi('mjai Nop --seat 2 --dialect mjsonp', { input: log.trim() });
  expect([status, stdout.split('\n').length]).toEqual([0, log.split('\n').length]);
  expect(riichi('mjai Nop 2', { input: `${log}oops\n` })).toMatchObject({
    status: 2,
    stderr: 'error: message 300: this is not JSON: oops\n',
  });
});

test("convert writes Mortal's gzip, and one seat's log can be replayed and reviewed", () => {
  const log = readFileSync(join(ROOT, '__tests__/fixtures/version-1.mjai.jsonl'), 'utf8');
  const cwd = folderWith({
    'full.jsonl': log,
    'seat.jsonl': textOf(messagesIn(log).map(seenBy(2))),
  });
  expect(riichi('convert full.jsonl --to mortal -o game.json.gz', { cwd }).status).toBe(0);
  expect(messagesIn(String(gunzipSync(readFileSync(join(cwd, 'game.json.gz')))))[0].type).toBe(
    'start_game',
  );

  expect(riichi('replay seat.jsonl', { cwd })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('only the tiles of seat 2'),
  });
  const review = (file) => riichi(`review ${file} --seat 2 --json`, { cwd }).json();
  expect(review('seat.jsonl')).toEqual(review('full.jsonl'));
});

describe('--strict', () => {
  const broken = processOf(programCommand('mortal', 'broken'));

  test.each([
    ['simulate -g 50 -t 2', /game 0, E1-0: the process exited with code 3.* play -s \d+ /s],
    ['play', /seat 1, E1-0: the process exited with code 3.* play -s 1 /s],
  ])('stops %s at the first fault, and says how to see it again', (command, report) => {
    const { status, stderr } = riichi([...command.split(' '), ...SHORT, '--strict', '-1', broken]);
    expect([status, stderr.match(/Fault by/g).length]).toEqual([1, 1]);
    expect(stderr).toMatch(report);
  });
});

describe('no process is left behind, nor a child of one,', () => {
  function stubborn(mishap) {
    const marker = join(folderWith(), 'pids');
    const pids = () => (existsSync(marker) ? readFileSync(marker, 'utf8').trim().split('\n') : []);
    return { actor: processOf(programCommand('mortal', mishap, marker)), pids };
  }
  /** An orphan stays a zombie until the system collects it. */
  const isRunning = (pid) =>
    /^[^Z]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout.trim());

  test('after a run on two threads', async () => {
    const { actor, pids } = stubborn('stubborn');
    const run = riichi(['simulate', '-g', '2', '-t', '2', '--json', ...SHORT, '-0', actor]);
    expect([run.json().firstFaults, pids().length]).toEqual([[], 4]);
    await until(() => !pids().some(isRunning), 10);
  });

  test.each(['SIGINT', 'SIGKILL'])('after %s', async (signal) => {
    const { actor, pids } = stubborn('stubborn-hang');
    const run = start(['simulate', '-g', '8', '-t', '2', ...SHORT, '-0', actor]);
    await until(() => pids().length === 4);
    expect(pids().every(isRunning)).toBe(true);
    run.child.kill(signal);
    await until(() => !pids().some(isRunning), 10);
  });
});

describe('check-bot', () => {
  test('shows the transcript of what failed, and exits 1', () => {
    const cwd = folderWith({
      'no-kans.js': `const { Nop } = require('bgio-riichi/bots');
        module.exports = class extends Nop {
          observe(event) { if (event.meld?.type === 'addedKan') throw new Error('what is that'); }
        }`,
    });
    const { status, stdout } = riichi('check-bot no-kans.js', { cwd });
    expect(status).toBe(1);
    expect(stdout).toMatch(
      /FAILED {4}A robbed kan\n {4}no-kans.js:3: what is that\n\n.*"type":"kakan"/s,
    );
    expect(stdout).toMatch(/^passed {4}A double ron$/m);
    expect(stdout).toMatch(/^declined {2}Its ron$/m);
  });

  test('stops at a program that cannot play at all', () => {
    const { json } = riichi(['check-bot', '--json', processOf(programCommand('mortal', 'broken'))]);
    expect(json()).toMatchObject({ passed: 0, failed: 1, notRun: 23 });
    expect(json().checks[0].transcript).toContain('! Traceback: out of tiles');
  });
});

const hasPython = spawnSync('python3', ['--version']).status === 0;

describeIf(hasPython, 'python3', 'the Python example', () => {
  test('wins games on pipes', () => {
    const actor = processOf(`python3 '${EXAMPLE}'`);
    const run = riichi([
      'simulate',
      '-g',
      '2',
      '-t',
      '1',
      '-s',
      '1',
      '--json',
      '--default-actor',
      'Nop',
      '-0',
      actor,
    ]);
    const [{ faults, winRate, riichiRate }] = run.json().actors;
    expect([faults, winRate > 0, riichiRate > 0]).toEqual([0, true, true]);
  });

  test('an mjai.app bot need not flush its replies', () => {
    const cwd = folderWith({
      'bot.py': `import json, sys
for line in sys.stdin:
    last = json.loads(line)[-1]
    is_draw = last["type"] == "tsumo"
    print(json.dumps({"type": "dahai", "pai": last["pai"]} if is_draw else {"type": "none"}))`,
    });
    const actor = 'MjaiProcess(python3 bot.py, batch, reuse=true)';
    const run = riichi(['simulate', '-g', '2', '-t', '1', '--json', ...SHORT, '-0', actor], {
      cwd,
    });
    expect(run.json()).toMatchObject({ games: 2, firstFaults: [] });
  });

  test('plays at a default table of riichi serve', async () => {
    const rules = join(folderWith({ 'rules.json': '{"length":"one-round"}' }), 'rules.json');
    const { output } = await spawnServer([
      '--db',
      ':memory:',
      '--mjai-port',
      '0',
      '--mjai-rules',
      rules,
    ]);
    const [url] = /mjsonp\S+/.exec(output.stdout);
    const clients = [0, 1, 2, 3].map(() => start([url], 'python3', EXAMPLE).done);
    expect(await Promise.all(clients)).toMatchObject(Array(4).fill({ status: 0, stderr: '' }));
    await until(() => output.stderr.includes('match finished'));
    expect(output.stderr).not.toContain('made a fault');
  });
});
