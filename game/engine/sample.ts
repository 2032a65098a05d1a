// Guesses the hidden tiles, so that a search can play on without seeing the real ones.
import { InputError } from '../errors';
import { setsAmong, shantenOf } from '../hand/shanten';
import { randomBelow, shuffle, type Random } from '../random/fast';
import { tileSet } from '../rules/tile-set';
import { countTiles } from '../tiles/counts';
import { NORTH, without, type Tile } from '../tiles/tile';
import { cloneHand, cloneTable } from './clone';
import { takeDeal, takeDraw } from './hand-effects';
import { actionsOf } from './legal-actions';
import {
  NOTHING,
  askedSeats,
  emptyHand,
  type Hand,
  type Seat,
  type State,
  type Table,
} from './state';
import type { View } from './view';
import { HAND_SIZE, indicatorIndex, replacementIndex, wallSize } from './wall';

const ATTEMPTS = 200;
const SWAPS_PER_ATTEMPT = 3000;

/** The tiles in rivers and melds, the Norths set aside and the indicators. */
export function tilesOnTable({ players, doraIndicators }: Readonly<Table>): Tile[] {
  const tiles = [...doraIndicators];
  for (const { river, melds, norths } of players) {
    for (const { tile, called } of river) if (!called) tiles.push(tile);
    for (const meld of melds) tiles.push(...meld.tiles);
    for (let north = 0; north < norths; north++) tiles.push(NORTH);
  }
  return tiles;
}

/**
 * A full state that looks the same as `view` from its seat. Hidden tiles are placed at random,
 * except that a player in riichi is tenpai. In a call window, no opponent has answered yet.
 */
export function sample(view: View, random: Random): State {
  const table = cloneTable(view.table);
  const known = table.players.map((_, seat) =>
    seat === view.seat ? view.hand.tiles : (table.result?.shown[seat] ?? null),
  );
  const seen = [...tilesOnTable(table), ...known.flatMap((tiles) => tiles ?? [])];
  const unseen = without(tileSet(table.rules), seen);
  const isDealt = table.step !== 'deal';

  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const pool = unseen.slice();
    shuffle(pool, random);
    const hands = isDealt
      ? guessHands(table, known, pool, random)
      : known.map((_, seat) => emptyHand(seat));
    if (!hands) continue;
    if (view.hand) hands[view.seat] = cloneHand(view.hand);

    const hasAnswered = view.seat !== null && !view.mustAct;
    return {
      table,
      hands,
      wall: isDealt
        ? wallOf(
            table,
            pool,
            seen,
            hands.filter(({ seat }) => !known[seat]),
          )
        : NOTHING,
      key: Array.from({ length: 8 }, () => randomBelow(random, 2 ** 32) | 0),
      waiting: askedSeats(table) & ~(hasAnswered ? 1 << view.seat : 0),
      claims: NOTHING,
    };
  }
  throw new InputError('found no hidden tiles that fit this view');
}

function guessHands(
  table: Table,
  known: readonly (readonly Tile[] | null)[],
  pool: Tile[],
  random: Random,
): Hand[] | null {
  const hands = known.map((_, seat) => emptyHand(seat));
  const isInRiichi = (seat: Seat): boolean => table.players[seat].riichi !== 'none';
  // Hands in riichi go first, while there are most tiles to make them from.
  const order = hands.toSorted((a, b) => Number(isInRiichi(b.seat)) - Number(isInRiichi(a.seat)));

  for (const hand of order) {
    const shown = known[hand.seat];
    if (shown) {
      takeDeal(hand, shown);
      continue;
    }
    const tiles = pool.splice(0, HAND_SIZE - 3 * table.players[hand.seat].melds.length);
    if (isInRiichi(hand.seat) && !swapUntilTenpai(tiles, pool, random)) return null;
    const isToPlay = table.step === 'turn' && table.turn === hand.seat;
    const hasCalled = isToPlay && table.turnBegan === 'call';
    takeDeal(hand, hasCalled ? [...tiles, pool.pop()!] : tiles);
    if (isToPlay && !hasCalled) takeDraw(hand, pool.pop()!);
    if (hasCalled && actionsOf(table, hand).length === 0) return null;
  }
  return hands;
}

function swapUntilTenpai(tiles: Tile[], pool: Tile[], random: Random): boolean {
  const measure = (): number => shantenOf(countTiles(tiles), setsAmong(tiles.length));
  let shanten = measure();
  for (let swaps = 0; swaps < SWAPS_PER_ATTEMPT && shanten > 0; swaps++) {
    const inHand = randomBelow(random, tiles.length);
    const inPool = randomBelow(random, pool.length);
    const [out, into] = [tiles[inHand], pool[inPool]];
    tiles[inHand] = into;
    const swapped = measure();
    if (swapped > shanten) tiles[inHand] = out;
    else [pool[inPool], shanten] = [out, swapped];
  }
  shuffle(pool, random);
  return shanten === 0;
}

/** Puts the pool where tiles are still to come from, and the tiles in play in the spent places. */
function wallOf(table: Table, pool: Tile[], seen: Tile[], guessed: Hand[]): Tile[] {
  const { rules, doraIndicators, replacements } = table;
  const spent = [...without(seen, doraIndicators), ...guessed.flatMap(({ tiles }) => tiles)];
  const wall = new Array<Tile | null>(wallSize(rules)).fill(null);
  doraIndicators.forEach((tile, index) => (wall[indicatorIndex(rules, index)] = tile));
  for (let index = 0; index < replacements; index++)
    wall[replacementIndex(rules, index)] = spent.pop()!;
  // What is left of `spent` is exactly the deal and the draws so far, which come first in a wall.
  const rest = [...spent, ...pool].values();
  return wall.map((tile) => tile ?? rest.next().value!);
}
