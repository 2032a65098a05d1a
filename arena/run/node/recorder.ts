import { accessSync, constants, mkdirSync } from 'node:fs';
import type { RecordFormat } from '../../../game/records/formats';
import { checkMjaiCanExpress } from '../../../game/records/mjai/write';
import { namingFile } from '../../../game/records/node/file-errors';
import { saveRecord, type RecordOutput } from '../../../game/records/node/save';
import { transcribe, type PlayedEvents } from '../../../game/records/transcript';
import { writeRecord } from '../../../game/records/write';
import type { Rules } from '../../../game/rules/options';

/** Fails before a game is played, rather than after, if its record could not be written. */
export function prepareOutput({ folder, format }: RecordOutput, rules: Rules): void {
  if (format === 'mjai') checkMjaiCanExpress(rules);
  namingFile(folder, () => {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  });
}

export function saveGame(output: RecordOutput, stem: string, game: PlayedEvents): string {
  return saveRecord(output, stem, writeRecord(transcribe(game), output.format));
}

export { transcribe, writeRecord };
