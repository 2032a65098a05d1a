// The command line of an MjaiProcess or a TensorProcess. No shell interprets it.
import { statSync } from 'node:fs';
import { basename, delimiter, resolve } from 'node:path';
import which from 'which';
import { InputError, quote } from '../../../game/errors';

export interface ProgramCommand {
  /** The program, followed by its arguments. */
  readonly argv: readonly string[];
  readonly cwd: string;
}

/** Splits at spaces outside quotes. `\`, `$` and `|` are ordinary characters, so paths survive. */
export function splitCommand(command: string): string[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(QUOTED, ''))) {
    throw new InputError(`a quote is never closed in ${quote(command)}`);
  }
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, '$1$2'));
}

export function checkCommand(command: unknown, example: string): string {
  if (typeof command === 'string' && command.trim() !== '') return command;
  throw new InputError(`it needs a command as text, as in ${example}`);
}

export function parseCommand(command: string, cwd: unknown): ProgramCommand {
  const folder = String(cwd ?? '.');
  // In `MjaiProcess("C:\My Bots\bot.cmd")`, the actor's parser has already removed the quotes.
  const isOnePath = basename(command) !== command && findProgram(command, folder) !== null;
  return { argv: isOnePath ? [command] : splitCommand(command), cwd: folder };
}

/** The absolute path of the executable that a child process started in `cwd` would run, or null. */
export function findProgram(program: string, cwd: string): string | null {
  // Windows spells it `Path`, and a worker thread's environment is case-sensitive even there.
  const searchPath = (process.env.PATH ?? process.env.Path ?? '').replaceAll('"', '');
  const folders = basename(program) === program ? searchPath.split(delimiter) : ['.'];
  if (process.platform === 'win32') folders.unshift('.');
  for (const folder of folders) {
    // On Windows, `which` also tries each extension in PATHEXT.
    const path = which.sync(resolve(cwd, folder, program), { nothrow: true });
    if (path) return path;
  }
  return null;
}

/** Makes a mistyped command one error at start-up, rather than a fault at every decision. */
export function checkRunnable({ argv: [program], cwd }: ProgramCommand): void {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`there is no folder ${quote(cwd)}`);
  }
  if (!findProgram(program, cwd)) {
    throw new InputError(`there is no program ${quote(program)} that can be run`);
  }
}
