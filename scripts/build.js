// Compiles the sources into dist/. With --if-stale, only when a source is newer than the build.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');
const dist = path.join(root, 'dist');
const command = path.join(dist, 'cli', 'main.js');
const inputs = [
  ...require('../tsconfig.build.json').include,
  'client',
  'tsconfig.json',
  'tsconfig.build.json',
  'tsconfig.esm.json',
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

const TOOLS = { tsc: ['typescript', 'bin/tsc'], vite: ['vite', 'bin/vite.js'] };

function run(tool, args) {
  const [name, script] = TOOLS[tool];
  const program = path.join(path.dirname(require.resolve(`${name}/package.json`)), script);
  const { status } = spawnSync(process.execPath, [program, ...args], {
    cwd: root,
    stdio: ['ignore', process.stderr, process.stderr],
    // Vite would otherwise follow a caller's NODE_ENV, and ship React's development build.
    env: { ...process.env, NODE_ENV: 'production' },
  });
  if (status !== 0) process.exit(1);
}

if (!process.argv.includes('--if-stale') || isStale()) {
  console.error('Building…');
  fs.rmSync(dist, { recursive: true, force: true });
  const vite = ['build', '--config', 'client/vite.config.mts'];
  run('vite', vite);
  run('vite', [...vite, '--mode', 'library']);
  run('tsc', ['-p', 'client/tsconfig.build.json']);
  run('tsc', ['-p', 'tsconfig.esm.json']);
  // The command comes last, so that a build which fails half way is still stale.
  run('tsc', ['-p', 'tsconfig.build.json', '--noEmitOnError']);
  fs.chmodSync(command, 0o755);
}
