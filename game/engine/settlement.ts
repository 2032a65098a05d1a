// The ways in which a round ends, each giving its result.
import { scoreWin } from '../score/score';
import { isOrphan, isWind, kindOf } from '../tiles/tile';
import { isFourKanAbort } from './legality';
import {
  liabilitiesIn,
  nagashiDeltas,
  noChanges,
  notenDeltas,
  potFor,
  winDeltas,
  type Pot,
} from './payments';
import { roundAfter } from './progression';
import {
  EMPTY,
  bySeat,
  seatsOf,
  type AbortReason,
  type EndReason,
  type Player,
  type RoundResult,
  type Seat,
  type State,
  type Table,
  type Winner,
} from './state';
import { uraIndex } from './wall';
import { isTenpai, winOf } from './winning';

function resultOf(
  { table, hands }: Readonly<State>,
  reason: EndReason,
  showing: readonly Seat[],
  deltas: readonly number[],
  winners: readonly Winner[] = EMPTY,
): RoundResult {
  const shown = bySeat(table.rules, (seat) =>
    showing.includes(seat) ? hands[seat].tiles.slice() : null,
  );
  const scores = bySeat(table.rules, (seat) => table.players[seat].score + deltas[seat]);
  const next = roundAfter(table, {
    reason,
    dealerWonOrTenpai: showing.includes(table.dealer),
    scores,
  });
  return { reason, winners, shown, deltas, scores, next };
}

function winnerAt({ table, hands, wall }: Readonly<State>, seat: Seat, pot: Pot): Winner {
  const uraIndicators =
    table.players[seat].riichi !== 'none' && table.rules.uraDora
      ? table.doraIndicators.map((_, index) => wall[uraIndex(table.rules, index)])
      : EMPTY;
  const hand = winOf(table, hands[seat], uraIndicators);
  const score = scoreWin(hand, table.rules)!;
  const liable = liabilitiesIn(table, seat)[0]?.seat ?? null;
  const deltas = winDeltas(table, seat, score, pot);
  return { seat, from: table.turn, liable, hand, score, deltas };
}

/** `seats` are in turn order from the discarder. */
export function winResult(state: Readonly<State>, seats: readonly Seat[]): RoundResult {
  const winners: Winner[] = [];
  for (const seat of seats) winners.push(winnerAt(state, seat, potFor(state.table, seats, seat)));
  const deltas = noChanges(state.table);
  for (const winner of winners) winner.deltas.forEach((delta, seat) => (deltas[seat] += delta));
  return resultOf(state, state.table.offer ? 'ron' : 'tsumo', seats, deltas, winners);
}

export function abortResult(
  state: Readonly<State>,
  reason: AbortReason,
  showing: readonly Seat[],
): RoundResult {
  return resultOf(state, reason, showing, noChanges(state.table));
}

export function isNagashi({ river }: Player): boolean {
  return river.length > 0 && river.every(({ tile, called }) => !called && isOrphan(kindOf(tile)));
}

function exhaustedResult(state: Readonly<State>): RoundResult {
  const { table, hands } = state;
  const seats = seatsOf(table.rules);
  const tenpai = bySeat(table.rules, (seat) => isTenpai(table, hands[seat]));
  const showing = seats.filter((seat) => tenpai[seat]);
  const nagashi = seats.filter(
    (seat) => table.rules.nagashiMangan && isNagashi(table.players[seat]),
  );
  return nagashi.length > 0
    ? resultOf(state, 'nagashi', showing, nagashiDeltas(table, nagashi))
    : resultOf(state, 'exhaustive', showing, notenDeltas(table, tenpai));
}

function isFourWinds({ rules, interrupted, players, offer }: Readonly<Table>): boolean {
  if (interrupted || !rules.fourWindsDraw || !isWind(offer!.tile)) return false;
  return players.filter(({ river }) => river[0].tile === offer!.tile).length === 4;
}

function isFourRiichi({ rules, players }: Readonly<Table>): boolean {
  return rules.fourRiichiDraw && players.filter(({ riichi }) => riichi !== 'none').length === 4;
}

/** The abortive draw that follows if nobody claims the discard on offer; otherwise null. */
export function abortAfterDiscard(table: Readonly<Table>): AbortReason | null {
  if (table.discards === 4 && isFourWinds(table)) return 'fourWinds';
  if (table.sticks >= 4 && isFourRiichi(table)) return 'fourRiichi';
  return table.kans > 0 && isFourKanAbort(table) ? 'fourKans' : null;
}

/** The result if the round ends now that nobody has claimed a discard; otherwise null. */
export function resultAfterDiscard(state: Readonly<State>): RoundResult | null {
  const { table } = state;
  const reason = abortAfterDiscard(table);
  if (reason) {
    return abortResult(state, reason, reason === 'fourRiichi' ? seatsOf(table.rules) : EMPTY);
  }
  return table.tilesLeft === 0 ? exhaustedResult(state) : null;
}
