// Which sentence says truly what an option does in its position.
import type { Reason } from '../../analysis/expert/advice';
import { setsToMake } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { shantenOf } from '../../game/hand/shanten';
import type { adviceEn } from './en';

export function sentenceFor(
  { kind, shanten }: Reason,
  { table, hand, seat }: SeatView,
): keyof typeof adviceEn.reasons {
  const nearest = Math.max(0, shantenOf(hand.counts, setsToMake(table, seat)));
  if (kind === 'build' && shanten > nearest) return 'stepBack';
  if (kind === 'call' && shanten >= nearest) return 'callForShape';
  if (kind === 'fold' && table.players.some(({ riichi }) => riichi !== 'none')) {
    return 'foldToRiichi';
  }
  return kind;
}
