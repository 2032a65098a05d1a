// Compiles the sources into dist/. With --if-stale, only when a source is newer than the build.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const dist = path.join(root, 'dist');
const command = path.join(dist, 'cli', 'main.js');
const inputs = [
  ...require('../tsconfig.build.json').include,
  'tsconfig.json',
  'tsconfig.build.json',
  'package.json',
];

/** A folder's own time counts too, since deleting a file changes nothing else. */
function lastChange(file) {
  const stats = fs.statSync(file);
  const children = stats.isDirectory() ? fs.readdirSync(file) : [];
  return Math.max(stats.mtimeMs, ...children.map((child) => lastChange(path.join(file, child))));
}

function isStale() {
  if (!fs.existsSync(command)) return true;
  return inputs.some((input) => lastChange(path.join(root, input)) > lastChange(command));
}

if (!process.argv.includes('--if-stale') || isStale()) {
  console.error('Building…');
  fs.rmSync(dist, { recursive: true, force: true });
  const compiler = require.resolve('typescript/bin/tsc');
  try {
    execFileSync(process.execPath, [compiler, '-p', 'tsconfig.build.json', '--noEmitOnError'], {
      cwd: root,
      stdio: ['ignore', process.stderr, process.stderr],
    });
  } catch {
    process.exit(1);
  }
  fs.chmodSync(command, 0o755);
}
