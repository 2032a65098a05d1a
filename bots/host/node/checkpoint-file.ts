import { readFileSync, statSync } from 'node:fs';
import { loadCheckpoint, type Checkpoint } from '../../../analysis/evaluation/checkpoint';
import { checkWeights, type NeuralWeights } from '../../../analysis/neural/weights';
import { InputError } from '../../../game/errors';
import { decodeJson } from '../../../records/decode';
import { namingFile } from '../../../records/node/file-errors';
import { BUILT_IN_BOTS } from '../../built-in';
import type { Actor } from '../actor';
import { FILE_ARGUMENTS } from '../actor-spec';

const MAX_BYTES = 1024 * 1024;

/** Reads a small JSON file that one of our commands has fitted. */
export function readFittedFile<Model>(
  path: string,
  what: string,
  load: (json: unknown) => Model,
): Model {
  return namingFile(path, () => {
    const stats = statSync(path);
    if (!stats.isDirectory() && (!stats.isFile() || stats.size > MAX_BYTES)) {
      throw new InputError(`a ${what} is a file of at most 1 MB`);
    }
    return load(decodeJson(readFileSync(path)));
  });
}

export function readCheckpoint(path: string): Checkpoint {
  return readFittedFile(path, 'checkpoint', loadCheckpoint);
}

export function readWeights(path: string): NeuralWeights {
  return readFittedFile(path, 'set of weights', checkWeights);
}

const READERS = { checkpoint: readCheckpoint, weights: readWeights };

/** A user's own class may mean something else by the argument, unless it extends one of ours. */
function takesModelFile({ Bot }: Actor, argument: string): boolean {
  return Object.values(BUILT_IN_BOTS).some(
    (BuiltIn) =>
      (Bot === BuiltIn || Bot.prototype instanceof BuiltIn) &&
      (BuiltIn as { parameters?: string[] }).parameters?.includes(argument),
  );
}

/** Bots run in browsers too, so they take a file's contents where an ACTOR names the file. */
export function withFilesRead(actor: Actor): Actor {
  const options = { ...actor.options };
  for (const argument of FILE_ARGUMENTS) {
    if (!(argument in options) || !takesModelFile(actor, argument)) continue;
    options[argument] = READERS[argument](String(options[argument]));
  }
  return { ...actor, options };
}
