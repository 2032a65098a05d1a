// Hooks for timers, window events and asynchronous work.
import { useEffect, useEffectEvent, useState } from 'react';
import { toErrorInfo, type ErrorInfo } from '../locales/errors';

/** Calls `callback` after a delay. A null delay cancels the timer; a new `key` restarts it. */
export function useTimeout(callback: () => void, milliseconds: number | null, key?: unknown): void {
  const onTimeout = useEffectEvent(callback);
  useEffect(() => {
    if (milliseconds === null) return undefined;
    const timer = setTimeout(() => onTimeout(), milliseconds);
    return () => clearTimeout(timer);
  }, [milliseconds, key]);
}

/** The milliseconds since mounting, or since `key` changed. It updates every `interval` ms. */
export function useElapsed(interval: number, key?: unknown): number {
  const [tick, setTick] = useState({ key, elapsed: 0 });
  useEffect(() => {
    const start = performance.now();
    const timer = setInterval(() => setTick({ key, elapsed: performance.now() - start }), interval);
    return () => clearInterval(timer);
  }, [interval, key]);
  return tick.key === key ? tick.elapsed : 0;
}

/** Listens to an event of the window while the component is mounted. */
export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  handler: (event: WindowEventMap[Type]) => void,
  capture = false,
): void {
  const onEvent = useEffectEvent(handler);
  useEffect(() => {
    const listener = (event: WindowEventMap[Type]): void => onEvent(event);
    window.addEventListener(type, listener, capture);
    return () => window.removeEventListener(type, listener, capture);
  }, [type, capture]);
}

interface Task {
  readonly isBusy: boolean;
  /** The error of the last run, if it failed. */
  readonly problem?: ErrorInfo;
  run(work: () => Promise<unknown>): void;
}

/** Runs an asynchronous user action, and tracks whether it is pending or has failed. */
export function useTask(): Task {
  const [state, setState] = useState<Omit<Task, 'run'>>({ isBusy: false });
  const run = (work: () => Promise<unknown>): void => {
    setState({ isBusy: true });
    work().then(
      () => setState({ isBusy: false }),
      (error: unknown) => setState({ isBusy: false, problem: toErrorInfo(error) }),
    );
  };
  return { ...state, run };
}

interface Loaded<Value> {
  readonly value?: Value;
  readonly problem?: ErrorInfo;
}

/**
 * Calls `load` whenever it changes. A failure keeps the last good value. To poll, pass
 * `getPollDelay`, which returns the milliseconds until the next load, or null to stop.
 * Polling pauses while the tab is hidden.
 */
export function useLoaded<Value>(
  load: () => Promise<Value>,
  getPollDelay: (latest: Loaded<Value>) => number | null = () => null,
): Loaded<Value> {
  const [loaded, setLoaded] = useState<Loaded<Value>>({});
  const delayAfter = useEffectEvent(getPollDelay);
  useEffect(() => {
    let isCancelled = false;
    let timer: number | undefined;
    const refresh = async (): Promise<void> => {
      const latest = await load().then(
        (value) => ({ value, problem: undefined }),
        (error: unknown) => ({ problem: toErrorInfo(error) }),
      );
      if (isCancelled) return;
      setLoaded((previous) => ({ ...previous, ...latest }));
      schedule(delayAfter(latest));
    };
    const schedule = (delay: number | null): void => {
      if (delay === null) return;
      timer = window.setTimeout(() => (document.hidden ? schedule(delay) : void refresh()), delay);
    };
    void refresh();
    return () => {
      isCancelled = true;
      clearTimeout(timer);
    };
  }, [load]);
  return loaded;
}
