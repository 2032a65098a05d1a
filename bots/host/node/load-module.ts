// Loads a user's TypeScript or JavaScript file, wherever it lies and whatever its project's type.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { createJiti } from 'jiti';
import { InputError } from '../../../game/errors';
import { lazyExports } from './lazy-exports';
import { located } from './source-line';

/** A bot imports the very package that runs it, so it needs no installation of its own. */
const PROVIDED = /^(bgio-riichi|boardgame\.io)(\/|$)/;
const requireOurs = createRequire(__filename);

function provide(name: string): object {
  const isLarge = name === 'bgio-riichi' || name === 'bgio-riichi/bots';
  return isLarge ? lazyExports(requireOurs.resolve(name)) : { ...(requireOurs(name) as object) };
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
  // It would put a proxy between a bot and each function that it imports.
  interopDefault: false,
  // By default it would lie in a temporary folder, where other users of the machine can write.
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
    // Compiled CommonJS has its default export inside the one that Node gives it.
    return loaded?.default?.default ?? loaded?.default ?? loaded;
  } catch (error) {
    const reason = located(error).split('\nRequire stack')[0].trim();
    throw new InputError(`${path} failed to load: ${reason}`);
  }
}
