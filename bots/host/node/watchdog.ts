// Notices a user's code that does not return. Code in a loop cannot run a timer, so the thread that
// runs it reports each activity to another thread, which keeps the time.
import { InputError } from '../../../game/errors';
import type { Actor } from '../actor';

/** A thread is loading a user's file, or calling a bot. Null says that it has finished. */
export type Activity = {
  readonly name: string;
  readonly isLoading: boolean;
  /** When to stop the thread. */
  readonly maxSeconds: number;
} | null;

/** An activity that lasts this long gets a warning. */
export const SLOW_SECONDS = 5;
const DEFAULT_LOAD_SECONDS = 20;

export function loadSeconds(): number {
  const seconds = Number(process.env.RIICHI_LOAD_TIMEOUT || DEFAULT_LOAD_SECONDS);
  if (seconds > 0) return seconds;
  throw new InputError('RIICHI_LOAD_TIMEOUT must be a number of seconds above 0');
}

interface Supervisor {
  readonly report: (activity: Activity) => void;
  /** Whether it also wants to know of each call into a bot. */
  readonly watchesCalls?: boolean;
}

let supervisor: Supervisor | undefined;
/** Activities nest, and may overlap. The newest is the one that is running. */
const activities: Activity[] = [];

/** Sets where this thread reports its activities. */
export function setSupervisor(newSupervisor: Supervisor): void {
  supervisor = newSupervisor;
}

function track<Result>(activity: Activity, task: () => Result): Result {
  const end = (): void => {
    activities.splice(activities.indexOf(activity), 1);
    supervisor?.report(activities.at(-1) ?? null);
  };
  activities.push(activity);
  supervisor?.report(activity);
  let result: Result | undefined;
  try {
    result = task();
    return result instanceof Promise ? (result.finally(end) as Result) : result;
  } finally {
    if (!(result instanceof Promise)) end();
  }
}

/** Runs a user's start-up code under the time limit for loading. */
export async function whileLoading<Result>(
  name: string,
  task: () => Result | Promise<Result>,
): Promise<Result> {
  return track({ name, isLoading: true, maxSeconds: loadSeconds() }, task);
}

/** Returns a function that runs a call into a bot and reports it, if the supervisor wants that. */
export function createCallWatcher(name: string): Actor['watchCall'] {
  if (!supervisor?.watchesCalls) return undefined;
  return (call, timeoutSeconds = Infinity) =>
    track({ name, isLoading: false, maxSeconds: timeoutSeconds + SLOW_SECONDS }, call);
}

/** The supervisor's side. Returns the function that receives a thread's activities. */
export function createWatchdog(
  warn: (message: string) => void,
  stop: (reason: string) => void,
): Supervisor['report'] {
  let timer: NodeJS.Timeout | undefined;
  return (activity) => {
    clearInterval(timer);
    if (!activity) return;
    const { name, isLoading, maxSeconds } = activity;
    // Count ticks instead of reading the clock, which keeps running while the process is suspended.
    let seconds = 0;
    timer = setInterval(() => {
      if (++seconds === SLOW_SECONDS) {
        warn(`${name} has taken ${seconds} s ${isLoading ? 'to load' : 'over one decision'}`);
      }
      if (seconds < maxSeconds) return;
      clearInterval(timer);
      stop(
        isLoading
          ? `${name} did not load within ${seconds} s; set RIICHI_LOAD_TIMEOUT to allow more`
          : `${name} did not return within ${seconds} s, and could not be interrupted`,
      );
    }, 1000).unref();
  };
}
