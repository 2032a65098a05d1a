// Runs the program of an MjaiProcess or a TensorProcess, without a shell. The program and its
// descendants can be killed together, and do not outlive this thread.
//
// On POSIX systems the program leads a process group, which one signal kills. On Windows, a `.cmd`
// file runs under cmd.exe, so the real program is a grandchild, and `taskkill /T` kills the tree.
// taskkill needs the root to be alive. If this process exits, Windows kills the root at once, so
// the descendants may see only the end of their input.
import { spawn, spawnSync, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { statSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join, basename, delimiter, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import crossSpawn from 'cross-spawn';
import which from 'which';
import { InputError, quote } from '../../../game/errors';
import { LinkError, type TraceListener } from '../link';
import { StreamLink } from './stream-link';

const IS_WINDOWS = process.platform === 'win32';
const TASKKILL = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
/** How long a program has to exit after its input is closed. */
const EXIT_GRACE_MS = 1000;
/** How long to read after the exit. A descendant that escaped the kill can hold the pipes open. */
const DRAIN_MS = 200;
const STDERR_TAIL_LENGTH = 600;

export interface ProgramCommand {
  /** The program, followed by its arguments. */
  readonly argv: readonly string[];
  readonly cwd: string;
}

/** Splits at spaces outside quotes. `\`, `$` and `|` are ordinary characters, so paths survive. */
export function splitCommand(command: string): string[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(QUOTED, ''))) {
    throw new InputError(`a quote is never closed in ${quote(command)}`);
  }
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, '$1$2'));
}

export function parseCommand(command: string, cwd: unknown): ProgramCommand {
  const folder = String(cwd ?? '.');
  // In `MjaiProcess("C:\My Bots\bot.cmd")`, the actor's parser has already removed the quotes.
  const isOnePath = basename(command) !== command && findProgram(command, folder) !== null;
  return { argv: isOnePath ? [command] : splitCommand(command), cwd: folder };
}

/** The absolute path of the executable that a child process started in `cwd` would run, or null. */
function findProgram(program: string, cwd: string): string | null {
  // Windows spells it `Path`, and a worker thread's environment is case-sensitive even there.
  const searchPath = (process.env.PATH ?? process.env.Path ?? '').replaceAll('"', '');
  const folders = basename(program) === program ? searchPath.split(delimiter) : ['.'];
  if (IS_WINDOWS) folders.unshift('.');
  for (const folder of folders) {
    // On Windows, `which` also tries each extension in PATHEXT.
    const path = which.sync(resolve(cwd, folder, program), { nothrow: true });
    if (path) return path;
  }
  return null;
}

/** Makes a mistyped command one error at start-up, rather than a fault at every decision. */
export function checkRunnable({ argv: [program], cwd }: ProgramCommand): void {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`there is no folder ${quote(cwd)}`);
  }
  if (!findProgram(program, cwd)) {
    throw new InputError(`there is no program ${quote(program)} that can be run`);
  }
}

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
/** The programs in the reaper's set. */
const running = new Set<ChildProcessWithoutNullStreams>();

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

/** Only the first call has any effect, because the id may then be given to another process. */
function killTree(child: ChildProcessWithoutNullStreams): void {
  if (!running.delete(child)) return;
  const pid = child.pid!;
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
  reaperInput!.write(`${pid}\n`);
}

function spawnProgram({ argv, cwd }: ProgramCommand): ChildProcessWithoutNullStreams {
  const [program, ...args] = argv;
  // cross-spawn resolves a program against `cwd` with `chdir`, which worker threads do not have.
  const file = (IS_WINDOWS && findProgram(program, cwd)) || program;
  // mjai.app runs `python -u`, so bots written for it do not flush their replies.
  const env = { PYTHONUNBUFFERED: '1', ...process.env };
  const options = { cwd, env, detached: !IS_WINDOWS, windowsHide: true };
  reaperInput ??= startReaper();
  const child = crossSpawn(file, args, options) as ChildProcessWithoutNullStreams;
  if (child.pid === undefined) return child;
  running.add(child);
  reaperInput.write(`${child.pid}\n`);
  // If the program does not exist on Windows, cross-spawn emits `error` in place of `exit`.
  return child.on('exit', () => killTree(child)).on('error', () => killTree(child));
}

/** A link over the standard streams of a new child process. */
export class ProcessLink extends StreamLink {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<void>;
  private stderr = '';

  constructor(command: ProgramCommand, trace?: TraceListener, maxLineLength?: number) {
    const child = spawnProgram(command);
    super(child.stdout, child.stdin, maxLineLength);
    this.trace = trace;
    this.child = child;

    // A write to a dead process fails, but the exit status makes a better error message.
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_TAIL_LENGTH);
    });
    if (trace) {
      createInterface({ input: child.stderr }).on('line', (line) => this.trace?.('!', line));
    }
    child.on('error', (error) => this.fail(new LinkError(`it did not start: ${error.message}`)));
    child.on('exit', () => {
      for (const pipe of [child.stdout, child.stderr]) {
        setTimeout(() => pipe.destroy(), DRAIN_MS).unref();
      }
    });
    this.closed = new Promise((resolve) =>
      child.on('close', (code, signal) => {
        const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
        this.fail(new LinkError(`the process ${how}`));
        resolve();
      }),
    );
  }

  /** The bytes are not copied, so they must not change until the program has replied. */
  sendBytes(parts: readonly Uint8Array[]): void {
    const { stdin } = this.child;
    stdin.cork();
    for (const part of parts) stdin.write(part);
    stdin.uncork();
  }

  stderrTail(): string {
    return this.stderr.trim();
  }

  async close(mode: 'graceful' | 'force'): Promise<void> {
    this.setIdle(false);
    // Kill first: on Windows, the descendants cannot be found once the root has exited.
    if (mode === 'force') killTree(this.child);
    this.child.stdin.end();
    const timer = setTimeout(() => killTree(this.child), EXIT_GRACE_MS);
    await this.closed;
    clearTimeout(timer);
  }

  /** An idle process does not keep this thread's event loop alive. */
  setIdle(isIdle: boolean): void {
    const { child } = this;
    for (const handle of [child, ...([child.stdin, child.stdout, child.stderr] as Socket[])]) {
      if (isIdle) handle.unref();
      else handle.ref();
    }
  }
}
