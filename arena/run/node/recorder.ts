import { accessSync, constants, mkdirSync } from 'node:fs';
import { namingFile } from '../../../records/node/file-errors';
import { saveRecord, type RecordOutput } from '../../../records/node/save';
import { transcribe, type PlayedEvents } from '../../../records/transcript';
import { writeRecord } from '../../../records/write';

/** Fails before a game is played, rather than after, if its record could not be written. */
export function prepareOutput({ folder }: RecordOutput): void {
  namingFile(folder, () => {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

export function saveGame(output: RecordOutput, stem: string, game: PlayedEvents): string {
  return saveRecord(output, stem, writeRecord(transcribe(game), output.format));
}

export { transcribe, writeRecord };
