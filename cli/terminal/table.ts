// Formats the table and its players for the terminal.
import stringWidth from 'string-width';
import { formatCount } from '../../arena/report/text';
import {
  seatWind,
  type Hand,
  type RoundStart,
  type Seat,
  type Table,
} from '../../game/engine/state';
import {
  padColumns,
  RIVER_LEGEND,
  renderDiscard,
  renderHand,
  renderMeld,
  applyStyle,
  renderTiles,
} from './tiles';

const WIND_NAMES = ['East', 'South', 'West', 'North'];
const DISCARDS_PER_ROW = 12;

export function formatRoundTitle({
  wind,
  dealer,
  honba,
  sticks,
}: Omit<RoundStart, 'scores'>): string {
  return `${WIND_NAMES[wind]} ${dealer + 1}, ${honba} honba, ${formatCount(sticks, 'stick')}`;
}

/** Each seat's number and name, padded to the same width. */
export function seatLabels(names: readonly string[]): string[] {
  const labels = names.map((name, seat) =>
    `${seat} ${name.replace(/\p{Cc}/gu, ' ').slice(0, 30)}`.trim(),
  );
  const width = Math.max(...labels.map(stringWidth));
  return labels.map((label) => padColumns(label, width));
}

const row = (label: string, text: string): string =>
  `    ${applyStyle('dim', label.padEnd(7))}${text}`.trimEnd();

/** `hand` is null if it is hidden. */
export function renderSeat(
  table: Readonly<Table>,
  seat: Seat,
  label: string,
  hand: Readonly<Hand> | null,
): string[] {
  const { score, riichi, melds, norths, river } = table.players[seat];
  const isToPlay = table.step === 'turn' && table.turn === seat;
  const wind = WIND_NAMES[seatWind(table, seat)].padEnd(5);
  const notes = [
    riichi === 'none' ? '' : '  riichi',
    norths > 0 ? `  ${formatCount(norths, 'North')} set aside` : '',
  ];
  const lines = [
    `${isToPlay ? '>' : ' '} ${applyStyle('bold', label)}  ${wind} ${String(score).padStart(6)}${notes.join('')}`,
  ];

  const shown = table.result?.shown[seat];
  if (hand) lines.push(row('hand', renderHand(hand.tiles, hand.drawn)));
  else if (shown?.length) lines.push(row('hand', renderTiles(shown)));
  if (melds.length > 0) lines.push(row('melds', melds.map(renderMeld).join(' ')));
  for (let first = 0; first < river.length; first += DISCARDS_PER_ROW) {
    const discards = river.slice(first, first + DISCARDS_PER_ROW).map(renderDiscard);
    lines.push(row(first === 0 ? 'river' : '', discards.join(' ')));
  }
  return lines;
}

export function renderTable(
  table: Readonly<Table>,
  labels: readonly string[],
  hands: readonly (Readonly<Hand> | null)[],
): string {
  const head = `${formatRoundTitle(table)}   Indicators: ${renderTiles(table.doraIndicators)}   ${formatCount(table.tilesLeft, 'tile')} left`;
  const seats = labels.flatMap((label, seat) => renderSeat(table, seat, label, hands[seat]));
  return [head, ...seats, applyStyle('dim', `    ${RIVER_LEGEND}`)].join('\n');
}
