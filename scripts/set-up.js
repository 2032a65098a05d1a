// Installs and builds whatever is missing, so that a fresh clone needs nothing but Node.
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

const root = path.join(__dirname, '..');

function isInstalled() {
  const { packages } = require('../package-lock.json');
  const wanted = { ...packages[''].dependencies, ...packages[''].devDependencies };
  return Object.keys(wanted).every((name) => {
    const manifest = path.join(root, 'node_modules', name, 'package.json');
    if (!fs.existsSync(manifest)) return false;
    const { version } = JSON.parse(fs.readFileSync(manifest, 'utf8'));
    return version === packages[`node_modules/${name}`].version;
  });
}

function run(commandLine) {
  // The shell finds npm.cmd on Windows.
  const stdio = ['ignore', process.stderr, process.stderr];
  const { status } = spawnSync(commandLine, { cwd: root, shell: true, stdio });
  if (status !== 0) process.exit(status ?? 1);
}

if (!isInstalled()) {
  console.error('Installing dependencies…');
  run('npm ci --include=dev --ignore-scripts');
}
run('node scripts/build.js --if-stale');
