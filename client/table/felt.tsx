import { clsx } from 'clsx';
import { Fragment, type CSSProperties, type ReactNode } from 'react';
import type { Discard } from '../../game/engine/state';
import { useText } from '../locales/text';
import { Melds } from '../tiles/melds';
import { TileImage } from '../tiles/tile';
import { Centre } from './centre';
import { Nameplate } from './nameplate';
import {
  concealedTiles,
  contestedTile,
  endsInDraw,
  sideOf,
  type Scene,
  type SeatProps,
} from './scene';
import type { Announcements } from './use-announcements';

/** A hand that is only looked at. */
export function Concealed({ scene, seat }: SeatProps): ReactNode {
  const { t } = useText();
  const tiles = concealedTiles(scene, seat);
  const drawnAt = endsInDraw(scene.table, tiles) ? tiles.length - 1 : -1;
  return (
    <div
      className="concealed"
      role="group"
      aria-label={t('table.handOf', { name: scene.people[seat].name })}
    >
      {tiles.map((tile, index) => (
        <TileImage key={index} tile={tile} className={clsx({ apart: index === drawnAt })} />
      ))}
    </div>
  );
}

/** Six tiles a row; the third row takes all the rest. */
function River({ scene: { table, people }, seat }: SeatProps): ReactNode {
  const { t } = useText();
  const { river } = table.players[seat];
  const source = contestedTile(table)?.source ?? 'discard';
  const newestOrder = source === 'discard' ? table.discards - 1 : null;
  const rows = [river.slice(0, 6), river.slice(6, 12), river.slice(12)];

  const draw = ({ tile, drawn, riichi, called, order }: Discard): ReactNode => (
    <TileImage
      key={order}
      tile={tile}
      isSideways={riichi}
      className={clsx({ drawn, called, newest: order === newestOrder && !called })}
      notes={[
        riichi && t('calls.riichi'),
        drawn && t('table.drawnDiscard'),
        called && t('table.called'),
      ].filter((note) => note !== false)}
    />
  );
  return (
    <div className="river" role="group" aria-label={t('table.river', { name: people[seat].name })}>
      {rows.map((row, index) => (
        <div
          key={index}
          className="river-row"
          style={{ '--length': Math.max(1, row.length) } as CSSProperties}
        >
          {row.map(draw)}
        </div>
      ))}
    </div>
  );
}

interface Props {
  readonly scene: Scene;
  readonly calls: Announcements['calls'];
}

/** Everything on the cloth but the viewer's own hand. One seat is drawn, and turned four ways. */
export function Felt({ scene, calls }: Props): ReactNode {
  const { t } = useText();
  const { table, viewer } = scene;
  return (
    <div className="felt">
      <Centre scene={scene} />
      {table.players.map(({ riichi }, seat) => (
        <Fragment key={seat}>
          <Nameplate scene={scene} seat={seat} />
          <div className="seat" data-side={sideOf(scene, seat)} data-riichi={riichi !== 'none'}>
            {riichi !== 'none' && <i className="stick" role="img" aria-label={t('calls.riichi')} />}
            <River scene={scene} seat={seat} />
            {seat !== viewer && (
              <div className="rim">
                <Concealed scene={scene} seat={seat} />
                <Melds table={table} seat={seat} />
              </div>
            )}
          </div>
        </Fragment>
      ))}
      {calls.map(({ seat, call }) => (
        <div
          key={`${seat} ${call}`}
          className="call"
          data-side={sideOf(scene, seat)}
          data-call={call}
          aria-hidden
        >
          {t(`calls.${call}`)}
        </div>
      ))}
    </div>
  );
}
