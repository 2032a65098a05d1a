// `verify` on real games: beside the release that RIICHI_RELEASE names, and on archives.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { zipSync } from 'fflate';
import { filesAt } from '../records/node/files';
import { commandArguments, runCommand, type Run } from './command';
import { report } from './report';
import { DATA, GAMES } from './stats';

const MIB = 2 ** 20;

function compareWithRelease(release: string): void {
  // In this order, a machine that speeds up or slows down favours neither.
  const runs = [undefined, release, release, undefined].map((build) =>
    runCommand(['verify', ...GAMES], build),
  );
  const ours = (runs[0].seconds + runs[3].seconds) / 2;
  const theirs = (runs[1].seconds + runs[2].seconds) / 2;
  report(
    'verify beside the release',
    `${(theirs / ours).toFixed(2)}× (${ours.toFixed(1)} s against ${theirs.toFixed(1)} s)`,
    '1×, the same result',
    ours <= theirs && runs[0].stdout === runs[1].stdout,
  );
}

function compareZip(zip: string, unpacked: Run): void {
  const files = GAMES.flatMap((folder) => [...filesAt(folder)]);
  writeFileSync(
    zip,
    zipSync(Object.fromEntries(files.map((file) => [basename(file), readFileSync(file)]))),
  );
  const size = statSync(zip).size / MIB;
  const { peakMegabytes, stdout } = runCommand(['verify', zip]);
  report(
    'Peak memory, a zip and its folders',
    `${peakMegabytes.toFixed(0)} MB and ${unpacked.peakMegabytes.toFixed(0)} MB`,
    `within the zip's ${size.toFixed(0)} MB`,
    peakMegabytes <= unpacked.peakMegabytes + size && stdout === unpacked.stdout,
  );
}

function timeRefusal(zip: string): void {
  writeFileSync(zip, zipSync({ spaces: new Uint8Array(256 * MIB).fill(32) }));
  const started = performance.now();
  const { stderr } = spawnSync(process.execPath, commandArguments(['verify', zip]), {
    encoding: 'utf8',
  });
  const seconds = (performance.now() - started) / 1000;
  const isRefused = stderr.includes('the archive unpacks to more than the limit');
  report(
    'Refusing a zip of 256 MiB of spaces',
    `${seconds.toFixed(1)} s`,
    '3 s',
    isRefused && seconds < 3,
  );
}

export function benchRecords(): void {
  if (!existsSync(DATA)) return console.log(`Skipped records, as ${DATA} is missing.`);
  const release = process.env.RIICHI_RELEASE;
  if (release) compareWithRelease(resolve(release));
  else console.log('Skipped the comparison with the release, as RIICHI_RELEASE is not set.');

  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  try {
    compareZip(join(folder, 'games.zip'), runCommand(['verify', ...GAMES]));
    timeRefusal(join(folder, 'spaces.zip'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
