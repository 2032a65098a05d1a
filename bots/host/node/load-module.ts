// Loads a user's TypeScript or JavaScript file, from any folder, as CommonJS or as an ES module.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve, basename } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
import { compileFunction } from 'node:vm';
import { createJiti } from 'jiti';
import { InputError } from '../../../game/errors';
import { toInputError } from '../../errors';
import { formatErrorWithSource } from './source-line';
import { whileLoading } from './watchdog';

type Exports = Record<string | symbol, unknown>;

/** A proxy for a module's exports, which loads the module on the first property access. */
function lazyModule(load: () => Exports): Exports {
  let loaded: Exports | undefined;
  const exports = (): Exports => (loaded ??= load());
  return new Proxy<Exports>(
    {},
    {
      get: (_, name) => exports()[name],
      // The compiled form of `export *` needs these two traps.
      ownKeys: () => Object.keys(exports()),
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true, writable: true }),
    },
  );
}

/**
 * Evaluates a compiled entry point with a lazy `require`. An entry point only defines getters that
 * re-export other modules, so evaluating it again does not create a second copy of any class.
 */
function evaluateEntryPoint(entryPoint: string): Exports {
  const eagerRequire = createRequire(entryPoint);
  const lazyRequire = (name: string): Exports =>
    lazyModule(() => {
      const file = eagerRequire.resolve(name);
      const isEntryPoint = basename(dirname(file)) === 'entries';
      return isEntryPoint ? evaluateEntryPoint(file) : eagerRequire(file);
    });
  const getters: Exports = {};
  const run = compileFunction(readFileSync(entryPoint, 'utf8'), ['exports', 'require']);
  run(getters, lazyRequire);
  return getters;
}

/**
 * The exports of a compiled entry point, each of which loads its module when it is first read. A
 * bot uses few of the 300 modules, and loading them all takes half the time of a short run.
 */
function lazyExports(entryPoint: string): Exports {
  const getters = evaluateEntryPoint(entryPoint);
  const exports: Exports = {};
  for (const name of Object.keys(getters)) {
    // After the first read a plain value replaces the getter, which would slow down every call.
    const set = (value: unknown): unknown =>
      Object.defineProperty(exports, name, { value, writable: true })[name];
    const get = (): unknown => set(getters[name]);
    Object.defineProperty(exports, name, { get, set, enumerable: true, configurable: true });
  }
  return exports;
}

/** These imports resolve to the running copy, so a bot's project need not install the packages. */
const PROVIDED = /^(bgio-riichi|boardgame\.io)(\/|$)/;
const requireFromPackage = createRequire(__filename);

function provide(name: string): object {
  const isLarge = name === 'bgio-riichi' || name === 'bgio-riichi/bots';
  if (isLarge) return lazyExports(requireFromPackage.resolve(name));
  return { ...(requireFromPackage(name) as object) };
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
  fsCache: join(require.resolve('bgio-riichi/package.json'), '../node_modules/.cache/jiti'),
});

/** The file that `parent` would load for an import. Null if there is none, or if it is provided. */
export function resolveImport(name: string, parent: string): string | null {
  if (PROVIDED.test(name)) return null;
  const url = jiti.esmResolve(name, { parentURL: pathToFileURL(parent).href, try: true });
  return url?.startsWith('file:') ? fileURLToPath(url) : null;
}

/** The real paths that `loadModule` has loaded on this thread. Node never loads one twice. */
export const importedModules = new Set<string>();

/** The module's default export, or else all of its exports. */
export async function loadModule(path: string): Promise<unknown> {
  if (!existsSync(path)) throw new InputError(`${path}: no such file`);
  // Once the compiler has filled the young generation, V8 takes a game's objects for long-lived
  // ones and allocates them in old space. That halves the speed of the first run after each edit.
  setFlagsFromString('--no-allocation-site-pretenuring');
  try {
    const loaded = await whileLoading(path, () =>
      jiti.import<{ default?: { default?: unknown } } | null>(resolve(path)),
    );
    importedModules.add(realpathSync(path));
    // Node exposes a CommonJS module as `default`, so a compiled default export is nested twice.
    return loaded?.default?.default ?? loaded?.default ?? loaded;
  } catch (error) {
    const reason = formatErrorWithSource(error).split('\nRequire stack')[0].trim();
    throw toInputError(error, `${path} failed to load: ${reason}`);
  }
}
