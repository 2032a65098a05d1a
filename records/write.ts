import { InputError, quote } from '../game/errors';
import { FORMATS, type RecordFormat } from './formats';
import { recordError } from './messages';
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

const FORMATS_WITH_ALL_HANDS: readonly RecordFormat[] = ['riichi', 'tenhou', 'tenhou-url'];

/**
 * Writes a transcript as text in a record format. Throws an InputError if the format cannot express
 * the game. For `mortal`, it returns the uncompressed text of the `.json.gz` file.
 */
export function writeRecord(transcript: Transcript, format: RecordFormat = 'riichi'): string {
  checkTranscript(transcript);
  if (onlySeatOf(transcript) !== null && FORMATS_WITH_ALL_HANDS.includes(format)) {
    throw recordError('formatNeedsAllHands', { format });
  }
  if (Object.hasOwn(WRITERS, format)) return WRITERS[format](transcript);
  throw new InputError(
    `unknown format ${quote(format)}; the formats are ${Object.keys(FORMATS).join(', ')}`,
  );
}
