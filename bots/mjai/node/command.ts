// The command of an MjaiProcess, which no shell reads.
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { InputError, quote } from '../../../game/errors';

/** Splits at spaces outside quotes. A backslash is an ordinary character, as paths may need. */
export function splitCommand(command: string): string[] {
  const QUOTED = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(command.replace(QUOTED, ''))) {
    throw new InputError(`a quote is never closed in ${quote(command)}`);
  }
  const words = command.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(QUOTED, '$1$2'));
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** So that a mistyped command is one error, and not a fault at every decision. */
export function checkProgram(program: string, cwd = '.'): void {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) {
    throw new InputError(`there is no folder ${quote(cwd)}`);
  }
  // Windows has its own ways to find a program.
  if (process.platform === 'win32') return;
  const folders = program.includes('/') ? ['.'] : (process.env.PATH ?? '').split(delimiter);
  if (!folders.some((folder) => isExecutable(resolve(cwd, folder, program)))) {
    throw new InputError(`there is no program ${quote(program)} that can be run`);
  }
}
