import type { Command } from 'commander';
import { redirectStdoutToStderr } from '../../bots/host/node/console';
import { serveEnvironment, type SendReply } from '../../training/node/env/serve';
import { printMessage } from '../output';

/** How long a request in progress may continue after the client has closed standard input. */
const EXIT_GRACE_MS = 5000;

export function define(command: Command): void {
  command
    .addHelpText('after', "\nPython's bgio_riichi.VectorEnv runs this command. See docs/python.md.")
    .action(run);
}

async function run(): Promise<void> {
  const { stdin, stdout } = process;
  if (stdin.isTTY) {
    printMessage("Python's bgio_riichi.VectorEnv runs this command. Press Ctrl-C to exit.");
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
  await serveEnvironment(stdin, send);
  stdin.destroy();
}
