import { useState } from 'react';
import { messageOf } from '../../game/errors';

/** boardgame.io's lobby client puts the server's reason in `details`. */
export function causeOf(error: unknown): string {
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
