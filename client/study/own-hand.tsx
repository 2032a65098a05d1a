import type { ReactNode } from 'react';
import { seatWind } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { doraFrom } from '../../game/rules/tile-set';
import type { Tile } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { HighlightsContext, TileImage } from '../tiles/tile';

interface Props {
  readonly view: SeatView;
  readonly renderTile?: (tile: Tile, index: number) => ReactNode;
}

/** The concealed tiles of a decision, with the drawn tile or the tile on offer set apart. */
export function OwnHand({
  view,
  renderTile = (tile) => <TileImage tile={tile} />,
}: Props): ReactNode {
  const { t, windName } = useText();
  const { table, hand } = view;
  const dora = table.doraIndicators.map((indicator) => doraFrom(table.rules, indicator));
  const isDrawn = (index: number): boolean =>
    hand.drawn !== null && index === hand.tiles.length - 1;
  return (
    <HighlightsContext value={{ dora, pointed: null }}>
      <div className="own-hand" role="group" aria-label={t('study.hand')}>
        {hand.tiles.map((tile, index) => (
          <span key={index} data-apart={isDrawn(index)}>
            {renderTile(tile, index)}
          </span>
        ))}
        {table.offer && (
          <span data-apart>
            <TileImage tile={table.offer.tile} className="newest" />
          </span>
        )}
      </div>
      {table.offer && (
        <p className="muted offer-note">
          {t('study.offer', { name: windName(seatWind(table, table.turn)) })}
        </p>
      )}
    </HighlightsContext>
  );
}
