// Commands that we print, spelt so that they run when pasted into the user's shell.
import { realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';

const MAIN = join(dirname(require.resolve('bgio-riichi/package.json')), 'dist', 'cli', 'main.js');

/** Text as one argument: for a POSIX shell or, on Windows, for cmd and PowerShell. */
export function shellWord(text: string): string {
  if (process.platform === 'win32') {
    return /^\w[\w./\\:=-]*$|^-[\w-]+$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
  }
  // zsh expands a word that begins with `=`.
  return /^(?!=)[\w./:@+=,-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
}

/** The words with which the user started us, or others that do as well. */
function programWords(): string[] {
  const { PATH = '', INIT_CWD = process.cwd(), npm_command: npmCommand } = process.env;
  const started = process.argv[1] ?? '';
  const folder = dirname(started);
  if (basename(started) === 'riichi') {
    // npm puts such a folder on our PATH, but it is not on the user's.
    const isFromNpm = folder.endsWith(join('node_modules', '.bin'));
    // Where npx had to fetch this package, `npx riichi` would fetch another one of that name.
    const isFetched = realpathSync(started).includes('_npx');
    if (isFromNpm && npmCommand === 'exec' && !isFetched) return ['npx', 'riichi'];
    const isOnPath = PATH.split(delimiter).some((entry) => resolve(entry) === folder);
    if (!isFromNpm && isOnPath) return ['riichi'];
  }
  // An npm script may run in another folder than the user's.
  const path = relative(process.cwd(), MAIN);
  return ['node', INIT_CWD === process.cwd() && !path.startsWith('..') ? path : MAIN];
}

/** `riichi` with these arguments. */
export function riichiCommand(...words: readonly string[]): string {
  return [...programWords(), ...words].map(shellWord).join(' ');
}
