import { InputError, quote } from '../game/errors';
import { FORMATS, type RecordFormat } from './formats';
import { writeMjai } from './mjai/write';
import { checkTranscript, type Transcript } from './record';
import { writeRiichi } from './riichi/write';
import { writeTenhou, writeTenhouUrls } from './tenhou6/write';
import { onlySeatOf } from './transcript';

const WRITERS: Readonly<Record<RecordFormat, (transcript: Transcript) => string>> = {
  riichi: writeRiichi,
  mjai: writeMjai,
  mortal: (transcript) => writeMjai(transcript, 'akagi'),
  riichienv: (transcript) => writeMjai(transcript, 'riichienv'),
  tenhou: writeTenhou,
  'tenhou-url': writeTenhouUrls,
};

const NEED_EVERY_HAND: readonly RecordFormat[] = ['riichi', 'tenhou', 'tenhou-url'];

/**
 * Throws an InputError if the format cannot express the game.
 * For `mortal` it gives the text that a `.json.gz` file holds once unpacked.
 */
export function writeRecord(transcript: Transcript, format: RecordFormat = 'riichi'): string {
  checkTranscript(transcript);
  if (onlySeatOf(transcript) !== null && NEED_EVERY_HAND.includes(format)) {
    throw new InputError(`this is one seat's log, and the format ${format} needs every hand`);
  }
  if (Object.hasOwn(WRITERS, format)) return WRITERS[format](transcript);
  throw new InputError(
    `unknown format ${quote(format)}; the formats are ${Object.keys(FORMATS).join(', ')}`,
  );
}
