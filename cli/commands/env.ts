import type { Command } from 'commander';
import { redirectStdoutToStderr } from '../../bots/host/node/console';
import { answerQuery, isQuery } from '../../bots/python/node/queries';
import type { Reply } from '../../bots/python/rows';
import { serveEnvironment, type SendReply } from '../../training/node/env/serve';
import { printMessage } from '../output';
import type { RecordRequest } from '../python/records';

/** How long a request in progress may continue after the client has closed standard input. */
const EXIT_GRACE_MS = 5000;

export function define(command: Command): void {
  command
    .addHelpText('after', '\nThe Python package bgio_riichi runs this command. See docs/python.md.')
    .action(run);
}

/** The Python package's own requests, about hands, views and records. */
async function answerLibrary(request: unknown): Promise<Reply | undefined> {
  if (isQuery(request)) return answerQuery(request);
  if ((request as { type?: unknown } | null)?.type !== 'records') return undefined;
  return (await import('../python/records')).answerRecordRequest(request as RecordRequest);
}

async function run(): Promise<void> {
  const { stdin, stdout } = process;
  if (stdin.isTTY) {
    printMessage('The Python package bgio_riichi runs this command. Press Ctrl-C to exit.');
  }
  let deadline: NodeJS.Timeout | undefined;
  stdin.once('close', () => (deadline = setTimeout(() => process.exit(), EXIT_GRACE_MS).unref()));

  const write = redirectStdoutToStderr();
  const send: SendReply = (parts) =>
    new Promise((resolve) => {
      deadline?.refresh();
      stdout.cork();
      for (const part of parts.slice(0, -1)) write(part);
      write(parts.at(-1)!, () => resolve());
      stdout.uncork();
    });
  await serveEnvironment(stdin, send, answerLibrary);
  stdin.destroy();
}
