// Bundles small apps against the installed package with esbuild and Vite on default settings,
// runs each bundle, and checks its size. check-package.js calls this.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { gzipSync } = require('node:zlib');
const esbuild = require('esbuild');

const RECORD = path.join(__dirname, '..', '__tests__', 'fixtures', 'version-1.riichi.json');

/** `maxKb` limits the minified and gzipped size. */
const APPS = {
  shanten: {
    source: `import { shanten } from 'bgio-riichi';
      console.log(shanten('m123456p1189s78z1'));`,
    output: '1',
    maxKb: 10,
  },
  scoreHand: {
    source: `import { scoreHand } from 'bgio-riichi';
      console.log(scoreHand('m123p456789s23z33s4+ / ES / riichi').points);`,
    output: '2000',
    maxKb: 25,
  },
  Riichi: {
    source: `import { Riichi } from 'bgio-riichi';
      let G = Riichi.setup({ ctx: { numPlayers: 4 } });
      const { move } = Riichi.phases.deal.turn.stages.getReady.moves.ready;
      for (const playerID of '0123') G = move({ G, playerID }, 0);
      console.log(Riichi.playerView({ G, playerID: '0' }).hand.tiles.length);`,
    output: '14',
    maxKb: 50,
  },
  playGame: {
    source: `import { InputError } from 'bgio-riichi';
      import { EfficiencyBot, playGame } from 'bgio-riichi/bots';
      const play = async (count) => playGame({ seed: 1, bots: Array(count).fill(EfficiencyBot) });
      Promise.allSettled([play(4), play(1)]).then(([game, failure]) =>
        console.log(game.value.faults.length, failure.reason instanceof InputError));`,
    output: '0 true',
    maxKb: 80,
  },
  RiichiTile: {
    source: `import { RiichiTile } from 'bgio-riichi/react';
      import { createElement } from 'react';
      import { renderToString } from 'react-dom/server';
      console.log(renderToString(createElement(RiichiTile, { tile: 'm1' })).includes('data-face="0"'));
      // React's scheduler keeps a message port open.
      globalThis.process.exit();`,
    output: 'true',
    maxKb: 200,
  },
  readRecord: {
    source: `import { readRecord, replayRecord } from 'bgio-riichi';
      const text = ${JSON.stringify(fs.readFileSync(RECORD, 'utf8'))};
      console.log(replayRecord(readRecord(text)).outcome.ranks.length);`,
    output: '4',
    maxKb: 250,
  },
};

/** Each bundles main.js in a folder, and returns the path of the bundle. */
const BUNDLERS = {
  async esbuild(folder) {
    const outfile = path.join(folder, 'bundle.js');
    const entryPoints = [path.join(folder, 'main.js')];
    await esbuild.build({ entryPoints, outfile, bundle: true, minify: true });
    return outfile;
  },
  async Vite(folder) {
    const { build } = await import('vite');
    const page = '<script type="module" src="./main.js"></script>';
    fs.writeFileSync(path.join(folder, 'index.html'), page);
    const { output } = await build({ root: folder, logLevel: 'error' });
    return path.join(folder, 'dist', output.find(({ isEntry }) => isEntry).fileName);
  },
};

/** Vite's bundle asks the page whether it supports module preloading. */
const DOCUMENT = `globalThis.document = { createElement: () => ({ relList: { supports: () => true } }) };`;

async function checkBundles(project) {
  for (const [name, { source, output, maxKb }] of Object.entries(APPS)) {
    const folder = path.join(project, 'apps', name);
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, 'main.js'), source);
    for (const [bundler, bundle] of Object.entries(BUNDLERS)) {
      const code = fs.readFileSync(await bundle(folder), 'utf8');
      const kb = gzipSync(code).length / 1000;
      console.log(`${name} with ${bundler}: ${kb.toFixed(1)} kB`);
      assert.ok(kb <= maxKb, `${name} must bundle to at most ${maxKb} kB`);
      const options = { input: DOCUMENT + code, encoding: 'utf8' };
      assert.equal(execFileSync(process.execPath, ['--input-type=module'], options).trim(), output);
    }
  }
}

module.exports = { checkBundles };
