// Lets a user's bot import this package without installing it. See load-module.ts.
import type { ResolveHook } from 'node:module';
import { pathToFileURL } from 'node:url';

export function isProvided(specifier: string): boolean {
  return /^(bgio-riichi|boardgame\.io)(\/|$)/.test(specifier);
}

/** Resolving as require does also finds boardgame.io's subpaths, which native imports cannot. */
export const resolve: ResolveHook = (specifier, context, next) =>
  next(isProvided(specifier) ? pathToFileURL(require.resolve(specifier)).href : specifier, context);
