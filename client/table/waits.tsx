import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Prospects } from '../../game/engine/prospects';
import { useText } from '../locales/text';
import { TileImage } from '../tiles/tile';

const MAX_AT_FULL_SIZE = 5;

/** A ready hand's waits with their unseen copies. */
export function Waits({ prospects }: { readonly prospects: Prospects | null }): ReactNode {
  const { t } = useText();
  if (!prospects || prospects.waits.length === 0) return null;
  const { waits } = prospects;
  const isDense = waits.length > MAX_AT_FULL_SIZE;
  const hasBetterWaits = waits.some(({ yaku }) => yaku === 'always');
  return (
    <div className="waits" role="group" aria-label={t('waits.title')} data-many={isDense}>
      <span className="caption">{t('waits.title')}</span>
      {waits.map(({ kind, unseen, yaku }) => {
        const mark = hasBetterWaits && yaku !== 'always' ? t(`waits.marks.${yaku}`) : undefined;
        return (
          <span
            key={kind}
            className={clsx('wait', { poor: mark })}
            title={mark ?? t('waits.unseen', { tiles: unseen })}
          >
            <TileImage tile={kind} notes={mark ? [mark] : []} />
            <span>{isDense ? unseen : `×${unseen}`}</span>
          </span>
        );
      })}
    </div>
  );
}
