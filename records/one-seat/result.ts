// A round's result, as far as one seat is told it.
import { isFourKanAbort } from '../../game/engine/legality';
import { roundAfter } from '../../game/engine/progression';
import { isNagashi } from '../../game/engine/settlement';
import {
  emptyHand,
  type EndReason,
  type RoundResult,
  type Table,
  type Winner,
} from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { winOf } from '../../game/engine/winning';
import { InputError } from '../../game/errors';
import { scoreHand } from '../../game/score/score-hand';
import { isWind, sortTiles, without, type Tile } from '../../game/tiles/tile';
import type { RecordedEnding, RecordedStakes, RecordedWin } from '../record';

type Shown = RoundResult['shown'][number];

/** For a seat that would have shown its hand, where we are not told the tiles. */
const UNSEEN: Shown = [];

/** Why a round must have been drawn at this point, for a record that does not say. */
export function drawReasonAt(table: Readonly<Table>): EndReason {
  const { rules, players, offer } = table;
  if (!offer) return 'nineTerminals';
  if (table.tilesLeft === 0) {
    return rules.nagashiMangan && players.some(isNagashi) ? 'nagashi' : 'exhaustive';
  }
  if (players.filter(({ riichi }) => riichi !== 'none').length === 4) return 'fourRiichi';
  if (isFourKanAbort(table)) return 'fourKans';
  return table.discards === 4 && isWind(offer.tile) ? 'fourWinds' : 'tripleRon';
}

/** As the engine holds them: sorted, with the winning tile last for a tsumo and absent for a ron. */
function tilesOfWinner({ seat: viewer, table, hand }: SeatView, win: RecordedWin): Shown {
  const { seat, from, tiles, winningTile = table.offer?.tile } = win;
  if (seat === viewer) return hand.tiles;
  if (!tiles || winningTile === undefined) return UNSEEN;
  const rest = sortTiles(without(tiles, [winningTile]));
  return seat === from ? [...rest, winningTile] : rest;
}

/** None if too little is shown to score it, or it is no win by the rules that we assume. */
function winnersIn(view: SeatView, win: RecordedWin, deltas: number[]): Winner[] {
  const { table } = view;
  const { seat, from, liable = null, uraIndicators } = win;
  const tiles = tilesOfWinner(view, win) as Tile[];
  const isRiichi = table.players[seat].riichi !== 'none';
  if (tiles === UNSEEN || (isRiichi && !uraIndicators)) return [];
  const hand = winOf(table, { ...emptyHand(seat), tiles }, isRiichi ? uraIndicators : []);
  try {
    const score = scoreHand(hand, table.rules);
    return score ? [{ seat, from, liable, hand, score, deltas }] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Those who are paid are tenpai. If nobody is paid, all seats are as the viewer is. */
function tenpaiSeats({ table, hand }: SeatView, deltas: readonly number[]): boolean[] {
  const isPaid = deltas.some((delta) => delta !== 0);
  return table.players.map(({ riichi }, seat) =>
    isPaid ? deltas[seat] > 0 : hand.waits.length > 0 || riichi !== 'none',
  );
}

function shownAtDraw(view: SeatView, ending: RecordedEnding, deltas: number[]): Shown[] {
  const isExhausted = ending.reason === 'exhaustive';
  const tenpai = ending.tenpai ?? (isExhausted ? tenpaiSeats(view, deltas) : []);
  return deltas.map((_, seat) => {
    const stated = ending.shown?.[seat] ?? null;
    if (!tenpai[seat]) return isExhausted ? null : stated;
    return stated ?? (seat === view.seat ? view.hand.tiles : UNSEEN);
  });
}

export function resultSeen(
  view: SeatView,
  ending: RecordedEnding & { readonly reason: EndReason },
): RoundResult {
  const { table } = view;
  const scores = table.players.map(({ score }) => score);
  const pay = ({ deltas: stated, scoresAfter }: RecordedStakes): number[] => {
    const deltas = scores.map((score, seat) =>
      scoresAfter ? scoresAfter[seat] - score : (stated?.[seat] ?? 0),
    );
    deltas.forEach((delta, seat) => (scores[seat] += delta));
    return deltas;
  };
  const winners = ending.winners.flatMap((win) => winnersIn(view, win, pay(win)));
  pay(ending);

  const deltas = table.players.map(({ score }, seat) => scores[seat] - score);
  const shown = shownAtDraw(view, ending, deltas);
  for (const win of ending.winners) shown[win.seat] = tilesOfWinner(view, win);
  const result = { reason: ending.reason, winners, shown, deltas, scores };
  const dealerShows = shown[table.dealer] !== null;
  return { ...result, next: roundAfter(table, { ...result, dealerShows }) };
}
