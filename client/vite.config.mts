// Builds the pages into dist/web or, with `--mode library`, the entry `bgio-riichi/react`.
import { join, posix } from 'node:path';
import {
  defineConfig,
  esmExternalRequirePlugin,
  normalizePath,
  type Plugin,
  type UserConfig,
} from 'vite';
import { gzip } from './build/gzip.mts';
import { tileFaces } from './build/tile-faces.mts';

const SERVER = 'http://127.0.0.1:8000';

/** The first browsers with all that we use: `toSorted`, `:has`, container units and `color-mix`. */
const target = ['chrome111', 'firefox121', 'safari16.4'];

/** The icons say "use client", which means nothing in a bundle. */
const checks = { moduleLevelDirective: false, pluginTimings: false };

const pages: UserConfig = {
  // Relative addresses let a proxy serve the pages under any path.
  base: './',
  plugins: [tileFaces(), gzip()],
  build: {
    target,
    outDir: '../dist/web',
    emptyOutDir: true,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
    rolldownOptions: { checks },
    license: { fileName: 'licences.md' },
  },
  server: { proxy: { '^/(games|players|bots$|socket.io)': { target: SERVER, ws: true } } },
};

const ROOT = normalizePath(join(import.meta.dirname, '..'));

/** Imports the package's other folders instead of bundling them, so that each class exists once. */
const sharedModules: Plugin = {
  name: 'shared-modules',
  enforce: 'pre',
  resolveId(source, importer) {
    if (!importer || !source.startsWith('.')) return null;
    const path = posix.relative(ROOT, posix.join(normalizePath(importer), '..', source));
    return /^(client|node_modules|\.\.)\//.test(path)
      ? null
      : { id: `../${path}.js`, external: true };
  },
};

const library: UserConfig = {
  plugins: [tileFaces(), sharedModules],
  build: {
    target,
    outDir: '../dist',
    emptyOutDir: false,
    minify: false,
    cssMinify: true,
    license: { fileName: 'entries/licences.md' },
    lib: {
      entry: '../entries/react.ts',
      fileName: (format) => (format === 'cjs' ? 'entries/react.js' : 'esm/entries/react.js'),
    },
    rolldownOptions: {
      checks,
      // Some bundled packages `require` React, which the ES module must turn into an import.
      plugins: [esmExternalRequirePlugin({ external: [/^react(-dom)?($|\/)/] })],
      makeAbsoluteExternalsRelative: false,
      output: [
        { format: 'cjs', codeSplitting: false },
        { format: 'es', codeSplitting: false },
      ],
    },
  },
};

export default defineConfig(({ mode }) => ({
  root: import.meta.dirname,
  logLevel: 'warn',
  ...(mode === 'library' ? library : pages),
}));
