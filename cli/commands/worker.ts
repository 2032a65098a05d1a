import { Option, type Command } from 'commander';
import { formatCount } from '../../arena/report/text';
import { startQueueWorker } from '../../arena/run/node/queue/queue-worker';
import type { OfferedBots } from '../../bots/host/node/built-in';
import { offeredBotsOption, threadsOption } from '../options';
import { waitForStopSignal, printMessage } from '../output';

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
  const worker = await startQueueWorker(redis, threads, bot, printMessage);
  const stopping = waitForStopSignal();
  printMessage(`Waiting for games, with ${formatCount(worker.threads, 'thread')}.`);
  await stopping;
  await worker.close();
  process.exit();
}
