// A ladder's downloads: its standings as CSV, and its records as a zip.
import { Readable } from 'node:stream';
import type { Context } from 'koa';
import { formatPlayersCsv } from '../../arena/report/node/csv';
import type { Standing } from '../../protocol/ladders';
import { FORMATS } from '../../records/formats';
import { ServerRefusal } from '../refusal';
import type { Services } from '../services';
import type { Ladder } from './ladder';

export function sendStandings(ctx: Context, { id }: Ladder, standings: readonly Standing[]): void {
  // Whether a bot is connected is no part of the results.
  const rows = standings.map((own) =>
    Object.fromEntries(Object.entries(own).filter(([key]) => key !== 'status')),
  );
  ctx.attachment(`${id}-standings.csv`);
  // Without a byte-order mark, Excel garbles Japanese names.
  ctx.body = `\ufeff${formatPlayersCsv(rows)}`;
}

/** Streams the games that count, one at a time and no faster than the client reads them. */
export async function sendRecords(ctx: Context, ladder: Ladder, services: Services): Promise<void> {
  const { access, store, log } = services;
  const { Uint8ArrayReader, ZipWriter } = await import('@zip.js/zip.js');
  const quota = access.quotaForRequest(ctx.req);
  if (quota.downloads >= quota.maxDownloads) {
    throw new ServerRefusal('tooFast', 'this address has too many downloads under way');
  }
  const games = ladder.results.filter(({ isVoid }) => !isVoid);
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const body = Readable.fromWeb(readable);

  async function write(): Promise<void> {
    const zip = new ZipWriter(writable, { useWebWorkers: false });
    for (const { matchID, index, finishedAt } of games) {
      const record = await store.loadRecord(matchID, (await store.loadMatch(matchID))!);
      const name = `${String(index + 1).padStart(6, '0')}-${matchID}${FORMATS.riichi}`;
      if (!record) throw new Error(`match ${matchID} has no record`);
      await zip.add(name, new Uint8ArrayReader(Buffer.from(record)), {
        lastModDate: new Date(finishedAt),
      });
    }
    await zip.close();
  }

  quota.downloads++;
  write()
    .catch((err: unknown) => {
      if (!body.destroyed) log.error({ err, ladder: ladder.id }, 'an export failed');
      // The client must not take what it has for the whole file.
      ctx.res.destroy();
    })
    .finally(() => quota.downloads--);
  ctx.attachment(`${ladder.id}-records.zip`);
  ctx.body = body;
}
