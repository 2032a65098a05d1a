// Connects an MjaiClient to its host.
import { once } from 'node:events';
import { connect } from 'node:net';
import { InputError, messageOf } from '../../../game/errors';
import { RecordMismatch } from '../../../records/record';
import { toInputError } from '../../errors';
import type { MjaiClient } from '../client';
import { LinkError, type Link } from '../link';
import { SocketLink, type Address } from './socket-link';
import { StreamLink } from './stream-link';

class EndOfInputError extends LinkError {}

class StdioLink extends StreamLink {
  constructor() {
    super(process.stdin, process.stdout);
    process.stdin.on('end', () => this.fail(new EndOfInputError('the input has ended')));
  }

  async close(): Promise<void> {
    process.stdin.destroy();
  }
}

async function runClient(client: MjaiClient, link: Link, isDone: () => boolean): Promise<void> {
  try {
    for (let number = 1; !isDone(); number++) {
      const reply = await client.answer(await link.receive(Infinity)).catch((error: unknown) => {
        throw error instanceof InputError || error instanceof RecordMismatch
          ? toInputError(error, `message ${number}: ${error.message}`)
          : error;
      });
      if (reply !== null) link.send([reply]);
    }
  } finally {
    await client.dispose().finally(() => link.close('graceful'));
  }
}

/** Plays games until standard input ends. */
export async function playOverStdio(client: MjaiClient): Promise<void> {
  try {
    await runClient(client, new StdioLink(), () => false);
  } catch (error) {
    if (!(error instanceof EndOfInputError)) throw error;
  }
}

/** Plays one game. */
export async function playOverTcp(client: MjaiClient, { host, port }: Address): Promise<void> {
  const socket = connect(port, host);
  await once(socket, 'connect').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`cannot connect to ${host}:${port}: ${error.code ?? messageOf(error)}`);
  });
  await runClient(client, new SocketLink(socket), () => client.isOver);
}
