// Printed commands are run in real shells, with a stand-in for the program that echoes its arguments.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, folderWith } from '../support/cli';
import { describeIf } from '../support/needs';
import { findOnPath } from '../support/processes';

const PORTABLE = [
  ...['play', '-0', '--seat', 'length=east', '0,1,2,3', 'my bot.js(a=1,b=2)', "it's", '=a', '-a.b'],
  ...['@a', 'a&b|c<d>e^f;g', '#a', '~a', '*', '{a,b}', 'C:\\My Bots\\a.js', '007', '1e3', '東'],
];
const SPECIAL = [
  ...['$HOME', '$(echo x)', '`echo x`', '%PATH%', '!a!', 'Bot("a b")', '"', '“a”', '~36~'],
  ...['a b\\', '\\\\host\\a', '\\"', '\\$a', '\\!', 'a\nb', 'a\\\nb'],
];

const cwd = folderWith({
  'package.json': '{"name":"bgio-riichi","exports":{"./package.json":"./package.json"}}',
  'dist/command-line.js': readFileSync(join(ROOT, 'dist/arena/report/node/command-line.js')),
  'dist/cli/main.js': 'console.log(JSON.stringify(process.argv.slice(2)))',
  'print.js': `const [platform, words] = JSON.parse(process.argv[2]);
    Object.defineProperty(process, 'platform', { value: platform });
    process.stdout.write(require('./dist/command-line').riichiCommand(...words));`,
});

const run = (program, args, options = {}) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe', ...options });
const commandFor = (platform, words) =>
  run(process.execPath, ['print.js', JSON.stringify([platform, words])]);

const powerShell = (passing) => (command) =>
  run('pwsh', [
    '-NoProfile',
    '-EncodedCommand',
    Buffer.from(`$PSNativeCommandArgumentPassing = "${passing}"; ${command}`, 'utf16le').toString(
      'base64',
    ),
  ]);

/** The program to look for, the platforms whose commands it must run, and how to run one. */
const POSIX_SHELLS = {
  sh: ['sh', ['linux', 'win32'], (command) => run('sh', ['-c', command])],
  'bash with history expansion': [
    'bash',
    ['linux', 'win32'],
    (command) => run('bash', [], { input: `set -o history -H; HISTFILE=\n${command}\n` }),
  ],
  zsh: ['zsh', ['linux'], (command) => run('zsh', ['-f', '-c', command])],
};
const WINDOWS_SHELLS = {
  PowerShell: ['pwsh', ['win32'], powerShell('Standard')],
  'PowerShell with the argument passing of 5.1': ['pwsh', ['win32'], powerShell('Legacy')],
  cmd: ['cmd', ['win32'], (command) => run(command, [], { shell: 'cmd.exe' })],
};

const SHELLS = process.platform === 'win32' ? WINDOWS_SHELLS : POSIX_SHELLS;

for (const [name, [program, platforms, paste]] of Object.entries(SHELLS)) {
  describeIf(findOnPath(program, `${program}.exe`), program, `in ${name}`, () => {
    test.each(platforms)('a command printed on %s keeps its arguments', (platform) => {
      for (const words of [PORTABLE, [...PORTABLE, ...SPECIAL]]) {
        const pasted = paste(`${commandFor(platform, words)} --json`);
        expect(JSON.parse(pasted)).toEqual([...words, '--json']);
      }
    });
  });
}

test('ordinary arguments are quoted alike on every platform, with double quotes', () => {
  expect(commandFor('win32', PORTABLE)).toBe(commandFor('linux', PORTABLE));
  expect(commandFor('linux', ['-0', 'MctsBot(5)', ...SPECIAL])).toMatch(
    /^node \S+ -0 "MctsBot\(5\)" [^']+$/,
  );
});

test('a command for Windows leaves cmd nothing to expand or to treat as an operator', () => {
  const command = commandFor('win32', [...PORTABLE, ...SPECIAL]);
  expect(command).not.toMatch(/[%!\n]|\\"|""/);
  expect(command.replace(/"[^"]*"/g, '')).toMatch(/^[\w./:= -]+$/);
});

test('an encoded command runs the real program, with its threads', () => {
  const { riichiCommand } = require(join(ROOT, 'dist/arena/report/node/command-line'));
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  const command = riichiCommand(...'simulate -g 2 -t 2 --json -0 $a%b.js -s 1'.split(' '));
  Object.defineProperty(process, 'platform', { value: platform });

  const bot = "module.exports = class extends require('bgio-riichi/bots').Nop {};";
  const output = run(command, [], { shell: true, cwd: folderWith({ '$a%b.js': bot }) });
  expect(command).toMatch(/^node -e .* "~36~a~37~b\.js"/);
  expect(JSON.parse(output).actors[0]).toMatchObject({ name: '$a%b.js', faults: 0 });
});
