// Serves the built pages.
import { send } from '@koa/send';
import type { Context } from 'koa';
import { builtPath } from './built';

const root = builtPath('web');

const YEAR_MILLISECONDS = 365 * 24 * 60 * 60 * 1000;

/** The pages talk to no other host, and this makes the browser hold them to it. */
const POLICY = [
  "default-src 'self'",
  "img-src 'self' data:",
  "style-src 'self' 'unsafe-inline'",
  "base-uri 'none'",
].join('; ');

/** Answers a request for the pages' files. False if it asks for something else. */
export async function sendWebClient(ctx: Context): Promise<boolean> {
  const isAsset = /^\/assets\/[\w.-]+$/.test(ctx.path);
  const isPage = ctx.path === '/' || ctx.path === '/index.html';
  if (!(isAsset || isPage) || !['GET', 'HEAD'].includes(ctx.method)) return false;

  ctx.vary('Accept-Encoding');
  ctx.set('Content-Security-Policy', POLICY);
  // An asset's name changes with its content.
  const caching = isAsset ? { maxage: YEAR_MILLISECONDS, immutable: true } : {};
  await send(ctx, isAsset ? ctx.path : 'index.html', { root, ...caching }).catch(
    (error: { status?: number }) => {
      // The library's own error would name a path on this machine.
      if (error.status === 404) ctx.throw(404, 'there is no such file');
      throw error;
    },
  );
  return true;
}
