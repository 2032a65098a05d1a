// Reads the actions that end a round.
import type { EndReason, Seat } from '../../game/engine/state';
import type { RecordedEnding, RecordedWin } from '../record';
import { endingByWins, type OpenRound } from '../steps';
import { recordedYaku, type YakuName } from '../yaku-names';
import type { MajsoulAction } from './actions';

/** By Mahjong Soul's number. Norths (34) count as dora; the gaps are local yaku. */
// prettier-ignore
export const YAKU_BY_NUMBER: readonly (YakuName | undefined)[] = [
  undefined, 'menzenTsumo', 'riichi', 'chankan', 'rinshan', 'haitei', 'houtei', 'haku', 'hatsu',
  'chun', 'seatWind', 'roundWind', 'tanyao', 'iipeikou', 'pinfu', 'chanta', 'ittsu', 'sanshoku',
  'doubleRiichi', 'sanshokuDoukou', 'sankantsu', 'toitoi', 'sanankou', 'shousangen', 'honroutou',
  'chiitoitsu', 'junchan', 'honitsu', 'ryanpeikou', 'chinitsu', 'ippatsu', 'dora', 'akaDora',
  'uraDora', 'dora', 'tenhou', 'chiihou', 'daisangen', 'suuankou', 'tsuuiisou', 'ryuuiisou',
  'chinroutou', 'kokushi', 'shousuushii', 'suukantsu', 'chuuren', undefined, 'junseiChuuren',
  'suuankouTanki', 'kokushi13', 'daisuushii', ...Array<undefined>(8), 'renhou',
];

// prettier-ignore
const ABORTS: readonly (EndReason | undefined)[] = [
  undefined, 'nineTerminals', 'fourWinds', 'fourKans', 'fourRiichi', 'tripleRon',
];

const unlessEmpty = <Item>(items: readonly Item[], seats = Infinity): Item[] | undefined =>
  items.length > 0 ? items.slice(0, seats) : undefined;

function winOf(
  win: MajsoulAction<'Hule'>['hules'][number],
  round: OpenRound,
  from: Seat,
): RecordedWin {
  const { seat, zimo, hu_tile, hand, yiman, point_zimo_xian: fromEach } = win;
  const others = round.hands.length - 1;
  const byTsumo =
    fromEach &&
    (seat === round.start.dealer
      ? others * fromEach
      : (others - 1) * fromEach + win.point_zimo_qin);
  return {
    seat,
    from: zimo ? seat : from,
    winningTile: hu_tile,
    tiles: hu_tile !== undefined && hand.length % 3 === 1 ? [...hand, hu_tile] : undefined,
    uraIndicators: unlessEmpty(win.li_doras),
    // For a yakuman, `count` is its multiple.
    han: yiman ? 0 : win.count,
    fu: yiman ? undefined : win.fu,
    ...recordedYaku(
      win.fans.map(({ id, val }) => ({ id: YAKU_BY_NUMBER[id], han: val, isYakuman: yiman })),
    ),
    points: zimo ? byTsumo : win.point_rong,
  };
}

export function endingOf(
  action: MajsoulAction<'Hule' | 'NoTile' | 'LiuJu'>,
  round: OpenRound,
): RecordedEnding {
  const seats = round.hands.length;
  if (action.name === 'LiuJu') return { reason: ABORTS[action.type], winners: [] };
  if (action.name === 'NoTile') {
    // Each nagashi mangan has payments of its own.
    const paid = (seat: Seat): number =>
      action.scores.reduce((sum, { delta_scores }) => sum + (delta_scores[seat] ?? 0), 0);
    return {
      reason: action.liujumanguan ? 'nagashi' : 'exhaustive',
      winners: [],
      tenpai: unlessEmpty(action.players, seats)?.map(({ tingpai }) => tingpai),
      deltas: action.scores.length > 0 ? round.hands.map((_, seat) => paid(seat)) : undefined,
    };
  }
  const from = round.steps.findLast((step) => 'seat' in step)?.seat ?? 0;
  return {
    ...endingByWins(action.hules.map((win) => winOf(win, round, from))),
    scoresBefore: unlessEmpty(action.old_scores, seats),
    deltas: unlessEmpty(action.delta_scores, seats),
    scoresAfter: unlessEmpty(action.scores, seats),
  };
}
