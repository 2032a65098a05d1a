// Determinisation: samples the hidden tiles, so that a search never sees the real ones.
import { InputError, quote } from '../errors';
import { shantenOf, requiredSets } from '../hand/shanten';
import { randomBelow, type Random } from '../random/fast';
import { copiesInSet } from '../rules/tile-set';
import { addKind, countTiles, removeKind } from '../tiles/counts';
import { FACES, kindOf, type Tile } from '../tiles/tile';
import { cloneHand, cloneTable } from './clone';
import { dealToHand, drawToHand } from './hand-effects';
import { actionsOf } from './legal-actions';
import { isInRiichi } from './legality';
import {
  EMPTY,
  activeSeats,
  bySeat,
  emptyHand,
  tilesOnTable,
  type Hand,
  type State,
  type Table,
} from './state';
import { checkedView, type View } from './view';
import { HAND_SIZE, indicatorIndex, replacementIndex, uraIndex, wallSize } from './wall';
import { isTenpai, passedKinds } from './winning';

const ATTEMPTS = 200;
const SWAPS_PER_ATTEMPT = 3000;

/**
 * A full state that looks the same as `view` from its seat. Hidden tiles are placed at random,
 * except that a player in riichi is tenpai. In a call window, no opponent has answered yet.
 */
export function sample(view: View, random: Random): State {
  if (view?.seat === undefined || typeof random !== 'function') {
    throw new InputError('sample takes a view, from viewOf, and a function such as Math.random');
  }
  return samplerFor(checkedView(view))(() => {
    const fraction = random();
    if (fraction >= 0 && fraction < 1) return fraction;
    throw new InputError(`random must give numbers from 0 up to 1, not ${quote(fraction)}`);
  });
}

/**
 * Prepares to sample one view many times, finding its unseen tiles only once.
 * `tenpaiChances` is, by seat, the probability of forcing a hand without riichi to be tenpai.
 */
export function samplerFor(
  view: View,
  tenpaiChances: readonly number[] = EMPTY,
): (random: Random) => State {
  const { rules, result, step, doraIndicators } = view.table;
  const known = bySeat(rules, (seat) =>
    seat === view.seat ? view.hand.tiles : (result?.shown[seat] ?? null),
  );
  const ura = result?.winners.find(({ hand }) => hand.riichi !== 'none')?.hand.uraIndicators ?? [];
  const inPlay = tilesOnTable(view.table)
    .slice(doraIndicators.length)
    .concat(...known.filter((tiles) => tiles !== null));
  const left = FACES.map((tile) => copiesInSet(rules, tile));
  for (const tile of [...inPlay, ...doraIndicators, ...ura]) left[tile]--;
  const unseen: Tile[] = [];
  for (const tile of FACES) while (left[tile]-- > 0) unseen.push(tile);
  const answered = view.seat !== null && !view.mustAct ? 1 << view.seat : 0;

  return (random) => {
    const table = cloneTable(view.table);
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const pool = unseen.slice();
      const hands = bySeat(rules, emptyHand);
      if (step !== 'deal' && !sampleHands(table, hands, known, tenpaiChances, pool, random)) {
        continue;
      }
      if (view.hand) hands[view.seat] = cloneHand(view.hand);
      const spent = inPlay.concat(...hands.map(({ seat, tiles }) => (known[seat] ? [] : tiles)));
      const wall = step === 'deal' ? EMPTY : wallOf(table, spent, ura, pool, random);
      const key: number[] = [];
      while (key.length < 8) key.push(randomBelow(random, 2 ** 32) | 0);
      return { table, hands, wall, key, waiting: activeSeats(table) & ~answered, claims: EMPTY };
    }
    throw new InputError('found no hidden tiles that fit this view');
  };
}

function takeRandom(pool: Tile[], random: Random): Tile {
  const index = randomBelow(random, pool.length);
  const tile = pool[index];
  pool[index] = pool[pool.length - 1];
  pool.pop();
  return tile;
}

/** Fills the hands, and returns whether they are consistent with the table. */
function sampleHands(
  table: Table,
  hands: readonly Hand[],
  known: readonly (readonly Tile[] | null)[],
  tenpaiChances: readonly number[],
  pool: Tile[],
  random: Random,
): boolean {
  // Hands in riichi go first, while there are most tiles to make them from.
  for (const wantsRiichi of [true, false]) {
    for (const hand of hands) {
      if (isInRiichi(table, hand) !== wantsRiichi) continue;
      const shown = known[hand.seat];
      if (shown) setShownHand(table, hand, shown);
      else if (!sampleHand(table, hand, tenpaiChances[hand.seat] ?? 0, pool, random)) return false;
    }
  }
  return true;
}

function setShownHand({ result }: Table, hand: Hand, tiles: readonly Tile[]): void {
  const hasDrawn = result !== null && tiles.length % 3 === 2;
  dealToHand(hand, hasDrawn ? tiles.slice(0, -1) : tiles);
  if (hasDrawn) drawToHand(hand, tiles.at(-1)!);
}

function sampleHand(
  table: Table,
  hand: Hand,
  tenpaiChance: number,
  pool: Tile[],
  random: Random,
): boolean {
  const { seat } = hand;
  const isToPlay = table.step === 'turn' && table.turn === seat;
  const hasCalled = isToPlay && table.turnBegan === 'call';
  const size = HAND_SIZE - 3 * table.players[seat].melds.length + Number(hasCalled);
  const tiles: Tile[] = [];
  while (tiles.length < size) tiles.push(takeRandom(pool, random));
  if (isInRiichi(table, hand)) {
    if (!swapUntilTenpai(tiles, pool, random)) return false;
  } else if (tenpaiChance > 0 && random() < tenpaiChance) swapUntilTenpai(tiles, pool, random);

  dealToHand(hand, tiles);
  hand.missedWin =
    hand.waits.length > 0 &&
    passedKinds(table, table.players[seat]).some((kind) => hand.waits.includes(kind));
  if (isToPlay && !hasCalled) drawToHand(hand, takeRandom(pool, random));
  if (hasCalled) return actionsOf(table, hand).length > 0;
  // When the wall runs out, every hand that is tenpai is shown.
  const reason = table.result?.reason;
  return !isTenpai(table, hand) || (reason !== 'exhaustive' && reason !== 'nagashi');
}

function swapUntilTenpai(tiles: Tile[], pool: Tile[], random: Random): boolean {
  const counts = countTiles(tiles);
  const sets = requiredSets(tiles.length);
  let shanten = shantenOf(counts, sets);
  for (let swaps = 0; swaps < SWAPS_PER_ATTEMPT && shanten > 0; swaps++) {
    const inHand = randomBelow(random, tiles.length);
    const inPool = randomBelow(random, pool.length);
    const out = tiles[inHand];
    const into = pool[inPool];
    removeKind(counts, kindOf(out));
    addKind(counts, kindOf(into));
    const swapped = shantenOf(counts, sets);
    if (swapped > shanten) {
      removeKind(counts, kindOf(into));
      addKind(counts, kindOf(out));
      continue;
    }
    tiles[inHand] = into;
    pool[inPool] = out;
    shanten = swapped;
  }
  return shanten === 0;
}

/** Builds a wall with the used tiles at the positions already drawn, and the pool at the rest. */
function wallOf(
  table: Table,
  spent: Tile[],
  ura: readonly Tile[],
  pool: Tile[],
  random: Random,
): Tile[] {
  const { rules, doraIndicators, replacements } = table;
  const replaced = spent.splice(spent.length - replacements);
  const wall = spent;
  while (wall.length <= replacementIndex(rules, replacements)) wall.push(takeRandom(pool, random));
  wall.push(...replaced);
  for (let index = wall.length; index < wallSize(rules); index++) {
    const turned = doraIndicators[indicatorIndex(rules, 0) - index];
    wall.push(turned ?? ura[uraIndex(rules, 0) - index] ?? takeRandom(pool, random));
  }
  return wall;
}
