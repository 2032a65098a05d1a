import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { actionInfo, type Action } from '../../game/engine/actions';
import type { Tile } from '../../game/tiles/tile';
import { useText } from '../locales/text';
import { concealedTiles, endsInDraw, type Scene } from '../table/scene';
import { TileImage } from '../tiles/tile';
import type { Grade } from './grades';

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

function discards(action: Action | undefined, tile: Tile): boolean {
  if (action === undefined) return false;
  const { type, tiles } = actionInfo(action);
  return (type === 'discard' || type === 'riichi') && tiles[0] === tile;
}

interface Props {
  readonly scene: Scene;
  /** Best first. A tile shows the best option that discards it. */
  readonly marks: readonly Mark[];
  readonly played?: Action;
}

/** The viewer's hand, with a bot's opinion of each tile. */
export function MarkedHand({ scene, marks, played }: Props): ReactNode {
  const { t } = useText();
  const tiles = concealedTiles(scene, scene.viewer);
  const drawnAt = endsInDraw(scene.table, tiles) ? tiles.length - 1 : -1;
  const isPlayed = (tile: Tile | null): boolean => tile !== null && discards(played, tile);
  const playedAt =
    played !== undefined && actionInfo(played).drawn ? drawnAt : tiles.findIndex(isPlayed);
  return (
    <div
      className="concealed marked"
      role="group"
      aria-label={t('table.handOf', { name: scene.people[scene.viewer].name })}
    >
      {tiles.map((tile, index) => {
        const mark = marks.find(({ action }) => tile !== null && discards(action, tile));
        const notes = [
          ...(index === playedAt ? [t('advice.played')] : []),
          ...(mark?.spoken ?? []),
        ];
        return (
          <span key={index} className={clsx({ apart: index === drawnAt })}>
            <span className="mark" aria-hidden>
              <b data-grade={mark?.grade}>{mark?.score}</b>
              {mark?.danger !== undefined && (
                <small data-high={mark.danger >= HIGH_DANGER}>{mark.danger}%</small>
              )}
            </span>
            <TileImage tile={tile} notes={notes} className={clsx({ newest: index === playedAt })} />
          </span>
        );
      })}
    </div>
  );
}
