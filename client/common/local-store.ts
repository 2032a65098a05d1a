import { useSyncExternalStore } from 'react';

/** Stored values must open in every later release: a change of shape needs a new version. */
const PREFIX = 'bgio-riichi.v1.';

/** An object that outlives the page, where the browser allows that. Tabs share it. */
export class LocalStore<Value extends object> {
  private value: Value;
  /** What storage held when it was last read. */
  private text: string | null = null;
  private readonly listeners = new Set<() => void>();

  constructor(
    private readonly name: string,
    readonly defaults: Value,
  ) {
    this.value = defaults;
  }

  /** Looks every time, since another tab may have written. Gives the same object until one has. */
  readonly get = (): Value => {
    try {
      const text = localStorage.getItem(PREFIX + this.name);
      if (text !== this.text) {
        this.text = text;
        this.value = { ...this.defaults, ...(JSON.parse(text ?? '{}') as Value) };
      }
    } catch {
      // Storage that is refused or garbled leaves the value as it was.
    }
    return this.value;
  };

  /** Replaces the given fields, and keeps the others. */
  set(changes: Partial<Value>): void {
    this.value = { ...this.get(), ...changes };
    try {
      localStorage.setItem(PREFIX + this.name, JSON.stringify(this.value));
    } catch {
      // Without storage, the value lasts as long as the page.
    }
    for (const listener of this.listeners) listener();
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    window.addEventListener('storage', listener);
    return () => {
      this.listeners.delete(listener);
      window.removeEventListener('storage', listener);
    };
  };
}

export function useLocalStore<Value extends object>(stored: LocalStore<Value>): Value {
  return useSyncExternalStore(stored.subscribe, stored.get, () => stored.defaults);
}
