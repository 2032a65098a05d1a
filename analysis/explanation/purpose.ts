// Chooses the sentence that says what an option does.
import { PASS } from '../../game/engine/actions';
import { setsToMake } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { shantenOf } from '../../game/hand/shanten';
import type { Advice } from '../expert/advice';
import { drawsAfterDiscard } from '../search/timeline';
import { isCall, obstacleAfter } from './facts';
import type { PURPOSES } from './sentences';

export type Purpose = keyof typeof PURPOSES;

/** With more tiles than this in the wall, the payment for tenpai is not yet worth a call. */
const LATE_TILES = 30;

export function purposeOf(view: SeatView, { action, reason }: Advice): Purpose {
  const { table, hand, seat } = view;
  const { kind, shanten } = reason;
  const before = Math.max(0, shantenOf(hand.counts, setsToMake(table, seat)));
  if (action === PASS) return 'pass';
  if (isCall(action) && kind !== 'lateTenpai' && obstacleAfter(view, action)) {
    return table.tilesLeft <= LATE_TILES && shanten < before ? 'callForTenpai' : 'callWithoutYaku';
  }
  switch (kind) {
    case 'call':
      return shanten < before ? 'call' : 'callForShape';
    case 'kan':
      return table.rules.kanDora ? 'kan' : 'kanWithoutDora';
    case 'fold':
      return table.players.some(({ riichi }) => riichi !== 'none') ? 'foldToRiichi' : 'fold';
    case 'build':
    case 'push':
    case 'tenpai': {
      if (shanten > before) return before === 0 ? 'breakTenpai' : 'stepBack';
      if (shanten > drawsAfterDiscard(table)) return 'tooFewDraws';
      if (kind !== 'tenpai') return kind;
      const obstacle = obstacleAfter(view, action);
      return obstacle === 'furiten' ? 'furitenTenpai' : obstacle ? 'tenpaiWithoutYaku' : 'tenpai';
    }
    default:
      return kind;
  }
}
