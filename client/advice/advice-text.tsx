import type { ReactNode } from 'react';
import type { Reason } from '../../bots/expert/advice';
import { actionInfo, type Action } from '../../game/engine/actions';
import { useText, type Text } from '../locales/text';
import { TileRow } from '../tiles/tile';

export function ActionName({ action }: { readonly action: Action }): ReactNode {
  const { t } = useText();
  const { type, tiles } = actionInfo(action);
  return (
    <span className="action-name">
      <span data-action={type}>{t(`actions.${type}`)}</span> <TileRow tiles={tiles} />
    </span>
  );
}

const percent = (chance: number): number => Math.round(100 * chance);

export function reasonText(
  { kind, shanten, ukeire, winChance, points, dealInChance }: Reason,
  { t, words }: Text,
): string {
  const isPlayingOn = !['win', 'fold', 'abort'].includes(kind);
  const distance = shanten > 0 ? words.shanten(shanten) : t('results.tenpai');
  return [
    t(`advice.kinds.${kind}`),
    isPlayingOn && t('advice.shape', { distance, ukeire }),
    isPlayingOn &&
      percent(winChance) > 0 &&
      t('advice.win', { percent: percent(winChance), points: 100 * Math.round(points / 100) }),
    (kind === 'fold' || percent(dealInChance) > 0) &&
      t('advice.dealIn', { percent: percent(dealInChance) }),
  ]
    .filter(Boolean)
    .join(' · ');
}
