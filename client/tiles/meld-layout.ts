import { turnsAfter, type Seat, type Table, type TableMeld } from '../../game/engine/state';
import { isRed, without, type Tile } from '../../game/tiles/tile';

/** One upright tile (null if face down), or a stack of one or two that lie sideways. */
export type MeldSlot = Tile | null | readonly Tile[];

/** The direction of the player who discarded a called tile, as seen by the meld's owner. */
export const CALL_DIRECTIONS = ['left', 'across', 'right'] as const;
export type Giver = (typeof CALL_DIRECTIONS)[number];

/** Lays out a meld from its owner's left to right, with the called tile on the discarder's side. */
export function meldSlots(
  { tiles, called, added }: Pick<TableMeld, 'tiles' | 'called' | 'added'>,
  direction: Giver,
): MeldSlot[] {
  if (called === null) {
    const [first, second] = [...tiles.filter(isRed), ...tiles];
    return [null, first, second, null];
  }
  const stack = added === null ? [called] : [called, added];
  const upright: MeldSlot[] = without(tiles, stack);
  return upright.toSpliced({ left: 0, across: 1, right: upright.length }[direction], 0, stack);
}

export function layOutMeld(table: Readonly<Table>, owner: Seat, meld: TableMeld): MeldSlot[] {
  const distance = turnsAfter(table, owner, meld.from ?? owner);
  const isFromLeft = distance === table.players.length - 1;
  return meldSlots(meld, isFromLeft ? 'left' : distance === 1 ? 'right' : 'across');
}
