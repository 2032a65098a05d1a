import { useEffect, useEffectEvent, useState } from 'react';
import { messageOf } from '../../game/errors';

/** Calls `callback` once the delay has passed. Null waits for ever; a new `key` starts again. */
export function useTimeout(callback: () => void, milliseconds: number | null, key?: unknown): void {
  const onTimeout = useEffectEvent(callback);
  useEffect(() => {
    if (milliseconds === null) return undefined;
    const timer = setTimeout(() => onTimeout(), milliseconds);
    return () => clearTimeout(timer);
  }, [milliseconds, key]);
}

/** boardgame.io's lobby client puts the server's reason in `details`. */
function causeOf(error: unknown): string {
  const { details } = (error ?? {}) as { details?: unknown };
  return typeof details === 'string' && details !== '' ? details : messageOf(error);
}

interface Task {
  readonly isBusy: boolean;
  /** Why the last run failed. */
  readonly problem: string | null;
  run(work: () => Promise<unknown>): void;
}

/** For something that the visitor asks for, and that may fail. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, 'run'>>({ isBusy: false, problem: null });
  const run = (work: () => Promise<unknown>): void => {
    setState({ isBusy: true, problem: null });
    work().then(
      () => setState({ isBusy: false, problem: null }),
      (error: unknown) => setState({ isBusy: false, problem: causeOf(error) }),
    );
  };
  return { ...state, run };
}

interface Loaded<Value> {
  readonly value?: Value;
  readonly problem?: string;
}

/** Loads a value and, given an interval, keeps it fresh. A failure leaves the last good value. */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  everyMilliseconds?: number,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  useEffect(() => {
    let isWanted = true;
    let timer: number | undefined;
    const refresh = async (): Promise<void> => {
      const news = await load().then(
        (value) => ({ value, problem: undefined }),
        (error: unknown) => ({ problem: causeOf(error) }),
      );
      if (!isWanted) return;
      setLoaded((earlier) => ({ ...earlier, ...news }));
      if (everyMilliseconds) wait();
    };
    const wait = (): void => {
      timer = window.setTimeout(
        () => (document.hidden ? wait() : void refresh()),
        everyMilliseconds,
      );
    };
    void refresh();
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [load, everyMilliseconds]);
  return loaded;
}
