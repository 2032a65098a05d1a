// The table and its players as text.
import stringWidth from 'string-width';
import { count } from '../../arena/report/text';
import {
  seatWind,
  type Hand,
  type RoundStart,
  type Seat,
  type Table,
} from '../../game/engine/state';
import { padEnd } from './columns';
import { RIVER_LEGEND, discardText, handText, meldText, styled, tilesText } from './tiles';

const WIND_NAMES = ['East', 'South', 'West', 'North'];
const DISCARDS_IN_ROW = 12;

export function roundTitle({ wind, dealer, honba, sticks }: Omit<RoundStart, 'scores'>): string {
  return `${WIND_NAMES[wind]} ${dealer + 1}, ${honba} honba, ${count(sticks, 'stick')}`;
}

/** Each seat's number and name, all of one width. */
export function seatLabels(names: readonly string[]): string[] {
  const labels = names.map((name, seat) =>
    `${seat} ${name.replace(/\p{Cc}/gu, ' ').slice(0, 30)}`.trim(),
  );
  const width = Math.max(...labels.map(stringWidth));
  return labels.map((label) => padEnd(label, width));
}

const row = (label: string, text: string): string =>
  `    ${styled('dim', label.padEnd(7))}${text}`.trimEnd();

/** `hand` is null where it is hidden. */
export function seatLines(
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
    norths > 0 ? `  ${count(norths, 'North')} set aside` : '',
  ];
  const lines = [
    `${isToPlay ? '>' : ' '} ${styled('bold', label)}  ${wind} ${String(score).padStart(6)}${notes.join('')}`,
  ];

  const shown = table.result?.shown[seat];
  if (hand) lines.push(row('hand', handText(hand.tiles, hand.drawn)));
  else if (shown?.length) lines.push(row('hand', tilesText(shown)));
  if (melds.length > 0) lines.push(row('melds', melds.map(meldText).join(' ')));
  for (let first = 0; first < river.length; first += DISCARDS_IN_ROW) {
    lines.push(
      row(
        first === 0 ? 'river' : '',
        river
          .slice(first, first + DISCARDS_IN_ROW)
          .map(discardText)
          .join(' '),
      ),
    );
  }
  return lines;
}

export function tableText(
  table: Readonly<Table>,
  labels: readonly string[],
  hands: readonly (Readonly<Hand> | null)[],
): string {
  const head = `${roundTitle(table)}   Indicators: ${tilesText(table.doraIndicators)}   ${count(table.tilesLeft, 'tile')} left`;
  const seats = labels.flatMap((label, seat) => seatLines(table, seat, label, hands[seat]));
  return [head, ...seats, styled('dim', `    ${RIVER_LEGEND}`)].join('\n');
}
