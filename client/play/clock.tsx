import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { useElapsed } from '../common/hooks';
import { useText } from '../locales/text';
import type { TimeLeft } from './client-props';

const URGENT_SECONDS = 5;

interface Props {
  readonly time: TimeLeft;
  /** With more seconds left than this, nothing is shown. */
  readonly showsFrom?: number;
}

export function Clock({ time, showsFrom = Infinity }: Props): ReactNode {
  const { t } = useText();
  const elapsed = useElapsed(250, time) / 1000;
  const total = Math.max(0, Math.ceil((time.turnMs + time.bankMs) / 1000 - elapsed));
  if (total > showsFrom) return null;

  const bank = Math.ceil(time.bankMs / 1000);
  const isInTurn = total > bank;
  return (
    <span
      className={clsx('clock', { urgent: total <= URGENT_SECONDS })}
      role="timer"
      aria-label={t('play.clock')}
    >
      <strong>{isInTurn ? total - bank : total}</strong>
      {isInTurn && bank > 0 && `+${bank}`}
    </span>
  );
}
