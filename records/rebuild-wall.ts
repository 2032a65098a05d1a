import { roundName } from '../game/engine/state';
import {
  completeWall,
  dealtIndex,
  drawIndex,
  indicatorIndex,
  replacementIndex,
  uraIndex,
  wallSize,
} from '../game/engine/wall';
import type { Rules } from '../game/rules/options';
import { copiesInSet, tileSet } from '../game/rules/tile-set';
import { formatTile } from '../game/tiles/notation';
import { FACES, type Tile } from '../game/tiles/tile';
import { RecordMismatch, kanIndicatorsOf, type RoundRecord } from './record';

/** A wall that deals what the round saw. The other tiles fill the gaps, in the order of `spare`. */
export function rebuildWall(
  round: RoundRecord,
  rules: Rules,
  spare: readonly Tile[] = tileSet(rules),
): Tile[] {
  const refuse = (message: string): never => {
    throw new RecordMismatch(roundName(round.start), message);
  };
  const wall = new Array<Tile | null>(wallSize(rules)).fill(null);
  if (round.wall && round.wall.length !== wall.length) {
    refuse(`the wall has ${round.wall.length} tiles instead of ${wall.length}`);
  }
  round.wall?.forEach((tile, index) => (wall[index] = tile));

  const place = (tiles: readonly Tile[], indexOf: (earlier: number) => number): void =>
    tiles.forEach((tile, earlier) => {
      const index = indexOf(earlier);
      // A round with more draws than the wall allows is left for the engine to refuse.
      if (wall[index] === null) wall[index] = tile;
    });
  const draws: Tile[] = [];
  const replacements: Tile[] = [];
  for (const step of round.steps) {
    if (step.type === 'draw') (step.replacement ? replacements : draws).push(step.tile!);
  }
  const ura = round.ending?.winners.find(
    ({ uraIndicators }) => uraIndicators?.length,
  )?.uraIndicators;

  round.hands.forEach((tiles, seat) => {
    const first = dealtIndex((seat - round.start.dealer + rules.seats) % rules.seats);
    place(tiles, (earlier) => first + earlier);
  });
  place([round.indicator, ...kanIndicatorsOf(round)], (at) => indicatorIndex(rules, at));
  place(ura ?? [], (earlier) => uraIndex(rules, earlier));
  place(replacements, (earlier) => replacementIndex(rules, earlier));
  place(draws, (earlier) => drawIndex(rules, earlier));

  const left = FACES.map((tile) => copiesInSet(rules, tile));
  for (const tile of wall) {
    if (tile === null || left[tile]-- > 0) continue;
    refuse(
      `these rules have ${copiesInSet(rules, tile)} of ${formatTile(tile)}, but the round has more`,
    );
  }
  return completeWall(wall, spare);
}
