import { clsx } from 'clsx';
import { Bot, User, WifiOff } from 'lucide-react';
import { Fragment, useState, type CSSProperties, type ReactNode } from 'react';
import { seatWind, type Discard, type Seat, type Table } from '../../game/engine/state';
import type { Tile } from '../../game/tiles/tile';
import { Select } from '../common/controls';
import { formatSigned, formatPoints, useText } from '../locales/text';
import { Melds } from '../tiles/melds';
import { TileImage } from '../tiles/tile';
import {
  claimableTile,
  concealedTiles,
  drawnTileIndex,
  sideOf,
  type SeatProps,
  type TableModelProps,
} from './model';
import type { Announcements } from './use-announcements';

/** For use in a flex row. A long name is truncated, but its disambiguating number is not. */
export function PlayerName({ name }: { readonly name: string }): ReactNode {
  const [stem, number] = name.split(/(?= \d$)/);
  return (
    <>
      <bdi title={name}>{stem}</bdi>
      {number}
    </>
  );
}

function Nameplate({ model, seat }: SeatProps): ReactNode {
  const { t } = useText();
  const { table, people } = model;
  const { name, isBot, isAway } = people[seat];
  const declared = table.players[seat].riichi !== 'none';
  const active = table.step === 'turn' && table.turn === seat;
  return (
    <div
      className={clsx('nameplate flex-row', { active, declared, away: isAway })}
      data-side={sideOf(model, seat)}
    >
      {isAway && <WifiOff role="img" aria-label={t('table.away')} />}
      {isBot && <Bot role="img" aria-label={t('table.bot')} />}
      {!isAway && isBot === false && <User aria-hidden />}
      <PlayerName name={name} />
      {declared && <strong>{t('actions.riichi')}</strong>}
    </div>
  );
}

interface SeatPickerProps extends TableModelProps {
  readonly onChange: (seat: Seat) => void;
}

/** Lets a spectator choose which seat is at the bottom. */
export function SeatPicker({ model: { people, viewer }, onChange }: SeatPickerProps): ReactNode {
  const { t } = useText();
  return (
    <Select
      label={t('table.viewpoint')}
      value={viewer}
      options={[...people.keys()]}
      nameOf={(seat) => people[seat].name}
      onChange={onChange}
      releasesFocus
    />
  );
}

/** The round, the counters and the scores. Clicking toggles scores relative to the viewer's. */
function Centre({ model }: TableModelProps): ReactNode {
  const { t, roundName, windSign } = useText();
  const [showsDifferences, setShowsDifferences] = useState(false);
  const { table, viewer } = model;
  const { wind, dealer, honba, sticks, tilesLeft, players } = table;
  const isInPlay = table.step === 'turn' || table.step === 'callWindow';

  const scoreOf = (seat: Seat): string =>
    showsDifferences && seat !== viewer
      ? formatSigned(players[seat].score - players[viewer].score)
      : formatPoints(players[seat].score);
  return (
    <button
      type="button"
      className="centre"
      title={t('table.gaps')}
      aria-pressed={showsDifferences}
      onClick={() => setShowsDifferences(!showsDifferences)}
    >
      <span className="round">
        <strong>{roundName({ wind, dealer })}</strong>
        <span className="tiles-left muted">{t('table.tilesLeft', { tiles: tilesLeft })}</span>
        <span className="counters muted">
          <span className="flex-row">
            <i className="stick honba" role="img" aria-label={t('table.honba')} />
            {honba}
          </span>
          <span className="flex-row">
            <i className="stick" role="img" aria-label={t('table.sticks')} />
            {sticks}
          </span>
        </span>
      </span>
      {players.map(({ riichi }, seat) => (
        <span
          key={seat}
          className={clsx('standing flex-row', {
            active: isInPlay && seat === table.turn,
            declared: riichi !== 'none',
          })}
          data-side={sideOf(model, seat)}
        >
          <span className={clsx('wind', { dealer: seat === dealer })}>
            {windSign(seatWind(table, seat))}
          </span>
          <span className="score">{scoreOf(seat)}</span>
        </span>
      ))}
    </button>
  );
}

interface ConcealedHandProps extends SeatProps {
  readonly className?: string;
  /** Replaces the plain tile image. `className` separates a drawn tile from the rest. */
  readonly renderTile?: (tile: Tile | null, index: number, className: string) => ReactNode;
}

const plainTile: NonNullable<ConcealedHandProps['renderTile']> = (tile, index, className) => (
  <TileImage key={index} tile={tile} className={className} />
);

/** A seat's concealed tiles, read-only. */
export function ConcealedHand(props: ConcealedHandProps): ReactNode {
  const { model, seat, className, renderTile = plainTile } = props;
  const { t } = useText();
  const tiles = concealedTiles(model, seat);
  const drawnAt = drawnTileIndex(model.table, tiles);
  const label = t('table.handOf', { name: model.people[seat].name });
  return (
    <div className={clsx('concealed', className)} role="group" aria-label={label}>
      {tiles.map((tile, index) => renderTile(tile, index, clsx({ apart: index === drawnAt })))}
    </div>
  );
}

interface DiscardImageProps {
  readonly discard: Discard;
  readonly table: Readonly<Table>;
}

export function DiscardImage({ discard, table }: DiscardImageProps): ReactNode {
  const { t } = useText();
  const { tile, drawn, riichi, called, order } = discard;
  const source = claimableTile(table)?.source ?? 'discard';
  const newest = source === 'discard' && order === table.discards - 1 && !called;
  return (
    <TileImage
      tile={tile}
      isSideways={riichi}
      className={clsx({ drawn, called, newest })}
      notes={[
        riichi && t('actions.riichi'),
        drawn && t('table.drawnDiscard'),
        called && t('table.called'),
      ].filter((note) => note !== false)}
    />
  );
}

/** A seat's discards, six to a row. The third row takes any beyond that. */
function River({ model: { table, people }, seat }: SeatProps): ReactNode {
  const { t } = useText();
  const { river } = table.players[seat];
  const rows = [river.slice(0, 6), river.slice(6, 12), river.slice(12)];
  return (
    <div className="river" role="group" aria-label={t('table.river', { name: people[seat].name })}>
      {rows.map((row, index) => (
        <div
          key={index}
          className="river-row flex-row"
          style={{ '--length': Math.max(1, row.length) } as CSSProperties}
        >
          {row.map((discard) => (
            <DiscardImage key={discard.order} {...{ discard, table }} />
          ))}
        </div>
      ))}
    </div>
  );
}

interface Props extends TableModelProps {
  readonly calls: Announcements['calls'];
}

/** The centre, the rivers and the opponents' hands. CSS rotates each seat into place. */
export function TableSurface({ model, calls }: Props): ReactNode {
  const { t } = useText();
  const { table, viewer } = model;
  return (
    <div className="surface">
      <Centre model={model} />
      {table.players.map(({ riichi }, seat) => (
        <Fragment key={seat}>
          <Nameplate model={model} seat={seat} />
          <div className="seat" data-side={sideOf(model, seat)} data-riichi={riichi !== 'none'}>
            {riichi !== 'none' && (
              <i className="stick" role="img" aria-label={t('actions.riichi')} />
            )}
            <River model={model} seat={seat} />
            {seat !== viewer && (
              <div className="rim">
                <ConcealedHand model={model} seat={seat} />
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
          data-side={sideOf(model, seat)}
          data-call={call}
          aria-hidden
        >
          {t(`actions.${call}`)}
        </div>
      ))}
    </div>
  );
}
