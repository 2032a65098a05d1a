import { clsx } from 'clsx';
import { useState, type ReactNode } from 'react';
import { seatWind, type Seat } from '../../game/engine/state';
import { formatSigned, formatPoints } from '../locales/format';
import { useText } from '../locales/text';
import { sideOf, type TableModelProps } from './model';

/** The round, the counters and the scores. Clicking toggles scores relative to the viewer's. */
export function Centre({ model }: TableModelProps): ReactNode {
  const { t, roundName, windSign } = useText();
  const [showsGaps, setShowsGaps] = useState(false);
  const { table, viewer } = model;
  const { wind, dealer, honba, sticks, tilesLeft, players } = table;
  const isInPlay = table.step === 'turn' || table.step === 'callWindow';

  const scoreOf = (seat: Seat): string =>
    showsGaps && seat !== viewer
      ? formatSigned(players[seat].score - players[viewer].score)
      : formatPoints(players[seat].score);
  return (
    <button
      type="button"
      className="centre"
      title={t('table.gaps')}
      aria-pressed={showsGaps}
      onClick={() => setShowsGaps(!showsGaps)}
    >
      <span className="round">
        <strong>{roundName({ wind, dealer })}</strong>
        <span className="tiles-left">{t('table.tilesLeft', { tiles: tilesLeft })}</span>
        <span className="counters">
          <span>
            <i className="stick honba" role="img" aria-label={t('table.honba')} />
            {honba}
          </span>
          <span>
            <i className="stick" role="img" aria-label={t('table.sticks')} />
            {sticks}
          </span>
        </span>
      </span>
      {players.map(({ riichi }, seat) => (
        <span
          key={seat}
          className={clsx('standing', {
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
