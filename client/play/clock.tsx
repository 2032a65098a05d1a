import { clsx } from 'clsx';
import { useEffect, useState, type ReactNode } from 'react';
import { useText } from '../locales/text';
import type { TimeLeft } from './client-props';

const URGENT_SECONDS = 5;

function useSecondsSince(time: TimeLeft): number {
  const [tick, setTick] = useState({ time, seconds: 0 });
  useEffect(() => {
    const start = performance.now();
    const timer = setInterval(
      () => setTick({ time, seconds: (performance.now() - start) / 1000 }),
      250,
    );
    return () => clearInterval(timer);
  }, [time]);
  return tick.time === time ? tick.seconds : 0;
}

interface Props {
  readonly time: TimeLeft;
  /** With more seconds left than this, nothing is shown. */
  readonly showsFrom?: number;
}

export function Clock({ time, showsFrom = Infinity }: Props): ReactNode {
  const { t } = useText();
  const elapsed = useSecondsSince(time);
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
