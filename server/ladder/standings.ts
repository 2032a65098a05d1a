// Keeps a ladder's summary up to date on a thread, and stores it so that it is ready after a restart.
import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { StatisticsThread } from '../statistics/thread';
import type { Store } from '../storage/store';
import { EMPTY_SUMMARY, type GameResult, type Summary } from './documents';

/** A ladder of up to this many games is summarised in milliseconds, so requests wait for that. */
const MAX_GAMES_TO_AWAIT = 1000;
/** After a change, the summary waits for this multiple of the time that the last one took. */
const REST_FACTOR = 10;
const MIN_DELAY_MILLISECONDS = 2000;
const MAX_DELAY_MILLISECONDS = 30_000;
const RESULTS_PER_CHUNK = 1000;

interface Source {
  readonly id: string;
  readonly results: readonly GameResult[];
  readonly revision: number;
}

interface Dependencies {
  readonly store: Store;
  readonly log: Logger;
  readonly summaryThread: StatisticsThread;
}

export class Standings {
  private refreshing: Promise<void> | null = null;
  private timer: NodeJS.Timeout | undefined;
  private lastDuration = 0;
  private isClosed = false;

  constructor(
    private readonly ladder: Source,
    private readonly dependencies: Dependencies,
    private summary = EMPTY_SUMMARY,
  ) {}

  /** Whether the ladder is so large that requests do not wait for its latest games. */
  get mayLag(): boolean {
    return this.ladder.results.length > MAX_GAMES_TO_AWAIT && this.summary.revision > 0;
  }

  async load(): Promise<Summary> {
    if (!this.mayLag) await this.catchUp();
    return this.summary;
  }

  /** Resolves once the summary includes every result so far. */
  async catchUp(): Promise<void> {
    const { revision } = this.ladder;
    while (this.summary.revision < revision) await this.refresh();
  }

  /** Call it after the results have changed. */
  scheduleRefresh(): void {
    if (this.timer || this.isClosed || this.summary.revision === this.ladder.revision) return;
    const delay = Math.max(MIN_DELAY_MILLISECONDS, REST_FACTOR * this.lastDuration);
    const run = async (): Promise<void> => {
      const { log } = this.dependencies;
      await this.refresh().catch((err: unknown) => {
        if (!this.isClosed) log.error({ err, ladder: this.ladder.id }, 'the standings failed');
        this.lastDuration = Infinity;
      });
      this.timer = undefined;
      this.scheduleRefresh();
    };
    this.timer = setTimeout(() => void run(), Math.min(delay, MAX_DELAY_MILLISECONDS)).unref();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.timer);
  }

  private refresh(): Promise<void> {
    return (this.refreshing ??= this.compute().finally(() => (this.refreshing = null)));
  }

  private async compute(): Promise<void> {
    if (this.summary.revision === this.ladder.revision) return;
    const { store, summaryThread } = this.dependencies;
    const started = performance.now();
    // Copying all the results to the thread at once would hold up the event loop.
    const [results, chunks] = [[...this.ladder.results], [] as string[]];
    for (let at = 0; at < results.length; at += RESULTS_PER_CHUNK) {
      if (at > 0) await yieldToEventLoop();
      chunks.push(JSON.stringify(results.slice(at, at + RESULTS_PER_CHUNK)));
    }
    const { revision, history } = this.summary;
    this.summary = await summaryThread.call('summarise', chunks, { revision, history });
    this.lastDuration = performance.now() - started;
    if (this.isClosed) return;
    // The summary can be computed again, and Store logs a failure.
    store.saveDocument('summary', this.ladder.id, this.summary).catch(() => undefined);
  }
}
