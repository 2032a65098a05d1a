// Connects an MjaiClient to its host.
import { once } from 'node:events';
import { connect } from 'node:net';
import { InputError, messageOf } from '../../../game/errors';
import { RecordMismatch } from '../../../records/record';
import type { MjaiClient } from '../client';
import { BrokenLink, type Link } from '../link';
import { SocketLink, type Address } from './socket-link';
import { StreamLink } from './stream-link';

class EndOfInput extends BrokenLink {}

class StandardLink extends StreamLink {
  constructor() {
    super(process.stdin, process.stdout);
    process.stdin.on('end', () => this.fail(new EndOfInput('the input has ended')));
  }

  async close(): Promise<void> {
    process.stdin.destroy();
  }
}

async function converse(client: MjaiClient, link: Link, isDone: () => boolean): Promise<void> {
  try {
    for (let number = 1; !isDone(); number++) {
      const reply = await client.answer(await link.receive(Infinity)).catch((error: unknown) => {
        throw error instanceof InputError || error instanceof RecordMismatch
          ? new InputError(`message ${number}: ${error.message}`)
          : error;
      });
      if (reply !== null) link.send([reply]);
    }
  } finally {
    await client.dispose().finally(() => link.close('gently'));
  }
}

/** Plays as many games as the input holds. */
export async function playOnStandardStreams(client: MjaiClient): Promise<void> {
  try {
    await converse(client, new StandardLink(), () => false);
  } catch (error) {
    if (!(error instanceof EndOfInput)) throw error;
  }
}

/** Plays one game. */
export async function playOverTcp(client: MjaiClient, { host, port }: Address): Promise<void> {
  const socket = connect(port, host);
  await once(socket, 'connect').catch((error: NodeJS.ErrnoException) => {
    throw new InputError(`cannot connect to ${host}:${port}: ${error.code ?? messageOf(error)}`);
  });
  await converse(client, new SocketLink(socket), () => client.isOver);
}
