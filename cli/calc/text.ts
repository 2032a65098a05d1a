// A calculation as lines for the terminal.
import type { Ukeire } from '../../game/hand/analysis';
import type { TileSet } from '../../game/hand/readings';
import type { Calculation, ScoredWait } from '../../game/score/calculate';
import type { Score } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import { YAKU } from '../../game/score/yaku';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { kindOf, sortTiles, type Tile } from '../../game/tiles/tile';
import { padEnd } from '../terminal/columns';
import type { Words } from './words';

/** Without -d, a hand that is not ready lists only this many discards. */
const BEST_DISCARDS = 5;

function tilesOfSet({ type, kind }: TileSet): Tile[] {
  return type === 'run'
    ? [kind, kind + 1, kind + 2]
    : Array<Tile>(type === 'kan' ? 4 : 3).fill(kind);
}

/** The hand's own tiles, red fives and all, grouped as the score reads them. */
export function groupsOf({ tiles, melds }: Win, { shape }: Score): string[] {
  const rest = sortTiles(tiles);
  if (shape.form === 'thirteenOrphans') return [formatTiles(rest)];
  if (shape.pair === null)
    return rest.flatMap((tile, at) => (at % 2 ? [formatTiles([rest[at - 1], tile])] : []));

  const take = (kind: Tile): Tile =>
    rest.splice(
      rest.findIndex((tile) => kindOf(tile) === kind),
      1,
    )[0];
  const concealed = [
    ...shape.sets.slice(0, 4 - melds.length).map(tilesOfSet),
    [shape.pair, shape.pair],
  ];
  return [...concealed.map((kinds) => kinds.map(take)), ...melds.map((meld) => meld.tiles)].map(
    formatTiles,
  );
}

export function yakuText({ yaku }: Score, words: Words): string {
  return yaku
    .map(({ id, han }) => words.yakuName(YAKU[id]) + (han > 0 ? ` ${han}` : ''))
    .join(', ');
}

export function valueText({ han, fu, yakuman, limit, points }: Score, words: Words): string {
  const size =
    yakuman > 0
      ? words.yakuman(yakuman)
      : words.hanAndFu(han, fu) + (limit ? ` ${words.limits[limit]}` : '');
  return `${size}, ${words.points(points)}`;
}

function fuText({ fuParts, fu }: Score, words: Words): string {
  const parts = fuParts.map(({ reason, set, fu }) =>
    reason === 'set'
      ? `${words.setName(set!)} ${formatTiles(tilesOfSet(set!))} ${fu}`
      : `${words.fuReasons[reason]} ${fu}`,
  );
  const sum = fuParts.reduce((total, part) => total + part.fu, 0);
  return `${parts.join(' + ')} = ${sum}${sum === fu ? '' : ` → ${fu}`}`;
}

function winLines(win: Win, score: Score, words: Words): string[] {
  const { labels } = words;
  const { fromEachNonDealer, fromDealer } = score.payment;
  const groups = groupsOf(win, score);
  const sets = groups.map((group, at) =>
    at < groups.length - win.melds.length ? group : `[${group}]`,
  );
  const rows = [
    [labels.sets, `${sets.join(' ')}  (${words.waits[score.shape.wait]})`],
    [labels.yaku, yakuText(score, words)],
    ...(score.yakuman > 0 ? [] : [[labels.fu, fuText(score, words)]]),
    [
      labels.score,
      `${valueText(score, words)} (${win.tsumo ? words.tsumo(fromEachNonDealer, fromDealer) : words.ron})`,
    ],
  ];
  return rows.map(([label, text]) => padEnd(label, 7) + text);
}

export const indent = (line: string): string => `  ${line}`;

function waitLines(
  ready: Win,
  waits: readonly ScoredWait[],
  words: Words,
  isDetailed: boolean,
): string[] {
  return waits.flatMap(({ kind, unseen, score }) => {
    const head = `${formatTile(kind)}  ${words.tiles(unseen)}`;
    if (!score) return [unseen > 0 ? `${head}  ${words.noYaku}` : head];
    if (!isDetailed) return [`${head}  ${valueText(score, words)}  (${yakuText(score, words)})`];
    return [
      head,
      ...winLines({ ...ready, tiles: [...ready.tiles, kind] }, score, words).map(indent),
    ];
  });
}

function usefulText({ useful, total }: Ukeire, words: Words): string {
  return `${formatTiles(useful.map(({ kind }) => kind))}  (${words.tiles(total)})`;
}

export function calculationLines(
  hand: Win,
  result: Calculation,
  words: Words,
  isDetailed: boolean,
): string[] {
  const { discard, useful } = words.labels;
  switch (result.kind) {
    case 'win':
      return winLines(hand, result.score, words);
    case 'noYaku':
      return [words.completeWithoutYaku];
    case 'tenpai':
      return [words.tenpai(hand.tsumo), ...waitLines(hand, result.waits, words, isDetailed)];
    case 'discards':
      return [
        words.tenpai(hand.tsumo),
        ...result.discards.flatMap(({ tile, waits, furiten }) => [
          `${discard} ${formatTile(tile)}${furiten ? ` (${words.furiten})` : ''}`,
          ...waitLines(
            { ...hand, tiles: hand.tiles.toSpliced(hand.tiles.indexOf(tile), 1) },
            waits,
            words,
            isDetailed,
          ).map(indent),
        ]),
      ];
    case 'notReady':
      return [
        words.shanten(result.shanten),
        ...(result.ukeire ? [`${useful} ${usefulText(result.ukeire, words)}`] : []),
        ...result.discards
          .slice(0, isDetailed ? undefined : BEST_DISCARDS)
          .map((option) => `${discard} ${formatTile(option.tile)} → ${usefulText(option, words)}`),
      ];
  }
}
