// A calculation as the fields of `calc --json`, which do not depend on the language.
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

function scoreJson(score: Score | null): object {
  if (!score) return { fu: 0, han: 0, yakuman: 0, points: 0, yaku: [] };
  const { fu, han, yakuman, points, limit, payment } = score;
  const yaku = score.yaku.map(({ id, han, yakuman }) => ({
    name: YAKU[id].japanese,
    han,
    ...(yakuman ? { yakuman } : {}),
  }));
  return { fu, han, yakuman, points, yaku, limit, payment };
}

function waitsJson(hand: Win, waits: readonly ScoredWait[]): object[] {
  return waits.map(({ kind, unseen, score }) => ({
    tile: formatTile(kind),
    unseen,
    ...(isShort(hand) ? {} : scoreJson(score)),
  }));
}

function ukeireJson({ useful, total }: Ukeire): object {
  return {
    ukeire: total,
    useful: useful.map(({ kind, unseen }) => ({ tile: formatTile(kind), unseen })),
  };
}

export function calculationJson(hand: Win, result: Calculation): object {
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
        ...scoreJson(score),
        sets: groupsOf(hand, score).map(formatTiles),
        wait: score.shape.wait,
        fuParts,
      };
    }
    case 'noYaku':
      return { ...head, ...scoreJson(null) };
    case 'complete':
      return head;
    case 'tenpai':
      return { ...head, waits: waitsJson(hand, result.waits) };
    case 'discards':
      return {
        ...head,
        discards: result.discards.map(({ tile, waits, furiten }) => ({
          tile: formatTile(tile),
          furiten,
          waits: waitsJson(hand, waits),
        })),
      };
    case 'notReady': {
      if (result.ukeire) return { ...head, ...ukeireJson(result.ukeire) };
      return {
        ...head,
        discards: result.discards.map((option) => ({
          tile: formatTile(option.tile),
          ...ukeireJson(option),
        })),
      };
    }
  }
}
