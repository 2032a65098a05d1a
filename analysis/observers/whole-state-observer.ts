import type { Seat, State } from '../../game/engine/state';
import { borrowView, checkSeat, checkState } from '../../game/engine/view';
import {
  INDICATORS,
  indicatorIndex,
  nextDrawIndex,
  replacementIndex,
  replacementsInWall,
  uraIndex,
} from '../../game/engine/wall';
import { doraFrom } from '../../game/rules/tile-set';
import { KIND_COUNT, isRed, kindOf } from '../../game/tiles/tile';
import { planeOffsets } from '../features/encoding';
import { checkObserveArguments, type StateObserver } from './observer';
import {
  ONE_COPY,
  RELATIVE_SEATS,
  TensorObserver,
  relativeSeat,
  writeHand,
} from './tensor-observer';

// Trained models depend on this layout, so it never changes. docs/observers.md describes each plane.
// prettier-ignore
const HAND_PLANES = [
  'hand1', 'hand2', 'hand3', 'hand4', 'handRed', 'drawn', 'waits', 'shanten', 'furiten',
];

// prettier-ignore
const WALL_PLANES = [
  'wall', 'wallRed', 'wallOrder', 'draw1', 'draw2', 'draw3', 'draw4', 'replacement', 'nextDora', 'ura',
] as const;

const WALL = planeOffsets(WALL_PLANES, KIND_COUNT);
const NEXT_DRAWS = 4;
const SEEN_SIZE = TensorObserver.planes.length * KIND_COUNT;
/** The offset of each hand plane in a TensorObserver's output. */
const HAND_SOURCES = HAND_PLANES.map((name) => TensorObserver.planes.indexOf(name) * KIND_COUNT);

/** Encodes the full state: a seat's `TensorObserver` planes, then the other hands and the wall. */
export class WholeStateObserver implements StateObserver {
  /** The name of each plane. */
  static readonly planes: readonly string[] = Object.freeze([
    ...TensorObserver.planes,
    ...RELATIVE_SEATS.slice(1).flatMap((place) => HAND_PLANES.map((name) => `${place}.${name}`)),
    ...WALL_PLANES,
  ]);

  readonly shape: readonly number[] = [WholeStateObserver.planes.length, KIND_COUNT];
  readonly #seen = new TensorObserver();
  readonly #otherHand = new Float32Array(Math.max(...HAND_SOURCES) + KIND_COUNT);

  /** Allocates an array if `out` is omitted. */
  observeState(
    state: Readonly<State>,
    seat: Seat,
    out: Float32Array = new Float32Array(SIZE),
    offset = 0,
  ): Float32Array {
    checkState(state);
    checkSeat(state.table, seat);
    const view = borrowView(state, seat);
    checkObserveArguments(view, out, offset, SIZE);
    this.#seen.observe(view, out, offset);
    const { seats } = state.table.rules;
    for (let turns = 1; turns < seats; turns++) {
      const hand = this.#otherHand.fill(0);
      writeHand(borrowView(state, (seat + turns) % seats), hand, 0);
      let at =
        offset + SEEN_SIZE + (relativeSeat(turns, seats) - 1) * HAND_PLANES.length * KIND_COUNT;
      for (const source of HAND_SOURCES) {
        for (let kind = 0; kind < KIND_COUNT; kind++) out[at++] = hand[source + kind];
      }
    }
    if (state.wall.length > 0) {
      writeWall(state, out, offset + SIZE - WALL_PLANES.length * KIND_COUNT);
    }
    return out;
  }
}

const SIZE = WholeStateObserver.planes.length * KIND_COUNT;

function writeWall({ table, wall }: Readonly<State>, out: Float32Array, at: number): void {
  const { rules, tilesLeft, replacements } = table;
  const next = nextDrawIndex(wall, table);
  // Iterate backwards, so that `wallOrder` ends up with each kind's earliest copy.
  for (let earlier = tilesLeft - 1; earlier >= 0; earlier--) {
    const tile = wall[next + earlier];
    const kind = kindOf(tile);
    out[at + WALL.wall + kind] += ONE_COPY;
    out[at + WALL.wallOrder + kind] = 1 - earlier / tilesLeft;
    if (isRed(tile)) out[at + WALL.wallRed + kind]++;
    if (earlier < NEXT_DRAWS) out[at + WALL.draw1 + earlier * KIND_COUNT + kind] = 1;
  }
  if (replacements < replacementsInWall(rules)) {
    out[at + WALL.replacement + kindOf(wall[replacementIndex(rules, replacements)])] = 1;
  }
  const turned = table.doraIndicators.length;
  if (turned < INDICATORS) {
    out[at + WALL.nextDora + doraFrom(rules, wall[indicatorIndex(rules, turned)])] = 1;
  }
  for (let earlier = 0; rules.uraDora && earlier < turned; earlier++) {
    out[at + WALL.ura + doraFrom(rules, wall[uraIndex(rules, earlier)])]++;
  }
}
