// Every sound is made here, so there is nothing to download.
import type { Call, Happening } from './happenings';

/** In semitones from the A above middle C. */
const TUNES: Readonly<Record<Call, readonly number[]>> = {
  chi: [3, 7],
  pon: [7, 3],
  kan: [-2, 3, -2],
  north: [10],
  riichi: [3, 10, 15],
  ron: [15, 10, 15, 19],
  tsumo: [3, 7, 10, 15],
};

let audio: AudioContext | undefined;

function strike(hertz: number, volume: number, seconds: number, delay = 0): void {
  // Browsers keep a page silent until it has been touched.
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

function playTune(tune: readonly number[], seconds = 0.45): void {
  tune.forEach((semitones, index) =>
    strike(440 * 2 ** (semitones / 12), 0.16, seconds, 0.09 * index),
  );
}

export function playSound(happening: Happening): void {
  if (happening.type === 'draw') strike(880, 0.05, 0.08);
  else if (happening.type === 'discard') {
    [310, 1750, 2900].forEach((hertz) => strike(hertz, 0.12, 0.04));
  } else playTune(TUNES[happening.call]);
}

/** A scale that rises with each yaku of a win. */
export function playNote(index: number): void {
  playTune([3 + 2 * index], 0.2);
}

export function playFanfare(isBig: boolean): void {
  playTune(isBig ? [-9, 3, 7, 10, 15, 19, 22, 27] : [10, 15], isBig ? 1.4 : 0.45);
}
