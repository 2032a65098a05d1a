import { createServer, type Socket } from 'node:net';
import { messageOf } from '../../../game/errors';
import { cacheUnlessFailed } from '../../errors';
import { checkBotOptions } from '../../riichi-bot';
import { MjaiAdapter } from '../adapter';
import { LockstepDialect } from '../dialects';
import { LinkTimeoutError, type Link, type TraceListener } from '../link';
import { createTrace, resolveStyle, resolveTimeouts, type MjaiOptions } from './options';
import { SocketLink, listenForClients, parseAddress } from './socket-link';

/** The options of `MjaiEndpoint`: the address to listen on, and its time limits. */
export interface MjaiEndpointOptions extends MjaiOptions {
  /** Where to listen: `host:port`, or a port on 127.0.0.1. */
  readonly addr?: string | number;
}

const DEFAULT_PORT = 11601;
/** Long enough for a person to start the client by hand. */
const DEFAULT_STARTUP_SECONDS = 60;
const MAX_CONNECTIONS = 64;

type WaitForClient = (seconds: number) => Promise<SocketLink>;

/** A server stays open between games, so that a client can reconnect immediately. */
const servers = new Map<string, Promise<WaitForClient>>();

/** Assigns clients to waiting seats in order of arrival. It does not keep the process alive. */
async function listen(host: string, port: number): Promise<WaitForClient> {
  const waitingClients = new Set<SocketLink>();
  const waitingSeats = new Set<(client: SocketLink) => void>();

  function pair(): void {
    const [client] = waitingClients;
    const [assign] = waitingSeats;
    if (!client || !assign) return;
    waitingClients.delete(client);
    waitingSeats.delete(assign);
    assign(client);
  }

  async function accept(socket: Socket): Promise<void> {
    const client = new SocketLink(socket.unref());
    socket.on('close', () => waitingClients.delete(client));
    try {
      await client.handshake();
    } catch (error) {
      return client.closeWithError(messageOf(error));
    }
    waitingClients.add(client);
    pair();
  }

  const server = createServer((socket) => void accept(socket)).unref();
  server.maxConnections = MAX_CONNECTIONS;
  const url = await listenForClients(server, host, port);
  console.error(`Waiting for mjai clients on ${url}`);

  return (seconds) =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        waitingSeats.delete(assign);
        reject(new LinkTimeoutError(`no client joined ${url} within ${seconds} s`));
      }, 1000 * seconds);
      const assign = (client: SocketLink): void => {
        clearTimeout(timer);
        resolve(client);
      };
      waitingSeats.add(assign);
      pair();
    });
}

/** A bot that listens on a TCP port for an mjai client, which connects once for each game. */
export class MjaiEndpoint extends MjaiAdapter {
  static readonly parameters = ['addr', 'timeout', 'startup', 'log', 'style'];
  /** Threads cannot share a port. */
  static readonly needsOneThread = true;

  readonly #listen: () => Promise<WaitForClient>;
  readonly #trace: TraceListener | undefined;
  readonly #timeout: number;
  #joinTimeout: number;

  constructor(options: MjaiEndpointOptions = {}) {
    if (new.target === MjaiEndpoint) checkBotOptions(MjaiEndpoint, options);
    const { addr = DEFAULT_PORT } = options;
    const { timeout, startup } = resolveTimeouts(options, DEFAULT_STARTUP_SECONDS);
    super(options, { Dialect: LockstepDialect, timeout, startup, style: resolveStyle(options) });
    const { host, port } = parseAddress(typeof addr === 'number' ? `127.0.0.1:${addr}` : `${addr}`);
    this.#listen = () => cacheUnlessFailed(servers, `${host}:${port}`, () => listen(host, port));
    this.#trace = createTrace(options);
    this.#timeout = timeout;
    this.#joinTimeout = startup;
  }

  /** Opens the port, so that a client can join before the first game. */
  async preflight(): Promise<void> {
    await this.#listen();
  }

  protected async connect(): Promise<Link> {
    const seconds = this.#joinTimeout;
    // Once the game has begun, a client has only the reply timeout in which to reconnect.
    this.#joinTimeout = this.#timeout;
    const waitForClient = await this.#listen();
    const link = await waitForClient(seconds);
    link.trace = this.#trace;
    return link;
  }
}
