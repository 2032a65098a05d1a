import { InputError } from '../errors';
import { decodeText } from './decode';
import { readMjlog } from './mjlog/read';
import type { GameRecord } from './record';

/** Reads a record in any format that we know, telling which by its content. */
export function readRecord(file: Uint8Array | string): GameRecord {
  const text = decodeText(file).trim();
  if (text === '') throw new InputError('the file is empty');
  if (!text.startsWith('<'))
    throw new InputError('this is not a game record in a format that we know');
  const record = readMjlog(text);
  if (record.rounds.length === 0) throw new InputError('the record has no rounds');
  return record;
}
