import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { defaultAction } from 'bgio-riichi';
import { CompactObserver } from 'bgio-riichi/training';
import { onnxFiles } from '../../bots/models/node/onnx-files';
import { ROOT, folderWith, riichi } from '../support/cli';
import { QUICK, spawnServer, threeBots } from '../support/hosting';
import { describeIf } from '../support/needs';
import { PYTHON, PYTHON_ENV, hasModules } from '../support/python';

const SMALL_MODEL = join(ROOT, 'python', 'tests', 'small_model.py');
const RECORD = join(ROOT, '__tests__', 'fixtures', 'version-1.riichi.json');
const HASHING = `"${process.execPath}" "${join(ROOT, '__tests__', 'support', 'hashing-model.js')}"`;
const ONE_ROUND = ['-s', '1', '--rule', 'length=one-round', '--json'];

const run = (...args) => riichi(args, { env: PYTHON_ENV });
const simulate = (actor, ...more) => run('simulate', '-t', '1', ...ONE_ROUND, '-0', actor, ...more);
const processOf = (command, more = '') => `TensorProcess(${command}${more})`;

/** Every move of some games between four of an actor. */
function gamesOf(actor, ...flags) {
  const out = folderWith();
  const players = ['-g', '8', '--default-actor', actor, '--strict'];
  const { status, stderr } = simulate(actor, ...players, '--out', out, ...flags);
  expect([status, stderr]).toEqual([0, '']);
  return readdirSync(out).flatMap((name) =>
    JSON.parse(readFileSync(join(out, name))).rounds.map(({ steps }) => JSON.stringify(steps)),
  );
}

async function expectToPlayEverywhere(actor) {
  const league = run('league', actor, 'Nop', '-g', '4', '-t', '1', '--strict', ...ONE_ROUND);
  expect([league.status, league.json().ratings.length]).toEqual([0, 2]);
  const review = run('review', RECORD, '--seat', '0', '--bot', actor, '--json').json();
  expect([review.faults, review.decisions > 10]).toEqual([0, true]);

  const log = readFileSync(join(ROOT, '__tests__', 'fixtures', 'version-1.mjai.jsonl'), 'utf8');
  const input = `${log.split('\n').slice(0, 3).join('\n')}\n`;
  const mjai = riichi(['mjai', actor, '0', '--dialect', 'mortal', '--strict'], { input });
  expect(JSON.parse(mjai.stdout)).toMatchObject({ type: 'dahai', actor: 0 });

  const host = await spawnServer(['--bot', `Model=${actor}`]);
  const id = await host.create({ ...QUICK, bots: threeBots('Model') });
  (await host.watch(id, '0', await host.join(id, 0))).playBy(defaultAction);
  await host.finished(id);
  await host.stop('SIGTERM');
  expect(host.output.stdout + host.output.stderr).not.toContain('"fault"');
}

describe('TensorProcess', () => {
  test('plays in a league, a review, over mjai and in the lobby', () =>
    expectToPlayEverywhere(processOf(HASHING)));

  test('counts a program that dies as a fault, and starts it again', () => {
    const { stderr, json } = simulate(processOf(`${HASHING} 10`), '-g', '1');
    expect(stderr + JSON.stringify(json())).toContain('the process exited with code 7');
    expect(json().actors[0].faults).toBeLessThan(3);
  });

  test.each([
    ['TensorProcess', 'it needs a command'],
    ['TensorProcess(no-such-program)', 'there is no program "no-such-program"'],
    ['TensorProcess(cat, startup=0.1)', 'did not get as far as serve(): no reply within 0.1 s'],
    ['TensorProcess(cat, observer=WholeStateObserver)', 'sees hidden tiles'],
  ])('%s is refused', (actor, message) => {
    const { status, stderr } = simulate(actor, '-g', '1');
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

describeIf(hasModules('numpy'), 'Python with NumPy', 'serve', () => {
  const programOf = (text) =>
    processOf(`"${PYTHON}" "${join(folderWith({ 'm.py': text }), 'm.py')}"`);

  test('is started once a thread, is sent batches, and may print', () => {
    const actor = programOf(`
from bgio_riichi import serve
print('loading', end='')
def policy(observations, masks):
    print('rows', len(masks))
    return masks.argmax(axis=1)
serve(policy)`);
    const { stderr, json } = simulate(actor, '-g', '16', '-t', '2', '--concurrency', '4');
    expect([json().actors[0].faults, stderr.match(/loading/g).length]).toEqual([0, 2]);
    expect(stderr).toContain('rows 4');
  });

  test('plays the best legal action of a policy that returns scores, and reports them', () => {
    const actor = programOf(`from bgio_riichi import serve
import numpy as np
serve(lambda observations, masks: np.tile(-np.arange(masks.shape[1]) / 2, (len(masks), 1)))`);
    const args = ['ask', 'm2345p4567s2399z13', '--json', '--bot', actor];
    const { action, options } = riichi(args, { env: PYTHON_ENV }).json();
    expect([action, options[1]]).toEqual(['discard m2', { action: 'discard m3', score: -1 }]);
  });

  test.each([
    ['import no_such_module', 2, "it last said: ModuleNotFoundError: No module named 'no_such"],
    ['serve(lambda observations, masks: 1 / 0)', 1, 'ZeroDivisionError'],
    ['serve(lambda observations, masks: masks)', 1, 'expected 1 whole numbers'],
  ])('names what is wrong with %s', (line, code, message) => {
    const actor = programOf(`from bgio_riichi import serve\n${line}`);
    const { status, stderr } = simulate(actor, '-g', '1', '--strict');
    expect([status, stderr]).toEqual([code, expect.stringContaining(message)]);
  });
});

const hasRuntime = ['node', 'web'].some((kind) =>
  existsSync(join(ROOT, 'node_modules', `onnxruntime-${kind}`)),
);

describeIf(hasRuntime && hasModules('onnx'), 'onnxruntime, or Python with onnx,', 'OnnxBot', () => {
  function exported(...flags) {
    const path = join(folderWith(), 'my model.onnx');
    const env = { ...process.env, ...PYTHON_ENV };
    execFileSync(PYTHON, [SMALL_MODEL, 'export', path, ...flags], { env });
    return `OnnxBot(model="${path}")`;
  }

  test('one model gives the same games as through TensorProcess, at any concurrency', () => {
    const served = processOf(`"${PYTHON}" "${SMALL_MODEL}" serve`);
    const games = gamesOf(served);
    expect(new Set(games).size).toBe(8);
    expect(gamesOf(served, '--concurrency', '8')).toEqual(games);
    expect(gamesOf(exported('--external', `${'重み'.repeat(25)}.data`))).toEqual(games);
    expect(gamesOf(exported('--mask', 'bool'), '--concurrency', '3', '-t', '2')).toEqual(games);
    const fixed = exported('--mask', 'float', '--batch', '3');
    expect(gamesOf(fixed, '--concurrency', '8')).toEqual(games);
  });

  test('plays in a league, a review, over mjai and in the lobby', () =>
    expectToPlayEverywhere(exported()));

  test('an execution provider is used or refused, and never replaced', () => {
    const actor = exported();
    const on = (provider) => simulate(actor.replace(/\)$/, `, provider=${provider})`), '-g', '1');
    expect(on('cpu').json().actors[0].faults).toBe(0);
    const { status, stderr } = on('abacus');
    expect([status, stderr]).toEqual([2, expect.stringMatching(/"abacus" is not available.*cpu/)]);
  });

  test('external weights belong to the model, and must be there', () => {
    const actor = exported('--external', 'model.onnx.data');
    const [, path] = /"(.*)"/.exec(actor);
    const weights = join(dirname(path), 'model.onnx.data');
    expect(onnxFiles(path)).toEqual([path, weights]);
    writeFileSync(
      path,
      readFileSync(path, 'latin1').replaceAll('model.onnx', '../el.onnx'),
      'latin1',
    );
    expect(() => onnxFiles(path)).toThrow('its weights must be within its folder');
    writeFileSync(path, readFileSync(path, 'latin1').replaceAll('../el', 'other'), 'latin1');
    expect(simulate(actor, '-g', '1').stderr).toContain('other.onnx.data: no such file');
  });

  test("finds the compact observer by the model's shape", () => {
    const actor = exported('--shape', ...new CompactObserver().shape.map(String));
    expect(simulate(actor, '-g', '1').json().actors[0].faults).toBe(0);
  });

  test.each([
    [['--name', 'x'], 'its inputs must be named observation and, if it has one, mask, not x'],
    [['--shape', '5'], 'has the shape [batch, 5], not [batch, 79, 34]: name its observer'],
    [['--outputs', '46'], 'its first output is float32 [2, 46], not float32 [2, 353]'],
    [`OnnxBot(model="${RECORD}")`, 'onnxruntime cannot run it'],
  ])('%s is refused', (model, message) => {
    const { status, stderr } = simulate(
      Array.isArray(model) ? exported(...model) : model,
      '-g',
      '1',
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  });
});

const torchPython = process.env.RIICHI_TORCH_PYTHON;

describeIf(
  hasRuntime && Boolean(torchPython),
  'RIICHI_TORCH_PYTHON',
  "the manual's export from PyTorch",
  () => {
    test('gives one file that plays', () => {
      const page = readFileSync(join(ROOT, 'docs', 'models.md'), 'utf8');
      const [recipe] = /^torch\.onnx\.export\(.*?^\)/ms.exec(page);
      const layers = 'nn.Conv1d(79, 8, 1), nn.BatchNorm1d(8), nn.Flatten(), nn.Linear(8 * 34, 353)';
      const script = `import torch\nfrom torch import nn\nmodel = nn.Sequential(${layers})\n${recipe}`;
      const cwd = folderWith();
      execFileSync(torchPython, ['-c', script], { cwd, stdio: 'pipe' });
      expect(readdirSync(cwd)).toEqual(['model.onnx']);
      const actor = `OnnxBot(model="${join(cwd, 'model.onnx')}")`;
      expect(gamesOf(actor, '--concurrency', '8')).toHaveLength(8);
    });
  },
  false,
);
