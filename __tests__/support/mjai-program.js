// node mjai-program.js DIALECT [MISHAP MARKER]: discards what it draws, and passes on all else.
// The mishap comes at its third turn, and only once: MARKER is a file that remembers it.
const { spawn } = require('node:child_process');
const { appendFileSync, existsSync, writeSync } = require('node:fs');
const { createInterface } = require('node:readline');

const [dialect, mishap, marker] = process.argv.slice(2);
const say = (text) => writeSync(1, `${text}\n`);
const framed = (reply) => JSON.stringify(dialect === 'akochan' ? [reply] : reply);
const block = (milliseconds) =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);

const MISHAPS = {
  crash() {
    writeSync(2, 'Traceback: out of tiles\n');
    process.exit(3);
  },
  hang: () => block(60_000),
  garbage: (reply) => say(`thinking...\n${framed(reply)}`),
  twice: (reply) => say(`${framed(reply)}\n${framed(reply)}`),
  illegal: () => say(framed({ type: 'hora' })),
  endless: () => process.stdout.write('x'.repeat(1_100_000)),
  dribble(reply) {
    for (const character of `\n${framed(reply)}\r\n`) {
      writeSync(1, character);
      block(1);
    }
  },
};

MISHAPS['announce-crash'] = MISHAPS.crash;
if (mishap === 'announce-crash') writeSync(2, 'started\n');
if (mishap === 'never-starts') MISHAPS.hang();
if (mishap === 'broken') MISHAPS.crash();
if (mishap === 'stubborn' || mishap === 'stubborn-hang') {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  const child = spawn(process.execPath, ['-e', 'setTimeout(() => {}, 60_000)'], {
    stdio: 'ignore',
  });
  appendFileSync(marker, `${process.pid}\n${child.pid}\n`);
  if (mishap === 'stubborn-hang') MISHAPS.hang();
}

let turns = 0;
createInterface({ input: process.stdin }).on('line', (line) => {
  const { type, actor, pai, can_act } = [JSON.parse(line)].flat().at(-1);
  if (!can_act && dialect !== 'batch') return;
  if (type !== 'tsumo') return say(framed({ type: 'none' }));
  const reply = { type: 'dahai', actor, pai, tsumogiri: true };
  if (++turns !== 3 || !MISHAPS[mishap] || existsSync(marker)) return say(framed(reply));
  appendFileSync(marker, '');
  return MISHAPS[mishap](reply);
});
