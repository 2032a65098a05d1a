import { readFileSync, statSync } from 'node:fs';
import { BUILT_IN_BOTS } from '../../../bots/built-in';
import { checkCheckpoint, type Checkpoint } from '../../../bots/evaluation/checkpoint';
import { InputError } from '../../../game/errors';
import { decodeJson } from '../../../game/records/decode';
import { namingFile } from '../../../game/records/node/file-errors';
import type { Actor } from '../actor';

const MOST_BYTES = 1024 * 1024;

/** Reads a small JSON file that one of our commands has fitted. */
export function readFittedFile<Fit>(
  path: string,
  what: string,
  check: (json: unknown) => Fit,
): Fit {
  return namingFile(path, () => {
    const stats = statSync(path);
    if (!stats.isDirectory() && (!stats.isFile() || stats.size > MOST_BYTES)) {
      throw new InputError(`a ${what} is a file of at most 1 MB`);
    }
    return check(decodeJson(readFileSync(path)));
  });
}

export function readCheckpoint(path: string): Checkpoint {
  return readFittedFile(path, 'checkpoint', checkCheckpoint);
}

/** A user's own class may mean something else by `checkpoint`, unless it extends one of ours. */
function takesOurCheckpoint({ Bot }: Actor): boolean {
  return Object.values(BUILT_IN_BOTS).some(
    (Ours) =>
      (Bot === Ours || Bot.prototype instanceof Ours) &&
      (Ours as { parameters?: string[] }).parameters?.includes('checkpoint'),
  );
}

/** Bots run in browsers too, so they take a checkpoint's contents where an ACTOR names its file. */
export function withCheckpointRead(actor: Actor): Actor {
  const path = actor.options?.checkpoint;
  if (!takesOurCheckpoint(actor)) return actor;
  return { ...actor, options: { ...actor.options, checkpoint: readCheckpoint(String(path)) } };
}
