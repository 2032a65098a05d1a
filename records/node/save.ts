// Writes files so that a reader sees all of one or none of it, and no other game is ever lost.
import { randomUUID } from 'node:crypto';
import {
  accessSync,
  constants,
  linkSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { InputError } from '../../game/errors';
import { FORMATS, type RecordFormat } from '../formats';
import { namingFile } from './file-errors';

type Contents = string | Uint8Array;

function holds(path: string, contents: Contents): boolean {
  const stats = statSync(path);
  const bytes = Buffer.from(contents);
  return stats.isFile() && stats.size === bytes.length && readFileSync(path).equals(bytes);
}

function publish(temporary: string, path: string, contents: Contents): boolean {
  try {
    // Unlike a rename, a link fails if the name is taken, even by another process just now.
    linkSync(temporary, path);
    return true;
  } catch {
    if (statSync(path, { throwIfNoEntry: false })) return holds(path, contents);
    // Some file systems have no links.
    renameSync(temporary, path);
    return true;
  }
}

/** Returns false, and changes nothing, if the file exists with other content. */
export function saveFile(path: string, contents: Contents, { replace = false } = {}): boolean {
  return namingFile(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
    try {
      writeFileSync(temporary, contents);
      if (!replace) return publish(temporary, path, contents);
      renameSync(temporary, path);
      return true;
    } finally {
      rmSync(temporary, { force: true });
    }
  });
}

/** Lets long work fail at its start rather than at its end. */
export function checkWritable(path: string): void {
  namingFile(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(dirname(path), constants.W_OK);
    if (statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      throw new InputError('this is not a file');
    }
  });
}

/** Text such as a seed, made fit to be the name of a file. */
export function fileStem(text: string): string {
  return text.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, 60);
}

export interface RecordOutput {
  readonly folder: string;
  readonly format: RecordFormat;
}

/** What a file of this format holds, given the text of `writeRecord`. */
export function fileContents(text: string, format: RecordFormat): string | Buffer {
  return FORMATS[format].endsWith('.gz') ? gzipSync(text) : text;
}

/** Saves under the first of `stem`, `stem-2`, … that no other game has, and returns the path. */
export function saveRecord({ folder, format }: RecordOutput, stem: string, text: string): string {
  for (let number = 1; ; number++) {
    const path = join(
      folder,
      `${fileStem(stem)}${number > 1 ? `-${number}` : ''}${FORMATS[format]}`,
    );
    if (saveFile(path, fileContents(text, format))) return path;
  }
}
