// mjai over TCP: addresses, sockets and the handshake.
import { once } from 'node:events';
import { connect, type AddressInfo, type Server, type Socket } from 'node:net';
import * as z from 'zod';
import { InputError, messageOf, quote } from '../../../game/errors';
import { MJAI_STYLES } from '../../../records/mjai/styles';
import { LinkError, UnreachableError, excerpt, tryParseJson } from '../link';
import { StreamLink } from './stream-link';

export const DEFAULT_ROOM = 'default';

const JOIN_TIMEOUT_SECONDS = 10;
/** How long the peer has to read the last line and disconnect. */
const LINGER_MS = 1000;

const HELLO = JSON.stringify({ type: 'hello', protocol: 'mjsonp', protocol_version: 3 });

const joinSchema = z.object({
  type: z.literal('join'),
  name: z.string().default('mjai'),
  room: z.string().default(DEFAULT_ROOM),
  style: z.enum(MJAI_STYLES).optional().catch(undefined),
});

export type Join = z.output<typeof joinSchema>;

export class SocketLink extends StreamLink {
  /** Whether this side has closed the link. */
  isClosed = false;
  readonly closed: Promise<unknown>;

  constructor(
    readonly socket: Socket,
    maxLineLength?: number,
  ) {
    super(socket, socket, maxLineLength);
    this.closed = new Promise((resolve) => socket.once('close', resolve));
    // Each message waits for the previous reply, so Nagle's algorithm would delay every exchange.
    socket.setNoDelay(true);
    socket.on('error', (error) =>
      this.fail(new LinkError(`the connection broke: ${error.message}`)),
    );
    socket.on('close', () => this.fail(new LinkError('the connection was closed')));
  }

  /** The host's side of the handshake: sends `hello`, and waits for `join`. */
  async handshake(): Promise<Join> {
    this.send([HELLO]);
    const line = await this.receive(JOIN_TIMEOUT_SECONDS);
    const join = joinSchema.safeParse(tryParseJson(line)).data;
    if (join) return join;
    throw new InputError(
      `expected {"type":"join","name":"bot","room":"${DEFAULT_ROOM}"}, not ${excerpt(line)}`,
    );
  }

  /** Sends an `error` message, and closes the link. */
  closeWithError(message: string): Promise<void> {
    this.send([JSON.stringify({ type: 'error', message })]);
    return this.close();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.fail(new LinkError('the connection was closed'));
    this.socket.end().unref();
    setTimeout(() => this.socket.destroy(), LINGER_MS).unref();
  }
}

export interface Address {
  readonly host: string;
  readonly port: number;
  readonly room: string;
}

/** Parses `mjsonp://host:port/room`. The scheme and the room are optional. */
export function parseAddress(text: string): Address {
  const full = text.includes('://') ? text : `mjsonp://${text}`;
  const url = URL.canParse(full) ? new URL(full) : null;
  if (!url || !['mjsonp:', 'tcp:'].includes(url.protocol) || url.port === '') {
    throw new InputError(
      `${quote(text)} is not an address such as mjsonp://127.0.0.1:11600/default`,
    );
  }
  return {
    host: url.hostname.replace(/^\[|\]$/g, ''),
    port: Number(url.port),
    room: url.pathname.slice(1) || DEFAULT_ROOM,
  };
}

export async function connectToHost({ host, port }: Address): Promise<SocketLink> {
  const socket = connect(port, host);
  await once(socket, 'connect').catch((error: NodeJS.ErrnoException) => {
    throw new UnreachableError(
      `cannot connect to ${host}:${port}: ${error.code ?? messageOf(error)}`,
    );
  });
  return new SocketLink(socket);
}

/** Starts listening, and returns the URL that clients connect to. */
export function listenForClients(server: Server, host: string, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    server.on('error', (error) =>
      reject(new InputError(`cannot listen on ${host}:${port}: ${messageOf(error)}`)),
    );
    server.listen(port, host, () => {
      const name = host.includes(':') ? `[${host}]` : host;
      resolve(`mjsonp://${name}:${(server.address() as AddressInfo).port}/${DEFAULT_ROOM}`);
    });
  });
}
