// The file of `--resume`, whatever command keeps it.
import { readFileSync, statSync } from 'node:fs';
import { InputError, messageOf, quote } from '../../../game/errors';
import { hasField } from '../../../records/json';
import { namingFile } from '../../../records/node/file-errors';
import { checkWritable, saveFile } from '../../../records/node/save';

interface ResumeFormat<Progress> {
  readonly format: string;
  /** What keeps such a file, for a message. */
  readonly keptBy: string;
  /** A reader for each version from 1. The last is the one that is written. */
  readonly versions: readonly ((contents: unknown) => Progress)[];
}

export interface ResumeFile<Progress> {
  readonly earlier: Progress | null;
  /** Replaces the file in one step, so a run that is killed leaves a whole one. */
  save(progress: Progress): void;
}

/** A large league's totals, or those of many players, are far larger than a record may be. */
const MAX_BYTES = 500 * 2 ** 20;

function jsonIn(path: string): unknown {
  const text = new TextDecoder().decode(readFileSync(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`this is not JSON: ${messageOf(error)}`);
  }
}

/** Null if there is no such file yet. A file of anything else is refused, and so never replaced. */
function read<Progress>(path: string, kind: ResumeFormat<Progress>): Progress | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || (stats.isFile() && stats.size === 0)) return null;
  const contents = stats.isFile() && stats.size <= MAX_BYTES ? jsonIn(path) : null;
  if (!hasField(contents, 'format') || contents.format !== kind.format) {
    throw new InputError(`this is not the progress of ${kind.keptBy}`);
  }
  const { version } = contents as { version?: unknown };
  const reader = kind.versions.find((_, index) => version === index + 1);
  if (reader) return reader(contents);
  throw new InputError(`it has format version ${quote(version)}, which needs a newer release`);
}

export function openResumeFile<Progress extends object>(
  path: string,
  kind: ResumeFormat<Progress>,
): ResumeFile<Progress> {
  const earlier = namingFile(path, () => read(path, kind));
  checkWritable(path);
  const save = (progress: Progress): void => {
    const text = JSON.stringify({
      format: kind.format,
      version: kind.versions.length,
      ...progress,
    });
    saveFile(path, `${text}\n`, { replace: true });
  };
  return { earlier, save };
}
