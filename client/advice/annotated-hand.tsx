import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { actionInfo, type Action } from '../../game/engine/actions';
import type { Tile } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { concealedTiles, drawnTileIndex, type TableModelProps } from '../table/model';
import { ConcealedHand } from '../table/surface';
import { TileImage } from '../tiles/tile';
import type { Grade } from './classify';

/** A bot's evaluation of one option, shown above the tile that the option discards. */
export interface TileAnnotation {
  readonly action: Action;
  readonly score: string;
  /** The deal-in probability, in percent. */
  readonly danger?: number;
  readonly grade?: Grade;
  /** The score and the danger as text for screen readers. */
  readonly ariaNotes: readonly string[];
}

/** A deal-in probability from this value up is highlighted. */
const HIGH_DANGER_PERCENT = 5;

function discardsTile(action: Action | undefined, tile: Tile | null): boolean {
  if (action === undefined) return false;
  const { type, tiles } = actionInfo(action);
  return (type === 'discard' || type === 'riichi') && tiles[0] === tile;
}

interface Props extends TableModelProps {
  /** Sorted best first. Each tile shows the best option that discards it. */
  readonly marks: readonly TileAnnotation[];
  readonly played?: Action;
}

/** The viewer's hand, with a bot's evaluation above each tile. */
export function AnnotatedHand({ model, marks, played }: Props): ReactNode {
  const { t } = useText();
  const playedInfo = played === undefined ? undefined : actionInfo(played);
  const tiles = concealedTiles(model, model.viewer);
  const playedAt = playedInfo?.drawn
    ? drawnTileIndex(model.table, tiles)
    : tiles.findIndex((tile) => discardsTile(played, tile));
  const renderTile = (tile: Tile | null, index: number, className: string): ReactNode => {
    const mark = marks.find(({ action }) => discardsTile(action, tile));
    const notes = [...(index === playedAt ? [t('advice.played')] : []), ...(mark?.ariaNotes ?? [])];
    return (
      <span key={index} className={className}>
        <span className="mark" aria-hidden>
          <b data-grade={mark?.grade}>{mark?.score}</b>
          {mark?.danger !== undefined && (
            <small data-high={mark.danger >= HIGH_DANGER_PERCENT}>{mark.danger}%</small>
          )}
        </span>
        <TileImage tile={tile} notes={notes} className={clsx({ newest: index === playedAt })} />
      </span>
    );
  };
  return <ConcealedHand {...{ model, renderTile }} seat={model.viewer} className="marked" />;
}
