// Python bot files and the hand library from Python, against their alternatives.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { formatTiles, scoreHand, type GameEvent, type Win } from 'bgio-riichi';
import { EfficiencyBot, playGame } from 'bgio-riichi/bots';
import { simulateArguments } from './command';
import { median } from './compare';
import { PYTHON, setPythonEnvironment } from './python';
import { formatRate, report } from './report';

const ROOT = join(__dirname, '..');
const ROUNDS = 3;
const HANDS = 100_000;

/** Four copies of the actor on one thread. The time covers every process, with its start-up. */
function gamesPerCpuSecond(actor: string, games: number): number {
  const simulate = [...simulateArguments(new Array(4).fill(actor), games, 1), '--strict'];
  const command = [process.execPath, join(ROOT, 'dist', 'cli', 'main.js'), ...simulate];
  const seconds = execFileSync(PYTHON, [join(__dirname, 'cpu-time.py'), ...command], {
    cwd: ROOT,
    env: { ...process.env, PYTHON },
  });
  return games / Number(seconds);
}

type Contender = readonly [actor: string, games: number];

function compareActors(label: string, ours: Contender, peer: Contender, target: number): void {
  const rounds = Array.from({ length: ROUNDS }, () =>
    [ours, peer].map((contender) => gamesPerCpuSecond(...contender)),
  );
  const ratio = median(rounds.map(([our, their]) => our / their));
  const [our, their] = [0, 1].map((side) => formatRate(median(rounds.map((one) => one[side]))));
  report(label, `${ratio.toFixed(2)}× (${our} against ${their})`, `${target}×`, ratio >= target);
}

/** Games per CPU-second. It needs Linux. */
export function benchPythonBots(): void {
  const mjai = `MjaiProcess("'${PYTHON}' examples/mjai-bot.py", reuse=true)`;
  compareActors('Python file against mjai', ['bench/bots/discards_draw.py', 2000], [mjai, 100], 4);
  compareActors(
    'Python defender against TypeScript',
    ['examples/defensive_bot.py', 2000],
    ['examples/defensive-bot.ts', 2000],
    0.2,
  );
}

function toLine(win: Win): string {
  const melds = win.melds.map(
    ({ type, tiles }) => `,${formatTiles(tiles)}${type === 'closedKan' ? '' : '+'}`,
  );
  const hand = `${formatTiles(win.tiles)}${win.tsumo ? '' : '+'}${melds.join('')}`;
  const winds = 'ESWN'[win.roundWind] + 'ESWN'[win.seatWind];
  const situation = win.riichi === 'none' ? '' : ' / riichi';
  return `${hand} / ${winds},${formatTiles(win.doraIndicators)}${situation}`;
}

async function winningLines(): Promise<string[]> {
  const lines: string[] = [];
  const listener = (event: GameEvent): void => {
    if (event.type === 'result') {
      lines.push(...event.result.winners.map(({ hand }) => toLine(hand)));
    }
  };
  for (let seed = 0; lines.length < HANDS; seed++) {
    await playGame({ seed, bots: new Array(4).fill(EfficiencyBot), listener });
  }
  return lines.slice(0, HANDS);
}

/** Both sides read the same lines of notation, from self-play. The first round warms them up. */
export async function benchPythonScores(): Promise<void> {
  setPythonEnvironment();
  const lines = await winningLines();
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  const file = join(folder, 'hands.txt');
  writeFileSync(file, lines.join('\n'));
  const python = spawn(PYTHON, [join(__dirname, 'python-scores.py'), file], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const rounds: [inPython: number, inNode: number][] = [];
  python.stdin.write('\n');
  for await (const line of createInterface(python.stdout)) {
    const [seconds, points] = line.split(' ').map(Number);
    const started = performance.now();
    const expected = lines.reduce((sum, hand) => sum + (scoreHand(hand)?.points ?? 0), 0);
    if (points !== expected) throw new Error(`Python scored ${points}, not ${expected}`);
    if (rounds.push([seconds, (performance.now() - started) / 1000]) > 2 * ROUNDS + 1) break;
    python.stdin.write('\n');
  }
  if (rounds.length <= 2 * ROUNDS + 1) throw new Error(`${PYTHON} stopped early`);
  python.stdin.end();
  await once(python, 'exit');
  rmSync(folder, { recursive: true });

  const warm = rounds.slice(1);
  const ratio = median(warm.map(([inPython, inNode]) => inPython / inNode));
  const [inPython, inNode] = [0, 1].map((side) => median(warm.map((one) => one[side])).toFixed(2));
  const figure = `${ratio.toFixed(2)}× (${inPython} s against ${inNode} s)`;
  report('Scoring 100,000 hands from Python', figure, 'at most 2×', ratio <= 2);
}
