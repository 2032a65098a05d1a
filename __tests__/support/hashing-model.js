// The program of a TensorProcess, without Python: each choice depends on every byte that it is sent.
// With an argument, it exits at that batch.
const { readSync } = require('node:fs');
const { crc32 } = require('node:zlib');

function read(length) {
  const bytes = Buffer.alloc(length);
  for (let at = 0, got; at < length; at += got) {
    got = readSync(0, bytes, at, length - at);
    if (got === 0) process.exit();
  }
  return bytes;
}

console.log('{"type":"ready","version":1}');
for (let batch = 1; batch !== Number(process.argv[2]); batch++) {
  let line = '';
  while (!line.endsWith('\n')) line += read(1);
  const [rows, ...shape] = JSON.parse(line).observations;
  const each = (bytes) => Array.from({ length: rows }, () => read(bytes));
  const observations = each(shape.reduce((size, length) => size * length, 4));
  const actions = each(353).map((mask, row) => {
    const legal = [...mask.keys()].filter((action) => mask[action]);
    return legal[crc32(observations[row]) % legal.length];
  });
  console.log(JSON.stringify({ actions }));
}
process.exitCode = 7;
