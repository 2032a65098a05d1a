// Locates the build's output, and serves the web client from it.
import { dirname, join } from 'node:path';
import { send } from '@koa/send';
import type { Context } from 'koa';

/**
 * Resolves a path inside dist/. Browsers and worker threads cannot run TypeScript, so they use the
 * built files even when the server runs from source.
 */
export function builtPath(path: string): string {
  return join(dirname(require.resolve('bgio-riichi/package.json')), 'dist', path);
}

const root = builtPath('web');

const YEAR_MILLISECONDS = 365 * 24 * 60 * 60 * 1000;

/** The web client contacts no other host, and this policy makes the browser enforce that. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "img-src 'self' data:",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
].join('; ');

/** Serves a file of the web client. Returns false if the request is for something else. */
export async function sendWebClient(ctx: Context): Promise<boolean> {
  const isAsset = /^\/assets\/[\w.-]+$/.test(ctx.path);
  const isPage = ctx.path === '/' || ctx.path === '/index.html';
  if (!(isAsset || isPage) || !['GET', 'HEAD'].includes(ctx.method)) return false;

  ctx.vary('Accept-Encoding');
  ctx.set('Content-Security-Policy', CONTENT_SECURITY_POLICY);
  // Asset names contain a content hash, so assets can be cached indefinitely.
  const caching = isAsset ? { maxage: YEAR_MILLISECONDS, immutable: true } : {};
  await send(ctx, isAsset ? ctx.path : 'index.html', { root, ...caching }).catch(
    (error: { status?: number }) => {
      // The library's error message would expose a file system path.
      if (error.status === 404) ctx.throw(404, 'there is no such file');
      throw error;
    },
  );
  return true;
}
