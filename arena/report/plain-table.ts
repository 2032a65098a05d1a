import Table from 'cli-table3';

const CORNERS = ['top-left', 'top-right', 'bottom-left', 'bottom-right'];
const LINES = ['top', 'bottom', 'left', 'mid', 'right'].flatMap((edge) => [edge, `${edge}-mid`]);
const BORDERS = [...CORNERS, ...LINES];

/** Formats a table without borders. `aligns` has an `l` or an `r` for each column. */
export function formatPlainTable(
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
