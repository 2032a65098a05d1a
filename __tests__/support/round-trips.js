// Takes real games through every format with the built package, outside jest's slow sandbox.
// Prints how many trips it made, and those that changed the game.
const { readFileSync } = require('node:fs');
const { readRecord, replayRecord, writeRecord } = require('bgio-riichi');

const changed = [];
let trips = 0;
for (const file of process.argv.slice(2)) {
  const game = replayRecord(readRecord(readFileSync(file)));
  for (const format of game.rules.seats === 4
    ? ['riichi', 'mjai', 'tenhou']
    : ['riichi', 'tenhou']) {
    const again = replayRecord(readRecord(writeRecord(game, format)));
    if (JSON.stringify(again) !== JSON.stringify(game)) changed.push(`${file} as ${format}`);
    trips++;
  }
}
console.log(JSON.stringify({ trips, changed }));
