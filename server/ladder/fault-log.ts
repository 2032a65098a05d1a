// Counts the faults of a ladder's bots, and keeps the latest ones for their authors.
import type { BotFault } from '../../protocol/ladders';
import type { KeyedQueue } from '../keyed-queue';
import type { Store } from '../storage/store';
import type { Entrant, StoredLadder } from './documents';

const MAX_FAULTS_KEPT = 50;
/** A broken bot makes a fault at every decision, so faults are saved in batches. */
const SAVE_DELAY_MILLISECONDS = 1000;

interface Counter {
  readonly data: StoredLadder;
  updateEntrant(id: string, change: (entrant: Entrant) => Partial<Entrant>): Promise<void>;
}

export class FaultLog {
  /** By entrant ID. */
  private unsaved = new Map<string, BotFault[]>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly ladder: Counter,
    private readonly dependencies: { readonly store: Store; readonly queues: KeyedQueue },
  ) {}

  add({ id }: Entrant, fault: BotFault): void {
    this.unsaved.set(id, [fault, ...(this.unsaved.get(id) ?? [])]);
    this.timer ??= setTimeout(() => void this.save(), SAVE_DELAY_MILLISECONDS).unref();
  }

  /** Newest first. */
  async latest({ id }: Entrant): Promise<BotFault[]> {
    await this.save();
    return this.load(id);
  }

  /** Never rejects. Store logs a failure, and play does not depend on these. */
  save(): Promise<void> {
    const { ladder, unsaved } = this;
    const { store, queues } = this.dependencies;
    clearTimeout(this.timer);
    [this.timer, this.unsaved] = [undefined, new Map()];
    const saving = queues.run(`faults ${ladder.data.id}`, async () => {
      for (const [id, added] of unsaved) {
        await ladder.updateEntrant(id, (entrant) => {
          const counts = { ...entrant };
          for (const { kind } of added) counts[kind]++;
          return counts;
        });
        const faults = [...added, ...(await this.load(id))].slice(0, MAX_FAULTS_KEPT);
        await store.saveDocument('faults', `${ladder.data.id}.${id}`, { faults });
      }
    });
    return saving.catch(() => undefined);
  }

  private async load(id: string): Promise<BotFault[]> {
    const stored = await this.dependencies.store.loadDocument(
      'faults',
      `${this.ladder.data.id}.${id}`,
    );
    return (stored as { faults: BotFault[] } | undefined)?.faults ?? [];
  }
}
