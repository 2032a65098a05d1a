import { createServer, type Socket } from 'node:net';
import { messageOf } from '../../../game/errors';
import { checkBotOptions } from '../../riichi-bot';
import { MjaiAdapter } from '../adapter';
import { LockstepDialect } from '../dialects';
import { LinkTimeoutError, type Link, type TraceListener } from '../link';
import { createTrace, resolveStyle, resolveTimeouts, type MjaiOptions } from './options';
import { SocketLink, listenForClients, parseAddress, type Address } from './socket-link';

/** The options of `MjaiEndpoint`: the address to listen on, and its time limits. */
export interface MjaiEndpointOptions extends MjaiOptions {
  /** Where to listen: `host:port`, or a port on 127.0.0.1. */
  readonly addr?: string | number;
}

const DEFAULT_PORT = 11601;
/** Long enough for a person to start the client by hand. */
const DEFAULT_STARTUP_SECONDS = 60;
const MAX_CONNECTIONS = 64;

/**
 * A listening port that assigns clients to waiting seats in order of arrival. It stays open between
 * games, so that a client can reconnect immediately, but does not keep the process alive.
 */
class EndpointServer {
  private static readonly servers = new Map<string, Promise<EndpointServer>>();

  private url = '';
  private readonly waitingClients = new Set<SocketLink>();
  private readonly waitingSeats = new Set<(client: SocketLink) => void>();

  /** Returns the server for an address, and starts it on first use. */
  static get({ host, port }: Address): Promise<EndpointServer> {
    const key = `${host} ${port}`;
    if (!this.servers.has(key)) {
      const starting = new EndpointServer().listen(host, port);
      starting.catch(() => this.servers.delete(key));
      this.servers.set(key, starting);
    }
    return this.servers.get(key)!;
  }

  nextClient(seconds: number): Promise<SocketLink> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.waitingSeats.delete(assign);
        reject(new LinkTimeoutError(`no client joined ${this.url} within ${seconds} s`));
      }, 1000 * seconds);
      const assign = (client: SocketLink): void => {
        clearTimeout(timer);
        resolve(client);
      };
      this.waitingSeats.add(assign);
      this.pair();
    });
  }

  private async listen(host: string, port: number): Promise<this> {
    const server = createServer((socket) => void this.accept(socket)).unref();
    server.maxConnections = MAX_CONNECTIONS;
    this.url = await listenForClients(server, host, port);
    console.error(`Waiting for mjai clients on ${this.url}`);
    return this;
  }

  private async accept(socket: Socket): Promise<void> {
    const client = new SocketLink(socket.unref());
    socket.on('close', () => this.waitingClients.delete(client));
    try {
      await client.handshake();
    } catch (error) {
      return client.closeWithError(messageOf(error));
    }
    this.waitingClients.add(client);
    this.pair();
  }

  private pair(): void {
    const [client] = this.waitingClients;
    const [assign] = this.waitingSeats;
    if (!client || !assign) return;
    this.waitingClients.delete(client);
    this.waitingSeats.delete(assign);
    assign(client);
  }
}

/** A bot that listens on a TCP port for an mjai client, which connects once for each game. */
export class MjaiEndpoint extends MjaiAdapter {
  static readonly parameters = ['addr', 'timeout', 'startup', 'log', 'style'];
  /** Threads cannot share a port. */
  static readonly needsOneThread = true;

  readonly #address: Address;
  readonly #trace: TraceListener | undefined;
  readonly #timeout: number;
  #joinTimeout: number;

  constructor(options: MjaiEndpointOptions = {}) {
    if (new.target === MjaiEndpoint) checkBotOptions(MjaiEndpoint, options);
    const { addr = DEFAULT_PORT } = options;
    const { timeout, startup } = resolveTimeouts(options, DEFAULT_STARTUP_SECONDS);
    super(options, { Dialect: LockstepDialect, timeout, startup, style: resolveStyle(options) });
    this.#address = parseAddress(typeof addr === 'number' ? `127.0.0.1:${addr}` : String(addr));
    this.#trace = createTrace(options);
    this.#timeout = timeout;
    this.#joinTimeout = startup;
  }

  /** Opens the port, so that a client can join before the first game. */
  async preflight(): Promise<void> {
    await EndpointServer.get(this.#address);
  }

  protected async connect(): Promise<Link> {
    const seconds = this.#joinTimeout;
    // Once the game has begun, a client has only the reply timeout in which to reconnect.
    this.#joinTimeout = this.#timeout;
    const link = await (await EndpointServer.get(this.#address)).nextClient(seconds);
    link.trace = this.#trace;
    return link;
  }
}
