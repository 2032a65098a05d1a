// What the lobby's HTTP server and the terminal's have around their routes.
import type { Context, Middleware, Next } from 'koa';
import { InputError } from '../game/errors';
import { REFUSAL_CAUSE_HEADER, REFUSAL_HEADER } from '../protocol/lobby';
import { FORMATS, type RecordFormat } from '../records/formats';
import { fileContents } from '../records/node/save';
import type { Gate } from './gate';
import { Refusal, refusalFor } from './refusal';
import type { Services } from './services';
import { sendWebClient } from './web-client';

/** nginx accepts 4 kB of response headers by default. A longer cause is left out. */
const MAX_CAUSE_LENGTH = 3000;

/** JSON in printable ASCII, which is all that a header may contain. */
function toAsciiJson(value: object): string {
  const escape = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return JSON.stringify(value).replace(/[^ -~]/g, escape);
}

/** Converts a refusal to an error that Koa sends as plain text, with its codes in headers. */
function httpError({ status, message, code, cause }: Refusal, extraHeaders: object = {}): Error {
  const headers: Record<string, string> = { ...extraHeaders, [REFUSAL_HEADER]: code };
  const json = cause && toAsciiJson(cause);
  if (json && json.length <= MAX_CAUSE_LENGTH) headers[REFUSAL_CAUSE_HEADER] = json;
  return Object.assign(new Error(message), { status, expose: true, headers });
}

function checkVisitor(ctx: Context, gate: Gate): void {
  if (!gate.allowsOrigin(ctx.req)) ctx.throw(403, 'this origin is not allowed');
  if (gate.visitorOf(ctx.req).requests.tryRemoveTokens(1)) return;
  const origin = ctx.get('Origin');
  const headers = { 'Retry-After': '5', ...(origin && { 'Access-Control-Allow-Origin': origin }) };
  throw httpError(new Refusal('tooFast'), headers);
}

/** Answers an InputError with its message, and status 400 unless it is a Refusal with another. */
export async function refuseBadInput(_ctx: Context, next: Next): Promise<void> {
  try {
    await next();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // boardgame.io's CORS middleware leaves its headers on the error.
    throw httpError(refusalFor(error), (error as { headers?: object }).headers);
  }
}

export function frontDoor(gate: Gate, { metrics: { registry }, store }: Services): Middleware {
  return async (ctx, next) => {
    ctx.set('X-Content-Type-Options', 'nosniff');
    if (ctx.path === '/healthz') {
      const isWell = store.canWrite();
      ctx.status = isWell ? 200 : 503;
      ctx.body = isWell
        ? { status: 'ok' }
        : { status: 'failing', reason: 'changes cannot be saved' };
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
  ctx.body = fileContents(write(format), format);
  ctx.attachment(name + FORMATS[format]);
  ctx.type = /\.(json|gz)$/.exec(FORMATS[format])?.[1] ?? 'text';
}
