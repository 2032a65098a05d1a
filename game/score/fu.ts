import type { TileSet } from '../hand/decompose';
import type { Rules } from '../rules/options';
import { EAST, isDragon, isOrphan, type Kind } from '../tiles/tile';
import type { Shape } from './shapes';
import type { Win } from './win';

/** One item in the breakdown of a hand's fu. */
export interface FuPart {
  readonly reason:
    'base' | 'sevenPairs' | 'closedRon' | 'tsumo' | 'wait' | 'pair' | 'set' | 'openMinimum';
  readonly fu: number;
  /** The set that earns it, where the reason is `set`. */
  readonly set: TileSet | null;
}

const part = (reason: FuPart['reason'], fu: number, set: TileSet | null = null): FuPart => ({
  reason,
  fu,
  set,
});

const BASE = part('base', 20);
const CLOSED_RON = part('closedRon', 10);
const TSUMO = part('tsumo', 2);
const WAIT = part('wait', 2);

/** How many yaku a triplet of this kind would be: 2 for a wind of both the seat and the round. */
export function yakuhaiValue(kind: Kind, winds: Pick<Win, 'roundWind' | 'seatWind'>): number {
  if (isDragon(kind)) return 1;
  return (kind === EAST + winds.roundWind ? 1 : 0) + (kind === EAST + winds.seatWind ? 1 : 0);
}

/** Whether the shape itself earns no fu. It is the yaku only in a closed hand. */
export function isPinfu(win: Win, { sets, pair, wait }: Shape): boolean {
  return (
    wait === 'twoSided' && sets.every((set) => set.type === 'run') && yakuhaiValue(pair!, win) === 0
  );
}

function fuOfSet({ type, kind, open }: TileSet): number {
  return 2 * (isOrphan(kind) ? 2 : 1) * (open ? 1 : 2) * (type === 'kan' ? 4 : 1);
}

export function fuParts(win: Win, shape: Shape, closed: boolean, rules: Rules): FuPart[] {
  if (shape.pair === null) return [part('sevenPairs', 25)];

  const earnsByWinning = win.tsumo ? !(closed && isPinfu(win, shape)) : closed;
  const parts = earnsByWinning ? [BASE, win.tsumo ? TSUMO : CLOSED_RON] : [BASE];
  for (let index = 0; index < 4; index++) {
    const set = shape.sets[index];
    if (set.type !== 'run') parts.push(part('set', fuOfSet(set), set));
  }
  const pairValue = yakuhaiValue(shape.pair, win);
  if (pairValue > 0) parts.push(part('pair', pairValue === 2 ? rules.doubleWindFu : 2));
  if (shape.wait !== 'twoSided' && shape.wait !== 'twoPairs') parts.push(WAIT);
  if (!closed && parts.length === 1) parts.push(part('openMinimum', 10));
  return parts;
}

/** The sum, rounded up to tens. Seven pairs stay at 25. */
export function totalFu(parts: readonly FuPart[]): number {
  const sum = parts.reduce((total, { fu }) => total + fu, 0);
  return parts[0].reason === 'sevenPairs' ? sum : Math.ceil(sum / 10) * 10;
}
