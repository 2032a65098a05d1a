// Text styles and tiles for the terminal. Tiles are coloured by suit if the terminal supports it.
import { styleText } from 'node:util';
import stringWidth from 'string-width';
import type { Discard, TableMeld } from '../../game/engine/state';
import { formatTile } from '../../game/tiles/notation';
import { isRed, kindOf, suitOf, type Tile } from '../../game/tiles/tile';

const SUIT_COLOURS = ['yellow', 'cyan', 'green', 'reset'] as const;

export function applyStyle(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

/** Pads to a width in the terminal, where Japanese characters take two columns. */
export function padColumns(text: string, columns: number): string {
  return text + ' '.repeat(Math.max(0, columns - stringWidth(text)));
}

export function renderTile(tile: Tile): string {
  return applyStyle(
    isRed(tile) ? 'redBright' : SUIT_COLOURS[suitOf(kindOf(tile))],
    formatTile(tile),
  );
}

export function renderTiles(tiles: readonly Tile[]): string {
  return tiles.map(renderTile).join(' ');
}

/** If there is a drawn tile, it must be the last of `tiles`. */
export function renderHand(tiles: readonly Tile[], drawn: Tile | null): string {
  return drawn === null
    ? renderTiles(tiles)
    : `${renderTiles(tiles.slice(0, -1))}  + ${renderTile(drawn)}`;
}

export function renderMeld({ tiles, called, from }: TableMeld): string {
  const source = called === null ? 'closed' : `${formatTile(called)} from ${from}`;
  return `[${renderTiles(tiles)} ${applyStyle('dim', `(${source})`)}]`;
}

export const RIVER_LEGEND = "' discarded as drawn   * riichi   ^ called";

/** Always four columns wide. */
export function renderDiscard({ tile, drawn, riichi, called }: Discard): string {
  const marks = (riichi ? '*' : drawn ? "'" : '') + (called ? '^' : '');
  return renderTile(tile) + marks.padEnd(2);
}
