// What the commands that use records say about them. `verify` has a report of its own.
import { InputError } from '../game/errors';
import { walkRecords, type FoundGame, type WalkOptions } from '../game/records/node/walk';
import { RecordMismatch, type Transcript } from '../game/records/record';
import type { RuleSettings } from '../game/rules/resolve';
import { CheckFailed, EXIT, tell } from './output';

type Failure = Extract<FoundGame, { error: Error }>;

/** A record that disagrees outweighs a file that cannot be read. */
export function exitCodeAfter(earlier: number, { error }: Failure): number {
  return error instanceof RecordMismatch ? EXIT.checkFailed : earlier || EXIT.badInput;
}

function explained({ name, error }: Failure): Error {
  return error instanceof RecordMismatch
    ? new CheckFailed(`${name} ${error.round}: ${error.message}`)
    : new InputError(`${name}: ${error.message}`);
}

/** The games at some paths. A bad file is skipped with a warning, unless it is the only file. */
export class UsableGames {
  skipped = 0;
  /** What the skipped files call for. */
  exitCode: number = EXIT.success;

  constructor(
    private readonly paths: readonly string[],
    private readonly options: WalkOptions,
  ) {}

  *[Symbol.iterator](): Generator<{ name: string; game: Transcript }> {
    const { paths, options } = this;
    for (const found of walkRecords(paths, options)) {
      if (!found.error) {
        for (const warning of found.game.warnings) tell(`warning: ${found.name}: ${warning}`);
        yield found;
      } else if (paths.length === 1 && [paths[0], 'the address'].includes(found.name)) {
        throw explained(found);
      } else {
        tell(`warning: skipped ${explained(found).message}`);
        this.skipped++;
        this.exitCode = exitCodeAfter(this.exitCode, found);
      }
    }
  }
}

/** For a command that takes one game. */
export function loadGame(path: string, changes: RuleSettings | undefined): Transcript {
  const [first, second] = new UsableGames([path], { changes, lenient: true });
  if (!first) throw new InputError(`no games found in ${path}`);
  if (second) throw new InputError(`${path} holds several games; name one of them`);
  return first.game;
}
