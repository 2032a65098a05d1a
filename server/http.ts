// What the lobby's HTTP server and the terminal's have around their routes.
import type { Context, Middleware, Next } from 'koa';
import { InputError } from '../game/errors';
import { FORMATS, type RecordFormat } from '../game/records/formats';
import type { Gate } from './gate';
import type { Metrics } from './metrics';
import { sendWebClient } from './web-client';

function checkVisitor(ctx: Context, gate: Gate): void {
  if (!gate.allowsOrigin(ctx.req)) ctx.throw(403, 'this origin is not allowed');
  if (gate.visitorOf(ctx.req).requests.tryRemoveTokens(1)) return;
  const origin = ctx.get('Origin');
  const headers = { 'Retry-After': '5', ...(origin && { 'Access-Control-Allow-Origin': origin }) };
  ctx.throw(429, 'too many requests', { headers });
}

/** Answers an InputError with its message and status 400. */
export async function refuseBadInput(_ctx: Context, next: Next): Promise<void> {
  try {
    await next();
  } catch (error) {
    throw error instanceof InputError ? Object.assign(error, { status: 400, expose: true }) : error;
  }
}

export function frontDoor(gate: Gate, { registry }: Metrics): Middleware {
  return async (ctx, next) => {
    ctx.set('X-Content-Type-Options', 'nosniff');
    if (ctx.path === '/healthz') {
      ctx.body = { status: 'ok' };
      return;
    }
    checkVisitor(ctx, gate);
    if (ctx.path === '/metrics') {
      ctx.body = await registry.metrics();
      ctx.set('Content-Type', registry.contentType);
    } else if (!(await sendWebClient(ctx))) await next();
  };
}

/** Answers with a record as a file, in the format that the request asks for. */
export function sendRecord(
  ctx: Context,
  name: string,
  write: (format: RecordFormat) => string,
): void {
  const format = String(ctx.query.format ?? 'riichi') as RecordFormat;
  ctx.body = write(format);
  ctx.attachment(name + FORMATS[format]);
  ctx.type = FORMATS[format].endsWith('.json') ? 'json' : 'text';
}
