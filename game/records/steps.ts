// Helps readers to build steps from what their formats say.
import type { Seat, TableMeld } from '../engine/state';
import { meldKind, type MeldType } from '../tiles/meld';
import { kindOf, sortTiles, type Tile } from '../tiles/tile';
import type { RecordedStep } from './record';

/** A draw is from the dead wall if it follows a kan or a North. */
export function drawStep(earlier: readonly RecordedStep[], seat: Seat, tile: Tile): RecordedStep {
  const last =
    earlier.at(-1)?.type === 'indicator'
      ? earlier.findLast(({ type }) => type !== 'indicator')
      : earlier.at(-1);
  const replacement =
    last?.type === 'north' || (last?.type === 'meld' && last.meld.tiles.length === 4);
  return { type: 'draw', seat, tile, replacement };
}

/** A chi, pon or open kan; or, with no call, a closed kan. */
export function meldStep(
  seat: Seat,
  type: MeldType,
  own: readonly Tile[],
  call?: { readonly tile: Tile; readonly from: Seat },
): RecordedStep {
  const tiles = sortTiles(call ? [...own, call.tile] : own);
  return {
    type: 'meld',
    seat,
    meld: { type, tiles, called: call?.tile ?? null, from: call?.from ?? null, added: null },
  };
}

/** The rest of the kan is taken from its pon. If there is none, the engine will refuse the step. */
export function addedKanStep(
  earlier: readonly RecordedStep[],
  seat: Seat,
  added: Tile,
): RecordedStep {
  const melds = earlier.flatMap((step) =>
    step.type === 'meld' && step.seat === seat ? [step.meld] : [],
  );
  const pon: TableMeld | undefined = melds.find(
    (meld) => meld.type === 'pon' && meldKind(meld) === kindOf(added),
  );
  const tiles = sortTiles([...(pon?.tiles ?? []), added]);
  return {
    type: 'meld',
    seat,
    meld: { type: 'addedKan', tiles, called: pon?.called ?? null, from: pon?.from ?? null, added },
  };
}

/** No round has nearly this many, and the helpers above look back over them. */
export const MOST_STEPS = 500;
