// What Python and a seated model cost. CONTRIBUTING.md says how to install what these need.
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
import { report } from './report';

const ROOT = join(__dirname, '..');
const OWN_PYTHON = join(ROOT, '.venv', 'bin', 'python');
const PYTHON = process.env.PYTHON ?? (existsSync(OWN_PYTHON) ? OWN_PYTHON : 'python3');
const SMALL_MODEL = join(ROOT, 'python', 'tests', 'small_model.py');
const BATCH_SIZE = 64;
const SLICE_SECONDS = 0.5;
const [WARM_UP_TURNS, TURNS] = [6, 21];

const perSecond = (rate: number): string =>
  `${Number(rate.toPrecision(3)).toLocaleString('en-US')}/s`;

function usePackage(): void {
  process.env.PYTHONPATH = join(ROOT, 'python');
  process.env.OPENBLAS_NUM_THREADS = '1';
}

/** Self-play with TensorObserver, where each side plays the first legal action. They take turns. */
export async function benchPython(): Promise<void> {
  usePackage();
  const batch = new BatchEnvironment({ size: BATCH_SIZE });
  const buffers = batch.createBuffers();
  const actions = new Int16Array(BATCH_SIZE);
  batch.reset(buffers, 'bench');
  const rateHere = (): number => {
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
  const turns: { here: number; there: number }[] = [];
  python.stdin.write('\n');
  for await (const line of createInterface(python.stdout)) {
    if (turns.push({ there: Number(line), here: rateHere() }) === WARM_UP_TURNS + TURNS) break;
    python.stdin.write('\n');
  }
  if (turns.length < WARM_UP_TURNS + TURNS) throw new Error(`${PYTHON} stopped early`);
  python.stdin.end();
  await once(python, 'exit');

  const warm = turns.slice(WARM_UP_TURNS);
  const share = median(warm.map(({ here, there }) => there / here));
  const [here, there] = [median(warm.map((t) => t.here)), median(warm.map((t) => t.there))];
  const figure = `${(100 * share).toFixed(0)}% (${perSecond(there)} against ${perSecond(here)})`;
  report('Steps from Python', figure, '40%', share >= 0.4);
}

/** Decisions from all through a round. */
function someViews(): SeatView[] {
  const environment = new Environment();
  environment.reset('bench');
  return Array.from({ length: BATCH_SIZE }, () => {
    const view = environment.view();
    environment.step(legalActions(view).at(-1)!);
    return view;
  });
}

/** A decision is all that the bot does: observing, running the model and picking the action. */
export async function benchBatching(): Promise<void> {
  usePackage();
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  const model = join(folder, 'small.onnx');
  const views = someViews();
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
      const what = `${bot.constructor.name}, batches of ${BATCH_SIZE}`;
      report(what, `${ratio.toFixed(1)}× (${costs})`, '3×', ratio >= 3);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
