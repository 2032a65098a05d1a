// The overhead of running through Redis, compared with the same threads without it.
import { spawn, type ChildProcess } from 'node:child_process';
import { freePort } from '../__tests__/support/free-port';
import { commandArguments, runCommand, simulateNops, type Run } from './command';
import { report } from './report';

const MIN_RUN_SECONDS = 60;
const TARGET_SECONDS = 75;
const THREADS = 2;

/** Lengthens a local run until it lasts long enough. A short one understates the speed. */
function longLocalRun(): { games: number; run: Run } {
  for (let games = 20_000; ;) {
    const run = simulateNops(games, THREADS);
    if (run.seconds >= MIN_RUN_SECONDS) return { games, run };
    games = 10_000 * Math.ceil((games * TARGET_SECONDS) / run.seconds / 10_000);
  }
}

async function start(program: string, args: string[], readyText: string): Promise<ChildProcess> {
  const child = spawn(program, args);
  await new Promise<void>((resolve, reject) => {
    const watch = (data: Buffer): void => void (data.includes(readyText) && resolve());
    child.on('error', reject).on('exit', () => reject(new Error(`${program} stopped`)));
    child.stdout.on('data', watch);
    child.stderr.on('data', watch);
  });
  return child;
}

export async function benchQueue(): Promise<void> {
  const port = String(await freePort());
  const url = `redis://127.0.0.1:${port}`;
  const redis = await start(
    'redis-server',
    ['--bind', '127.0.0.1', '--port', port, '--save', ''],
    'Ready',
  );
  const worker = await start(
    process.execPath,
    commandArguments(['worker', '--redis', url, '-t', String(THREADS)]),
    'Waiting',
  );
  const queued = (games: number): Run =>
    runCommand([
      'simulate',
      '-s',
      '1',
      '-g',
      String(games),
      '--default-actor',
      'Nop',
      '--redis',
      url,
    ]);
  try {
    // ABBA order, so that a drift in the machine's speed favours neither.
    const { games, run: before } = longLocalRun();
    const [first, second, after] = [queued(games), queued(games), simulateNops(games, THREADS)];
    const [local, remote] = [
      (before.seconds + after.seconds) / 2,
      (first.seconds + second.seconds) / 2,
    ];
    const cost = `${(100 * (remote / local - 1)).toFixed(1)}% (${remote.toFixed(0)} s against ${local.toFixed(0)} s)`;
    report(`Queueing ${games.toLocaleString('en-US')} games`, cost, '10%', remote < 1.1 * local);

    const short = queued(games / 10).peakMegabytes;
    const peaks = `${short.toFixed(0)} MB and ${first.peakMegabytes.toFixed(0)} MB`;
    report(
      "Coordinator's memory, a tenth and all",
      peaks,
      'within 10%',
      first.peakMegabytes < 1.1 * short,
    );
  } finally {
    worker.kill();
    redis.kill();
  }
}
