// Reads the tags that end a round.
import { seatsOf } from '../../game/engine/state';
import { quote } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import type { Tile } from '../../game/tiles/tile';
import type { RecordedEnding, RecordedStakes, RecordedWin } from '../record';
import {
  DRAW_BY_TYPE,
  LIMIT_BY_NUMBER,
  TILE_IDS,
  YAKU_BY_NUMBER,
  decodeMeld,
  tileOfId,
} from './codes';
import type { Tag } from './tags';

function tilesIn(tag: Tag, name: string, rules: Rules): Tile[] {
  return tag.indices(name, TILE_IDS).map((id) => tileOfId(id, rules));
}

/** Scores are written in hundreds, each seat's first of `stride` numbers. */
export function scoresIn(tag: Tag, name: string, rules: Rules, stride = 1, offset = 0): number[] {
  const numbers = tag.numbers(name, rules.seats * stride);
  return seatsOf(rules).map((seat) => numbers[seat * stride + offset] * 100);
}

function stakesIn(tag: Tag, rules: Rules): RecordedStakes {
  const [honba, sticks] = tag.numbers('ba', 2);
  const scoresBefore = scoresIn(tag, 'sc', rules, 2);
  return { honba, sticks, scoresBefore, deltas: scoresIn(tag, 'sc', rules, 2, 1) };
}

function yakuIn(tag: Tag): NonNullable<RecordedWin['yaku']> {
  const scored = (number: number, han: number): NonNullable<RecordedWin['yaku']>[number] => {
    const id = YAKU_BY_NUMBER[number];
    if (!id) throw tag.error(`there is no yaku number ${number}`);
    return { id, han };
  };
  if (tag.has('yakuman')) return tag.numbers('yakuman', 1).map((number) => scored(number, 0));

  const numbers = tag.numbers('yaku', 2);
  if (numbers.length % 2 !== 0) throw tag.error('yaku should be pairs of a number and its han');
  const yaku = numbers.flatMap((number, at) =>
    at % 2 === 0 ? [scored(number, numbers[at + 1])] : [],
  );
  return yaku.filter(({ id, han }) => id !== 'uraDora' || han !== 0);
}

export function readWin(tag: Tag, rules: Rules): RecordedWin {
  const seat = tag.index('who', rules.seats);
  const [fu, points, limit] = tag.numbers('ten', 3);
  tag.checkIndex('the limit in ten', limit, LIMIT_BY_NUMBER.length);
  const yaku = yakuIn(tag);
  const han = yaku.reduce((sum, scored) => sum + scored.han, 0);
  const isRoundedUp = (fu === 30 && han === 4) || (fu === 60 && han === 3);
  const meldIds = (tag.has('m') ? tag.numbers('m') : []).flatMap(
    (code) => decodeMeld(code, seat).ids,
  );
  return {
    ...stakesIn(tag, rules),
    seat,
    from: tag.index('fromWho', rules.seats),
    liable: tag.has('paoWho') ? tag.index('paoWho', rules.seats) : null,
    winningTile: tileOfId(tag.index('machi', TILE_IDS), rules),
    tiles: tilesIn(tag, 'hai', rules),
    melded: meldIds.map((id) => tileOfId(tag.checkIndex('a tile in m', id, TILE_IDS), rules)),
    doraIndicators: tilesIn(tag, 'doraHai', rules),
    uraIndicators: tag.has('doraHaiUra') ? tilesIn(tag, 'doraHaiUra', rules) : [],
    yaku,
    // Tenhou notes fu even for a yakuman, where they mean nothing.
    fu: tag.has('yakuman') ? undefined : fu,
    // A hand that is rounded up to mangan is written without its limit.
    limit: limit === 0 && isRoundedUp ? undefined : LIMIT_BY_NUMBER[limit],
    points,
  };
}

export function readDraw(tag: Tag, rules: Rules): RecordedEnding {
  const reason = tag.has('type') ? DRAW_BY_TYPE.get(tag.text('type')) : 'exhaustive';
  if (!reason) throw tag.error(`there is no draw of type ${quote(tag.text('type'))}`);
  const shown = seatsOf(rules).map((seat) =>
    tag.has(`hai${seat}`) ? tilesIn(tag, `hai${seat}`, rules) : null,
  );
  const tenpai = shown.map((tiles) => tiles !== null);
  return { ...stakesIn(tag, rules), reason, winners: [], tenpai, shown };
}
