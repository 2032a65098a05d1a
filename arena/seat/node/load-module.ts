// Loads a user's .ts or .js file, wherever it lies.
import Module, { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isProvided } from './import-hook';

const load = createRequire(__filename);

type Resolver = (request: string, ...rest: unknown[]) => string;

let isPackageProvided = false;
let isCompilerRegistered = false;

/** A bot imports the very package that runs it, so it needs no installation of its own. */
function providePackage(): void {
  if (isPackageProvided) return;
  isPackageProvided = true;
  Module.register('./import-hook.js', pathToFileURL(__filename));
  redirectRequire();
}

function redirectRequire(): void {
  // Node 20 has no public hook for require.
  const loader = Module as unknown as { _resolveFilename: Resolver };
  const usual = loader._resolveFilename;
  loader._resolveFilename = (request, parent, ...rest) => {
    return usual.call(Module, request, isProvided(request) ? module : parent, ...rest);
  };
}

/** Types are not checked, and the user's tsconfig.json is not read. */
function registerCompiler(): void {
  if (isCompilerRegistered) return;
  isCompilerRegistered = true;
  (load('ts-node') as typeof import('ts-node')).register({
    transpileOnly: true,
    skipProject: true,
    skipIgnore: true,
    // Lets './helper.js' mean helper.ts, as it does to the compiler.
    experimentalResolver: true,
    compiler: load.resolve('typescript'),
    moduleTypes: { '/**/*.ts': 'cjs' },
    compilerOptions: {
      target: 'es2022',
      module: 'commonjs',
      moduleResolution: 'bundler',
      esModuleInterop: true,
    },
  });
  // The compiler's resolver has just taken the place of ours.
  redirectRequire();
}

export async function loadModule(path: string): Promise<unknown> {
  const file = resolve(path);
  providePackage();
  if (file.endsWith('ts')) {
    registerCompiler();
    return load(file) as unknown;
  }
  // The compiler would turn a plain import() into require(), which does not use the hook.
  const importModule = new Function('url', 'return import(url)') as (
    url: string,
  ) => Promise<{ default?: unknown }>;
  const exported = await importModule(pathToFileURL(file).href);
  return exported.default ?? exported;
}
