// Turns a one-line position into a seat's view, and rejects one that cannot occur.
import type { GameEvent } from '../../game/engine/events';
import { abortAfterDiscard } from '../../game/engine/settlement';
import { bySeat, seatWind, type RoundStart, type Seat, type Table } from '../../game/engine/state';
import { DEPOSIT } from '../../game/engine/table-effects';
import { legalActions, type SeatView } from '../../game/engine/view';
import { drawsInRound } from '../../game/engine/wall';
import { isTenpai } from '../../game/engine/winning';
import { gameError } from '../../game/messages';
import type { Rules } from '../../game/rules/options';
import { resolveRules, type RulesInput } from '../../game/rules/resolve';
import { checkCopies } from '../../game/rules/tile-set';
import { isClosed } from '../../game/tiles/meld';
import { formatTile } from '../../game/tiles/notation';
import { NORTH, type Tile } from '../../game/tiles/tile';
import { walkEvents } from '../walk-events';
import { Filler } from './filler';
import { History, kansIn, seatOfWind, withOwnDraws } from './history';
import { WIND_LETTERS, readStatedPosition, type StatedPosition } from './line-syntax';
import { positionError } from './messages';
import { fillRivers, knownDiscards, riverLengths, type KnownDiscards } from './rivers';

/** A position, with events from the deal that lead to it. They show only the seat's own tiles. */
export interface LinePosition {
  readonly view: SeatView;
  readonly events: readonly GameEvent[];
}

/** The turn of a position that has neither a turn nor any discard. Problems are set about here. */
const DEFAULT_TURN = 6;
const MAX_KANS = 4;

/**
 * Parses a one-line position, such as `m123p456789s23m99z3 / EW,s1 / turn 7 / E: riichi`, into the
 * view of the seat that must decide. `rules` apply unless the line names its own. Omitted discards
 * are filled in, and `sample` fills in the hidden tiles. Throws an InputError that names the cause
 * if the position is impossible.
 */
export function parsePositionLine(line: string, rules?: RulesInput): SeatView {
  return readPositionLine(line, rules).view;
}

export function readPositionLine(line: string, rules?: RulesInput): LinePosition {
  const position = readStatedPosition(line, resolveRules(rules));
  checkStated(position);
  const { events, indicator } = inventPlay(position);
  const seat = seatOfWind(position, position.seatWind);
  const own = withOwnDraws(events, seat, position.tiles);
  const hands = bySeat(position.rules, (other) => (other === seat ? own.dealt : null));
  const deal: GameEvent = { type: 'deal', start: startOf(position, events), hands, indicator };
  const all = [deal, ...own.events];
  const view = viewAfter(all, position.rules, seat);
  applyStatedFlags(view, position);
  checkView(view, position);
  return { view, events: all };
}

function checkStated(position: StatedPosition): void {
  const { rules, players, offered, from, after, doraIndicators } = position;
  if (offered === null && (from !== undefined || after === 'chankan')) {
    throw positionError('positionNoOffer', { name: from === undefined ? 'chankan' : 'from' });
  }
  if (offered !== null && after && after !== 'chankan') {
    throw positionError('positionOwnTurn', { name: after });
  }
  players.forEach(({ river, melds, riichi }, wind) => {
    const player = WIND_LETTERS[wind];
    const declarations = river.filter((discard) => discard.riichi).length;
    if (melds.length > 4) throw positionError('positionTooManyMelds', { player });
    if (declarations > 1) throw positionError('positionTwoRiichi', { player });
    if ((declarations > 0 || riichi !== 'none') && !isClosed(melds)) {
      throw positionError('positionOpenRiichi', { player });
    }
  });
  const lastMeld = players[position.seatWind].melds.at(-1);
  if (after === 'called' && lastMeld?.tiles.length !== 3) throw positionError('positionNoCall');
  const kans = kansIn(position);
  if (kans > MAX_KANS) throw positionError('positionTooManyKans');
  const [shown, max] = [doraIndicators.length, rules.kanDora ? kans + 1 : 1];
  if (shown > max) throw positionError('positionIndicators', { kans, max, shown });
}

/** The indicators that are certainly turned. The last kan's may wait until after the decision. */
function indicatorsDue(position: StatedPosition): number {
  const delayed = { called: 0, rinshan: 1, chankan: 2 }[position.after ?? 'called'];
  return position.rules.kanDora ? Math.max(1, kansIn(position) + 1 - delayed) : 1;
}

function visibleTiles(position: StatedPosition, { latest }: KnownDiscards): Tile[] {
  return [
    ...position.tiles,
    ...position.doraIndicators,
    ...latest.flat().flatMap(({ tile, caller }) => (caller === null ? [tile] : [])),
    ...position.players.flatMap(({ melds, norths }) => [
      ...melds.flatMap(({ tiles }) => tiles),
      ...new Array<Tile>(norths).fill(NORTH),
    ]),
  ];
}

/** The events after the deal, up to the stated turn or else the earliest one that fits. */
function inventPlay(position: StatedPosition): { events: GameEvent[]; indicator: Tile } {
  const { rules, offered, doraIndicators, players } = position;
  const known = knownDiscards(position);
  const visible = visibleTiles(position, known);
  checkCopies(rules, visible);
  const hasDiscards = players.some(({ river }) => river.length > 0);
  const earliest = position.turn ?? (hasDiscards ? 1 : DEFAULT_TURN);
  // Only a stated call can be the one that has just been made.
  const mayEndInCall = known.latest.some((river) => river.at(-1)?.caller === position.seatWind);

  for (let laps = 0; laps < drawsInRound(rules); laps++) {
    const lengths = riverLengths(position, known, laps);
    const turn = lengths[position.seatWind] + 1;
    if (turn < earliest) continue;
    const filler = new Filler(position, visible);
    const indicators = [...doraIndicators];
    while (indicators.length < indicatorsDue(position)) indicators.push(filler.indicator());
    const rivers = fillRivers(position, known, lengths, filler);
    const history = rivers && new History(position, known.current, rivers, indicators);
    if (!history?.play()) continue;
    const { events } = history;
    if (events.at(-1)!.type === 'meld' && offered === null && !mayEndInCall) continue;
    if (events.filter(({ type }) => type === 'draw').length > drawsInRound(rules)) {
      throw positionError('positionWallEmpty', { turn });
    }
    if (turn === (position.turn ?? turn)) return { events, indicator: indicators[0] };
    throw positionError('positionTurnTooEarly', { min: turn, turn: earliest });
  }
  throw positionError('positionTurnOrder');
}

/** A line gives the scores and the sticks as they are now, after this round's deposits. */
function startOf(position: StatedPosition, events: readonly GameEvent[]): RoundStart {
  const { rules, roundWind, honba = 0 } = position;
  const paid = events.flatMap((event) => (event.type === 'deposit' ? [event.seat] : []));
  const { sticks = paid.length } = position;
  if (sticks < paid.length) throw positionError('positionSticks', { min: paid.length, sticks });
  const scores = bySeat(rules, () => rules.startScore);
  position.scores?.forEach((score, wind) => {
    const seat = seatOfWind(position, wind);
    scores[seat] = score + (paid.includes(seat) ? DEPOSIT : 0);
  });
  const dealer = seatOfWind(position, 0);
  return { wind: roundWind, dealer, honba, sticks: sticks - paid.length, scores };
}

function viewAfter(events: readonly GameEvent[], rules: Rules, seat: Seat): SeatView {
  const walk = [...walkEvents(rules, events, seat)];
  for (const { index, event, before } of walk) {
    const hasPassed = event.type === 'draw' && !event.replacement && before.table.offer !== null;
    const reason = hasPassed && abortAfterDiscard(before.table);
    // The fourth kan may have been made later than these events have it.
    if (reason && (reason !== 'fourKans' || index === events.length - 1)) {
      throw positionError('positionAborted', { reason });
    }
  }
  return walk.at(-1)!.after;
}

/** A line does not say when each kan was made, so it states what follows from that. */
function applyStatedFlags(view: SeatView, position: StatedPosition): void {
  const { table, hand } = view as { table: Table; hand: { missedWin: boolean } };
  position.players.forEach(({ ippatsu }, wind) => {
    if (ippatsu === false) table.players[seatOfWind(position, wind)].ippatsu = false;
  });
  // A kan or North may have changed the waits, and the hand before it is invented.
  const isUnknown = position.after === 'rinshan' && table.players[view.seat].riichi === 'none';
  if (position.furiten || isUnknown) hand.missedWin = position.furiten ?? false;
}

function checkView(view: SeatView, position: StatedPosition): void {
  const { table, hand, seat } = view;
  table.players.forEach(({ riichi, ippatsu }, other) => {
    const wind = seatWind(table, other);
    const [player, stated] = [WIND_LETTERS[wind], position.players[wind]];
    if (stated.riichi === 'double' && riichi !== 'double') {
      throw positionError('positionDoubleRiichi', { player });
    }
    if (stated.ippatsu && !ippatsu) throw positionError('positionIppatsu', { player });
  });
  if (table.players[seat].riichi !== 'none' && !isTenpai(table, hand)) {
    throw positionError('positionRiichiNotTenpai', { player: WIND_LETTERS[position.seatWind] });
  }
  if (position.after === 'rinshan' && table.turnBegan !== 'replacement') {
    throw gameError('rinshanWithoutKan');
  }
  if (position.after === 'called' && table.turnBegan !== 'call') {
    throw positionError('positionTurnOrder');
  }
  if (position.after === 'chankan' && !table.offer) {
    const player = WIND_LETTERS[seatWind(table, table.turn)];
    throw positionError('positionNoKan', { player, tile: formatTile(position.offered!) });
  }
  if (legalActions(view).length === 0) throw positionError('positionNoDiscard');
}
