// HTTP middleware and helpers for the lobby server and the terminal's GUI server.
import type { IncomingMessage } from 'node:http';
import type { Context, Middleware, Next } from 'koa';
import { InputError } from '../game/errors';
import { REFUSAL_CAUSE_HEADER, REFUSAL_HEADER } from '../protocol/lobby';
import { FORMATS, type RecordFormat } from '../records/formats';
import { fileContents } from '../records/node/save';
import type { AccessControl } from './access-control';
import { sendWebClient } from './built-files';
import { ServerRefusal, toServerRefusal } from './refusal';
import type { Services } from './services';
import { hashKey } from './storage/match-data';

/** nginx accepts 4 kB of response headers by default. A longer cause is left out. */
const MAX_CAUSE_LENGTH = 3000;

/** JSON in printable ASCII, which is all that a header may contain. */
function toAsciiJson(value: object): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

function checkAccess(ctx: Context, access: AccessControl): void {
  if (!access.allowsOrigin(ctx.req)) ctx.throw(403, 'this origin is not allowed');
  if (access.quotaForRequest(ctx.req).requests.tryRemoveTokens(1)) return;
  const origin = ctx.get('Origin');
  const headers = { 'Retry-After': '5', ...(origin && { 'Access-Control-Allow-Origin': origin }) };
  throw Object.assign(new ServerRefusal('tooFast'), { headers });
}

export function bearerToken({ headers }: IncomingMessage): string {
  return /^Bearer +(.*)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
}

/** The client's address proves nothing: behind a proxy, every request comes from loopback. */
function checkMetricsToken(ctx: Context, token: string | undefined): void {
  if (!token) ctx.throw(404, 'metrics are off; start the server with --metrics-token');
  // Comparing hashes keeps the time taken from revealing the token.
  if (hashKey(bearerToken(ctx.req)) === hashKey(token)) return;
  ctx.throw(401, 'send the metrics token', { headers: { 'WWW-Authenticate': 'Bearer' } });
}

/** Responds to an InputError with its message as plain text, and its codes in headers. */
export async function handleInputErrors(_ctx: Context, next: Next): Promise<void> {
  try {
    await next();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { message, code, cause, status } = toServerRefusal(error);
    // `checkAccess` and boardgame.io's CORS middleware leave their headers on the error.
    const headers: Record<string, string> = { ...(error as { headers?: object }).headers };
    headers[REFUSAL_HEADER] = code;
    const json = cause && toAsciiJson(cause);
    if (json && json.length <= MAX_CAUSE_LENGTH) headers[REFUSAL_CAUSE_HEADER] = json;
    throw Object.assign(new Error(message), { status, expose: true, headers });
  }
}

/** Runs before the lobby's routes: access checks, `/healthz`, `/metrics` and the web client. */
export function createEntryMiddleware(
  { access, metrics, store }: Services,
  metricsToken: string | undefined,
): Middleware {
  return async (ctx, next) => {
    ctx.set('X-Content-Type-Options', 'nosniff');
    if (ctx.path === '/healthz') {
      const isHealthy = await store.canWrite();
      ctx.status = isHealthy ? 200 : 503;
      ctx.body = isHealthy
        ? { status: 'ok' }
        : { status: 'failing', reason: 'changes cannot be saved' };
      return;
    }
    checkAccess(ctx, access);
    if (ctx.path === '/metrics') {
      checkMetricsToken(ctx, metricsToken);
      ctx.body = await metrics.registry.metrics();
      ctx.set('Content-Type', metrics.registry.contentType);
    } else if (!(await sendWebClient(ctx))) await next();
  };
}

/** Sends a record as a download, in the format named by the query string. */
export function sendRecord(
  ctx: Context,
  name: string,
  write: (format: RecordFormat) => string,
): void {
  const format = String(ctx.query.format ?? 'riichi') as RecordFormat;
  ctx.body = fileContents(write(format), format);
  ctx.attachment(name + FORMATS[format]);
  ctx.type = /\.(json|gz)$/.exec(FORMATS[format])?.[1] ?? 'text';
}
