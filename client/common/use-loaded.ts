import { useEffect, useState } from 'react';
import { causeOf } from './use-task';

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
