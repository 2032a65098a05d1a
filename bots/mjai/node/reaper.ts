// Sees to it that no bot's process outlives us. Handlers of our own could not: they do not run
// when a thread is terminated, or when we are killed outright. So a small process keeps the list,
// and ends whatever is on it once its pipe from this thread closes.
import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';

/** Where there are process groups, a bot leads its own, so that its children go with it. */
export const HAS_GROUPS = process.platform !== 'win32';

const REAPER = `
  const targets = new Set();
  require('node:readline')
    .createInterface({ input: process.stdin })
    .on('line', (target) => targets.delete(target) || targets.add(target))
    .on('close', () => {
      for (const target of targets) try { process.kill(Number(target), 'SIGKILL'); } catch {}
    });`;

let reaper: Socket | undefined;

function startReaper(): Socket {
  const child = spawn(process.execPath, ['-e', REAPER], {
    // Out of our group, Ctrl-C does not reach it.
    detached: true,
    windowsHide: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: { ...process.env, NODE_OPTIONS: '' },
  });
  child.on('error', () => undefined).unref();
  return (child.stdin as Socket).on('error', () => undefined).unref();
}

/** Gives a function that kills the process and its group now. Otherwise they end when we do. */
export function spawnGuarded<Child extends { readonly pid?: number }>(
  start: () => Child,
): { child: Child; kill: () => void } {
  const list = (reaper ??= startReaper());
  const child = start();
  let target = child.pid && (HAS_GROUPS ? -child.pid : child.pid);
  if (target) list.write(`${target}\n`);

  const kill = (): void => {
    if (!target) return;
    try {
      process.kill(target, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
    // The number may be given to another process, so it is never used again.
    list.write(`${target}\n`);
    target = undefined;
  };
  return { child, kill };
}
