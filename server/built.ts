import { dirname, join } from 'node:path';

/**
 * The path of something that the build makes. Browsers and threads cannot run TypeScript, so they
 * get the built files even when the server itself is run from its source.
 */
export function builtPath(path: string): string {
  return join(dirname(require.resolve('bgio-riichi/package.json')), 'dist', path);
}
