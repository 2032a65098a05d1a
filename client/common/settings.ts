import type { Language } from '../../game/score/words';
import { LocalStore, useLocalStore } from './local-store';

interface Settings {
  /** Null uses the browser's language. */
  readonly language: Language | null;
  readonly name: string;
  readonly sound: boolean;
  /** Null uses the default: on, except in Japanese. */
  readonly numerals: boolean | null;
  readonly autoWin: boolean;
}

const settings = new LocalStore<Settings>('settings', {
  language: null,
  name: '',
  sound: true,
  numerals: null,
  autoWin: false,
});

export const getSettings = settings.get;

export function useSettings(): Settings {
  return useLocalStore(settings);
}

/** Whether tiles have numerals in their corners. */
export function showsNumerals({ numerals }: Settings, language: Language): boolean {
  return numerals ?? language !== 'ja';
}

export function updateSettings(changes: Partial<Settings>): void {
  settings.set(changes);
}

export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}
