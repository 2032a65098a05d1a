// Accepts a ladder's bots at `/ladders/:id/mjai`, on the lobby's own port.
import { STATUS_CODES, type IncomingMessage, type Server } from 'node:http';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type WebSocket } from 'ws';
import { WebSocketLink } from '../../bots/mjai/node/websocket-link';
import { RequestDialect } from '../../bots/mjai/request-dialect';
import { REFUSAL_HEADER } from '../../protocol/lobby';
import { trackConnection, tryAcceptConnection } from '../access-control';
import { bearerToken } from '../http';
import { ServerRefusal, toServerRefusal } from '../refusal';
import type { Services } from '../services';
import type { Matchmaker } from './matchmaker';

/** A bot that is thinking may not answer pings, so its clock's time is added to this. */
const MAX_SILENCE_SECONDS = 20;

function refuse(socket: Duplex, { code, message, status }: ServerRefusal): void {
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    'Content-Type: text/plain; charset=utf-8',
    `Content-Length: ${Buffer.byteLength(message)}`,
    `${REFUSAL_HEADER}: ${code}`,
  ];
  socket.on('error', () => undefined);
  socket.end(`${head.join('\r\n')}\r\n\r\n${message}`, () => socket.destroy());
}

export function acceptBots(http: Server, matchmaker: Matchmaker, services: Services): void {
  const { access, ladders, limits, metrics } = services;
  const server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    maxPayload: limits.maxMessageBytes,
    // A packet full of tiny frames must not be handled in one go.
    allowSynchronousEvents: false,
  });

  function accept(id: string, request: IncomingMessage, socket: Duplex, head: Buffer): void {
    const quota = access.quotaForRequest(request);
    if (!tryAcceptConnection(quota)) throw new ServerRefusal('tooFast', 'too many connections');
    const ladder = ladders.require(id);
    const queue = matchmaker.queueOf(ladder);
    const entrant = queue.authenticate(bearerToken(request));
    server.handleUpgrade(request, socket, head, (webSocket: WebSocket) => {
      const { turnSeconds, bankSeconds } = ladder.data.clock;
      const link = new WebSocketLink(webSocket, MAX_SILENCE_SECONDS + turnSeconds + bankSeconds);
      trackConnection(webSocket, quota, metrics);
      const countFrame = queue.add(entrant, { link, Dialect: RequestDialect, style: 'riichienv' });
      webSocket.on('ping', countFrame).on('pong', countFrame);
      webSocket.on('message', (_data, isBinary) => isBinary && countFrame());
    });
  }

  http.on('upgrade', (request, socket, head) => {
    const id = /^\/ladders\/([^/?]+)\/mjai\/?(?:\?|$)/.exec(request.url!)?.[1];
    try {
      if (id !== undefined) return accept(id, request, socket, head);
      if (request.url!.startsWith('/socket.io/')) return;
      throw new ServerRefusal('noLadder', 'bots connect to /ladders/ID/mjai');
    } catch (error) {
      metrics.refusals.inc();
      refuse(socket, toServerRefusal(error));
    }
  });
}
