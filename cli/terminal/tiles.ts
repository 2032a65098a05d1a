// Tiles for the terminal: coloured by suit where it can show colour.
import { styleText } from 'node:util';
import type { Discard, TableMeld } from '../../game/engine/state';
import { formatTile } from '../../game/tiles/notation';
import { isRed, kindOf, suitOf, type Tile } from '../../game/tiles/tile';

const SUIT_COLOURS = ['yellow', 'cyan', 'green', 'reset'] as const;

export function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text;
}

export function tileText(tile: Tile): string {
  return styled(isRed(tile) ? 'redBright' : SUIT_COLOURS[suitOf(kindOf(tile))], formatTile(tile));
}

export function tilesText(tiles: readonly Tile[]): string {
  return tiles.map(tileText).join(' ');
}

/** `tiles` end with the drawn one, if there is one. */
export function handText(tiles: readonly Tile[], drawn: Tile | null): string {
  return drawn === null
    ? tilesText(tiles)
    : `${tilesText(tiles.slice(0, -1))}  + ${tileText(drawn)}`;
}

export function meldText({ tiles, called, from }: TableMeld): string {
  const source = called === null ? 'closed' : `${formatTile(called)} from ${from}`;
  return `[${tilesText(tiles)} ${styled('dim', `(${source})`)}]`;
}

export const RIVER_LEGEND = "' discarded as drawn   * riichi   ^ called";

/** Always four columns wide. */
export function discardText({ tile, drawn, riichi, called }: Discard): string {
  const marks = (riichi ? '*' : drawn ? "'" : '') + (called ? '^' : '');
  return tileText(tile) + marks.padEnd(2);
}
