// Formats tiles and the table for the terminal, in colour if it supports that.
import { styleText } from 'node:util';
import stringWidth from 'string-width';
import { formatCount } from '../../arena/report/text';
import { seatWind, type Discard, type RoundStart, type TableMeld } from '../../game/engine/state';
import type { SeatView, View } from '../../game/engine/view';
import { doraFrom } from '../../game/rules/tile-set';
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
  const colour = isRed(tile) ? 'redBright' : SUIT_COLOURS[suitOf(kindOf(tile))];
  return applyStyle(colour, formatTile(tile));
}

export function renderTiles(tiles: readonly Tile[]): string {
  return tiles.map(renderTile).join(' ');
}

/** If there is a drawn tile, it must be the last of `tiles`. */
function renderHand(tiles: readonly Tile[], drawn: Tile | null): string {
  return drawn === null
    ? renderTiles(tiles)
    : `${renderTiles(tiles.slice(0, -1))}  + ${renderTile(drawn)}`;
}

export function renderMeld({ tiles, called, from }: TableMeld): string {
  const source = called === null ? 'closed' : `${formatTile(called)} from ${from}`;
  return `[${renderTiles(tiles)} ${applyStyle('dim', `(${source})`)}]`;
}

const RIVER_LEGEND = "' discarded as drawn   * riichi   ^ called";

/** Always four columns wide. */
function renderDiscard({ tile, drawn, riichi, called }: Discard): string {
  const marks = (riichi ? '*' : drawn ? "'" : '') + (called ? '^' : '');
  return renderTile(tile) + marks.padEnd(2);
}

const WIND_NAMES = ['East', 'South', 'West', 'North'];
const DISCARDS_PER_ROW = 12;

export function formatRoundTitle(round: Omit<RoundStart, 'scores'>): string {
  const { wind, dealer, honba, sticks } = round;
  return `${WIND_NAMES[wind]} ${dealer + 1}, ${honba} honba, ${formatCount(sticks, 'stick')}`;
}

/** Each seat's number and name, padded to the same width. */
export type SeatLabels = readonly string[];

export function seatLabels(names: readonly string[]): SeatLabels {
  const labels = names.map((name, seat) =>
    `${seat} ${name.replace(/\p{Cc}/gu, ' ').slice(0, 30)}`.trim(),
  );
  const width = Math.max(...labels.map(stringWidth));
  return labels.map((label) => padColumns(label, width));
}

const row = (label: string, text: string): string =>
  `    ${applyStyle('dim', label.padEnd(7))}${text}`.trimEnd();

/** The hand is shown only if the view is the seat's own, or the round's result reveals it. */
export function renderSeat(view: View, seat: number, label: string): string[] {
  const { table } = view;
  const { score, riichi, melds, norths, river } = table.players[seat];
  const isToPlay = table.step === 'turn' && table.turn === seat;
  const wind = WIND_NAMES[seatWind(table, seat)].padEnd(5);
  let head = `${applyStyle('bold', label)}  ${wind} ${String(score).padStart(6)}`;
  if (riichi !== 'none') head += '  riichi';
  if (norths > 0) head += `  ${formatCount(norths, 'North')} set aside`;
  const lines = [`${isToPlay ? '>' : ' '} ${head}`];

  const shown = table.result?.shown[seat];
  if (view.seat === seat) lines.push(row('hand', renderHand(view.hand.tiles, view.hand.drawn)));
  else if (shown?.length) lines.push(row('hand', renderTiles(shown)));
  if (melds.length > 0) lines.push(row('melds', melds.map(renderMeld).join(' ')));
  for (let first = 0; first < river.length; first += DISCARDS_PER_ROW) {
    const discards = river.slice(first, first + DISCARDS_PER_ROW).map(renderDiscard);
    lines.push(row(first === 0 ? 'river' : '', discards.join(' ')));
  }
  return lines;
}

/** Shows the hand of each of the views, which must be of the same moment. */
export function renderTable(views: readonly View[], labels: SeatLabels): string {
  const { table } = views[0];
  const head = `${formatRoundTitle(table)}   Indicators: ${renderTiles(table.doraIndicators)}   ${formatCount(table.tilesLeft, 'tile')} left`;
  const seats = labels.flatMap((label, seat) =>
    renderSeat(views.find((view) => view.seat === seat) ?? views[0], seat, label),
  );
  return [head, ...seats, applyStyle('dim', `    ${RIVER_LEGEND}`)].join('\n');
}

/** A seat's hand and melds on one line, with any tile on offer. */
export function renderOwnTiles({ table, hand, seat }: SeatView): string {
  const offer = table.offer ? [`on ${renderTile(table.offer.tile)} from ${table.turn}`] : [];
  const melds = table.players[seat].melds.map(renderMeld);
  return [renderHand(hand.tiles, hand.drawn), ...melds, ...offer].join('  ');
}

/** What a seat needs besides its hand to judge a decision, with one line for each player. */
export function renderPublicTable({ table, seat: own }: SeatView): string {
  const dora = table.doraIndicators.map((indicator) => doraFrom(table.rules, indicator));
  const head = `${formatRoundTitle(table)}   Dora: ${renderTiles(dora)}   ${formatCount(table.tilesLeft, 'tile')} left`;
  const rows = table.players.map(({ score, riichi, melds, norths, river }, seat) => {
    const wind = WIND_NAMES[seatWind(table, seat)].padEnd(5);
    const sets = seat === own ? [] : melds.map(renderMeld);
    if (norths > 0) sets.push(`[${formatCount(norths, 'North')}]`);
    const status = (riichi === 'none' ? '' : 'riichi').padEnd(6);
    const tiles = [...river.map((discard) => renderDiscard(discard).trimEnd()), ...sets].join(' ');
    return `${seat === own ? '>' : ' '} ${seat} ${wind} ${String(score).padStart(6)} ${status}  ${tiles}`.trimEnd();
  });
  return [head, ...rows].join('\n');
}
