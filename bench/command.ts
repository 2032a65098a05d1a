// Measures the built command in processes of its own.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { median } from './compare';

export interface Run {
  readonly seconds: number;
  readonly peakMegabytes: number;
  readonly stdout: string;
}

const THIS_BUILD = join(__dirname, '..');

export function commandIn(build: string): string {
  return join(build, 'dist', 'cli', 'main.js');
}

/** Node's arguments for running the command so that it reports its peak memory. */
export function commandArguments(args: readonly string[], build = THIS_BUILD): string[] {
  return ['--require', join(__dirname, 'report-memory.js'), commandIn(build), ...args];
}

export function peakMegabytesIn(stderr: string): number {
  return Number(/maxRSS (\d+)/.exec(stderr)![1]) / 1024;
}

export function runCommand(args: readonly string[], build?: string): Run {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, commandArguments(args, build), {
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`riichi ${args.join(' ')} failed: ${stderr}`);
  return { seconds, peakMegabytes: peakMegabytesIn(stderr), stdout };
}

/** The arguments that play some games, and print their results as JSON. */
export function simulation(actors: readonly string[], games: number, threads: number): string[] {
  const seats = actors.flatMap((actor, seat) => [`-${seat}`, actor]);
  return ['simulate', '-s', '1', '-g', String(games), '-t', String(threads), '--json', ...seats];
}

export function simulateNops(games: number, threads: number): Run {
  return runCommand(simulation(['Nop', 'Nop', 'Nop', 'Nop'], games, threads));
}

export function medianSeconds(args: readonly string[], build?: string): number {
  return median(Array.from({ length: 9 }, () => runCommand(args, build).seconds));
}
