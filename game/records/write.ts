import { InputError, quote } from '../errors';
import { FORMATS, type RecordFormat } from './formats';
import { writeMjai } from './mjai/write';
import { checkTranscript, type Transcript } from './record';
import { writeRiichi } from './riichi/write';
import { writeTenhou, writeTenhouUrls } from './tenhou6/write';

const WRITERS: Readonly<Record<RecordFormat, (transcript: Transcript) => string>> = {
  riichi: writeRiichi,
  mjai: writeMjai,
  tenhou: writeTenhou,
  'tenhou-url': writeTenhouUrls,
};

/** Throws an InputError if the format cannot express the game's rules. */
export function writeRecord(transcript: Transcript, format: RecordFormat = 'riichi'): string {
  checkTranscript(transcript);
  if (Object.hasOwn(WRITERS, format)) return WRITERS[format](transcript);
  throw new InputError(
    `unknown format ${quote(format)}; the formats are ${Object.keys(FORMATS).join(', ')}`,
  );
}
