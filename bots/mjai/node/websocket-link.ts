// mjai over WebSocket, with one message in each text frame.
import type { IncomingMessage } from 'node:http';
import { WebSocket } from 'ws';
import { InputError, messageOf, quote } from '../../../game/errors';
import { LinkError, UnreachableError, excerpt } from '../link';
import { BufferedLink, MAX_LINE_LENGTH } from './stream-link';

/** Pings also keep a proxy from closing a connection that waits in a queue. */
const PING_SECONDS = 10;
const CONNECT_TIMEOUT_MS = 10_000;
/** How long the peer has to read the last message and disconnect. */
const LINGER_MS = 1000;
/** RiichiLab is reported to close with this code for a bad token. */
const BAD_TOKEN_CLOSE_CODE = 4001;

/** The host has turned the connection down, and would do so again. */
class RefusedError extends InputError {}

export class WebSocketLink extends BufferedLink {
  /** Whether this side has closed the link. */
  isClosed = false;
  readonly closed: Promise<unknown>;

  /** The link breaks once the peer has ignored its pings for `maxSilenceSeconds`. */
  constructor(
    readonly socket: WebSocket,
    maxSilenceSeconds: number,
  ) {
    super(socket);
    this.closed = new Promise((resolve) => socket.once('close', resolve));
    // Count pings instead of reading the clock, which also runs while this thread is busy.
    let unanswered = 0;
    const heartbeat = setInterval(() => {
      this.expectReply();
      if (PING_SECONDS * unanswered++ < maxSilenceSeconds) return socket.ping();
      this.fail(new LinkError(`the connection was silent for ${maxSilenceSeconds} s`));
      socket.terminate();
    }, 1000 * PING_SECONDS).unref();
    socket.on('pong', () => (unanswered = 0));
    socket.on('message', (data: Buffer, isBinary) => {
      unanswered = 0;
      if (!isBinary) this.push(data.toString());
    });
    socket.on('error', ({ message }) =>
      this.fail(new LinkError(`the connection broke: ${message}`)),
    );
    socket.on('close', (code) => {
      clearInterval(heartbeat);
      if (code === BAD_TOKEN_CLOSE_CODE) this.fail(new RefusedError('the host refused the token'));
      this.fail(new LinkError('the connection was closed'));
    });
  }

  /** Sends an `error` message, and closes the link. */
  closeWithError(message: string): Promise<void> {
    this.send([JSON.stringify({ type: 'error', message })]);
    return this.close();
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.fail(new LinkError('the connection was closed'));
    this.socket.close(1000);
    setTimeout(() => this.socket.terminate(), LINGER_MS).unref();
  }

  protected write(lines: readonly string[]): void {
    if (this.socket.readyState === WebSocket.OPEN) for (const line of lines) this.socket.send(line);
  }
}

/** The token is in use, too many requests were made, or the server is down behind its proxy. */
const isTemporary = (status: number): boolean => [408, 409, 429].includes(status) || status >= 500;

async function toRefusal(response: IncomingMessage): Promise<InputError> {
  const { statusCode: status = 0, statusMessage, headers } = response;
  let text = '';
  if (headers['content-type']?.startsWith('text/plain')) {
    for await (const chunk of response.setEncoding('utf8')) {
      if ((text += chunk).length > 1000) break;
    }
  }
  const message = `the host answered ${status}: ${excerpt(text.trim()) || statusMessage}`;
  return isTemporary(status) ? new LinkError(message) : new RefusedError(message);
}

export function connectToWebSocket(address: string, token: string): Promise<WebSocketLink> {
  const url = URL.canParse(address) ? new URL(address) : null;
  if (!url || url.hash) {
    throw new InputError(`${quote(address)} is not an address such as wss://HOST/ladders/ID/mjai`);
  }
  const socket = new WebSocket(url, {
    headers: { Authorization: `Bearer ${token}` },
    handshakeTimeout: CONNECT_TIMEOUT_MS,
    maxPayload: MAX_LINE_LENGTH,
  });
  return new Promise((resolve, reject) => {
    socket.once('open', () => resolve(new WebSocketLink(socket, 6 * PING_SECONDS)));
    socket.on('error', (error: NodeJS.ErrnoException) =>
      reject(
        new UnreachableError(`cannot connect to ${url.host}: ${error.code ?? messageOf(error)}`),
      ),
    );
    socket.once('unexpected-response', (_request, response) => {
      void toRefusal(response)
        .then(reject, (error: unknown) => reject(new LinkError(messageOf(error))))
        .finally(() => socket.terminate());
    });
  });
}
