// The record readers are large, so pages load this file only when they have a record to read.
import './no-eval';
import { messageOf } from '../../game/errors';
import { MAX_FILE_BYTES, tooLargeError } from '../../game/records/limits';
import { readRecord } from '../../game/records/read';
import { RecordMismatch, type Transcript } from '../../game/records/record';
import { replayRecord } from '../../game/records/replay';

export async function transcriptOf(source: Blob | string): Promise<Transcript> {
  if (source instanceof Blob && source.size > MAX_FILE_BYTES) throw tooLargeError();
  const content = source instanceof Blob ? new Uint8Array(await source.arrayBuffer()) : source;
  try {
    return replayRecord(readRecord(content), { lenient: true });
  } catch (error) {
    if (!(error instanceof RecordMismatch)) throw error;
    throw new Error(`${error.round}: ${messageOf(error)}`, { cause: error });
  }
}
