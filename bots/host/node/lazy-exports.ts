// An entry point loads some 300 files, and a bot needs few of them. That is half of a short run.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { compileFunction } from 'node:vm';

type Exports = Record<string | symbol, unknown>;

const isEntryPoint = (file: string): boolean => basename(dirname(file)) === 'entries';

/** Stands in for a module's exports, and loads them when one is first asked for. */
function deferred(load: () => Exports): Exports {
  let loaded: Exports | undefined;
  const exports = (): Exports => (loaded ??= load());
  return new Proxy<Exports>(
    {},
    {
      get: (_, name) => exports()[name],
      // These two are for `export *`.
      ownKeys: () => Object.keys(exports()),
      getOwnPropertyDescriptor: () => ({ enumerable: true, configurable: true, writable: true }),
    },
  );
}

/** An entry point only passes names on, through getters, so running it again makes nothing anew. */
function gettersOf(entryPoint: string): Exports {
  const requireBeside = createRequire(entryPoint);
  const requireLater = (name: string): Exports =>
    deferred(() => {
      const file = requireBeside.resolve(name);
      return isEntryPoint(file) ? gettersOf(file) : requireBeside(file);
    });
  const getters: Exports = {};
  const run = compileFunction(readFileSync(entryPoint, 'utf8'), ['exports', 'require']);
  run(getters, requireLater);
  return getters;
}

/** The exports of one of our compiled entry points. Each loads its file when it is first read. */
export function lazyExports(entryPoint: string): Exports {
  const getters = gettersOf(entryPoint);
  const exports: Exports = {};
  for (const name of Object.keys(getters)) {
    // A plain value takes the getter's place, which would slow down each call that a bot makes.
    const settle = (value: unknown): unknown =>
      Object.defineProperty(exports, name, { value, writable: true })[name];
    const get = (): unknown => settle(getters[name]);
    Object.defineProperty(exports, name, {
      get,
      set: settle,
      enumerable: true,
      configurable: true,
    });
  }
  return exports;
}
