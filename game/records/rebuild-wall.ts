import { roundName } from '../engine/round-name';
import {
  dealtIndex,
  drawIndex,
  indicatorIndex,
  replacementIndex,
  uraIndex,
  wallSize,
} from '../engine/wall';
import type { Rules } from '../rules/options';
import { copiesInSet, tileSet } from '../rules/tile-set';
import { formatTile } from '../tiles/notation';
import { FACES, without, type Tile } from '../tiles/tile';
import { RecordMismatch, type RoundRecord } from './record';

/** A wall that deals what the round saw. Tiles that never came into play fill the other places. */
export function rebuildWall(round: RoundRecord, rules: Rules): Tile[] {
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
  const drawn = (replacement: boolean): Tile[] =>
    round.steps.flatMap((step) => (step.type === 'draw' && step.replacement === replacement ? [step.tile!] : []));
  const turned = round.steps.flatMap((step) => (step.type === 'indicator' ? [step.tile] : []));
  const ura = round.ending?.winners.find(({ uraIndicators }) => uraIndicators?.length)?.uraIndicators;

  round.hands.forEach((tiles, seat) => {
    const first = dealtIndex((seat - round.start.dealer + rules.seats) % rules.seats);
    place(tiles, (earlier) => first + earlier);
  });
  place([round.indicator, ...(round.untimedIndicators ?? turned)], (at) => indicatorIndex(rules, at));
  place(ura ?? [], (earlier) => uraIndex(rules, earlier));
  place(drawn(true), (earlier) => replacementIndex(rules, earlier));
  place(drawn(false), (earlier) => drawIndex(rules, earlier));

  const known = wall.filter((tile) => tile !== null);
  const copies = FACES.map(() => 0);
  for (const tile of known) {
    const most = copiesInSet(rules, tile);
    if (++copies[tile] > most) refuse(`these rules have ${most} of ${formatTile(tile)}, but the round has more`);
  }
  const unused = without(tileSet(rules), known);
  return wall.map((tile) => tile ?? unused.pop()!);
}
