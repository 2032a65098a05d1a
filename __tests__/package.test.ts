import { execFileSync, spawnSync } from 'node:child_process';
import { ROOT } from './support/cli';

const run = (...args) => execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });

test.each([
  'bgio-riichi',
  'bgio-riichi/bots',
  'bgio-riichi/training',
  'bgio-riichi/server',
  'bgio-riichi/react',
])('%s gives the same objects to require and to import', (entry) => {
  const script = `
    import { createRequire } from 'node:module';
    const required = createRequire(process.cwd() + '/')('${entry}');
    const imported = await import('${entry}');
    const names = Object.keys(required);
    console.log(JSON.stringify([names.length, names.filter((name) => imported[name] !== required[name])]));`;
  const [count, differing] = JSON.parse(run('--input-type=module', '-e', script));
  expect(count).toBeGreaterThan(0);
  expect(differing).toEqual([]);
});

test('every entry point throws the same InputError class', () => {
  const script = `
    const { InputError } = require('bgio-riichi');
    const { renderToString } = require('react-dom/server');
    const { RiichiTile } = require('bgio-riichi/react');
    const attempts = [
      () => require('bgio-riichi/bots').playGame({ junk: 1 }),
      () => require('bgio-riichi/training').suitPermutations({ junk: 1 }),
      () => require('bgio-riichi/server').createServer({ port: 'junk' }),
      () => renderToString(require('react').createElement(RiichiTile, { tile: 'z9' })),
    ];
    Promise.allSettled(attempts.map(async (attempt) => attempt())).then((results) =>
      console.log(results.map(({ reason }) => reason instanceof InputError).join()));`;
  expect(run('-e', script)).toBe('true,true,true,true\n');
});

test('the types of every entry point match their report; if not, run `npm run docs`', () => {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['scripts/api-report.js'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect({ status, output: stdout + stderr }).toEqual({ status: 0, output: '' });
});
