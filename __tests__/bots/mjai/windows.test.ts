// The Windows code paths on a POSIX system: `process.platform` is faked, and shell scripts stand in
// for cmd.exe and taskkill.exe. This checks what they are asked to do, not what Windows does.
import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../../support/cli';
import { until } from '../../support/hosting';

const SCRIPTS = {
  // Prints its process id and its arguments, and then ignores the end of its input for a while.
  'cmd.exe': 'echo $$; printf "%s\\n" "$*"; exec sleep 20',
  'System32/taskkill.exe': 'echo "$*" >> "${0%/*}/calls"; kill -9 "$4"',
};

const { platform, env } = process;
let root, cwd, spawned, ProcessLink, parseCommand;

beforeEach(() => {
  root = folderWith();
  cwd = join(root, 'my bots');
  for (const folder of [cwd, join(root, 'System32')]) mkdirSync(folder);
  writeFileSync(join(cwd, 'bot.cmd'), '@python bot.py %*');
  for (const [name, text] of Object.entries(SCRIPTS)) {
    writeFileSync(join(root, name), `#!/bin/sh\n${text}\n`);
    chmodSync(join(root, name), 0o755);
  }
  Object.defineProperty(process, 'platform', { value: 'win32' });
  process.env = { ...env, SystemRoot: root, comspec: join(root, 'cmd.exe'), PATHEXT: '.cmd' };
  // As in a worker thread, which cannot change its working directory.
  jest.spyOn(process, 'chdir').mockImplementation(() => {});
  jest.isolateModules(() => {
    spawned = jest.spyOn(require('node:child_process'), 'spawn');
    ({ ProcessLink, parseCommand } = require('../../../bots/mjai/node/process-link'));
  });
});

afterEach(() => {
  spawned.mock.results[0].value.stdin.end();
  Object.defineProperty(process, 'platform', { value: platform });
  process.env = env;
  jest.restoreAllMocks();
});

async function start(command) {
  const link = new ProcessLink(parseCommand(command, cwd));
  return { link, pid: await link.receive(10), args: await link.receive(10) };
}

const callsFile = () => join(root, 'System32', 'calls');

test.each(['bot', 'bot.cmd', './bot.cmd'])(
  '%s is found in cwd and run by cmd.exe',
  async (name) => {
    const { link, args } = await start(`${name} "C:\\a b\\model.pt" x&y`);
    await link.close('force');
    expect(args).toContain(`/c ""${join(cwd, 'bot.cmd')}" "C:\\a b\\model.pt" "x&y""`);
  },
);

test.each(['force', 'graceful'])('a %s close kills the whole tree, once', async (mode) => {
  const { link, pid } = await start('bot');
  await link.close(mode);
  expect(readFileSync(callsFile(), 'utf8')).toBe(`/T /F /PID ${pid}\n`);
});

test('the id of a process that has exited is not passed to taskkill', async () => {
  const { link, pid } = await start('bot');
  process.kill(Number(pid));
  await expect(link.receive(10)).rejects.toThrow('the process was ended by SIGTERM');
  await link.close('force');
  expect(existsSync(callsFile())).toBe(false);
});

test('the reaper kills the whole tree when its input closes', async () => {
  const { link, pid } = await start('bot');
  spawned.mock.results[0].value.stdin.end();
  await until(() => link.isBroken);
  expect(readFileSync(callsFile(), 'utf8')).toBe(`/T /F /PID ${pid}\n`);
});
