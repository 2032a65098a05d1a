import type { KeyboardEvent as ReactKeyboardEvent, MouseEvent, RefObject } from 'react';
import { useWindowEvent } from './hooks';

export type KeyMap = Readonly<Partial<Record<string, (anchor: Element) => void>>>;

const CAPTURES_KEYS = 'input:not([type=range]), select, textarea, dialog';

/** Keys are for us when nothing has the focus, or something on our table that takes no typing. */
function shouldHandle(element: Element | null, { target, key }: KeyboardEvent): boolean {
  const table = element?.closest('.table');
  const sheet = table?.querySelector('[data-sheet=true]');
  if (sheet && key === 'Escape' && sheet !== element) return false;
  if (!(target instanceof Element) || target === document.body) return true;
  return Boolean(table?.contains(target)) && !target.closest(CAPTURES_KEYS);
}

/** Shortcuts, by `KeyboardEvent.key` with letters in lower case, for the table around `anchor`. */
export function useKeys(anchor: RefObject<Element | null>, keys: KeyMap): void {
  useWindowEvent('keydown', (event) => {
    const handle = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!handle || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.defaultPrevented || !shouldHandle(anchor.current, event)) return;
    event.preventDefault();
    // Only moving about repeats: a key that is held must not make the next decision too.
    if (!event.repeat || event.key.startsWith('Arrow')) handle(anchor.current!);
  });
}

// The next prompt can appear under a pointer or a key that is still busy with the last one.

export function isFirstClick({ detail }: MouseEvent): boolean {
  return detail <= 1;
}

export function ignoreHeldEnter(event: ReactKeyboardEvent): void {
  if (event.key === 'Enter' && event.repeat) event.preventDefault();
}
