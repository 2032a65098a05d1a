// A win is told in beats: the ura, each yaku, the hand's value, and the payments.
import { useState } from 'react';
import type { Winner } from '../../game/engine/state';
import { useTimeout } from '../common/hooks';
import { prefersStillness, useSettings } from '../common/settings';
import { playNote, playFanfare } from '../table/use-announcements';
import { COUNT_MILLISECONDS } from './payments';
import { yakuLines } from './score-details';

const BEAT_MILLISECONDS = 330;

export interface Ceremony {
  readonly isUraTurned: boolean;
  /** How many of each winner's yaku are on show. */
  readonly yakuShown: number;
  readonly isValueShown: boolean;
  readonly payments: 'waiting' | 'counting' | 'done';
  skip(): void;
}

/** It is over at once where nobody has won, and for a visitor who wants no motion. */
export function useCeremony(winners: readonly Winner[]): Ceremony {
  const { sound } = useSettings();
  const [beat, setBeat] = useState(() =>
    winners.length === 0 || prefersStillness() ? Infinity : 0,
  );
  const uraBeat = winners.some(({ hand }) => hand.uraIndicators.length > 0) ? 1 : 0;
  const yaku = Math.max(
    0,
    ...winners.map(({ score, hand }) => yakuLines(score, hand.norths).length),
  );
  const valueBeat = uraBeat + yaku + 1;

  const advance = (): void => {
    setBeat(beat + 1);
    if (!sound || beat >= valueBeat) return;
    if (beat + 1 < valueBeat) playNote(beat);
    else playFanfare(winners.some(({ score }) => score.limit !== null));
  };
  const pause = beat < valueBeat ? BEAT_MILLISECONDS : COUNT_MILLISECONDS;
  useTimeout(advance, beat <= valueBeat + 1 ? pause : null, beat);

  return {
    isUraTurned: beat >= uraBeat,
    yakuShown: beat - uraBeat,
    isValueShown: beat >= valueBeat,
    payments: beat <= valueBeat ? 'waiting' : beat === valueBeat + 1 ? 'counting' : 'done',
    skip: () => setBeat(Infinity),
  };
}
