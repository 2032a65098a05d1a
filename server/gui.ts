// A local server through which a browser displays, or plays in, a terminal command's game.
import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { PassThrough } from 'node:stream';
import Koa, { type Context } from 'koa';
import type { Action } from '../game/engine/actions';
import { eventFor, type GameEvent } from '../game/engine/events';
import { firstView, followEvent } from '../game/engine/follow';
import { whyIllegal, type View } from '../game/engine/view';
import type { Tile } from '../game/tiles/tile';
import type { GuiMessage, GuiStart } from '../protocol/gui';
import type { DecisionNote } from '../records/notes';
import type { Transcript } from '../records/record';
import { writeRecord } from '../records/write';
import { sendWebClient } from './built-files';
import { handleInputErrors, sendRecord } from './http';

const HOST = '127.0.0.1';
const MAX_PAGES = 16;
/** How long to wait after the last page closes, in case it is only reloading. */
const RELOAD_GRACE_MILLISECONDS = 3000;

/** The message stream behind one URL: a game as one seat or a spectator sees it. */
export class GuiChannel {
  private readonly messages: GuiMessage[];
  private readonly pages = new Set<PassThrough>();
  private view: View;
  private transcript: Transcript | null = null;
  private resolveAction: ((action: Action) => void) | null = null;

  constructor(
    private readonly start: GuiStart,
    readonly address: string,
  ) {
    this.messages = [start];
    this.view = firstView(start.rules, start.seat);
  }

  /** Takes an unredacted event (and a deal's wall), and hides what the page may not see. */
  sendEvent(event: GameEvent, wall?: readonly Tile[] | null): void {
    const { seat, isOpen } = this.start;
    this.view = followEvent(this.view, event);
    this.send(
      isOpen ? { type: 'event', event, wall } : { type: 'event', event: eventFor(event, seat) },
    );
  }

  /** A bot's explanation reveals its hand, so it is sent only to a page that shows all hands. */
  sendNote(note: DecisionNote): void {
    if (this.start.isOpen) this.send({ type: 'note', note });
  }

  sendTranscript(transcript: Transcript): void {
    this.transcript = transcript;
    this.send({ type: 'record', transcript });
  }

  download(ctx: Context): void {
    if (!this.transcript) ctx.throw(409, 'a game has no record until it is over');
    sendRecord(ctx, 'game', (format) => writeRecord(this.transcript!, format));
  }

  /** Waits for a legal action from the page. */
  requestAction(): Promise<Action> {
    this.send({ type: 'ask', decision: this.view.table.decision });
    return new Promise((resolve) => (this.resolveAction = resolve));
  }

  /** Streams all past messages and then each new one, as server-sent events. */
  stream(ctx: Context): void {
    const page = new PassThrough();
    this.pages.add(page);
    ctx.res.once('close', () => this.pages.delete(page));
    ctx.type = 'text/event-stream';
    ctx.set('Cache-Control', 'no-store');
    ctx.body = page;
    page.write(formatServerEvent(this.messages));
  }

  receiveAction(ctx: Context): void {
    const [decision, action] = [ctx.query.decision, ctx.query.action].map(Number);
    if (!this.resolveAction || decision !== this.view.table.decision) {
      ctx.throw(409, 'that decision is over');
    }
    const refusal = whyIllegal(this.view, action);
    if (refusal) ctx.throw(400, refusal.message);
    this.resolveAction(action);
    this.resolveAction = null;
    ctx.status = 204;
  }

  private send(message: GuiMessage): void {
    this.messages.push(message);
    for (const page of this.pages) page.write(formatServerEvent([message]));
  }
}

function formatServerEvent(messages: readonly GuiMessage[]): string {
  return `data: ${JSON.stringify(messages)}\n\n`;
}

/** Listens on loopback only. A channel is protected by the random secret in its URL. */
export class GuiServer {
  private readonly channels = new Map<string, GuiChannel>();
  private readonly presence = new EventEmitter();
  private readonly http: Server;
  private pages = 0;
  private isAbandoned = false;
  private abandonTimer: NodeJS.Timeout | undefined;

  static async start(): Promise<GuiServer> {
    const server = new GuiServer();
    await once(server.http, 'listening');
    return server;
  }

  private constructor() {
    const app = new Koa();
    // Do not log an error when a page closes in mid-stream.
    app.silent = true;
    app.use(handleInputErrors).use((ctx) => this.respond(ctx));
    this.http = app.listen(0, HOST);
  }

  open(start: Omit<GuiStart, 'type'>): GuiChannel {
    const secret = randomBytes(12).toString('hex');
    const { port } = this.http.address() as AddressInfo;
    const channel = new GuiChannel(
      { type: 'start', ...start },
      `http://${HOST}:${port}/#/terminal/${secret}`,
    );
    this.channels.set(`/terminal/${secret}`, channel);
    return channel;
  }

  /** Resolves once at least one page has been opened and all pages have been closed. */
  async waitUntilAbandoned(): Promise<void> {
    if (!this.isAbandoned) await once(this.presence, 'left');
  }

  close(): void {
    this.http.close();
    this.http.closeAllConnections();
  }

  private async respond(ctx: Context): Promise<void> {
    const channel = this.channels.get(ctx.path);
    if (!channel) return void (await sendWebClient(ctx));
    if (ctx.method === 'POST') return channel.receiveAction(ctx);
    if (ctx.query.format) return channel.download(ctx);
    if (this.pages >= MAX_PAGES) ctx.throw(429, `at most ${MAX_PAGES} pages can be open`);
    this.trackPage(ctx);
    channel.stream(ctx);
  }

  private trackPage(ctx: Context): void {
    this.pages++;
    this.isAbandoned = false;
    clearTimeout(this.abandonTimer);
    ctx.res.once('close', () => {
      if (--this.pages > 0) return;
      this.abandonTimer = setTimeout(() => {
        this.isAbandoned = true;
        this.presence.emit('left');
      }, RELOAD_GRACE_MILLISECONDS).unref();
    });
  }
}
