// The rows of `riichi env` that one thread plays.
import type { Actor } from '../../../bots/host/actor';
import { batched } from '../../../bots/host/node/batch';
import { loadActor } from '../../../bots/host/node/load-actor';
import { loadObserver, loadStateObserver } from '../../../bots/models/node/load-observer';
import type { Action } from '../../../game/engine/actions';
import type { Seed } from '../../../game/random/seed';
import { resolveRules, type RulesInput } from '../../../game/rules/resolve';
import { parsePosition } from '../../../records/position/read';
import { columnsOf, type BatchBuffers, type Column } from '../../batch-buffers';
import { BatchRows } from '../../batch-rows';
import type { Reward } from '../../rewards';
import { setupFrom } from '../../setup';
import type { Settings } from './requests';

export class Share {
  private rows!: BatchRows;
  private buffers!: BatchBuffers;

  /** Loads the bots and observers for the rows from `first` to before `end`. */
  async open(settings: Settings, first: number, end: number): Promise<Column[]> {
    const { size, bots, teacher, observer, stateObserver, reward, luck } = settings;
    const rules = settings.rules as RulesInput | undefined;
    // Seats with the same actor share its batches.
    const actors = new Map<string | null | undefined, Actor>();
    for (const text of new Set([...(bots ?? []), teacher])) {
      if (typeof text === 'string') {
        actors.set(text, batched(await loadActor(text, resolveRules(rules))));
      }
    }
    const setup = setupFrom({
      rules,
      bots: bots?.map((text) => actors.get(text) ?? null),
      teacher: actors.get(teacher),
      observer: await loadObserver(observer),
      stateObserver:
        stateObserver === undefined ? undefined : await loadStateObserver(stateObserver),
      luck,
      reward: reward as Reward | undefined,
    });
    this.rows = new BatchRows(setup, size, first, end);
    return columnsOf(setup);
  }

  async reset(buffers: BatchBuffers, seed: Seed, positions: readonly string[]): Promise<void> {
    this.buffers = buffers;
    await this.rows.reset(buffers, seed, positions.map(parsePosition), true);
  }

  async check(actions: readonly Action[]): Promise<void> {
    this.rows.check(actions);
  }

  async step(actions: readonly Action[]): Promise<void> {
    await this.rows.step(this.buffers, actions, true);
  }

  async close(): Promise<void> {
    await this.rows?.close();
  }
}
