// The record readers are large, so pages load this file only when they have a record to read.
import './no-eval';
import { gzipSync } from 'fflate';
import { messageOf } from '../../game/errors';
import { MAX_FILE_BYTES, tooLargeError } from '../../game/records/limits';
import { readRecord } from '../../game/records/read';
import { RecordMismatch, type Transcript } from '../../game/records/record';
import { replayRecord } from '../../game/records/replay';
import { isGzip } from '../../game/records/unpack/streams';

/** A file as it is kept and sent: gzipped, unless it is so already. */
export async function pack(source: Blob | string): Promise<Uint8Array> {
  const file = new Blob([source]);
  if (file.size > MAX_FILE_BYTES) throw tooLargeError();
  const bytes = new Uint8Array(await file.arrayBuffer());
  // Without a time, the same file always packs to the same bytes.
  return isGzip(bytes) ? bytes : gzipSync(bytes, { level: 9, mtime: 0 });
}

export function transcriptOf(content: Uint8Array | string): Transcript {
  try {
    return replayRecord(readRecord(content), { lenient: true });
  } catch (error) {
    if (!(error instanceof RecordMismatch)) throw error;
    throw new Error(`${error.round}: ${messageOf(error)}`, { cause: error });
  }
}
