// Builds a wheel of the Python package that carries the engine, into the given folder or local/.
// SQLite's library is native, so the wheel is for the platform that builds it.
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { packages } = require('../package-lock.json');

const root = path.join(__dirname, '..');
const PYTHON = process.env.PYTHON || (process.platform === 'win32' ? 'python' : 'python3');
/** Types, source maps, prose and caches, but not licences. */
const UNUSED = /\.(map|[cm]?ts|pyc)$|^(?!licen[cs]e|notice).*\.md$|^(__pycache__|node_modules)$/i;

function copy(from, to) {
  const source = path.join(root, from);
  const filter = (file) => !UNUSED.test(path.basename(file)) || isFolderOfCode(file);
  fs.cpSync(source, to, { recursive: true, dereference: true, filter });
}

/** A package's folder may have a name such as `zip.js` or `some.ts`. */
function isFolderOfCode(file) {
  return path.extname(file) !== '' && fs.statSync(file).isDirectory();
}

/** Lays out the npm package as an installed one, with its dependencies at their locked versions. */
function copyEngine(folder) {
  const dependencies = Object.entries(packages)
    .filter(([name, { dev }]) => name !== '' && !dev && !name.includes('@types/'))
    .map(([name]) => name)
    // The optional packages of other platforms are not installed.
    .filter((name) => fs.existsSync(path.join(root, name)));
  for (const name of ['package.json', 'dist', 'python/bgio_riichi', ...dependencies]) {
    copy(name, path.join(folder, name));
  }
  for (const forBundlers of ['esm', 'client']) {
    fs.rmSync(path.join(folder, 'dist', forBundlers), { recursive: true });
  }
}

function buildWheel(output) {
  const stage = fs.mkdtempSync(path.join(os.tmpdir(), 'riichi-wheel-'));
  const python = (...args) =>
    execFileSync(PYTHON, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
  try {
    for (const name of ['python/pyproject.toml', 'python/README.md', 'LICENSE']) {
      fs.copyFileSync(path.join(root, name), path.join(stage, path.basename(name)));
    }
    copy('python/bgio_riichi', path.join(stage, 'bgio_riichi'));
    copyEngine(path.join(stage, 'bgio_riichi', '_npm'));
    // Without the engine, this script would hide the npm package's command of the same name.
    const script = '\n[project.scripts]\nriichi = "bgio_riichi.__main__:main"\n';
    fs.appendFileSync(path.join(stage, 'pyproject.toml'), script);
    const platform = python('-c', 'import sysconfig; print(sysconfig.get_platform())');
    fs.writeFileSync(path.join(stage, 'setup.cfg'), `[bdist_wheel]\nplat_name = ${platform}\n`);

    const built = path.join(stage, 'wheel');
    python('-m', 'pip', 'wheel', '--quiet', '--no-deps', '--wheel-dir', built, stage);
    const [name] = fs.readdirSync(built);
    fs.cpSync(path.join(built, name), path.join(output, name));
    return path.join(output, name);
  } finally {
    fs.rmSync(stage, { recursive: true, force: true });
  }
}

if (require.main === module) console.log(buildWheel(process.argv[2] ?? path.join(root, 'local')));

module.exports = { buildWheel };
