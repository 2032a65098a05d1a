// Encodes a view as a row of integers for python/bgio_riichi/view.py, and decodes it again, so that
// the engine can answer a question about any view that Python has kept.
import { actionsOf, defaultActionOf } from '../../game/engine/legal-actions';
import { EMPTY, seatWind, type Player, type Table } from '../../game/engine/state';
import { winningAction, type SeatView } from '../../game/engine/view';
import type { Rules } from '../../game/rules/options';
import { YAKU, type YakuId } from '../../game/score/yaku';
import type { Counts } from '../../game/tiles/counts';
import { NONE, encodeRows, splitRows, type RowWriter } from './rows';

/** A name is sent as its index. `npm run docs` copies these lists to Python's tables.json. */
export const NAMES = {
  steps: ['turn', 'callWindow', 'deal', 'settlement', 'over'],
  turnStarts: ['draw', 'replacement', 'call'],
  offerSources: ['discard', 'addedKan', 'closedKan', 'north'],
  riichis: ['none', 'single', 'double'],
  meldTypes: ['chi', 'pon', 'openKan', 'addedKan', 'closedKan'],
  yaku: Object.keys(YAKU) as YakuId[],
} as const;

/** A discard is one word: its tile, three flags from this bit on, and then its order. */
const [DRAWN, RIICHI, CALLED, ORDER_SHIFT] = [1 << 6, 1 << 7, 1 << 8, 9];

function writeView(view: SeatView, out: RowWriter): void {
  const { table, hand, mustAct } = view;
  const { players, offer } = table;
  out.add(view.seat);
  out.add(NAMES.steps.indexOf(table.step));
  out.add(mustAct ? defaultActionOf(table, hand) : NONE);
  out.add(winningAction(view) ?? NONE);
  out.add(hand.drawn ?? NONE);
  out.add(Number(hand.missedWin));
  out.add(table.decision);
  out.add(table.wind);
  out.add(table.dealer);
  out.add(table.honba);
  out.add(table.sticks);
  out.add(table.turn);
  out.add(NAMES.turnStarts.indexOf(table.turnBegan));
  out.add(offer ? offer.tile : NONE);
  out.add(offer ? NAMES.offerSources.indexOf(offer.source) : NONE);
  out.add(table.tilesLeft);
  out.add(table.discards);
  out.add(table.kans);
  out.add(table.replacements);
  out.add(Number(table.interrupted));
  out.add(players.length);
  for (let seat = 0; seat < players.length; seat++) {
    const { score, riichi, ippatsu, norths } = players[seat];
    out.add(score);
    out.add(riichi === 'none' ? 0 : NAMES.riichis.indexOf(riichi));
    out.add(Number(ippatsu));
    out.add(norths);
    out.add(seatWind(table, seat));
  }
  out.addList(mustAct ? actionsOf(table, hand) : EMPTY);
  out.addList(hand.tiles);
  out.addList(hand.waits);
  out.addList(table.doraIndicators);
  out.addList(hand.counts);
  out.addList(table.faceUp);
  for (let seat = 0; seat < players.length; seat++) writePlayerLists(players[seat], out);
}

function writePlayerLists({ river, melds, liabilities }: Player, out: RowWriter): void {
  out.add(river.length);
  const { words, length } = out;
  out.length += river.length;
  for (let index = 0; index < river.length; index++) {
    const { tile, drawn, riichi, called, order } = river[index];
    const flags = (drawn ? DRAWN : 0) | (riichi ? RIICHI : 0) | (called ? CALLED : 0);
    words[length + index] = tile | flags | (order << ORDER_SHIFT);
  }
  out.add(8 * melds.length);
  for (let index = 0; index < melds.length; index++) {
    const { type, called, from, added, tiles } = melds[index];
    out.add(NAMES.meldTypes.indexOf(type));
    out.add(called ?? NONE);
    out.add(from ?? NONE);
    out.add(added ?? NONE);
    for (let tile = 0; tile < 4; tile++) out.add(tile < tiles.length ? tiles[tile] : NONE);
  }
  out.add(2 * liabilities.length);
  for (let index = 0; index < liabilities.length; index++) {
    out.add(liabilities[index].seat);
    out.add(NAMES.yaku.indexOf(liabilities[index].yaku));
  }
}

/** The views must have the same rules, which are sent separately. A round's result is omitted. */
export function encodeViews(views: readonly SeatView[]): Int32Array {
  return encodeRows(views, writeView);
}

/** A block for each run of views that share their rules, and those rules. */
export interface ViewGroups {
  readonly header: { readonly rules: readonly Rules[] };
  readonly blocks: readonly Int32Array[];
}

export function encodeViewGroups(views: readonly SeatView[]): ViewGroups {
  const groups: SeatView[][] = [];
  for (const view of views) {
    const last = groups.at(-1);
    if (last?.[0].table.rules === view.table.rules) last.push(view);
    else groups.push([view]);
  }
  const rules = groups.map(([{ table }]) => table.rules);
  return { header: { rules }, blocks: groups.map(encodeViews) };
}

const orNull = (word: number): number | null => (word === NONE ? null : word);

function inGroups(list: readonly number[], size: number): number[][] {
  return Array.from({ length: list.length / size }, (_, at) =>
    list.slice(at * size, (at + 1) * size),
  );
}

function readView(row: Int32Array, rules: Rules): SeatView {
  let offset = 0;
  const take = (count: number): number[] => Array.from(row.subarray(offset, (offset += count)));
  const takeList = (): number[] => take(row[offset++]);
  const [seat, step, defaultAction, , drawn, missedWin, decision, wind, dealer, honba] = take(10);
  const [sticks, turn, turnBegan, offered, source, tilesLeft, discards, kans] = take(8);
  const [replacements, interrupted, seats] = take(3);
  const fields = inGroups(take(5 * seats), 5);
  const [, tiles, waits, doraIndicators, counts, faceUp] = Array.from({ length: 6 }, takeList);
  const players = fields.map(([score, riichi, ippatsu, norths]): Player => ({
    score,
    river: takeList().map((word) => ({
      tile: word & (DRAWN - 1),
      drawn: (word & DRAWN) !== 0,
      riichi: (word & RIICHI) !== 0,
      called: (word & CALLED) !== 0,
      order: word >> ORDER_SHIFT,
    })),
    melds: inGroups(takeList(), 8).map(([type, called, from, added, ...own]) => ({
      type: NAMES.meldTypes[type],
      tiles: own.filter((tile) => tile !== NONE),
      called: orNull(called),
      from: orNull(from),
      added: orNull(added),
    })),
    norths,
    riichi: NAMES.riichis[riichi],
    ippatsu: ippatsu === 1,
    liabilities: inGroups(takeList(), 2).map(([by, id]) => ({ seat: by, yaku: NAMES.yaku[id] })),
  }));
  const table: Table = {
    rules,
    step: NAMES.steps[step],
    decision,
    wind,
    dealer,
    honba,
    sticks,
    turn,
    turnBegan: NAMES.turnStarts[turnBegan],
    offer: offered === NONE ? null : { tile: offered, source: NAMES.offerSources[source] },
    tilesLeft,
    discards,
    kans,
    replacements,
    interrupted: interrupted === 1,
    doraIndicators,
    faceUp: faceUp as Counts,
    players,
    result: null,
  };
  const hand = {
    seat,
    tiles,
    drawn: orNull(drawn),
    counts: counts as Counts,
    waits,
    missedWin: missedWin === 1,
  };
  return { seat, table, hand, mustAct: defaultAction !== NONE };
}

export function decodeViews(words: Int32Array, rules: Rules): SeatView[] {
  return splitRows(words).map((row) => readView(row, rules));
}
