import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Seat, Table } from '../../game/engine/state';
import { isKan, meldKind, type MeldType } from '../../game/tiles/meld';
import { NORTH, kindOf } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { contestedTile } from '../table/scene';
import { layOutMeld, type Place } from './meld-layout';
import { TileImage } from './tile';

interface MeldProps {
  readonly type: MeldType;
  readonly places: readonly Place[];
  /** Marks the tile that made it a kan, which others may rob. */
  readonly isContested?: boolean;
}

export function MeldImage({ type, places, isContested }: MeldProps): ReactNode {
  const { t } = useText();
  const draw = (place: Place, at: number): ReactNode => {
    if (place === null || typeof place === 'number') {
      const newest = isContested && type === 'closedKan' && at === 2;
      return <TileImage key={at} tile={place} className={clsx({ newest })} />;
    }
    return (
      <span key={at} className="stack">
        {place.map((tile, height) => (
          <TileImage
            key={height}
            tile={tile}
            isSideways
            className={clsx({ newest: isContested && height === 1 })}
          />
        ))}
      </span>
    );
  };
  return (
    <span className="meld" role="group" aria-label={t(`actions.${type}`)}>
      {places.map(draw)}
    </span>
  );
}

interface Props {
  readonly table: Readonly<Table>;
  readonly seat: Seat;
  /** Lays out every North, where otherwise one tile bears their number. */
  readonly spreadsNorths?: boolean;
}

/** What a seat has laid beside its hand: its Norths furthest right, and then its melds in order. */
export function Melds({ table, seat, spreadsNorths }: Props): ReactNode {
  const { t } = useText();
  const { melds, norths } = table.players[seat];
  if (melds.length + norths === 0) return null;
  const offer = table.turn === seat ? contestedTile(table) : null;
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
          places={layOutMeld(table, seat, meld)}
          isContested={isKan(meld) && meldKind(meld) === robbed}
        />
      ))}
    </span>
  );
}
