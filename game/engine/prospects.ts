// The score of each wait of a tenpai hand, for hints and bots.
import { scoreWin, type Score } from '../score/score';
import type { Kind } from '../tiles/tile';
import { actionInfo, type Action } from './actions';
import { followEvent } from './follow';
import { furiten, unseenCopies, type SeatView } from './view';
import { winOf, type Furiten } from './winning';

/** One kind that completes a hand, and what a win on a plain copy of it would score. */
export interface WaitProspect {
  readonly kind: Kind;
  readonly unseen: number;
  /** When the hand has a yaku on this tile, not counting yaku of chance such as haitei. */
  readonly yaku: 'always' | 'tsumoOnly' | 'never';
  /** Null without a yaku, and in furiten. */
  readonly ron: Score | null;
  /** Null without a yaku. */
  readonly tsumo: Score | null;
}

/** What a hand waits for, and whether it is furiten. */
export interface Prospects {
  /** Empty unless the hand is tenpai. */
  readonly waits: readonly WaitProspect[];
  readonly furiten: Furiten | null;
}

function waitProspect(view: SeatView, kind: Kind, isFuriten: boolean): WaitProspect {
  const { table, hand } = view;
  const tiles = [...(hand.drawn === null ? hand.tiles : hand.tiles.slice(0, -1)), kind];
  const win = { ...winOf(table, hand), tiles, ippatsu: false, occasion: 'none' } as const;
  const ron = scoreWin({ ...win, tsumo: false }, table.rules);
  const tsumo = scoreWin({ ...win, tsumo: true }, table.rules);
  const yaku = ron ? 'always' : tsumo ? 'tsumoOnly' : 'never';
  return { kind, unseen: unseenCopies(view, kind), yaku, ron: isFuriten ? null : ron, tsumo };
}

/** The waits of the hand without its drawn tile. */
export function prospectsOf(view: SeatView): Prospects {
  const { waits } = view.hand;
  const reason = waits.length > 0 ? furiten(view) : null;
  return { waits: waits.map((kind) => waitProspect(view, kind, reason !== null)), furiten: reason };
}

/** `discard` is a legal discard or riichi. */
export function prospectsAfter(view: SeatView, discard: Action): Prospects {
  const { type, tiles, drawn } = actionInfo(discard);
  const riichi = type === 'riichi';
  return prospectsOf(
    followEvent(view, { type: 'discard', seat: view.seat, tile: tiles[0], drawn, riichi }),
  );
}
