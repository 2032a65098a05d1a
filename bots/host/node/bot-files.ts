// Finds and hashes the files that make up a bot, without running any of them.
import { realpathSync } from 'node:fs';
import { basename, relative, resolve, sep } from 'node:path';
import { withFileName } from '../../../records/node/file-errors';
import { hashFile } from '../../../records/node/save';
import { isPythonPath } from '../actor-spec';
import {
  findPythonModule,
  isCode,
  isFile,
  isModel,
  isNamedAsOutput,
  isSource,
  listFolder,
  scanSource,
  statOf,
  type Scan,
} from './source-scan';

interface FileState extends Scan {
  /** Changes whenever the file is written, which saves hashing it again. */
  readonly stamp: string;
  readonly hash: string;
  /** This thread has imported these contents, so it will never read the file again. */
  isImported?: boolean;
}

/** An interpreter is installed on each machine separately, and is no more part of a bot than Node. */
const INTERPRETER = /^(node|python|pypy|ruby|java|sh|bash|env)[\d.]*(\.exe)?$/;
/** A word of a command line. `name=` and a redirection are words of their own. */
const WORD = /"([^"]*)"|'([^']*)'|[^\s"'=>;]+=?|>+/g;

/** By path. What a source refers to depends on its search path too. */
const dataStates = new Map<string, FileState>();
const sourceStates = new Map<string, FileState>();

/** Makes the next scan notice new files, such as one that an unchanged script already imports. */
export function forgetScans(): void {
  for (const [key, { isImported }] of sourceStates) if (!isImported) sourceStates.delete(key);
}

function scanFile(path: string, searchPath: readonly string[]): Scan {
  if (isSource(path)) return scanSource(path, searchPath);
  if (!path.endsWith('.onnx')) return { inputs: [] };
  const { onnxFiles } =
    require('../../models/node/onnx-files') as typeof import('../../models/node/onnx-files');
  return { inputs: onnxFiles(path).slice(1) };
}

/** A module that this thread has imported keeps the state that it had then: that code is playing. */
function readState(
  path: string,
  searchPath: readonly string[],
  isImported: boolean,
): FileState | undefined {
  const [states, key] = isSource(path)
    ? [sourceStates, [path, ...searchPath].join('\n')]
    : [dataStates, path];
  const known = states.get(key);
  if (isImported && known?.isImported) return known;
  const stats = statOf(path);
  if (!stats?.isFile()) return undefined;
  const stamp = [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join();
  if (known?.stamp === stamp) {
    // The file is as it was before the import, so these are the contents that were imported.
    known.isImported ||= isImported;
    return known;
  }
  const state = withFileName(path, () => ({
    stamp,
    hash: hashFile(path)!,
    ...scanFile(path, searchPath),
  }));
  if (!known?.isImported) states.set(key, state);
  return state;
}

function hasImported(path: string): boolean {
  // Python reads the file again whenever its process is restarted.
  if (isPythonPath(path)) return false;
  const { importedModules } = require('./load-module') as typeof import('./load-module');
  return importedModules.has(path) || path in require.cache;
}

/** Collects a bot's files, and describes its arguments with hashes in place of paths. */
export class BotFiles {
  /** The hash of each file, by its path from the working directory. */
  readonly hashes: Record<string, string> = {};
  /** The names of a bot file's positional arguments. */
  parameters: readonly string[] = [];
  private readonly writeTargets: string[] = [];
  private readonly cwd: string;

  /** `cwd` is the folder in which the bot's arguments are interpreted. */
  constructor(cwd: string) {
    this.cwd = resolve(cwd);
  }

  /** For a module that this thread imports. Node resolves its imports from its real location. */
  describeModule(path: string): unknown {
    if (!isFile(path)) return path;
    const states = this.addTree(realpathSync(path), true);
    this.parameters = states.find(({ parameters }) => parameters?.length)?.parameters ?? [];
    return states.map(({ hash }) => hash);
  }

  /** The value may be a path or a command line. `name` is the argument's, or the flag before it. */
  describeValue(value: string, name: string): unknown {
    const isCommand = /\s/.test(value) && !statOf(resolve(this.cwd, value));
    if (isCommand) {
      const words = [...value.matchAll(WORD)].map((match) => match[1] ?? match[2] ?? match[0]);
      return words.map((word, index) => {
        const flag = /^-|[=>]$/.test(words[index - 1] ?? '') ? words[index - 1] : '';
        return this.describeValue(word, flag.replace(/=$/, ''));
      });
    }
    if (INTERPRETER.test(basename(value))) return basename(value);
    const hashes = this.findFiles(value, name)
      .filter((path) => !this.isOutput(path, name))
      .map((path) => this.addTree(path, false).map(({ hash }) => hash));
    return hashes.length > 0 ? hashes : value;
  }

  private isOutput(path: string, name: string): boolean {
    if (isNamedAsOutput(path, name)) return true;
    if (isCode(path) || isModel(path)) return false;
    // As in `appendFileSync(this.history, …)`, or Python's `open(args.history, 'a')`.
    const field = `.${name.replace(/^-+/, '').replaceAll('-', '_')}`;
    return this.writeTargets.some((target) => target.endsWith(field) || path.endsWith('.jsonl'));
  }

  /** A folder stands for the model files in it. */
  private findFiles(word: string, flag: string): string[] {
    const modules = flag === '-m' ? findPythonModule(`${word}.__main__`, this.cwd) : [];
    if (modules.length > 0) return modules;
    const names = new Set(['0', '1', '2', '3'].map((seat) => word.replaceAll('{seat}', seat)));
    return [...names].flatMap((name) => {
      const path = resolve(this.cwd, name);
      if (isFile(path)) return [path];
      const isOutput = path === this.cwd || isNamedAsOutput(path, flag);
      return isOutput ? [] : listFolder(path).filter(isModel);
    });
  }

  /** Adds a file and all that it refers to, and returns their states in a fixed order. */
  private addTree(root: string, isModule: boolean): FileState[] {
    const tree = new Map<string, FileState>();
    /** `isImported` is null for a file that this thread does not run. */
    const visit = (path: string, folders: readonly string[], isImported: boolean | null): void => {
      if (tree.has(path)) return;
      if (isImported === false) isImported = hasImported(path);
      const state = readState(path, folders, isImported === true);
      if (!state) return;
      tree.set(path, state);
      const { hash, staticImports = [], lazyImports = [], writeTargets = [] } = state;
      const { inputs, searchPath = folders } = state;
      this.hashes[relative('.', path).replaceAll(sep, '/')] = hash;
      this.writeTargets.push(...writeTargets);
      for (const file of staticImports) visit(file, searchPath, isImported);
      for (const file of lazyImports) visit(file, searchPath, isImported && false);
      for (const file of inputs) visit(file, searchPath, null);
    };
    visit(root, [this.cwd], isModule ? false : null);
    return [...tree.values()];
  }
}
