// Commands that run beside a test, and programs that tests need from the machine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { COMMAND, ROOT } from './cli';
import { afterTest, until } from './hosting';

export function startProcess(program, args, options = {}) {
  const child = spawn(program, args, { cwd: ROOT, ...options });
  const ended = once(child, 'close');
  const run = {
    stdout: '',
    stderr: '',
    /** Waits until it has printed a match, and gives that. */
    prints: (pattern) => until(() => pattern.exec(run.stdout + run.stderr)),
    exitCode: async () => (await ended)[0],
    stop: (signal) => (child.kill(signal), run.exitCode()),
  };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].on('data', (data) => (run[stream] += data));
  }
  afterTest(() => run.stop('SIGKILL'));
  return run;
}

/** The built command. A string is split at spaces. */
export function startRiichi(args, options = {}) {
  const words = typeof args === 'string' ? args.split(' ') : args;
  return startProcess(process.execPath, [COMMAND, ...words], options);
}

export function findOnPath(...names) {
  return process.env.PATH.split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((file) => existsSync(file));
}
