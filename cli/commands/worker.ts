import { Option, type Command } from 'commander';
import { count } from '../../arena/report/text';
import { startQueueWorker } from '../../arena/run/node/queue/queue-worker';
import type { OfferedBots } from '../../bots/host/offered-bots';
import { offeredBotsOption, threadsOption } from '../options';
import { stopRequested, tell } from '../output';

interface Flags {
  readonly redis: string;
  readonly threads: number;
  readonly bot?: OfferedBots;
}

export function define(command: Command): void {
  command
    .addOption(
      new Option('--redis <url>', 'the Redis server that holds the queue')
        .env('RIICHI_REDIS')
        .makeOptionMandatory(),
    )
    .addOption(threadsOption())
    .addOption(offeredBotsOption())
    .action(run);
}

async function run({ redis, threads, bot = {} }: Flags): Promise<void> {
  const worker = await startQueueWorker({ url: redis, threads, bots: bot, notify: tell });
  const stopping = stopRequested();
  tell(`Waiting for games, with ${count(worker.threads, 'thread')}.`);
  await stopping;
  await worker.close();
  process.exit();
}
