// Measures the built command in processes of its own.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { median } from './compare';

export interface Run {
  readonly seconds: number;
  readonly peakMegabytes: number;
}

const COMMAND = join(__dirname, '..', 'dist', 'cli', 'main.js');

/** Node's arguments for running the command so that it reports its peak memory. */
export function commandArguments(args: readonly string[]): string[] {
  return ['--require', join(__dirname, 'report-memory.js'), COMMAND, ...args];
}

export function peakMegabytesIn(stderr: string): number {
  return Number(/maxRSS (\d+)/.exec(stderr)![1]) / 1024;
}

export function runCommand(args: readonly string[]): Run {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, commandArguments(args), {
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`riichi ${args.join(' ')} failed: ${stderr}`);
  return { seconds, peakMegabytes: peakMegabytesIn(stderr) };
}

export function simulateNops(games: number, threads: number): Run {
  const actors = [0, 1, 2, 3].flatMap((seat) => [`-${seat}`, 'Nop']);
  return runCommand(['simulate', '-s', '1', '-g', String(games), '-t', String(threads), ...actors]);
}

export function medianSeconds(args: readonly string[]): number {
  return median(Array.from({ length: 9 }, () => runCommand(args).seconds));
}
