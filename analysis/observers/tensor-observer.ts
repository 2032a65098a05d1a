import { seatWind, setsToMake, type Seat, type Table } from '../../game/engine/state';
import { furiten, unseenCopies, type SeatView } from '../../game/engine/view';
import { drawsInRound } from '../../game/engine/wall';
import { passedKinds } from '../../game/engine/winning';
import { shantenOf } from '../../game/hand/shanten';
import { doraFrom } from '../../game/rules/tile-set';
import { countOf } from '../../game/tiles/counts';
import { EAST, KIND_COUNT, NORTH, isRed, kindOf } from '../../game/tiles/tile';
import { planeOffsets } from '../features/encoding';
import { checkObserveArguments, type Observer } from './observer';

// Trained models depend on this layout, so it never changes. docs/observers.md describes each plane.
// prettier-ignore
const SHARED_PLANES = [
  'hand1', 'hand2', 'hand3', 'hand4', 'handRed', 'drawn', 'waits', 'offer', 'offerRed', 'dora',
  'unseen', 'roundWind', 'seatWind',
  'shanten', 'furiten', 'dealer', 'honba', 'sticks', 'tilesLeft',
] as const;

// prettier-ignore
const PLAYER_PLANES = [
  'river', 'riverFromHand', 'riverOrder', 'riverRed', 'riichiTile', 'passed',
  'runs', 'triplets', 'closedKans', 'meldRed', 'norths',
  'riichi', 'ippatsu', 'score', 'turn',
] as const;

export const RELATIVE_SEATS = ['self', 'next', 'across', 'previous'] as const;

/** The RELATIVE_SEATS index of the player `turns` later. Three players have no `across`. */
export function relativeSeat(turns: number, seats: number): number {
  return turns === seats - 1 ? RELATIVE_SEATS.length - 1 : turns;
}

const SHARED = planeOffsets(SHARED_PLANES, KIND_COUNT);
const PLAYER = planeOffsets(PLAYER_PLANES, KIND_COUNT);
export const ONE_COPY = 1 / 4;

/** Encodes a view as planes over the 34 kinds. Players are in turn order from the viewer. */
export class TensorObserver implements Observer {
  /** The name of each plane. */
  static readonly planes: readonly string[] = Object.freeze([
    ...SHARED_PLANES,
    ...RELATIVE_SEATS.flatMap((place) => PLAYER_PLANES.map((name) => `${place}.${name}`)),
  ]);

  readonly shape: readonly number[] = [TensorObserver.planes.length, KIND_COUNT];

  /** Allocates an array if `out` is omitted. */
  observe(view: SeatView, out: Float32Array = new Float32Array(SIZE), offset = 0): Float32Array {
    checkObserveArguments(view, out, offset, SIZE);
    const { table } = view;
    writeHand(view, out, offset);
    writeTable(view, out, offset);
    const { seats } = table.rules;
    for (let turns = 0; turns < seats; turns++) {
      const place = relativeSeat(turns, seats);
      const at = offset + (SHARED_PLANES.length + place * PLAYER_PLANES.length) * KIND_COUNT;
      writePlayer(table, (view.seat + turns) % seats, out, at);
    }
    return out;
  }
}

const SIZE = TensorObserver.planes.length * KIND_COUNT;

// The loops below use indices: rivers and melds vary in V8 element kind, which slows for-of.

function writeConstant(value: number, out: Float32Array, at: number): void {
  if (value === 0) return;
  for (let index = at, end = at + KIND_COUNT; index < end; index++) out[index] = value;
}

/** Writes the planes that depend on the hand. They are all among SHARED_PLANES. */
export function writeHand(view: SeatView, out: Float32Array, at: number): void {
  const { table, hand } = view;
  for (let kind = 0; kind < KIND_COUNT; kind++) {
    const held = countOf(hand.counts, kind);
    for (let copy = 0; copy < held; copy++) out[at + SHARED.hand1 + copy * KIND_COUNT + kind] = 1;
    out[at + SHARED.unseen + kind] = unseenCopies(view, kind) * ONE_COPY;
  }
  for (const tile of hand.tiles) if (isRed(tile)) out[at + SHARED.handRed + kindOf(tile)]++;
  if (hand.drawn !== null) out[at + SHARED.drawn + kindOf(hand.drawn)] = 1;
  for (const kind of hand.waits) out[at + SHARED.waits + kind] = 1;
  if (hand.tiles.length === 0) return;
  const shanten = shantenOf(hand.counts, setsToMake(table, view.seat));
  writeConstant((shanten + 1) / 8, out, at + SHARED.shanten);
  if (hand.waits.length > 0 && furiten(view)) writeConstant(1, out, at + SHARED.furiten);
}

function writeTable({ table, seat }: SeatView, out: Float32Array, at: number): void {
  const { rules, offer } = table;
  if (offer) out[at + SHARED.offer + kindOf(offer.tile)] = 1;
  if (offer && isRed(offer.tile)) out[at + SHARED.offerRed + kindOf(offer.tile)] = 1;
  for (const indicator of table.doraIndicators) {
    out[at + SHARED.dora + doraFrom(rules, indicator)]++;
  }
  out[at + SHARED.roundWind + EAST + (table.wind % 4)] = 1;
  out[at + SHARED.seatWind + EAST + seatWind(table, seat)] = 1;
  writeConstant(table.dealer / (rules.seats - 1), out, at + SHARED.dealer);
  writeConstant(table.honba / 8, out, at + SHARED.honba);
  writeConstant(table.sticks / 8, out, at + SHARED.sticks);
  writeConstant(table.tilesLeft / drawsInRound(rules), out, at + SHARED.tilesLeft);
}

function writePlayer(table: Readonly<Table>, seat: Seat, out: Float32Array, at: number): void {
  const player = table.players[seat];
  writeRiver(table, seat, out, at);
  for (let index = 0; index < player.melds.length; index++) {
    const { type, tiles } = player.melds[index];
    const plane =
      type === 'chi' ? PLAYER.runs : type === 'closedKan' ? PLAYER.closedKans : PLAYER.triplets;
    for (let place = 0; place < tiles.length; place++) {
      const tile = tiles[place];
      out[at + plane + kindOf(tile)] += ONE_COPY;
      if (isRed(tile)) out[at + PLAYER.meldRed + kindOf(tile)]++;
    }
  }
  out[at + PLAYER.norths + NORTH] = player.norths * ONE_COPY;
  if (player.riichi !== 'none') {
    writeConstant(player.riichi === 'double' ? 2 : 1, out, at + PLAYER.riichi);
  }
  if (player.ippatsu) writeConstant(1, out, at + PLAYER.ippatsu);
  writeConstant(player.score / 100_000, out, at + PLAYER.score);
  if (seat === table.turn) writeConstant(1, out, at + PLAYER.turn);
}

function writeRiver(table: Readonly<Table>, seat: Seat, out: Float32Array, at: number): void {
  const { river } = table.players[seat];
  for (let index = 0; index < river.length; index++) {
    const { tile, drawn, riichi, order } = river[index];
    const kind = kindOf(tile);
    out[at + PLAYER.river + kind] += ONE_COPY;
    out[at + PLAYER.riverOrder + kind] = (order + 1) / table.discards;
    if (!drawn) out[at + PLAYER.riverFromHand + kind] += ONE_COPY;
    if (isRed(tile)) out[at + PLAYER.riverRed + kind]++;
    if (riichi) out[at + PLAYER.riichiTile + kind] = 1;
  }
  const passed = passedKinds(table, table.players[seat]);
  for (let index = 0; index < passed.length; index++) out[at + PLAYER.passed + passed[index]] = 1;
}
