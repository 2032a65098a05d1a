// Loads a user's TypeScript or JavaScript file, from any folder, as CommonJS or as an ES module.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { createJiti } from 'jiti';
import { InputError } from '../../../game/errors';
import { toInputError } from '../../errors';
import { lazyExports } from './lazy-exports';
import { formatErrorWithSource } from './source-line';

/** These imports resolve to the running copy, so a bot's project need not install the packages. */
const PROVIDED = /^(bgio-riichi|boardgame\.io)(\/|$)/;
const requireFromPackage = createRequire(__filename);

function provide(name: string): object {
  const isLarge = name === 'bgio-riichi' || name === 'bgio-riichi/bots';
  return isLarge
    ? lazyExports(requireFromPackage.resolve(name))
    : { ...(requireFromPackage(name) as object) };
}

/** Types are not checked, and the user's tsconfig.json is not read. */
const jiti = createJiti(__filename, {
  virtualModules: new Proxy(
    {},
    {
      has: (_, name) => PROVIDED.test(String(name)),
      get: (_, name) => provide(String(name)),
    },
  ),
  // This option would wrap each import in a proxy, which slows every call that a bot makes.
  interopDefault: false,
  // The default cache is in a temporary folder, which other users of the machine can write to.
  fsCache: join(
    dirname(require.resolve('bgio-riichi/package.json')),
    'node_modules',
    '.cache',
    'jiti',
  ),
});

/** The module's default export, or else all of its exports. */
export async function loadModule(path: string): Promise<unknown> {
  if (!existsSync(path)) throw new InputError(`${path}: no such file`);
  try {
    const loaded = await jiti.import<{ default?: { default?: unknown } } | null>(resolve(path));
    // Node exposes a CommonJS module as `default`, so a compiled default export is nested twice.
    return loaded?.default?.default ?? loaded?.default ?? loaded;
  } catch (error) {
    const reason = formatErrorWithSource(error).split('\nRequire stack')[0].trim();
    throw toInputError(error, `${path} failed to load: ${reason}`);
  }
}
