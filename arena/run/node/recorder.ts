// Writes the records of played games. It is loaded on demand, since the record writers are large.
import { accessSync, constants, mkdirSync } from 'node:fs';
import { withFileName } from '../../../records/node/file-errors';
import { saveRecord, type RecordOutput } from '../../../records/node/save';
import { transcribe, type PlayedEvents } from '../../../records/transcript';
import { writeRecord } from '../../../records/write';

/** Creates the output folder, so that an unwritable one fails before any game is played. */
export function prepareOutput({ folder }: RecordOutput): void {
  withFileName(folder, () => {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

export function saveGame(output: RecordOutput, stem: string, game: PlayedEvents): string {
  return saveRecord(output, stem, writeRecord(transcribe(game), output.format));
}

export { transcribe, writeRecord };
