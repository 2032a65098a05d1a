import { MjaiAdapter } from '../adapter';
import { LockStep } from '../dialects';
import type { Link, Trace } from '../link';
import { DEFAULT_TIMEOUT, checkSeconds, checkStyle, traceFor, type MjaiOptions } from './arguments';
import { EndpointPort } from './endpoint-port';
import { parseAddress, type Address } from './socket-link';

/** Where an `MjaiEndpoint` listens, and how long it waits. */
export interface MjaiEndpointOptions extends MjaiOptions {
  /** Where to listen: `host:port`, or a port on 127.0.0.1. */
  readonly addr?: string | number;
}

const DEFAULT_PORT = 11601;
/** Time for a person to start the client by hand. */
const DEFAULT_STARTUP = 60;

/** An mjai program that connects over TCP, once for each game. */
export class MjaiEndpoint extends MjaiAdapter {
  static readonly parameters = ['addr', 'timeout', 'startup', 'log', 'style'];
  /** Threads cannot share a port. */
  static readonly needsOneThread = true;

  readonly #address: Address;
  readonly #trace: Trace | undefined;
  readonly #timeout: number;
  #secondsToJoin: number;

  constructor(options: MjaiEndpointOptions = {}) {
    const { addr = DEFAULT_PORT } = options;
    const timeout = checkSeconds('timeout', options.timeout ?? DEFAULT_TIMEOUT);
    const startup = checkSeconds('startup', options.startup ?? DEFAULT_STARTUP);
    super(options, { Dialect: LockStep, timeout, startup, style: checkStyle(options.style) });
    this.#address = parseAddress(typeof addr === 'number' ? `127.0.0.1:${addr}` : String(addr));
    this.#trace = traceFor(options);
    this.#timeout = timeout;
    this.#secondsToJoin = startup;
  }

  /** Opens the port, so that a client can join before the first game. */
  async preflight(): Promise<void> {
    await EndpointPort.at(this.#address);
  }

  protected async connect(): Promise<Link> {
    const seconds = this.#secondsToJoin;
    // A game in progress does not wait long for a lost client to come back.
    this.#secondsToJoin = this.#timeout;
    const link = await (await EndpointPort.at(this.#address)).nextClient(seconds);
    link.trace = this.#trace;
    return link;
  }
}
