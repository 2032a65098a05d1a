// Lets the processes that a thread keeps between games exit by themselves. Otherwise they would be
// killed with the thread, and lose what they had not yet written to their files.
import { isMainThread } from 'node:worker_threads';

const tasks = new Set<() => Promise<void>>();

export function onShutdown(task: () => Promise<void>): void {
  if (isMainThread && tasks.size === 0) process.once('beforeExit', () => void shutDown());
  tasks.add(task);
}

export async function shutDown(): Promise<void> {
  const running = [...tasks].map((task) => task());
  tasks.clear();
  await Promise.allSettled(running);
}
