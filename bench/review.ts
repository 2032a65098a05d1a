// How `review` of many games scales with threads, and its memory with the number of games.
import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { runCommand, simulateArguments, type Run } from './command';
import { formatRate, report } from './report';

const ACTORS = ['EfficiencyBot', 'PolicyBot', 'PolicyBot', 'PolicyBot'];
const GAMES = { few: 150, many: 600 };

export function benchReview(): void {
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  const cores = availableParallelism();
  const review = (games: number, threads: number): Run =>
    runCommand([
      'review',
      join(folder, String(games)),
      '--player',
      ACTORS[0],
      '-t',
      String(threads),
    ]);
  try {
    for (const games of Object.values(GAMES)) {
      const out = ['--rule', 'length=east', '--out', join(folder, String(games))];
      runCommand([...simulateArguments(ACTORS, games, cores), ...out]);
    }
    const [one, few, many] = [
      review(GAMES.few, 1),
      review(GAMES.few, cores),
      review(GAMES.many, cores),
    ];
    const speedUp = one.seconds / few.seconds;
    const figure = `${speedUp.toFixed(2)}× one thread (${formatRate(GAMES.few / few.seconds)})`;
    report(`review on ${cores} threads`, figure, `${0.75 * cores}×`, speedUp >= 0.75 * cores);
    const peaks = `${few.peakMegabytes.toFixed(0)} MB and ${many.peakMegabytes.toFixed(0)} MB`;
    const isFlat = many.peakMegabytes < 1.1 * few.peakMegabytes;
    report(`Peak memory, ${GAMES.few} and ${GAMES.many} games`, peaks, 'within 10%', isFlat);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
