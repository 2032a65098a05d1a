// Search and training on one thread. Times are CPU time, which other load hardly affects.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  ACTION_COUNT,
  clone,
  decisionsOf,
  formatPosition,
  parsePosition,
  proceed,
  resolveRules,
  transcribe,
  type GameEvent,
  type RecordedDecision,
  type State,
} from 'bgio-riichi';
import { EfficiencyBot, playGame } from 'bgio-riichi/bots';
import { BatchEnvironment } from 'bgio-riichi/training';
import { runCommand } from './command';
import { median } from './compare';
import { report } from './report';

const ROUNDS = 7;
const SLICE_MICROSECONDS = 500_000;
const STACK_DEPTH = 32;
const BATCH_SIZE = 64;
const BATCH_STEPS = 2000;

function cpuMicroseconds(): number {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** The median cost of one operation, after a warm-up. `work` returns its operation count. */
function microsecondsEach(work: () => number): number {
  const slice = (): number => {
    const started = cpuMicroseconds();
    let operations = 0;
    while (cpuMicroseconds() - started < SLICE_MICROSECONDS) operations += work();
    return (cpuMicroseconds() - started) / operations;
  };
  return median(Array.from({ length: ROUNDS + 2 }, slice).slice(2));
}

async function playedDecisions(): Promise<RecordedDecision[]> {
  const [rules, seed, events] = [resolveRules(), 'bench', [] as GameEvent[]];
  const bots = [EfficiencyBot, EfficiencyBot, EfficiencyBot, EfficiencyBot];
  await playGame({ rules, seed, bots, listener: (event) => events.push(event) });
  const decisions: RecordedDecision[] = [];
  for (const decision of decisionsOf(transcribe({ rules, seed, events, players: [] }))) {
    // If all the first clones were kept, V8 would put every later one in its old space.
    const state = parsePosition(formatPosition(decision.state));
    if (decision.action !== null) decisions.push({ ...decision, state });
  }
  return decisions;
}

export async function benchSearch(): Promise<void> {
  const decisions = await playedDecisions();
  // A search keeps a stack of states. Keeping none would let the compiler leave the copying out.
  const stack: State[] = [];
  const costOf = (copy: (decision: RecordedDecision) => State): number =>
    microsecondsEach(() => {
      decisions.forEach((decision, index) => (stack[index % STACK_DEPTH] = copy(decision)));
      return decisions.length;
    });
  const copying = costOf(({ state }) => clone(state));
  report('clone', `${copying.toFixed(2)} µs`, '2 µs', copying < 2);
  const playing = costOf(({ state, seat, action }) => proceed(state, seat, action!));
  report('proceed', `${playing.toFixed(2)} µs`, '5 µs', playing < 5);
}

export function benchEnvironment(): void {
  const batch = new BatchEnvironment({ size: BATCH_SIZE });
  const buffers = batch.createBuffers();
  // The actions are drawn first and then played again, so that choosing them is not measured.
  batch.reset(buffers, 'bench');
  const script = Array.from({ length: BATCH_STEPS }, (_, step) => {
    const actions = Int16Array.from({ length: BATCH_SIZE }, (_, row) => {
      const mask = buffers.masks.subarray(row * ACTION_COUNT, (row + 1) * ACTION_COUNT);
      const legal = [...mask.keys()].filter((action) => mask[action]);
      return legal[(step * 31 + row) % legal.length];
    });
    batch.step(buffers, actions);
    return actions;
  });
  const each = microsecondsEach(() => {
    batch.reset(buffers, 'bench');
    for (const actions of script) batch.step(buffers, actions);
    return BATCH_SIZE * BATCH_STEPS;
  });
  const rate = Number((1e6 / each).toPrecision(3));
  report('Observed steps', `${rate.toLocaleString('en-US')}/s`, '100,000/s', rate > 100_000);
}

export function benchDataset(): void {
  const [few, many] = [100, 1000].map((games) => {
    const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
    try {
      return runCommand(['dataset', '-s', '1', '-g', String(games), '--out', folder]);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
  report(
    'dataset, 100 and 1,000 games',
    `${few.peakMegabytes.toFixed(0)} MB and ${many.peakMegabytes.toFixed(0)} MB, ${many.seconds.toFixed(0)} s`,
    'within 10%',
    many.peakMegabytes < 1.1 * few.peakMegabytes,
  );
}
