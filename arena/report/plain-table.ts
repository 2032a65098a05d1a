import Table from 'cli-table3';

const EDGES = ['top', 'bottom'].flatMap((edge) => [
  edge,
  `${edge}-mid`,
  `${edge}-left`,
  `${edge}-right`,
]);
const BORDERS = [...EDGES, ...['left', 'mid', 'right'].flatMap((edge) => [edge, `${edge}-mid`])];

/** Columns without borders. `aligns` has an `l` or an `r` for each. */
export function plainTable(
  head: readonly string[],
  aligns: string,
  rows: readonly (readonly (string | number)[])[],
): string {
  const table = new Table({
    head: [...head],
    colAligns: [...aligns].map((side) => (side === 'l' ? 'left' : 'right')),
    chars: { ...Object.fromEntries(BORDERS.map((border) => [border, ''])), middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  for (const row of rows) table.push([...row]);
  return table.toString().replace(/ +$/gm, '');
}
