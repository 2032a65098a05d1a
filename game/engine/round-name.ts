import type { RoundStart } from './state';

/** `E2-1` is East 2 with one honba. */
export function roundName({
  wind,
  dealer,
  honba,
}: Pick<RoundStart, 'wind' | 'dealer' | 'honba'>): string {
  return `${'ESWN'[wind]}${dealer + 1}-${honba}`;
}
