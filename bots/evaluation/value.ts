import type { Kind } from '../../game/tiles/tile';
import type { Model } from './model';
import type { OpponentCase } from './tenpai';

export interface ValueCase extends OpponentCase {
  /** The dora that the winning tile itself brings. */
  readonly winningDora: number;
}

function unseenDora({ table: { dora, unseen } }: ValueCase): number {
  return dora.reduce((sum, indicators, kind: Kind) => sum + indicators * unseen[kind], 0);
}

const knownDora = ({ opponent, winningDora }: ValueCase): number =>
  opponent.shownDora + winningDora;

/** What a player's ron is worth, in the thousands of points that a non-dealer would get. */
export const VALUE: Model<ValueCase> = {
  link: 'log',
  features: {
    base: () => 1,
    riichi: ({ opponent }) => opponent.inRiichi,
    ippatsu: ({ opponent }) => opponent.player.ippatsu,
    open: ({ opponent }) => opponent.calls > 0,
    calls: ({ opponent }) => opponent.calls,
    dealer: ({ opponent }) => opponent.isDealer,
    turns: ({ opponent }) => opponent.turns / 10,
    knownDora: (of) => Math.log(1 + knownDora(of)),
    openKnownDora: (of) => of.opponent.calls > 0 && Math.log(1 + knownDora(of)),
    unseenDora: (of) => Math.log(1 + unseenDora(of)),
    riichiIndicators: ({ table, opponent }) =>
      opponent.inRiichi && Math.log(table.view.table.doraIndicators.length),
    secondValueHan: ({ opponent }) => Math.max(0, opponent.valueHan - 1),
    flush: ({ opponent }) => opponent.flush,
    onlyTriplets: ({ opponent }) => opponent.onlyTriplets,
  },
};
