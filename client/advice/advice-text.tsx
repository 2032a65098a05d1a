import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import type { Reason } from '../../analysis/expert/advice';
import { actionInfo, type Action } from '../../game/engine/actions';
import type { SeatView } from '../../game/engine/view';
import { WithTerms } from '../guide/terms';
import { useText } from '../locales/text';
import { TileRow } from '../tiles/tile';
import { explanationKey } from './classify';

export function ActionName({ action }: { readonly action: Action }): ReactNode {
  const { t } = useText();
  const { type, tiles } = actionInfo(action);
  return (
    <span className="action-name">
      <span data-action={type}>{t(`actions.${type}`)}</span> <TileRow tiles={tiles} />
    </span>
  );
}

export const toPercent = (chance: number): number => Math.round(100 * chance);

function formatStats(reason: Reason, t: TFunction): string[] {
  const { kind, shanten, ukeire: tiles, winChance, points, dealInChance } = reason;
  if (kind === 'win' || kind === 'abort') return [];
  const danger =
    dealInChance >= 0.01 ? [t('advice.figures.dealIn', { percent: toPercent(dealInChance) })] : [];
  if (kind === 'fold') {
    return danger.length > 0 || dealInChance === 0 ? danger : [t('advice.figures.safe')];
  }
  return [
    ...(shanten > 0
      ? [t('advice.figures.shanten', { shanten }), t('advice.figures.useful', { tiles })]
      : [t('advice.figures.waits', { tiles })]),
    winChance >= 0.01
      ? t('advice.figures.win', { percent: toPercent(winChance), points })
      : t('advice.figures.noWin'),
    ...danger,
  ];
}

export function ReasonStats({ reason }: { readonly reason: Reason }): ReactNode {
  const { t } = useText();
  return (
    <span className="figures">
      {formatStats(reason, t).map((stat) => (
        <span key={stat}>
          <WithTerms text={stat} />
        </span>
      ))}
    </span>
  );
}

interface Props {
  readonly reason: Reason;
  readonly view: SeatView;
}

/** Explains an option in one sentence, followed by its statistics. */
export function ReasonText({ reason, view }: Props): ReactNode {
  const { t } = useText();
  return (
    <>
      <span className="reason">
        <WithTerms text={t(`advice.reasons.${explanationKey(reason, view)}`)} />
      </span>
      <ReasonStats reason={reason} />
    </>
  );
}
