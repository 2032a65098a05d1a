import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT, folderWith, riichi } from '../support/cli';
import { programCommand } from '../support/mjai';

const HAND = 'm123p456789s23m99z3 / ES,s1';
const SUITE = join(ROOT, 'examples', 'basics.suite.txt');
const ask = (...args) => riichi(['ask', ...args]);
const run = (text, ...args) =>
  riichi(['ask', '-f', 'suite', '--bot', 'Nop', ...args], { cwd: folderWith({ suite: text }) });

test("shows a bot's choice, each option once, and the table that was filled in", () => {
  const { action, options, position } = ask(HAND, '--json').json();
  expect([action, options[0].action]).toEqual(['riichi z3 drawn', 'riichi z3 drawn']);
  const scores = options.map(({ score }) => score);
  expect(scores).toEqual(scores.toSorted((a, b) => b - a));
  expect(ask(position, '--json').json().options).toEqual(options);

  const { stdout } = ask('m1239p456789s23m99 / EW,s1 / turn 7 / E: z1 m4*', '-n', '20');
  expect(stdout).toMatch(/Dora: s2[^]* 0 East +24000 riichi .* z1 m4\*\n/);
  expect(stdout.match(/^ +discard m9/gm)).toHaveLength(1);
});

test('an mjai program is sent a play that leads to the position', () => {
  const bot = `MjaiProcess(${JSON.stringify(programCommand('mortal'))})`;
  const position = 'm123p456s23m99z3,z5+55 / SN,s1 / round 3 / E: riichi / W: p1, z6666';
  expect(ask(position, '--bot', bot, '--json').json().action).toBe('discard z3 drawn');
});

test('an impossible position exits 2 with its cause, and a failing bot exits 1', () => {
  expect(ask(`${HAND} / E: m999`)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'error: these rules have 4 of m9, not 5\n',
  });
  const bot = `module.exports = class extends require('bgio-riichi/bots').RiichiBot {
    choose() { throw new Error('oops'); } };`;
  expect(ask(HAND, '--bot', join(folderWith({ 'bot.js': bot }), 'bot.js'))).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/failed: .*oops/),
  });
});

test('playouts find a plain blunder, and repeat with their seed', () => {
  const args = ['m123p456789s23m9z3m9 / ES,s1', '--bot', 'Nop', '--playouts', '40', '-n', '2'];
  const [chosen, best] = ask(...args, '--json').json().playouts;
  expect(chosen).toMatchObject({ action: 'discard m9 drawn', gain: 0, gainCi95: null });
  expect(best.action).toBe('riichi z3');
  expect(best.gainCi95[0]).toBeGreaterThan(0);
  expect(best.winRate).toBeGreaterThan(chosen.winRate);
  const { stdout } = ask(...args);
  expect(stdout).toContain(`+${best.gain.toFixed(3)}`);
  expect(stdout).toContain('The playouts prefer riichi z3 to discard m9 drawn.');
});

describe('a suite', () => {
  test("of the tutorial is solved by the sound bots, and finds the first bot's leaks", () => {
    for (const bot of ['NeuralBot', 'examples/defensive-bot.ts']) {
      const stdout = `${bot} solves 10 of 10 positions.\n`;
      expect(ask('-f', SUITE, '--bot', bot)).toMatchObject({ status: 0, stdout });
    }
    const { status, stdout } = ask('-f', SUITE, '--bot', 'examples/my-bot.ts');
    expect([status, stdout]).toEqual([
      1,
      expect.stringMatching(/dragon pon[^]*Fold with genbutsu/),
    ]);
  });

  test('accepts either copy of a tile, unless the answer says "drawn"', () => {
    const pair = 'm123p456789s23m9z3m9 / ES,s1';
    const lines = [`${pair} => discard m9`, `${pair} => discard z3 | discard m9 drawn`, pair];
    expect(run(lines.join('\n')).stdout).toMatch(/solves 2 of 2 positions\. No answer .* 1 more/);
    const { status, stdout } = run(`\n# note\n${pair} => discard z3 # why`, '--json');
    expect([status, JSON.parse(stdout)]).toMatchObject([1, { line: 3, correct: false }]);
    const drawn = run(
      `${HAND.replace('99z3', '9z3m9')} => discard m9 drawn`,
      '--bot',
      'EfficiencyBot',
    );
    expect(drawn.status).toBe(1);
  });

  test('names each bad line, and still runs the others', () => {
    const lines = [`${HAND} => discard p1`, 'm123 => pass', `${HAND} => drop z3`, `${HAND} => 3z`];
    const { status, stdout, stderr } = run(lines.join('\n'));
    expect([status, stdout]).toEqual([
      2,
      'Nop solves 1 of 1 position. 3 lines could not be read.\n',
    ]);
    expect(stderr).toMatch(
      /suite:1: an answer cannot be played.*\n.*suite:2: .*14 tiles.*\n.*suite:3: /,
    );
    expect(run('# nothing')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/no positions/),
    });
  });

  test('is read however it was saved', () => {
    const text = `\ufeff${HAND} ＝＞ discard z3 ＃ 西\r\n`;
    for (const bytes of [text, gzipSync(Buffer.from(text, 'utf16le'))]) {
      expect(run(bytes).stdout).toBe('Nop solves 1 of 1 position.\n');
    }
  });
});
