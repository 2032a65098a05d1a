import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

export const ROOT = join(__dirname, '..', '..');
export const COMMAND = join(ROOT, 'dist', 'cli', 'main.js');

/** Runs the built command. A string is split at spaces. */
export function riichi(args, { env = {}, ...options } = {}) {
  const words = typeof args === 'string' ? args.split(' ') : args;
  const { status, stdout, stderr } = spawnSync(process.execPath, [COMMAND, ...words], {
    encoding: 'utf8',
    cwd: ROOT,
    timeout: 110_000,
    maxBuffer: 2 ** 26,
    env: { ...process.env, LC_ALL: 'C', ...env },
    ...options,
  });
  return { status, stdout, stderr, json: () => JSON.parse(stdout) };
}

const folders = [];

afterAll(() => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** A temporary folder that holds the given files. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'riichi-'));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
