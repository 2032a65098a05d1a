// The output streams, exit codes and signals of the command line.
import { once } from 'node:events';
import { printable } from '../arena/report/text';

export const EXIT = { success: 0, checkFailed: 1, badInput: 2, interrupted: 130 } as const;

/** Ends a command with its message and `EXIT.checkFailed`. */
export class CheckFailed extends Error {}

/** Writes results to standard output, and waits if its buffer is full. */
export async function write(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function print(line: string): Promise<void> {
  return write(`${line}\n`);
}

/** Writes a message to standard error. */
export function tell(line: string): void {
  process.stderr.write(`${printable(line)}\n`);
}

/** `riichi … | head` closes the pipe early, which is not an error. */
export function handleOutputErrors(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EPIPE') process.exit();
      if (stream === process.stdout) tell(`error: cannot write the output: ${error.message}`);
      process.exit(EXIT.badInput);
    });
  }
}

/** Resolves on Ctrl-C or SIGTERM, and replaces their default action of ending the process. */
export function stopRequested(): Promise<unknown> {
  return Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
}
