// Loads a user's .ts or .js file, wherever it lies.
import Module, { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const load = createRequire(__filename);

type Resolver = (request: string, ...rest: unknown[]) => string;

let isPackageProvided = false;
let isCompilerRegistered = false;

/** A bot imports the very package that runs it, so it needs no installation of its own. */
function providePackage(): void {
  if (isPackageProvided) return;
  isPackageProvided = true;
  // Node 20 has no public hook for require.
  const loader = Module as unknown as { _resolveFilename: Resolver };
  const usual = loader._resolveFilename;
  loader._resolveFilename = (request, parent, ...rest) => {
    const isOurs = /^(bgio-riichi|boardgame\.io)(\/|$)/.test(request);
    return usual.call(Module, request, isOurs ? module : parent, ...rest);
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
    compiler: load.resolve('typescript'),
    moduleTypes: { '/**/*.ts': 'cjs' },
    compilerOptions: {
      target: 'es2022',
      module: 'commonjs',
      moduleResolution: 'bundler',
      esModuleInterop: true,
    },
  });
}

export async function loadModule(path: string): Promise<unknown> {
  const file = resolve(path);
  providePackage();
  if (file.endsWith('ts')) registerCompiler();
  try {
    return load(file) as unknown;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ERR_REQUIRE_ASYNC_MODULE') throw error;
    // The compiler would turn a plain import() into require().
    const importModule = new Function('url', 'return import(url)') as (
      url: string,
    ) => Promise<unknown>;
    return importModule(pathToFileURL(file).href);
  }
}
