import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { actionInfo, type Action } from '../../game/engine/actions';
import type { Tile } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { Concealed } from '../table/felt';
import { concealedTiles, drawnTileIndex, type SceneProps } from '../table/scene';
import { TileImage } from '../tiles/tile';
import type { Grade } from './reasons';

/** What is written over a tile about one option. */
export interface Mark {
  readonly action: Action;
  readonly score: string;
  /** The chance of dealing in, in percent. */
  readonly danger?: number;
  readonly grade?: Grade;
  /** The same for a screen reader. */
  readonly spoken: readonly string[];
}

/** In percent. */
const HIGH_DANGER = 5;

function discards(action: Action | undefined, tile: Tile | null): boolean {
  if (action === undefined) return false;
  const { type, tiles } = actionInfo(action);
  return (type === 'discard' || type === 'riichi') && tiles[0] === tile;
}

interface Props extends SceneProps {
  /** Best first. A tile shows the best option that discards it. */
  readonly marks: readonly Mark[];
  readonly played?: Action;
}

/** The viewer's hand, with a bot's opinion of each tile. */
export function MarkedHand({ scene, marks, played }: Props): ReactNode {
  const { t } = useText();
  const playedInfo = played === undefined ? undefined : actionInfo(played);
  const tiles = concealedTiles(scene, scene.viewer);
  const playedAt = playedInfo?.drawn
    ? drawnTileIndex(scene.table, tiles)
    : tiles.findIndex((tile) => discards(played, tile));
  const renderTile = (tile: Tile | null, index: number, className: string): ReactNode => {
    const mark = marks.find(({ action }) => discards(action, tile));
    const notes = [...(index === playedAt ? [t('advice.played')] : []), ...(mark?.spoken ?? [])];
    return (
      <span key={index} className={className}>
        <span className="mark" aria-hidden>
          <b data-grade={mark?.grade}>{mark?.score}</b>
          {mark?.danger !== undefined && (
            <small data-high={mark.danger >= HIGH_DANGER}>{mark.danger}%</small>
          )}
        </span>
        <TileImage tile={tile} notes={notes} className={clsx({ newest: index === playedAt })} />
      </span>
    );
  };
  return <Concealed scene={scene} seat={scene.viewer} className="marked" renderTile={renderTile} />;
}
