// Replays a record and measures its luck, which takes too long for the server's own thread.
import { parentPort } from 'node:worker_threads';
import { luckOf } from '../../analysis/luck/luck';
import { readRecord } from '../../records/read';
import type { Transcript } from '../../records/record';
import { replayRecord } from '../../records/replay';

export interface MeasuredGame {
  readonly game: Transcript;
  readonly luck: readonly number[] | undefined;
}

parentPort!.on('message', (record: string) => {
  const game = replayRecord(readRecord(record));
  parentPort!.postMessage({ game, luck: luckOf(game)?.total } satisfies MeasuredGame);
});
