// The entry point of a StatisticsThread. Each of these calls would block the event loop.
import { luckOf } from '../../analysis/luck/luck';
import { quantiseLuck } from '../../arena/statistics/tally';
import { exposeToParent } from '../../arena/workers/node/expose';
import { readRecord } from '../../records/read-record';
import type { Transcript } from '../../records/record';
import { replayRecord } from '../../records/replay';
import type { GameResult, Summary } from '../ladder/documents';
import { summarise } from '../ladder/summary';

const api = {
  measure(record: string): { game: Transcript; luck: readonly number[] | undefined } {
    const game = replayRecord(readRecord(record));
    return { game, luck: luckOf(game)?.total };
  },

  measureSeats(record: string): Pick<GameResult, 'faults' | 'luck'> {
    const { game, luck } = api.measure(record);
    const { players, faults = [] } = game;
    return {
      faults: players.map((_, seat) => faults.filter((fault) => fault.seat === seat).length),
      luck: luck && quantiseLuck(luck),
    };
  },

  /** Each chunk is a list of results in JSON. */
  summarise(chunks: string[], previous: Pick<Summary, 'revision' | 'history'>): Summary {
    return summarise(
      chunks.flatMap((json) => JSON.parse(json) as GameResult[]),
      previous,
    );
  },
};

export type StatisticsApi = typeof api;
exposeToParent(api);
