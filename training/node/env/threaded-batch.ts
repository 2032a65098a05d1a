// A batch whose rows are shared out among threads, which all write into the same arrays.
import { isModulePath, parseActorSpec } from '../../../bots/host/actor-spec';
import { ACTION_COUNT, isAction, type Action } from '../../../game/engine/actions';
import { InputError } from '../../../game/errors';
import type { Seed } from '../../../game/random/seed';
import { ARRAY_TYPES, buffersFor, type BatchBuffers, type Column } from '../../batch-buffers';
import { onNewThread, onThisThread, type Callable } from '../remote';
import type { Settings } from './requests';
import { Share } from './share';

const MAX_BYTES = 2 ** 30;

function hasUsersCode({ bots = [], teacher, observer, stateObserver }: Settings): boolean {
  return [...bots, teacher, observer, stateObserver].some(
    (text) => text && isModulePath(parseActorSpec(text).name),
  );
}

export class ThreadedBatch {
  columns: readonly Column[] = [];
  buffers!: BatchBuffers;
  private readonly shares: Callable<Share>[];
  /** A step that has failed half way leaves no games to go on with. */
  private hasGames = false;

  constructor(private readonly settings: Settings) {
    const { size, threads = 1 } = settings;
    // A user's code may hang, and this thread must still notice that its client has gone.
    const playsHere = !hasUsersCode(settings);
    this.shares = Array.from({ length: Math.min(threads, size) }, (_, index) =>
      index === 0 && playsHere
        ? onThisThread(new Share())
        : onNewThread(Share, require.resolve('./share')),
    ).reverse();
  }

  async open(): Promise<void> {
    const { settings, shares } = this;
    const rowAt = (index: number): number => Math.floor((settings.size * index) / shares.length);
    [this.columns] = await this.ask((share, at) =>
      share.call('open', settings, rowAt(at), rowAt(at + 1)),
    );
    const rowBytes = this.columns.reduce(
      (sum, { type, width }) => sum + width * ARRAY_TYPES[type].BYTES_PER_ELEMENT,
      0,
    );
    const most = Math.floor(MAX_BYTES / rowBytes);
    if (settings.size > most) {
      throw new InputError(`a step's arrays may take 1 GiB, which is a size of ${most} here`);
    }
    this.buffers = buffersFor(this.columns, settings.size, SharedArrayBuffer);
  }

  async reset(seed: Seed, positions: readonly string[]): Promise<void> {
    this.hasGames = false;
    await this.ask((share) => share.call('reset', this.buffers, seed, positions));
    this.hasGames = true;
  }

  /** If any action is illegal, it rejects and no game changes. */
  async step(actions: readonly Action[]): Promise<void> {
    if (!this.hasGames) throw new InputError('there are no games: call reset');
    const { masks } = this.buffers;
    const areLegal =
      actions.length === this.settings.size &&
      actions.every((action, row) => isAction(action) && masks[row * ACTION_COUNT + action]);
    // Only the game can say why.
    if (!areLegal) await this.ask((share) => share.call('check', actions));
    this.hasGames = false;
    await this.ask((share) => share.call('step', actions));
    this.hasGames = true;
  }

  async close(): Promise<void> {
    // A thread that has died has no bots left to dispose of.
    await Promise.allSettled(this.shares.map((share) => share.call('close')));
    await this.ask((share) => share.stop());
  }

  /** Waits for every share, even if one fails. This thread's own is the last, so all work at once. */
  private async ask<Value>(
    call: (share: Callable<Share>, index: number) => Promise<Value>,
  ): Promise<Value[]> {
    const answers = this.shares.map(call);
    await Promise.allSettled(answers);
    return Promise.all(answers);
  }
}
