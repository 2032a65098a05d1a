// A calculation as lines for the terminal.
import type { Ukeire } from '../../game/hand/analysis';
import {
  isShort,
  waitsBesidePair,
  type Calculation,
  type ScoredWait,
} from '../../game/score/calculate';
import { groupsOf, tilesOfSet } from '../../game/score/groups';
import type { Score } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import { sizeText, type Words } from '../../game/score/words';
import { YAKU } from '../../game/score/yaku';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { padEnd } from '../terminal/columns';

/** Without -d, a hand that is not ready lists only this many discards. */
const BEST_DISCARDS = 5;

export function yakuText({ yaku }: Score, words: Words): string {
  return yaku
    .map(({ id, han }) => words.yakuName(YAKU[id]) + (han > 0 ? ` ${han}` : ''))
    .join(', ');
}

export function valueText(score: Score, words: Words): string {
  return `${sizeText(score, words)}, ${words.points(score.points)}`;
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
  const groups = groupsOf(win, score).map(formatTiles);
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
  return waits.flatMap(({ kind, unseen, score, lacksYaku }) => {
    const head = `${formatTile(kind)}  ${words.tiles(unseen)}`;
    if (!score) return [lacksYaku ? `${head}  ${words.noYaku}` : head];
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

function resultLines(hand: Win, result: Calculation, words: Words, isDetailed: boolean): string[] {
  const { discard, useful } = words.labels;
  const tenpai = isShort(hand) ? words.shortTenpai : words.tenpai(hand.tsumo);
  switch (result.kind) {
    case 'win':
      return winLines(hand, result.score, words);
    case 'noYaku':
      return [words.completeWithoutYaku];
    case 'complete':
      return [words.shortComplete];
    case 'tenpai':
      return [tenpai, ...waitLines(hand, result.waits, words, isDetailed)];
    case 'discards':
      return [
        tenpai,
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

export function calculationLines(
  hand: Win,
  result: Calculation,
  words: Words,
  isDetailed: boolean,
): string[] {
  const lines = resultLines(hand, result, words, isDetailed);
  const waits = waitsBesidePair(hand);
  return waits.length > 0 ? [...lines, `${words.besidePair} ${formatTiles(waits)}`] : lines;
}
