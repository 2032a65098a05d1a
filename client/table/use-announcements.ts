import { useEffect, useEffectEvent, useState } from 'react';
import type { Seat } from '../../game/engine/state';
import { useTimeout } from '../common/hooks';
import { useSettings } from '../common/settings';
import { useText } from '../locales/text';
import { diffTables, type AnnouncedCall, type TableChange } from './changes';
import type { TableModel } from './model';

const CALL_MILLISECONDS = 1100;

export interface Announcements {
  /** The calls to show on the table now. */
  readonly calls: readonly { readonly seat: Seat; readonly call: AnnouncedCall }[];
  /** The latest changes as text for screen readers. */
  readonly speech: string;
}

/** Watches the table for changes, plays their sounds, and returns what to announce. */
export function useAnnouncements({ table, people, viewer, hands }: TableModel): Announcements {
  const { t, tileName } = useText();
  const { sound } = useSettings();
  const [previous, setPrevious] = useState(table);
  const [latest, setLatest] = useState<readonly TableChange[]>([]);
  const [calls, setCalls] = useState<Announcements['calls']>([]);

  if (table.decision !== previous.decision) {
    const changes = diffTables(previous, table).filter(
      ({ type, seat }) => type !== 'draw' || seat === viewer,
    );
    const newCalls = changes.filter((change) => change.type === 'call');
    setPrevious(table);
    setLatest(changes);
    if (newCalls.length > 0 || table.decision < previous.decision) setCalls(newCalls);
  }
  useTimeout(() => setCalls([]), calls.length > 0 ? CALL_MILLISECONDS : null, calls);

  const play = useEffectEvent((changes: readonly TableChange[]) => {
    // Simultaneous changes of one type, such as several discards, play a single sound.
    const distinct = new Map(changes.map((change) => [change.type, change]));
    if (sound) distinct.forEach(playSound);
  });
  useEffect(() => play(latest), [latest]);

  const describe = (change: TableChange): string => {
    const { name } = people[change.seat];
    if (change.type === 'call') return `${name}: ${t(`actions.${change.call}`)}`;
    if (change.type === 'discard') {
      return t('speech.discard', { name, tile: tileName(change.tile) });
    }
    const drawn = hands[viewer]?.drawn ?? null;
    return drawn === null ? '' : t('speech.draw', { name, tile: tileName(drawn) });
  };
  return { calls, speech: latest.map(describe).join(' ') };
}

/** Sounds are synthesised, so there is nothing to download. Notes are in semitones from A4. */
const TUNES: Readonly<Record<AnnouncedCall, readonly number[]>> = {
  chi: [3, 7],
  pon: [7, 3],
  kan: [-2, 3, -2],
  north: [10],
  riichi: [3, 10, 15],
  ron: [15, 10, 15, 19],
  tsumo: [3, 7, 10, 15],
};

let audio: AudioContext | undefined;

function playTone(hertz: number, volume: number, seconds: number, delay = 0): void {
  // Browsers block audio until the user has interacted with the page.
  if (navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  if (audio.state === 'suspended') void audio.resume();
  const start = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: 'triangle', frequency: hertz });
  const fade = new GainNode(audio);
  fade.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + seconds);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds);
}

export function playTune(tune: readonly number[], seconds = 0.45): void {
  tune.forEach((semitones, index) =>
    playTone(440 * 2 ** (semitones / 12), 0.16, seconds, 0.09 * index),
  );
}

function playSound(change: TableChange): void {
  if (change.type === 'draw') playTone(880, 0.05, 0.08);
  else if (change.type === 'discard') {
    [310, 1750, 2900].forEach((hertz) => playTone(hertz, 0.12, 0.04));
  } else playTune(TUNES[change.call]);
}
