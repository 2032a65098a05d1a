// The port of an MjaiEndpoint. It stays open between games, so that a client can come back at
// once, and seats with the same address take its clients in order. It keeps no process alive.
import { createServer, type Socket } from 'node:net';
import { messageOf } from '../../../game/errors';
import { TimedOut } from '../link';
import { SocketLink, listenForClients, type Address } from './socket-link';

const MAX_CONNECTIONS = 64;

export class EndpointPort {
  private static readonly open = new Map<string, Promise<EndpointPort>>();

  private url = '';
  private readonly clients = new Set<SocketLink>();
  private readonly seats = new Set<(client: SocketLink) => void>();

  static at({ host, port }: Address): Promise<EndpointPort> {
    const key = `${host} ${port}`;
    if (!this.open.has(key)) {
      const opening = new EndpointPort().listen(host, port);
      opening.catch(() => this.open.delete(key));
      this.open.set(key, opening);
    }
    return this.open.get(key)!;
  }

  nextClient(seconds: number): Promise<SocketLink> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        this.seats.delete(seat);
        reject(new TimedOut(`no client joined ${this.url} within ${seconds} s`));
      }, 1000 * seconds);
      const seat = (client: SocketLink): void => {
        clearTimeout(timer);
        resolve(client);
      };
      this.seats.add(seat);
      this.pair();
    });
  }

  private async listen(host: string, port: number): Promise<this> {
    const server = createServer((socket) => void this.admit(socket)).unref();
    server.maxConnections = MAX_CONNECTIONS;
    this.url = await listenForClients(server, host, port);
    console.error(`Waiting for mjai clients on ${this.url}`);
    return this;
  }

  private async admit(socket: Socket): Promise<void> {
    const client = new SocketLink(socket.unref());
    socket.on('close', () => this.clients.delete(client));
    try {
      await client.greet();
    } catch (error) {
      return client.refuse(messageOf(error));
    }
    this.clients.add(client);
    this.pair();
  }

  private pair(): void {
    const [client] = this.clients;
    const [seat] = this.seats;
    if (!client || !seat) return;
    this.clients.delete(client);
    this.seats.delete(seat);
    seat(client);
  }
}
