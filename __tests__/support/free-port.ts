import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';

/** A port on loopback, for a program that cannot pick one and say which. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}
