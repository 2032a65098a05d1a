// Lazy versions of the package's entry points, for users' bot files. A full entry point loads about
// 300 modules, which takes half the time of a short run, and a bot uses few of them.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { compileFunction } from 'node:vm';

type Exports = Record<string | symbol, unknown>;

const isEntryPoint = (file: string): boolean => basename(dirname(file)) === 'entries';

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
      return isEntryPoint(file) ? evaluateEntryPoint(file) : eagerRequire(file);
    });
  const getters: Exports = {};
  const run = compileFunction(readFileSync(entryPoint, 'utf8'), ['exports', 'require']);
  run(getters, lazyRequire);
  return getters;
}

/** The exports of a compiled entry point. Each export loads its module when it is first read. */
export function lazyExports(entryPoint: string): Exports {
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
