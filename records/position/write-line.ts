// Writes a seat's view as a one-line position.
import { least } from 'd3-array';
import {
  roundName,
  seatWind,
  type Seat,
  type Table,
  type TableMeld,
} from '../../game/engine/state';
import { checkedSeatView, type SeatView } from '../../game/engine/view';
import { RULE_NAMES, type Rules } from '../../game/rules/options';
import { PRESETS } from '../../game/rules/presets';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { NORTH, type Tile } from '../../game/tiles/tile';
import { WIND_LETTERS } from './line-syntax';
import { positionError } from './messages';

/** The turn that a seat is playing or, in a call window, will play next. It counts from 1. */
export function turnOf({ table, seat }: SeatView): number {
  return table.players[seat].river.length + 1;
}

/**
 * Formats a decision as one line, with everything that the seat can see and nothing else.
 * `parsePositionLine` reads it back.
 */
export function formatPositionLine(view: SeatView): string {
  const { table, hand, seat } = checkedSeatView(view);
  const { offer, players, rules } = table;
  if (table.step !== 'turn' && table.step !== 'callWindow') {
    throw positionError('positionNoDecision');
  }
  if ((table.turn === seat) !== (offer === null)) throw positionError('positionNoDecision');

  const seats = players.map((_, wind) => (table.dealer + wind) % players.length);
  const tiles = offer ? `${formatTiles([...hand.tiles, offer.tile])}+` : formatTiles(hand.tiles);
  const winds = WIND_LETTERS[table.wind] + windLetter(table, seat);
  const facts = [
    `round ${roundName(table)}`,
    `turn ${turnOf(view)}`,
    table.sticks > 0 && `sticks ${table.sticks}`,
    `scores ${seats.map((other) => players[other].score).join(' ')}`,
    offer && `from ${windLetter(table, table.turn)}`,
    offer && offer.source !== 'discard' && 'chankan',
    !offer && table.turnBegan === 'call' && 'called',
    !offer && table.turnBegan === 'replacement' && 'rinshan',
    hand.missedWin && 'furiten',
  ];
  const parts = [
    [tiles, ...formatSets(table, seat)].join(','),
    `${winds},${formatTiles(table.doraIndicators)}`,
    facts.filter(Boolean).join(', '),
    ...seats.map((other) => formatPlayer(table, other, other === seat)),
    formatRules(rules),
  ];
  return parts.filter(Boolean).join(' / ');
}

const windLetter = (table: Readonly<Table>, seat: Seat): string =>
  WIND_LETTERS[seatWind(table, seat)];

/** Like `formatTiles`, with a mark after some tiles. */
function formatMarked(tiles: readonly Tile[], marks: readonly string[]): string {
  const names = tiles.map(formatTile);
  const isSameSuit = (index: number): boolean =>
    names[index][0] === names[index - 1]?.[0] && !marks[index - 1].includes('>');
  return names.map((name, index) => name.slice(Number(isSameSuit(index))) + marks[index]).join('');
}

function formatMeld({ tiles, called, added }: TableMeld): string {
  const marks = tiles.map(() => '');
  if (called !== null) marks[tiles.indexOf(called)] = '+';
  if (added !== null) marks[tiles.lastIndexOf(added)] = '^';
  return formatMarked(tiles, marks);
}

function formatSets({ players }: Readonly<Table>, seat: Seat): string[] {
  const { melds, norths } = players[seat];
  return [...melds.map(formatMeld), ...new Array<string>(norths).fill(formatTile(NORTH))];
}

function formatPlayer(table: Readonly<Table>, seat: Seat, isOwn: boolean): string {
  const { river, riichi, ippatsu } = table.players[seat];
  const callerOf = (order: number): Seat => {
    const next = table.players.findIndex((other) =>
      other.river.some((one) => one.order === order + 1),
    );
    return next < 0 ? table.turn : next;
  };
  const marks = river.map(
    ({ drawn, riichi, called, order }) =>
      (drawn ? '_' : '') +
      (riichi ? '*' : '') +
      (called ? `>${windLetter(table, callerOf(order))} ` : ''),
  );
  const fields = [
    formatMarked(
      river.map(({ tile }) => tile),
      marks,
    ).trim(),
    ...(isOwn ? [] : formatSets(table, seat)),
    ...(riichi === 'double' ? ['double riichi'] : []),
    ...(river.at(-1)?.riichi && !ippatsu ? ['no ippatsu'] : []),
  ].join(', ');
  return fields && `${windLetter(table, seat)}: ${fields}`;
}

/** The nearest preset and the changes to it, or nothing for the default rules. */
function formatRules(rules: Rules): string {
  const descriptions = Object.entries(PRESETS).map(([preset, values]) => [
    preset,
    ...RULE_NAMES.filter((name) => String(rules[name]) !== String(values[name])).map(
      (name) => `${name}=${String(rules[name])}`,
    ),
  ]);
  const text = least(descriptions, (words) => words.length)!.join(' ');
  return text === 'tenhou' ? '' : `rules ${text}`;
}
