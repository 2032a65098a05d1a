// Installs the package in an empty project and uses it as a newcomer would.
// By default from `npm pack`; with --git, from this repository's last commit.
const assert = require('node:assert/strict');
const { execFileSync, spawn, spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { pathToFileURL } = require('node:url');
const { checkBundles } = require('./check-bundles');
const manifest = require('../package.json');

const root = path.join(__dirname, '..');
const project = fs.mkdtempSync(path.join(os.tmpdir(), 'riichi-package-'));
const installed = path.join(project, 'node_modules', manifest.name);
const command = path.join(installed, manifest.bin.riichi);
const ENTRIES = Object.keys(manifest.exports)
  .filter((entry) => entry !== './package.json')
  .map((entry) => path.posix.join(manifest.name, entry));

function run(program, args, cwd = project) {
  return execFileSync(program, args, {
    cwd,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
}

const node = (...args) => run(process.execPath, args);

const pack = () =>
  path.join(project, run('npm', ['pack', '--silent', '--pack-destination', project], root).trim());

/** publint checks the manifest against the files, and attw checks how TypeScript resolves them. */
function lintArchive(archive) {
  run('npx', ['--no', '--', 'publint', 'run', '--strict', archive], root);
  run('npx', ['--no', '--', 'attw', '--profile', 'node16', archive], root);
}

function install(source) {
  fs.writeFileSync(path.join(project, 'package.json'), '{ "private": true }');
  const peers = ['react', 'react-dom', '@types/react'].map(
    (name) => `${name}@${manifest.devDependencies[name]}`,
  );
  run('npm', [
    'install',
    '--prefer-offline',
    '--no-audit',
    '--no-fund',
    '--loglevel=error',
    source,
    ...peers,
  ]);
}

function checkContents() {
  const files = fs
    .readdirSync(installed, { recursive: true })
    .filter((file) => !file.startsWith('node_modules'));
  assert.deepEqual(
    files.filter((file) => /__tests__|\.test\.|^(dist.)?bench/.test(file)),
    [],
  );
  const everything = fs.readdirSync(path.join(project, 'node_modules'), { recursive: true });
  assert.deepEqual(
    everything.filter((file) => /@kobalab|onnxruntime|\.o$/.test(file)),
    [],
    'it brought a peer, or compiled something',
  );
}

function checkEntries() {
  const each = (line) => ENTRIES.map(line).join('\n');
  const named = (module) => `if (Object.keys(${module}).length === 0) process.exit(1);`;
  node(
    '-e',
    each((entry) => named(`require('${entry}')`)),
  );
  node(
    '--input-type=module',
    '-e',
    each((entry) => named(`await import('${entry}')`)),
  );

  const program = `
    ${each((entry, index) => `export * as entry${index} from '${entry}';`)}
    import { createElement } from 'react';
    import { Riichi, shanten, type Transcript } from 'bgio-riichi';
    import { MjaiProcess } from 'bgio-riichi/bots';
    import { RiichiReplay } from 'bgio-riichi/react';
    import { createServer } from 'bgio-riichi/server';
    export const uses = [Riichi.name, MjaiProcess.name, createServer({ port: 0 }).app.use];
    export const show = (transcript: Transcript) => createElement(RiichiReplay, { transcript });
    // @ts-expect-error: the types are real.
    export const wrong: string = shanten('m1');
    // @ts-expect-error: so are those that come from other packages.
    createServer().app.nothing();`;
  const files = ['uses.cts', 'uses.mts'];
  for (const file of files) fs.writeFileSync(path.join(project, file), program);
  // Other packages' declarations have errors of their own, but --skipLibCheck would hide ours too.
  const tsc = [
    require.resolve('typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
  ];
  const { stdout, stderr, signal } = spawnSync(process.execPath, [...tsc, ...files], {
    cwd: project,
    encoding: 'utf8',
  });
  assert.equal(signal, null, 'the type checker was killed');
  const isOurs = (line) =>
    /error TS/.test(line) &&
    (!line.startsWith('node_modules/') || line.startsWith(`node_modules/${manifest.name}/dist/`));
  assert.deepEqual([...stdout.split('\n').filter(isOurs), stderr], ['']);
}

function checkSimulation() {
  fs.copyFileSync(path.join(installed, 'examples', 'my-bot.ts'), path.join(project, 'my-bot.ts'));
  const args = [
    'simulate',
    '-s',
    '1',
    '-g',
    '4',
    '-t',
    '2',
    '-0',
    'my-bot.ts',
    '-1',
    'ExpertBot',
    '--json',
  ];
  const { games, actors } = JSON.parse(run('npx', ['--no', 'riichi', ...args]));
  assert.deepEqual([games, ...actors.map(({ faults }) => faults)], [4, 0, 0, 0, 0]);
}

function checkModels() {
  assert.ok(fs.existsSync(path.join(installed, 'python', 'bgio_riichi', 'tables.json')));
  const args = [command, 'simulate', '-g', '1', '-0', 'OnnxBot(model=model.onnx)'];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: project, encoding: 'utf8' });
  assert.equal(status, 2);
  assert.match(stderr, /not installed: run `npm install onnxruntime-web`/);
}

async function checkServer() {
  const server = spawn(
    process.execPath,
    [command, 'serve', '--port', '0', '--log-level', 'error'],
    {
      cwd: project,
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const exited = once(server, 'exit');
  try {
    const [url] = /http\S+/.exec(await Promise.race([once(server.stdout, 'data'), exited]));
    const [script] = /assets\/[\w-]+\.js/.exec(await (await fetch(url)).text());
    assert.match(await (await fetch(`${url}/${script}`)).text(), /Play against bots/);
  } finally {
    server.kill();
    await exited;
  }
}

async function main() {
  try {
    const archive = pack();
    lintArchive(archive);
    install(process.argv.includes('--git') ? `git+${pathToFileURL(root)}` : archive);
    checkContents();
    checkEntries();
    await checkBundles(project);
    checkSimulation();
    checkModels();
    await checkServer();
    console.log('The package installs, bundles, simulates, serves the client and has types.');
  } finally {
    fs.rmSync(project, { recursive: true, force: true });
  }
}

main().catch((error) => {
  console.error(error.stdout || error);
  process.exitCode = 1;
});
