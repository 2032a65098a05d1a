// Reading records for the commands that take them.
import { namingFile } from '../game/records/node/file-errors';
import { readBytes } from '../game/records/node/files';
import { readRecord } from '../game/records/read';
import { RecordMismatch, type Transcript } from '../game/records/record';
import { replayRecord } from '../game/records/replay';
import type { RuleSettings } from '../game/rules/resolve';
import { CheckFailed, tell } from './output';

/** An address of Tenhou's viewer may stand in place of a file. */
function isUrl(source: string): boolean {
  return /^https?:\/\//.test(source);
}

export function nameOf(source: string): string {
  return isUrl(source) ? 'the address' : source;
}

export function replaySource(source: string, changes: RuleSettings | undefined): Transcript {
  return replayRecord(readRecord(isUrl(source) ? source : readBytes(source), changes));
}

/** For commands that need the game itself, and so must stop at a record that does not verify. */
export function loadGame(source: string, changes: RuleSettings | undefined): Transcript {
  const name = nameOf(source);
  try {
    const transcript = namingFile(name, () => replaySource(source, changes));
    for (const warning of transcript.warnings) tell(`warning: ${name}: ${warning}`);
    return transcript;
  } catch (error) {
    if (!(error instanceof RecordMismatch)) throw error;
    throw new CheckFailed(
      `${name} ${error.round}: ${error.message}\n` +
        'A record that disagrees with its rules is unsupported; --rules and --rule can state other rules.',
    );
  }
}
