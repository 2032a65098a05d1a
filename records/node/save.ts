// Writes files atomically, and by default never overwrites one that has other contents.
import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { InputError } from '../../game/errors';
import { FORMATS, type RecordFormat } from '../formats';
import { withFileName } from './file-errors';

type Contents = string | Uint8Array;

function hasContents(path: string, contents: Contents): boolean {
  const stats = fs.statSync(path);
  const bytes = Buffer.from(contents);
  return stats.isFile() && stats.size === bytes.length && fs.readFileSync(path).equals(bytes);
}

function publish(temporary: string, path: string, contents: Contents): boolean {
  try {
    // Unlike a rename, a link fails if the name exists, even in a race with another process.
    fs.linkSync(temporary, path);
    return true;
  } catch {
    if (fs.statSync(path, { throwIfNoEntry: false })) return hasContents(path, contents);
    // Some file systems have no links.
    fs.renameSync(temporary, path);
    return true;
  }
}

/** Returns false, and changes nothing, if the file exists with other content. */
export function saveFile(path: string, contents: Contents, { replace = false } = {}): boolean {
  return withFileName(path, () => {
    fs.mkdirSync(dirname(path), { recursive: true });
    const temporary = join(dirname(path), `.${randomUUID()}.tmp`);
    try {
      fs.writeFileSync(temporary, contents);
      if (!replace) return publish(temporary, path, contents);
      fs.renameSync(temporary, path);
      return true;
    } finally {
      fs.rmSync(temporary, { force: true });
    }
  });
}

/** Checks that a file can be written, so that a long job fails at its start and not at its end. */
export function checkWritable(path: string): void {
  withFileName(path, () => {
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.accessSync(dirname(path), fs.constants.W_OK);
    if (fs.statSync(path, { throwIfNoEntry: false })?.isFile() === false) {
      throw new InputError('this is not a file');
    }
  });
}

/** Makes text, such as a seed, safe to use as a file name. */
export function fileStem(text: string): string {
  return text.replace(/[^\p{L}\p{N}_-]/gu, '_').slice(0, 60);
}

export interface RecordOutput {
  readonly folder: string;
  readonly format: RecordFormat;
}

/** The file contents for the text of `writeRecord`: gzipped if the format requires it. */
export function fileContents(text: string, format: RecordFormat): string | Buffer {
  return FORMATS[format].endsWith('.gz') ? gzipSync(text) : text;
}

/** Saves as the first of `stem`, `stem-2`, … that no other game uses, and returns the path. */
export function saveRecord({ folder, format }: RecordOutput, stem: string, text: string): string {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${fileStem(stem)}-${number}` : fileStem(stem);
    const path = join(folder, name + FORMATS[format]);
    if (saveFile(path, fileContents(text, format))) return path;
  }
}
