import { useEffect, useEffectEvent, useState } from 'react';
import type { Seat } from '../../game/engine/state';
import { useTimeout } from '../common/hooks';
import { useSettings } from '../common/settings';
import { useText } from '../locales/text';
import { happeningsBetween, type Call, type Happening } from './happenings';
import type { Scene } from './scene';
import { playSound } from './sounds';

const CALL_MILLISECONDS = 1100;

export interface Announcements {
  /** The calls to show on the table now. */
  readonly calls: readonly { readonly seat: Seat; readonly call: Call }[];
  /** For a screen reader. */
  readonly speech: string;
}

const NOTHING: readonly never[] = [];

/** Follows the table, plays its sounds, and says what has just happened. */
export function useAnnouncements({ table, people, viewer, hands }: Scene): Announcements {
  const { t, tileName } = useText();
  const { sound } = useSettings();
  const [seen, setSeen] = useState(table);
  const [latest, setLatest] = useState<readonly Happening[]>(NOTHING);
  const [calls, setCalls] = useState<Announcements['calls']>(NOTHING);

  if (table.decision !== seen.decision) {
    const happenings = happeningsBetween(seen, table).filter(
      ({ type, seat }) => type !== 'draw' || seat === viewer,
    );
    const newCalls = happenings.filter((happening) => happening.type === 'call');
    setSeen(table);
    setLatest(happenings);
    if (newCalls.length > 0 || table.decision < seen.decision) setCalls(newCalls);
  }
  useTimeout(() => setCalls(NOTHING), calls.length > 0 ? CALL_MILLISECONDS : null, calls);

  const play = useEffectEvent((happenings: readonly Happening[]) => {
    // Several discards at once make one sound.
    const distinct = new Map(happenings.map((happening) => [happening.type, happening]));
    if (sound) distinct.forEach(playSound);
  });
  useEffect(() => play(latest), [latest]);

  const say = (happening: Happening): string => {
    const { name } = people[happening.seat];
    if (happening.type === 'call') return `${name}: ${t(`calls.${happening.call}`)}`;
    if (happening.type === 'discard') {
      return t('speech.discard', { name, tile: tileName(happening.tile) });
    }
    const drawn = hands[viewer]?.drawn ?? null;
    return drawn === null ? '' : t('speech.draw', { name, tile: tileName(drawn) });
  };
  return { calls, speech: latest.map(say).join(' ') };
}
