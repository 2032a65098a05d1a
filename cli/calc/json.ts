// Converts a calculation to the fields of `calc --json`, which do not depend on the language.
import type { Ukeire } from '../../game/hand/analysis';
import {
  isShort,
  waitsBesidePair,
  type Calculation,
  type ScoredWait,
} from '../../game/score/calculate';
import { groupsOf } from '../../game/score/groups';
import type { Score } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import { YAKU } from '../../game/score/yaku';
import { formatTile, formatTiles } from '../../game/tiles/notation';

function scoreToJson(score: Score | null): object {
  if (!score) return { fu: 0, han: 0, yakuman: 0, points: 0, yaku: [] };
  const { fu, han, yakuman, points, limit, payment } = score;
  const yaku = score.yaku.map(({ id, han, yakuman }) => ({
    name: YAKU[id].japanese,
    han,
    ...(yakuman ? { yakuman } : {}),
  }));
  return { fu, han, yakuman, points, yaku, limit, payment };
}

function waitsToJson(hand: Win, waits: readonly ScoredWait[]): object[] {
  return waits.map(({ kind, unseen, score }) => ({
    tile: formatTile(kind),
    unseen,
    ...(isShort(hand) ? {} : scoreToJson(score)),
  }));
}

function ukeireToJson({ useful, total }: Ukeire): object {
  return {
    ukeire: total,
    useful: useful.map(({ kind, unseen }) => ({ tile: formatTile(kind), unseen })),
  };
}

export function calculationToJson(hand: Win, result: Calculation): object {
  const short = isShort(hand) && {
    short: true,
    waitsBesidePair: waitsBesidePair(hand).map(formatTile),
  };
  const head = { kind: result.kind, shanten: result.shanten, ...short };
  switch (result.kind) {
    case 'win': {
      const { score } = result;
      const fuParts = score.fuParts.map(({ reason, fu }) => ({ reason, fu }));
      return {
        ...head,
        ...scoreToJson(score),
        sets: groupsOf(hand, score).map(formatTiles),
        wait: score.shape.wait,
        fuParts,
      };
    }
    case 'noYaku':
      return { ...head, ...scoreToJson(null) };
    case 'complete':
      return head;
    case 'tenpai':
      return { ...head, waits: waitsToJson(hand, result.waits) };
    case 'discards':
      return {
        ...head,
        discards: result.discards.map(({ tile, waits, furiten }) => ({
          tile: formatTile(tile),
          furiten,
          waits: waitsToJson(hand, waits),
        })),
      };
    case 'notReady': {
      if (result.ukeire) return { ...head, ...ukeireToJson(result.ukeire) };
      return {
        ...head,
        discards: result.discards.map((option) => ({
          tile: formatTile(option.tile),
          ...ukeireToJson(option),
        })),
      };
    }
  }
}
