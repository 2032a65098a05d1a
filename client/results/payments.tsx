import type { ReactNode } from 'react';
import { seatWind } from '../../game/engine/state';
import { useElapsed } from '../common/hooks';
import { WithTerms } from '../guide/terms';
import { formatSigned, formatPoints } from '../locales/format';
import { useText } from '../locales/text';
import type { TableModelProps } from '../table/model';
import { PlayerName } from '../table/nameplate';
import { ledgerOf } from './ledger';

export const COUNT_MILLISECONDS = 800;

/** Counts from one score to another, in steps of 100. */
function AnimatedScore({ from, to }: Readonly<Record<'from' | 'to', number>>): ReactNode {
  const progress = Math.min(1, useElapsed(40) / COUNT_MILLISECONDS);
  return formatPoints(from + 100 * Math.round((progress * (to - from)) / 100));
}

interface Props extends TableModelProps {
  readonly progress: 'waiting' | 'counting' | 'done';
}

/** A table of each seat's score at the deal, its itemised changes, and its new score. */
export function Payments({ model: { table, people, viewer }, progress }: Props): ReactNode {
  const { t, windSign } = useText();
  const { before, lines } = ledgerOf(table);
  const { scores } = table.result!;
  const isWaiting = progress === 'waiting';
  return (
    <table className="payments" aria-label={t('results.payments')}>
      <thead>
        <tr>
          <td />
          {people.map(({ name }, seat) => (
            <th key={seat} scope="col" data-own={seat === viewer}>
              <b>{windSign(seatWind(table, seat))}</b>
              <span className="payer">
                <PlayerName name={name} />
              </span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        <tr className="muted">
          <th scope="row">{t('results.lines.before')}</th>
          {before.map((score, seat) => (
            <td key={seat}>{formatPoints(score)}</td>
          ))}
        </tr>
        {lines.map(({ name, changes }) => (
          <tr key={name} data-pending={isWaiting}>
            <th scope="row">
              <WithTerms text={t(`results.lines.${name}`)} />
            </th>
            {changes.map((change, seat) => (
              <td key={seat} data-sign={Math.sign(change)}>
                {change !== 0 && formatSigned(change)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <th scope="row">{t('results.score')}</th>
          {scores.map((score, seat) => (
            <td key={seat}>
              {progress === 'counting' ? (
                <AnimatedScore from={before[seat]} to={score} />
              ) : (
                formatPoints(isWaiting ? before[seat] : score)
              )}
            </td>
          ))}
        </tr>
      </tfoot>
    </table>
  );
}
