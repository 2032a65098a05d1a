import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ACTION_COUNT, formatAction } from 'bgio-riichi';
import { TensorObserver, WholeStateObserver } from 'bgio-riichi/training';
import { NAMES } from '../bots/python/view-codec';
import { version } from '../package.json';
import { ROOT, folderWith, riichi } from './support/cli';
import { describeIf } from './support/needs';
import { PYTHON, PYTHON_ENV, hasModules } from './support/python';

const FOLDER = join(ROOT, 'python');

for (const [file, modules] of [
  ['test_vector_env.py', ['pytest', 'numpy']],
  ['test_suits.py', ['pytest', 'numpy']],
  ['test_gym.py', ['pytest', 'gymnasium']],
  ['test_pettingzoo.py', ['pytest', 'pettingzoo']],
  ['test_library.py', ['pytest', 'numpy']],
]) {
  describeIf(hasModules(...modules), `Python with ${modules.join(' and ')}`, file, () => {
    test('passes', () => {
      const args = ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', join('tests', file)];
      const env = { ...process.env, ...PYTHON_ENV };
      const { status, stdout } = spawnSync(PYTHON, args, { cwd: FOLDER, env, encoding: 'utf8' });
      expect(status === 0 || stdout).toBe(true);
    });
  });
}

describeIf(hasModules('pettingzoo'), 'Python with pettingzoo', 'the manual', () => {
  test.each(['python.md', 'python-bots.md'])('%s prints what its comments say', (name) => {
    const page = readFileSync(join(ROOT, 'docs', name), 'utf8');
    const code = [...page.matchAll(/```python\n(.*?)```/gs)].map(([, block]) => block).join('');
    const env = { ...process.env, ...PYTHON_ENV };
    const options = { env, cwd: folderWith(), encoding: 'utf8' };
    const { stdout, stderr } = spawnSync(PYTHON, ['-c', code], options);
    const promised = [...code.matchAll(/print\(.*\) {2}# (.*\n)/g)].map(([, line]) => line);
    expect([stderr, stdout]).toEqual(['', promised.join('')]);
  });
});

test("Python's tables are the engine's; if not, run `npm run docs`", () => {
  expect(JSON.parse(readFileSync(join(FOLDER, 'bgio_riichi', 'tables.json')))).toMatchObject({
    actions: Array.from({ length: ACTION_COUNT }, (_, action) => formatAction(action)),
    viewNames: NAMES,
    planes: TensorObserver.planes,
    statePlanes: WholeStateObserver.planes,
  });
});

test('the Python package has the version of the npm package', () => {
  expect(readFileSync(join(FOLDER, 'pyproject.toml'), 'utf8')).toContain(`version = "${version}"`);
});

test('`riichi env` answers each bad request with its cause, and continues', () => {
  const open = (version) => JSON.stringify({ type: 'open', version, settings: { size: 2 } });
  const input = [
    'hello',
    '{"type":"reset"}',
    open(2),
    open(1),
    '{"type":"step","actions":[0,0]}',
    '{"type":"reset","sead":1}',
  ];
  const { status, stdout } = riichi('env', { input: input.join('\r\n') });
  const replies = stdout.trim().split('\n').map(JSON.parse);
  expect([status, ...replies.map(({ error, arrays }) => error ?? arrays[0])]).toEqual([
    0,
    expect.stringContaining('not valid JSON'),
    'the first request must have the type open',
    expect.stringContaining('speaks version 1 of the protocol, not 2'),
    { name: 'observations', type: 'float32', shape: [2, 79, 34] },
    'there are no games: call reset',
    expect.stringContaining('this request has no "sead"'),
  ]);
});

test('`riichi env` reports a bot that ends its thread', () => {
  const code = `module.exports = class extends require('bgio-riichi/bots').Nop {
    choose() { process.exit(3); } };`;
  const bots = [join(folderWith({ 'bot.js': code }), 'bot.js'), null, null, null];
  const requests = [{ type: 'open', version: 1, settings: { size: 1, bots } }, { type: 'reset' }];
  const input = requests.map((request) => JSON.stringify(request)).join('\n');
  const { status, stdout } = riichi('env', { input });
  expect([status, JSON.parse(stdout.trim().split('\n')[1]).error]).toEqual([
    0,
    expect.stringMatching(
      /^a bot or an observer crashed: .*bot\.js:2: it called process\.exit\(3\)$/,
    ),
  ]);
});
