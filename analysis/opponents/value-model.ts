import type { SeatView } from '../../game/engine/view';
import { furitenOf, winOf } from '../../game/engine/winning';
import { scoreWin } from '../../game/score/score';
import type { Kind, Tile } from '../../game/tiles/tile';
import { unseenDora, type OpponentInput } from '../features/table-summary';
import type { LinearModel } from '../models/linear-model';

export interface ValueInput extends OpponentInput {
  /** The dora that the winning tile itself adds. */
  readonly winningDora: number;
}

const knownDora = ({ opponent, winningDora }: ValueInput): number =>
  opponent.shownDora + winningDora;

/** The value of an opponent's ron, in thousands of the points that a non-dealer would receive. */
export const VALUE_MODEL: LinearModel<ValueInput> = {
  link: 'log',
  features: {
    base: () => 1,
    riichi: ({ opponent }) => opponent.inRiichi,
    ippatsu: ({ opponent }) => opponent.player.ippatsu,
    open: ({ opponent }) => opponent.calls > 0,
    calls: ({ opponent }) => opponent.calls,
    dealer: ({ opponent }) => opponent.isDealer,
    turns: ({ opponent }) => opponent.turns / 10,
    knownDora: (input) => Math.log(1 + knownDora(input)),
    openKnownDora: (input) => input.opponent.calls > 0 && Math.log(1 + knownDora(input)),
    unseenDora: ({ table }) => Math.log(1 + unseenDora(table)),
    riichiIndicators: ({ table, opponent }) =>
      opponent.inRiichi && Math.log(table.view.table.doraIndicators.length),
    secondValueHan: ({ opponent }) => Math.max(0, opponent.valueHan - 1),
    flush: ({ opponent }) => opponent.flush,
    onlyTriplets: ({ opponent }) => opponent.onlyTriplets,
  },
};

/** A cap on training targets, in thousands. One yakuman would otherwise outweigh many hands. */
const MAX_VALUE = 24;

/** The training target: what a ron would pay a non-dealer, in thousands, or 0 if illegal. */
export function ronValue(
  { table, hand }: SeatView,
  kind: Kind,
  uraAt: (index: number) => Tile,
): number {
  if (!hand.waits.includes(kind) || furitenOf(table, hand)) return 0;
  const ura = table.doraIndicators.map((_, index) => uraAt(index));
  const win = winOf({ ...table, offer: { tile: kind, source: 'discard' } }, hand, ura);
  const score = scoreWin(win, table.rules);
  if (!score) return 0;
  return Math.min(MAX_VALUE, score.points / (hand.seat === table.dealer ? 1500 : 1000));
}
