import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Seat, Table } from '../../game/engine/state';
import { isKan, meldKind, type MeldType } from '../../game/tiles/meld';
import { NORTH, kindOf } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { claimableTile } from '../table/model';
import { layOutMeld, type MeldSlot } from './meld-layout';
import { TileImage } from './tile';

interface MeldProps {
  readonly type: MeldType;
  readonly slots: readonly MeldSlot[];
  /** Highlights the tile that completed the kan, while others may rob it. */
  readonly isRobbable?: boolean;
}

export function MeldImage({ type, slots, isRobbable }: MeldProps): ReactNode {
  const { t } = useText();
  const renderSlot = (slot: MeldSlot, at: number): ReactNode => {
    if (slot === null || typeof slot === 'number') {
      const newest = isRobbable && type === 'closedKan' && at === 2;
      return <TileImage key={at} tile={slot} className={clsx({ newest })} />;
    }
    return (
      <span key={at} className="stack">
        {slot.map((tile, height) => (
          <TileImage
            key={height}
            tile={tile}
            isSideways
            className={clsx({ newest: isRobbable && height === 1 })}
          />
        ))}
      </span>
    );
  };
  return (
    <span className="meld" role="group" aria-label={t(`actions.${type}`)}>
      {slots.map(renderSlot)}
    </span>
  );
}

interface Props {
  readonly table: Readonly<Table>;
  readonly seat: Seat;
  /** Shows every extracted North, instead of one tile with a count. */
  readonly spreadsNorths?: boolean;
}

/** A seat's exposed tiles, from right to left: extracted Norths, then melds in the order called. */
export function Melds({ table, seat, spreadsNorths }: Props): ReactNode {
  const { t } = useText();
  const { melds, norths } = table.players[seat];
  if (melds.length + norths === 0) return null;
  const offer = table.turn === seat ? claimableTile(table) : null;
  const robbed = offer?.source.endsWith('Kan') ? kindOf(offer.tile) : null;
  const newest = offer?.source === 'north';
  return (
    <span className="melds">
      {norths > 0 && (
        <span className="norths" role="group" aria-label={t('actions.north')}>
          {Array.from({ length: spreadsNorths ? norths : 1 }, (_, index) => (
            <TileImage key={index} tile={NORTH} className={clsx({ newest })} />
          ))}
          {!spreadsNorths && norths > 1 && <b>{norths}</b>}
        </span>
      )}
      {melds.map((meld, index) => (
        <MeldImage
          key={index}
          type={meld.type}
          slots={layOutMeld(table, seat, meld)}
          isRobbable={isKan(meld) && meldKind(meld) === robbed}
        />
      ))}
    </span>
  );
}
