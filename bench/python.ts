// The overhead of Python and of model bots. CONTRIBUTING.md lists the required packages.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ACTION_COUNT, legalActions, type SeatView } from 'bgio-riichi';
import { OnnxBot, TensorProcess } from 'bgio-riichi/bots';
import { BatchEnvironment, Environment } from 'bgio-riichi/training';
import { compare, median } from './compare';
import { formatRate, report } from './report';

const ROOT = join(__dirname, '..');
const OWN_PYTHON = join(ROOT, '.venv', 'bin', 'python');
export const PYTHON = process.env.PYTHON ?? (existsSync(OWN_PYTHON) ? OWN_PYTHON : 'python3');
const SMALL_MODEL = join(ROOT, 'python', 'tests', 'small_model.py');
const BATCH_SIZE = 64;
const SLICE_SECONDS = 0.5;
const [WARM_UP_ROUNDS, ROUNDS] = [6, 21];

export function setPythonEnvironment(): void {
  process.env.PYTHONPATH = join(ROOT, 'python');
  process.env.OPENBLAS_NUM_THREADS = '1';
}

/** Self-play with TensorObserver and the first legal action, alternating Node and Python. */
export async function benchPython(): Promise<void> {
  setPythonEnvironment();
  const batch = new BatchEnvironment({ size: BATCH_SIZE });
  const buffers = batch.createBuffers();
  const actions = new Int16Array(BATCH_SIZE);
  batch.reset(buffers, 'bench');
  const nodeRate = (): number => {
    const started = performance.now();
    let steps = 0;
    for (; performance.now() - started < 1000 * SLICE_SECONDS; steps += BATCH_SIZE) {
      for (let row = 0; row < BATCH_SIZE; row++) {
        actions[row] = buffers.masks.indexOf(1, row * ACTION_COUNT) - row * ACTION_COUNT;
      }
      batch.step(buffers, actions);
    }
    return (1000 * steps) / (performance.now() - started);
  };

  const script = [join(__dirname, 'python-steps.py'), String(BATCH_SIZE), String(SLICE_SECONDS)];
  const python = spawn(PYTHON, script, { stdio: ['pipe', 'pipe', 'inherit'] });
  const rounds: { inNode: number; inPython: number }[] = [];
  python.stdin.write('\n');
  for await (const line of createInterface(python.stdout)) {
    if (rounds.push({ inPython: Number(line), inNode: nodeRate() }) === WARM_UP_ROUNDS + ROUNDS) {
      break;
    }
    python.stdin.write('\n');
  }
  if (rounds.length < WARM_UP_ROUNDS + ROUNDS) throw new Error(`${PYTHON} stopped early`);
  python.stdin.end();
  await once(python, 'exit');

  const warm = rounds.slice(WARM_UP_ROUNDS);
  const share = median(warm.map(({ inNode, inPython }) => inPython / inNode));
  const [inNode, inPython] = [
    median(warm.map((t) => t.inNode)),
    median(warm.map((t) => t.inPython)),
  ];
  const figure = `${(100 * share).toFixed(0)}% (${formatRate(inPython)} against ${formatRate(inNode)})`;
  report('Steps from Python', figure, '40%', share >= 0.4);
}

/** Decisions from all through a round. */
function sampleViews(): SeatView[] {
  const environment = new Environment();
  environment.reset('bench');
  return Array.from({ length: BATCH_SIZE }, () => {
    const view = environment.view();
    environment.step(legalActions(view).at(-1)!);
    return view;
  });
}

/** A decision includes encoding the observation, running the model and picking the action. */
export async function benchBatching(): Promise<void> {
  setPythonEnvironment();
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  const model = join(folder, 'small.onnx');
  const views = sampleViews();
  try {
    execFileSync(PYTHON, [SMALL_MODEL, 'export', model]);
    const command = `"${PYTHON}" "${SMALL_MODEL}" serve`;
    for (const bot of [new OnnxBot({ model }), new TensorProcess({ command })]) {
      const bots = views.map(() => bot);
      const { ours, peer, ratio } = await compare(
        async () => (await OnnxBot.chooseBatch(views, bots)).length,
        async () => {
          for (const view of views) await bot.choose(view);
          return views.length;
        },
      );
      const costs = `${(1e6 / ours).toFixed(0)} µs against ${(1e6 / peer).toFixed(0)} µs`;
      const label = `${bot.constructor.name}, batches of ${BATCH_SIZE}`;
      report(label, `${ratio.toFixed(1)}× (${costs})`, '3×', ratio >= 3);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
