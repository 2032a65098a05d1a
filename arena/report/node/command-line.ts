// Formats the commands that we print, so that they can be pasted into sh, cmd or PowerShell.
import { existsSync, realpathSync } from 'node:fs';
import { basename, delimiter, dirname, join, relative, resolve } from 'node:path';

const MAIN = join(dirname(require.resolve('bgio-riichi/package.json')), 'dist', 'cli', 'main.js');

/** Needs no quotes in any shell. PowerShell splits `a,b` and `-a.b`, and zsh expands `=a`. */
const BARE_WORD = /^[\w./][\w./:=-]*$|^-[\w-]+$/;
/** Characters that keep a special meaning between double quotes in a POSIX shell. */
const POSIX_SPECIAL = /["$`!]|\\(?=["$`!\\\n]|$)/g;
/** The same for sh, cmd or PowerShell, which also treats typographic quotes as quotes. */
const WINDOWS_SPECIAL = /["$`!%“”„\p{Cc}]|\\(?=\\|$)/gu;

/** A script for `node -e` that turns each `~36~` back into its character and runs the command. */
const DECODER = String.raw`process.argv=process.argv.map(a=>a.replace(/~(\d+)~/g,(_,c)=>String.fromCharCode(c)));require(process.argv[1])`;

function quoteWord(word: string): string {
  if (BARE_WORD.test(word)) return word;
  // A backslash cannot escape `!` between double quotes, so that character goes outside them.
  return `"${word.replace(POSIX_SPECIAL, (sign) => (sign === '!' ? '"\\!"' : `\\${sign}`))}"`;
}

/** Null on Windows if a word needs escapes, since cmd and PowerShell have none in common. */
export function formatArguments(words: readonly string[]): string | null {
  const needsEscapes = words.some((word) => word.search(WINDOWS_SPECIAL) >= 0);
  return needsEscapes && process.platform === 'win32' ? null : words.map(quoteWord).join(' ');
}

/** Formats a command that avoids every special character, by encoding it for DECODER. */
function formatEncoded(args: readonly string[]): string {
  const encode = (sign: string): string => `~${sign.charCodeAt(0)}~`;
  const words = [MAIN, ...args].map((word) =>
    word.replaceAll('~', encode).replace(WINDOWS_SPECIAL, encode),
  );
  return ['node', '-e', DECODER, ...words].map(quoteWord).join(' ');
}

/** How the user invoked this program, or an equivalent that works in their shell. */
function programWords(): string[] {
  const { PATH = '', INIT_CWD = process.cwd(), npm_command: npmCommand } = process.env;
  const script = process.argv[1] ?? '';
  const folder = dirname(script);
  const isOnPath = (place: string): boolean =>
    PATH.split(delimiter).some((entry) => resolve(entry) === place);
  // The wheel's launcher names its interpreter, beside which pip puts the command.
  const python = process.env.PYTHON;
  if (python && MAIN.includes(join('bgio_riichi', '_npm'))) {
    const isInstalled = isOnPath(dirname(python)) && existsSync(join(dirname(python), 'riichi'));
    return isInstalled ? ['riichi'] : [python, '-m', 'bgio_riichi'];
  }
  if (basename(script) === 'riichi') {
    // npm adds node_modules/.bin to this process's PATH, but it is not on the user's.
    const isFromNpm = folder.endsWith(join('node_modules', '.bin'));
    // If npx had to download this package, `npx riichi` would download an unrelated one.
    const isDownloaded = realpathSync(script).includes('_npx');
    if (isFromNpm && npmCommand === 'exec' && !isDownloaded) return ['npx', 'riichi'];
    if (!isFromNpm && isOnPath(folder)) return ['riichi'];
  }
  // An npm script may run in a different folder from the user's, which needs an absolute path.
  const path = relative(process.cwd(), MAIN);
  return ['node', INIT_CWD === process.cwd() && !path.startsWith('..') ? path : MAIN];
}

/** Formats the command that runs `riichi` with these arguments. */
export function riichiCommand(...args: readonly string[]): string {
  return formatArguments([...programWords(), ...args]) ?? formatEncoded(args);
}
