// An mjai program that reports Q-values as Mortal does: 100 for the drawn tile, and 60 for any other.
const { createInterface } = require('node:readline');

const numbers = [...'mps'].flatMap((suit) => [...'123456789'].map((rank) => rank + suit));
const NAMES = [...numbers, ...'ESWNPFC', '5mr', '5pr', '5sr'];

createInterface({ input: process.stdin }).on('line', (line) => {
  const { type, actor, pai, can_act } = JSON.parse(line);
  if (!can_act) return;
  const meta = { mask_bits: 2 ** 37 - 1, q_values: NAMES.map((name) => (name === pai ? 100 : 60)) };
  const discard = { type: 'dahai', actor, pai, tsumogiri: true, meta };
  console.log(JSON.stringify(type === 'tsumo' ? discard : { type: 'none' }));
});
