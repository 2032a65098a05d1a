// Starts a program so that it and its descendants can be killed, and do not outlive this thread.
//
// On POSIX systems the program leads a process group, which one signal kills. On Windows, a `.cmd`
// file runs under cmd.exe, so the real program is a grandchild, and `taskkill /T` kills the tree.
// taskkill needs the root to be alive. If this process exits, Windows kills the root at once, so
// the descendants may see only the end of their input.
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import crossSpawn from 'cross-spawn';
import { findProgram, type ProgramCommand } from './command';

const IS_WINDOWS = process.platform === 'win32';
const TASKKILL = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');

/**
 * Exit handlers do not run when a thread is terminated or a process is killed, so a separate
 * process cleans up. Each line of its input adds a process id to a set, or removes it. When the
 * input closes, it kills what remains, in the same way as `killTree`.
 */
const REAPER_SCRIPT = `
  const pids = new Set();
  const kill = ${IS_WINDOWS}
    ? (pid) => require('node:child_process').spawnSync(process.argv[1], ['/T', '/F', '/PID', pid], { windowsHide: true })
    : (pid) => process.kill(-pid, 'SIGKILL');
  require('node:readline')
    .createInterface({ input: process.stdin })
    .on('line', (pid) => pids.delete(pid) || pids.add(pid))
    .on('close', () => {
      for (const pid of pids) try { kill(pid); } catch {}
    });`;

let reaperInput: Socket | undefined;

function startReaper(): Socket {
  const child = spawn(process.execPath, ['-e', REAPER_SCRIPT, TASKKILL], {
    // A detached process does not receive Ctrl-C, and Windows does not kill it with its parent.
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  child.on('error', () => undefined).unref();
  return (child.stdin as Socket).on('error', () => undefined).unref();
}

function killTree(child: ChildProcessWithoutNullStreams, pid: number): void {
  if (!IS_WINDOWS) {
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // The whole group has already exited.
    }
  } else if (child.exitCode === null && child.signalCode === null) {
    // Synchronous, so that Node still holds the process's handle and the id cannot be reused.
    spawnSync(TASKKILL, ['/T', '/F', '/PID', String(pid)], { windowsHide: true });
    child.kill();
  }
}

export interface ProcessTree {
  readonly child: ChildProcessWithoutNullStreams;
  readonly kill: () => void;
}

export function spawnTree({ argv: [program, ...args], cwd }: ProgramCommand): ProcessTree {
  const reaper = (reaperInput ??= startReaper());
  // cross-spawn resolves a program against `cwd` with `chdir`, which worker threads do not have.
  const file = (IS_WINDOWS && findProgram(program, cwd)) || program;
  // mjai.app runs `python -u`, so bots written for it do not flush their replies.
  const env = { PYTHONUNBUFFERED: '1', ...process.env };
  const options = { cwd, env, detached: !IS_WINDOWS, windowsHide: true };
  const child = crossSpawn(file, args, options) as ChildProcessWithoutNullStreams;
  const { pid } = child;
  let isRegistered = pid !== undefined;
  if (isRegistered) reaper.write(`${pid}\n`);

  // Only the first call has any effect, because the id may then be given to another process.
  const kill = (): void => {
    if (!isRegistered) return;
    isRegistered = false;
    killTree(child, pid!);
    reaper.write(`${pid}\n`);
  };
  // If the program does not exist on Windows, cross-spawn emits `error` in place of `exit`.
  child.on('exit', kill).on('error', kill);
  return { child, kill };
}
