// No bot wrecks a run.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, riichi } from '../support/cli';
import { startRiichi } from '../support/processes';
import { BAD_GAME, RUN, wildRun } from '../support/wild';

let cwd, games, seed, actor;
beforeAll(() => void ({ cwd, games, seed, actor } = wildRun()));

const place = (misdeed) =>
  `${actor(misdeed)} in seat ${games[BAD_GAME].seating.indexOf(1)}, game ${BAD_GAME}, seed ${seed}: `;

describe.each([1, 2])('on %i threads', (threads) => {
  test.each([
    ['exit', 'wild.js:5: it called process.exit(0)'],
    ['never', 'its promise never settled'],
    ['reject', 'a rejection was not handled: wild.js:7: lost'],
    ['memory', 'it ran out of memory'],
  ])('%s is named with its game, and the games before it are kept', (misdeed, message) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=100' };
    const run = riichi(`${RUN} -t ${threads} -1 ${actor(misdeed)}`, { cwd, env });
    expect(run.stderr).toContain(`error: ${place(misdeed)}${message}\n`);
    expect(run.status).toBe(2);
    expect(run.json()).toMatchObject({ games: BAD_GAME, each: games.slice(0, BAD_GAME) });
  });
});

test('the command that is given plays the same failure', () => {
  const { stderr } = riichi(`${RUN} -t 1 -1 ${actor('exit')}`, { cwd });
  const again = spawnSync(stderr.trim().split('\n').at(-1), { cwd, shell: true, encoding: 'utf8' });
  expect([again.status, again.stderr]).toEqual([
    2,
    'error: wild.js:5: it called process.exit(0)\n',
  ]);
});

test('the right game is blamed among many in flight', () => {
  const run = riichi(`${RUN} -t 1 --concurrency 4 -1 ${actor('never')}`, { cwd });
  expect(run.stderr).toContain(`${place('never')}its promise never settled`);
  expect(run.json().each).toEqual(games.slice(0, BAD_GAME));
});

test('an endless loop gets a warning, and yields to Ctrl-C and SIGTERM', async () => {
  const stop = async (signal) => {
    const run = startRiichi(`${RUN} -t 1 -1 ${actor('loop')}`, { cwd });
    await run.prints(/over one decision\nTo play that game again:\n.* play /);
    expect(run.stderr).toContain(`warning: ${place('loop')}`);
    expect(await run.stop(signal)).toBe(130);
    expect(JSON.parse(run.stdout).each[0]).toEqual(games[0]);
  };
  await Promise.all(['SIGINT', 'SIGTERM'].map(stop));
});

describe('--decision-timeout', () => {
  test.each([
    ['loop', 'it took more than 1 s to decide'],
    ['wait', 'it took more than 1 s to decide'],
    ['lateLoop', 'it hung its thread'],
  ])('makes a fault of %s, and the run continues', (misdeed, message) => {
    const run = riichi(`${RUN} -t 1 --decision-timeout 1 -1 ${actor(misdeed)}`, { cwd });
    const { each, firstFaults } = run.json();
    expect(firstFaults).toMatchObject([
      { game: BAD_GAME, message: expect.stringContaining(message) },
    ]);
    expect(each.map(({ scores }) => scores)).toEqual(games.map(({ scores }) => scores));
    expect([run.status, run.stderr]).toEqual([0, expect.stringContaining('--decision-timeout 1')]);
  });

  test('works in play', () => {
    const seat = games[BAD_GAME].seating.indexOf(1);
    const game = `play -s ${seed} --rule length=one-round --default-actor Nop --json`;
    const { faults } = riichi(`${game} --decision-timeout 1 -${seat} ${actor('loop')}`, {
      cwd,
    }).json();
    expect(faults).toMatchObject([{ seat, message: 'it took more than 1 s to decide' }]);
  });
});

test.each([
  ['process.exit(0)', 'bot.js failed to load: bot.js:2: it called process.exit(0)'],
  ['null.field', 'bot.js failed to load: bot.js:2: Cannot read properties of null'],
])('a file that runs %s as it loads is named', (code, message) => {
  const { status, stderr } = riichi('simulate -g 1 -s 1 -0 bot.js', {
    cwd: folderWith({ 'bot.js': `\n${code}` }),
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('a run that a bot has ended resumes with the games before it', () => {
  riichi(`${RUN} -t 1 -1 ${actor('exit')} --resume run.json`, { cwd });
  expect(JSON.parse(readFileSync(join(cwd, 'run.json'), 'utf8')).tally.games).toBe(BAD_GAME);
});
