// One thread that plays games, as the thread that watches over it sees it.
import type { Worker } from 'node:worker_threads';
import { BotCallTracker, type BotCall } from './activity';
import type { Lineup, Job, JobResult } from './job';
import type { LuckBySeat, LuckJob } from './luck-job';
import { startThread } from './start-thread';

/** A job, games to measure, or a trial of whether some actors load. */
export type Request =
  | { readonly job: Job; readonly hangs: readonly BotCall[] }
  | { readonly measure: LuckJob }
  | { readonly trial: Lineup };

export interface Death {
  readonly message: string;
  readonly stack?: string;
}

export type Reply =
  | { readonly result: JobResult }
  | { readonly luck: LuckBySeat[] }
  | { readonly needsOneThread: boolean }
  | { readonly refusal: string }
  | { readonly death: Death };

export class GameThread {
  readonly activity = new BotCallTracker();
  /** Set once it takes no more requests. */
  death: Death | null = null;
  private readonly worker: Worker;
  private onReply: ((reply: Reply) => void) | null = null;

  constructor(hasUsersCode: boolean) {
    this.worker = startThread(hasUsersCode);
    this.worker.postMessage(this.activity.memory);
    this.worker
      .on('message', (reply: Reply) =>
        'death' in reply ? this.die(reply.death) : this.onReply?.(reply),
      )
      .on('error', ({ code, message }: NodeJS.ErrnoException) =>
        this.die({
          message: code === 'ERR_WORKER_OUT_OF_MEMORY' ? 'it ran out of memory' : message,
        }),
      )
      .on('exit', () => this.die({ message: 'its thread stopped' }));
  }

  /** One request at a time. It never rejects: a thread that dies answers with its death. */
  ask(request: Request): Promise<Reply> {
    if (this.death) return Promise.resolve({ death: this.death });
    this.activity.clear();
    this.worker.postMessage(request);
    return new Promise((resolve) => (this.onReply = resolve));
  }

  /** Works whatever a bot is doing, except in native code. */
  async stop(): Promise<void> {
    this.die({ message: 'its thread was stopped' });
    await this.worker.terminate();
  }

  private die(death: Death): void {
    this.death ??= death;
    this.onReply?.({ death: this.death });
  }
}
