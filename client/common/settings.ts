import type { Language } from '../../game/score/words';
import { Stored, useStored } from './stored';

interface Settings {
  /** Null follows the browser. */
  readonly language: Language | null;
  readonly name: string;
  readonly sound: boolean;
  readonly numerals: boolean;
  readonly autoWin: boolean;
}

const settings = new Stored<Settings>('settings', {
  language: null,
  name: '',
  sound: true,
  numerals: false,
  autoWin: false,
});

export function useSettings(): Settings {
  return useStored(settings);
}

export function changeSettings(changes: Partial<Settings>): void {
  settings.set(changes);
}

export function useLanguage(fixed?: Language): Language {
  const chosen = useSettings().language;
  const wanted = fixed ?? chosen ?? globalThis.navigator?.language ?? '';
  return /^ja\b/.test(wanted) ? 'ja' : 'en';
}

export function prefersStillness(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
