// The standard streams, output files, exit codes and signals of the command line.
import { once } from 'node:events';
import type { Interface } from 'node:readline';
import { toPrintable } from '../arena/report/text';
import { InputError } from '../game/errors';
import { saveFile } from '../records/node/save';

export const EXIT = { success: 0, checkFailed: 1, badInput: 2, interrupted: 130 } as const;

/** Ends a command with its message and `EXIT.checkFailed`. */
export class CheckFailedError extends Error {}

/** Writes results to standard output, and waits if its buffer is full. */
export async function write(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

export function print(line: string): Promise<void> {
  return write(`${line}\n`);
}

/** Writes a message to standard error. */
export function printMessage(line: string): void {
  process.stderr.write(`${toPrintable(line)}\n`);
}

export function fileExistsError(path: string): InputError {
  return new InputError(`${path} already exists; add --force to overwrite it`);
}

/** Writes the file that `--output` names. */
export function saveOutput(path: string, contents: string | Uint8Array, force?: boolean): void {
  if (!saveFile(path, contents, { replace: force })) throw fileExistsError(path);
}

/** `riichi … | head` closes the pipe early, which is not an error. */
export function handleOutputErrors(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EPIPE') process.exit();
      if (stream === process.stdout) {
        printMessage(`error: cannot write the output: ${error.message}`);
      }
      process.exit(EXIT.badInput);
    });
  }
}

/** Resolves on Ctrl-C or SIGTERM, and replaces their default action of ending the process. */
export function waitForStopSignal(): Promise<unknown> {
  return Promise.race(['SIGINT', 'SIGTERM'].map((signal) => once(process, signal)));
}

let reader: Interface | undefined;
let lines: AsyncIterator<string> | undefined;

/** Prompts for a line of standard input. Returns null at the end of the input. */
export async function promptLine(text: string): Promise<string | null> {
  reader ??= (await import('node:readline')).createInterface({
    input: process.stdin,
    terminal: false,
  });
  lines ??= reader[Symbol.asyncIterator]();
  process.stdout.write(text);
  const { done, value } = (await lines.next()) as IteratorResult<string, undefined>;
  // A terminal echoes the newline that the user typed, but a pipe does not.
  if (done || !process.stdin.isTTY) process.stdout.write('\n');
  return done ? null : value.trim();
}

export function closeInput(): void {
  reader?.close();
  if (reader) process.stdin.destroy();
}

interface ProgressBar {
  update(done: number, status?: string): void;
  stop(): void;
}

const SILENT: ProgressBar = { update: () => undefined, stop: () => undefined };

/** Prints a message to standard error, after clearing any progress bar from the line. */
export function notify(message: string): void {
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  printMessage(message);
}

/** Shows a bar if standard error is a terminal. With no unit, `status` replaces the counts. */
export async function startProgress(total: number, unit: string | null): Promise<ProgressBar> {
  if (!process.stderr.isTTY) return SILENT;
  const { SingleBar, Presets } = await import('cli-progress');
  const counts = `{percentage}%  {value}/{total} ${unit}  {eta_formatted} left`;
  const format = `{bar} ${unit === null ? '{status}' : counts}`;
  const bar = new SingleBar(
    { format, clearOnComplete: true, etaBuffer: 100, linewrap: true },
    Presets.shades_classic,
  );
  bar.start(total, 0, { status: '' });
  return { update: (done, status) => bar.update(done, { status }), stop: () => bar.stop() };
}
