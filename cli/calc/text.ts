// Formats a calculation for the terminal.
import type { Ukeire } from '../../game/hand/analysis';
import {
  isPartialHand,
  waitsWithoutPair,
  type Calculation,
  type ScoredWait,
} from '../../game/score/calculate';
import { groupsOf, tilesOfSet } from '../../game/score/groups';
import type { Score } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import { formatHandValue, type ScoreLabels } from '../../game/score/words';
import { YAKU } from '../../game/score/yaku';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { padColumns } from '../terminal/tiles';

/** Without -d, a hand that is not tenpai lists only this many discards. */
const MAX_DISCARDS_SHOWN = 5;

export function formatYakuList({ yaku }: Score, words: ScoreLabels): string {
  return yaku
    .map(({ id, han }) => words.yakuName(YAKU[id]) + (han > 0 ? ` ${han}` : ''))
    .join(', ');
}

export function formatScore(score: Score, words: ScoreLabels): string {
  return `${formatHandValue(score, words)}, ${words.points(score.points)}`;
}

function formatFu({ fuParts, fu }: Score, words: ScoreLabels): string {
  const parts = fuParts.map(({ reason, set, fu }) =>
    reason === 'set'
      ? `${words.setName(set!)} ${formatTiles(tilesOfSet(set!))} ${fu}`
      : `${words.fuReasons[reason]} ${fu}`,
  );
  const sum = fuParts.reduce((total, part) => total + part.fu, 0);
  return `${parts.join(' + ')} = ${sum}${sum === fu ? '' : ` → ${fu}`}`;
}

function formatWin(win: Win, score: Score, words: ScoreLabels): string[] {
  const { labels } = words;
  const { fromEachNonDealer, fromDealer } = score.payment;
  const groups = groupsOf(win, score).map(formatTiles);
  const sets = groups.map((group, at) =>
    at < groups.length - win.melds.length ? group : `[${group}]`,
  );
  const rows = [
    [labels.sets, `${sets.join(' ')}  (${words.waits[score.shape.wait]})`],
    [labels.yaku, formatYakuList(score, words)],
    ...(score.yakuman > 0 ? [] : [[labels.fu, formatFu(score, words)]]),
    [
      labels.score,
      `${formatScore(score, words)} (${win.tsumo ? words.tsumo(fromEachNonDealer, fromDealer) : words.ron})`,
    ],
  ];
  return rows.map(([label, text]) => padColumns(label, 7) + text);
}

export const indent = (line: string): string => `  ${line}`;

function formatWaits(
  ready: Win,
  waits: readonly ScoredWait[],
  words: ScoreLabels,
  isDetailed: boolean,
): string[] {
  return waits.flatMap(({ kind, unseen, score, lacksYaku }) => {
    const head = `${formatTile(kind)}  ${words.tiles(unseen)}`;
    if (!score) return [lacksYaku ? `${head}  ${words.noYaku}` : head];
    if (!isDetailed) {
      return [`${head}  ${formatScore(score, words)}  (${formatYakuList(score, words)})`];
    }
    return [
      head,
      ...formatWin({ ...ready, tiles: [...ready.tiles, kind] }, score, words).map(indent),
    ];
  });
}

function formatUkeire({ useful, total }: Ukeire, words: ScoreLabels): string {
  return `${formatTiles(useful.map(({ kind }) => kind))}  (${words.tiles(total)})`;
}

function formatResult(
  hand: Win,
  result: Calculation,
  words: ScoreLabels,
  isDetailed: boolean,
): string[] {
  const { discard, useful } = words.labels;
  const tenpai = isPartialHand(hand) ? words.shortTenpai : words.tenpai(hand.tsumo);
  switch (result.kind) {
    case 'win':
      return formatWin(hand, result.score, words);
    case 'noYaku':
      return [words.completeWithoutYaku];
    case 'complete':
      return [words.shortComplete];
    case 'tenpai':
      return [tenpai, ...formatWaits(hand, result.waits, words, isDetailed)];
    case 'discards':
      return [
        tenpai,
        ...result.discards.flatMap(({ tile, waits, furiten }) => [
          `${discard} ${formatTile(tile)}${furiten ? ` (${words.furiten})` : ''}`,
          ...formatWaits(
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
        ...(result.ukeire ? [`${useful} ${formatUkeire(result.ukeire, words)}`] : []),
        ...result.discards
          .slice(0, isDetailed ? undefined : MAX_DISCARDS_SHOWN)
          .map(
            (option) => `${discard} ${formatTile(option.tile)} → ${formatUkeire(option, words)}`,
          ),
      ];
  }
}

export function formatCalculation(
  hand: Win,
  result: Calculation,
  words: ScoreLabels,
  isDetailed: boolean,
): string[] {
  const lines = formatResult(hand, result, words, isDetailed);
  const waits = waitsWithoutPair(hand);
  return waits.length > 0 ? [...lines, `${words.besidePair} ${formatTiles(waits)}`] : lines;
}
