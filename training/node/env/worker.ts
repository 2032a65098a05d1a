// Plays the rows of `riichi env` that belong to one thread. Also the entry point of its workers.
import type { Actor } from '../../../bots/host/actor';
import { withBatching } from '../../../bots/host/node/batch';
import { loadActor } from '../../../bots/host/node/load-actor';
import { withOwnTimeLimit } from '../../../bots/host/node/time-limit';
import { loadObserver, loadStateObserver } from '../../../bots/models/node/load-observer';
import { encodeViewGroups, type ViewGroups } from '../../../bots/python/view-codec';
import type { Action } from '../../../game/engine/actions';
import { bySeat, seatsOf, type Seat } from '../../../game/engine/state';
import { borrowView, checkSeat } from '../../../game/engine/view';
import type { Seed } from '../../../game/random/seed';
import type { Rules } from '../../../game/rules/options';
import { resolveRules, type RulesInput } from '../../../game/rules/resolve';
import { saveRecord } from '../../../records/node/save';
import { parsePosition } from '../../../records/position/read';
import { Batch, type ResetOptions, type RowMask } from '../../batch';
import { type BatchBuffers, type BufferSpec } from '../../batch-buffers';
import { resolveConfig, type EnvironmentConfig } from '../../config';
import type { Pending } from '../../episode';
import type { Reward } from '../../rewards';
import { serveParent } from '../supervision';
import type { EnvironmentSettings } from './requests';

let batch: Batch;
let buffers: BatchBuffers;

async function createRecorder(
  { out: folder, format = 'riichi', bots }: EnvironmentSettings,
  rules: Rules,
): Promise<EnvironmentConfig['onGameOver']> {
  if (folder === undefined) return undefined;
  const { transcribe, writeRecord } = await import('../../../arena/run/node/recorder');
  const players = bySeat(rules, (seat) => bots?.[seat] ?? 'Learner');
  return (seed, { events, notes }) => {
    const text = writeRecord(transcribe({ rules, players, seed, events, notes }), format);
    saveRecord({ folder, format }, seed, text);
  };
}

export const batchApi = {
  /** Loads the bots and observers for the rows [first, end). */
  async open(
    settings: EnvironmentSettings,
    first: number,
    end: number,
  ): Promise<readonly BufferSpec[]> {
    const { size, bots, teacher, observer, stateObserver, reward, luck } = settings;
    const rules = settings.rules as RulesInput | undefined;
    // Seats with the same actor share one, so that their decisions are batched together.
    const actors = new Map<string | null | undefined, Actor>();
    for (const text of new Set([...(bots ?? []), teacher])) {
      if (typeof text === 'string') {
        const actor = withBatching(await loadActor(text, resolveRules(rules)));
        actors.set(text, withOwnTimeLimit(actor, settings.decisionTimeout));
      }
    }
    const config = resolveConfig({
      rules,
      bots: bots?.map((text) => actors.get(text) ?? null),
      teacher: actors.get(teacher),
      observer: await loadObserver(observer),
      stateObserver:
        stateObserver === undefined ? undefined : await loadStateObserver(stateObserver),
      luck,
      reward: reward as Reward | undefined,
    });
    const onGameOver = await createRecorder(settings, config.rules);
    const resetsAtNextStep = settings.autoreset === 'next_step';
    batch = new Batch({ ...config, onGameOver }, { size, rows: [first, end], resetsAtNextStep });
    return batch.specs;
  },
  reset(
    shared: BatchBuffers,
    seed: Seed | undefined,
    positions: readonly string[],
    options: ResetOptions,
  ): Pending {
    buffers = shared;
    return batch.reset(buffers, seed, positions.map(parsePosition), true, options);
  },
  check: (actions: readonly Action[], restarts?: RowMask): void => batch.check(actions, restarts),
  step: (actions: readonly Action[], restarts?: RowMask): Pending =>
    batch.step(buffers, actions, true, restarts),
  /** The view of the seat to act, in each of this thread's rows. */
  views: (): ViewGroups =>
    encodeViewGroups(batch.episodes.flatMap(({ state, seat }) => borrowView(state, seat))),
  /** Every seat's view of one game. */
  table(row: number): ViewGroups {
    const { state } = batch.episodes[row];
    return encodeViewGroups(seatsOf(state.table.rules).map((seat) => borrowView(state, seat)));
  },
  /** Any seat's observation of one game, as the bits of its floats. */
  observe(row: number, seat: Seat): Int32Array {
    const { state, isOver } = batch.episodes[row];
    checkSeat(state.table, seat);
    const observation = new Float32Array(batch.config.observationSize);
    if (!isOver) batch.config.observer.observe(borrowView(state, seat), observation, 0);
    return new Int32Array(observation.buffer);
  },
  close: (): Pending => batch?.close(),
};

if (require.main === module) serveParent(batchApi);
