// `stats` compared with `verify`, on real games.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { runCommand } from './command';
import { report } from './report';

export const DATA = resolve(__dirname, '..', process.env.RIICHI_DATA || '../shared/data');
export const GAMES = ['4p', '3p'].map((folder) => join(DATA, 'mjlog', folder));
const REPEATS = 4;

export function benchStats(): void {
  if (!existsSync(DATA)) return console.log(`Skipped stats, as ${DATA} is missing.`);
  // ABBA order, so that a drift in the machine's speed favours neither.
  const runs = ['verify', 'stats', 'stats', 'verify'].map((name) => runCommand([name, ...GAMES]));
  const stats = (runs[1].seconds + runs[2].seconds) / 2;
  const verify = (runs[0].seconds + runs[3].seconds) / 2;
  const times = `${stats.toFixed(1)} s against ${verify.toFixed(1)} s`;
  report(
    'stats beside verify',
    `${(stats / verify).toFixed(2)}× (${times})`,
    '1.5×',
    stats <= 1.5 * verify,
  );

  const once = runs[1].peakMegabytes;
  const repeated = Array.from({ length: REPEATS }, () => GAMES).flat();
  const often = runCommand(['stats', ...repeated]).peakMegabytes;
  const peaks = `${once.toFixed(0)} MB and ${often.toFixed(0)} MB`;
  report(`Peak memory, once and ${REPEATS} times`, peaks, 'within 10%', often < 1.1 * once);
}
