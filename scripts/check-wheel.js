// Installs the wheel in a new virtual environment outside the checkout, and uses it from there.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { buildWheel } = require('./build-wheel');

const project = fs.mkdtempSync(path.join(os.tmpdir(), 'riichi-wheel-check-'));
const bin = path.join(project, 'venv', process.platform === 'win32' ? 'Scripts' : 'bin');
const env = { ...process.env, PYTHON: '', PYTHONPATH: '', RIICHI_COMMAND: '', NODE_PATH: '' };
const run = (program, ...args) =>
  execFileSync(program, args, {
    cwd: project,
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 2],
  });

const LIBRARY = `
import sys, bgio_riichi as riichi
assert riichi.find_command()[1].startswith(sys.prefix)
assert riichi.score_hand("m123p456789s23z33s4+ / ES / riichi").points == 2000
with riichi.VectorEnv(2, bots=[None, "defender.py", "defender.ts", "PolicyBot"]) as env:
    env.step(env.reset().masks.argmax(axis=1))
print(len(list(riichi.read_records("games"))))
`;

try {
  const wheel = buildWheel(project);
  run(process.env.PYTHON || 'python3', '-m', 'venv', 'venv');
  run(path.join(bin, 'python'), '-m', 'pip', 'install', '--quiet', '--retries', '1', wheel);
  const examples = path.join(__dirname, '..', 'examples');
  fs.copyFileSync(path.join(examples, 'defensive_bot.py'), path.join(project, 'defender.py'));
  fs.copyFileSync(path.join(examples, 'defensive-bot.ts'), path.join(project, 'defender.ts'));

  const simulate = ['simulate', '-g', '2', '-s', '1', '-t', '1', '--strict', '--out', 'games'];
  run(path.join(bin, 'riichi'), ...simulate, '-0', 'defender.py', '--report', 'report.html');
  assert.match(fs.readFileSync(path.join(project, 'report.html'), 'utf8'), / -m bgio_riichi play /);
  assert.equal(run(path.join(bin, 'python'), '-c', LIBRARY).trim(), '2');
  console.log(`${path.basename(wheel)} works: ${(fs.statSync(wheel).size / 1e6).toFixed(0)} MB`);
} finally {
  fs.rmSync(project, { recursive: true, force: true });
}
