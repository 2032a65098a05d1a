// The win animation reveals, in order: the ura dora, each yaku, the hand's value, the payments.
import { useState } from 'react';
import type { Winner } from '../../game/engine/state';
import { useTimeout } from '../common/hooks';
import { prefersReducedMotion, useSettings } from '../common/settings';
import { playFanfare, playNote } from '../table/use-announcements';
import { COUNT_MILLISECONDS } from './payments';
import { yakuLines } from './score-details';

const STEP_MILLISECONDS = 330;

export interface WinAnimation {
  readonly isUraRevealed: boolean;
  /** How many of each winner's yaku are visible. */
  readonly yakuShown: number;
  readonly isValueShown: boolean;
  readonly payments: 'waiting' | 'counting' | 'done';
  skip(): void;
}

/** Steps through the animation. It is skipped if nobody won, or with reduced motion. */
export function useWinAnimation(winners: readonly Winner[]): WinAnimation {
  const { sound } = useSettings();
  const [step, setStep] = useState(() =>
    winners.length === 0 || prefersReducedMotion() ? Infinity : 0,
  );
  const uraStep = winners.some(({ hand }) => hand.uraIndicators.length > 0) ? 1 : 0;
  const yakuCount = Math.max(
    0,
    ...winners.map(({ score, hand }) => yakuLines(score, hand.norths).length),
  );
  const valueStep = uraStep + yakuCount + 1;

  const advance = (): void => {
    setStep(step + 1);
    if (!sound || step >= valueStep) return;
    if (step + 1 < valueStep) playNote(step);
    else playFanfare(winners.some(({ score }) => score.limit !== null));
  };
  const pause = step < valueStep ? STEP_MILLISECONDS : COUNT_MILLISECONDS;
  useTimeout(advance, step <= valueStep + 1 ? pause : null, step);

  return {
    isUraRevealed: step >= uraStep,
    yakuShown: step - uraStep,
    isValueShown: step >= valueStep,
    payments: step <= valueStep ? 'waiting' : step === valueStep + 1 ? 'counting' : 'done',
    skip: () => setStep(Infinity),
  };
}
