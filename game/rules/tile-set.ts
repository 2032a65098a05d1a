import { gameError } from '../messages';
import type { Counts } from '../tiles/counts';
import { formatTile } from '../tiles/notation';
import {
  COPIES,
  EAST,
  FACES,
  WHITE,
  isDragon,
  isFive,
  isRed,
  isWind,
  kindOf,
  rankOf,
  suitOf,
  type Kind,
  type Tile,
} from '../tiles/tile';
import type { Rules } from './options';

export function isThreePlayer(rules: Rules): boolean {
  return rules.seats === 3;
}

/** Three players leave out m2 to m8. */
export function isInPlay(rules: Rules, kind: Kind): boolean {
  return kind < 1 || kind > 7 || !isThreePlayer(rules);
}

/** How many tiles with this face the game is played with. */
export function copiesInSet(rules: Rules, tile: Tile): number {
  const kind = kindOf(tile);
  if (!isInPlay(rules, kind)) return 0;
  const reds = isFive(kind) ? rules.redFives[suitOf(kind)] : 0;
  return isRed(tile) ? reds : COPIES - reds;
}

/** Every tile of the game, counted by kind. */
export function copiesOfEachKind(rules: Rules): Counts {
  const man = isThreePlayer(rules) ? 0o400_000_004 : 0o444_444_444;
  return [man, 0o444_444_444, 0o444_444_444, 0o4_444_444];
}

/** Throws if there are more copies of a tile than the game is played with. */
export function checkCopies(rules: Rules, tiles: readonly (Tile | null)[]): void {
  for (const face of FACES) {
    const [count, max] = [tiles.filter((tile) => tile === face).length, copiesInSet(rules, face)];
    if (count > max) throw gameError('tooManyCopies', { tile: formatTile(face), max, count });
  }
}

/** Every tile of the game, by face. Walls are shuffled from this order, so it must not change. */
export function tileSet(rules: Rules): Tile[] {
  const tiles: Tile[] = [];
  for (const tile of FACES) {
    for (let copies = copiesInSet(rules, tile); copies > 0; copies--) tiles.push(tile);
  }
  return tiles;
}

export function doraFrom(rules: Rules, indicator: Tile): Kind {
  const kind = kindOf(indicator);
  if (isDragon(kind)) return WHITE + ((kind - WHITE + 1) % 3);
  if (isWind(kind)) return EAST + ((kind - EAST + 1) % 4);
  const next = rankOf(kind) === 8 ? kind - 8 : kind + 1;
  return isInPlay(rules, next) ? next : doraFrom(rules, next);
}
