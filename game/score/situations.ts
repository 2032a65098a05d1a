import type { Rules } from '../rules/options';
import type { Win } from './win';
import { YAKU, type YakuId } from './yaku';

/** The yaku that the tiles alone cannot show, with names beside their id and those in YAKU. */
const SITUATIONS: [YakuId, Partial<Win>, string[]][] = [
  ['riichi', { riichi: 'single' }, ['リーチ', 'reach', 'richi']],
  [
    'doubleRiichi',
    { riichi: 'double' },
    ['ダブル立直', 'ダブルリーチ', 'ダブリー', 'daburu riichi', 'daburii', 'double reach'],
  ],
  ['ippatsu', { ippatsu: true }, ['one shot']],
  ['haitei', { occasion: 'last' }, ['海底', '海底撈月', 'haitei raoyue', 'under the sea']],
  ['houtei', { occasion: 'last' }, ['河底', 'houtei raoyui', 'hotei', 'under the river']],
  ['rinshan', { occasion: 'replacement' }, ['嶺上', 'rinshan kaihou', 'rinshan kaiho']],
  ['chankan', { occasion: 'robbedKan' }, ['搶槓', 'robbing the kan']],
  ['tenhou', { occasion: 'first' }, ['tenho', 'heavenly hand']],
  ['chiihou', { occasion: 'first' }, ['chiho', 'chihou', 'earthly hand']],
  ['renhou', { occasion: 'first' }, ['renho', 'hand of man']],
];

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

export const SITUATION_YAKU: readonly YakuId[] = SITUATIONS.map(([id]) => id);

export function situationNamed(text: string): YakuId | undefined {
  return SITUATIONS.find(([id, , names]) =>
    [id, YAKU[id].japanese, YAKU[id].english, ...names].map(plain).includes(plain(text)),
  )?.[0];
}

/** What a situation yaku sets in a Win. */
export function changeFor(id: YakuId): Partial<Win> {
  return SITUATIONS.find(([known]) => known === id)![1];
}

/** Some pairs of yaku share an occasion. This says why the hand has the other of the two. */
export function namedYakuProblem(id: YakuId, win: Win, rules: Rules): string | null {
  if (id === 'haitei' && !win.tsumo) return 'haitei is won by tsumo; on a discard it is houtei';
  if (id === 'houtei' && win.tsumo) return 'houtei is won by ron: put "+" after the winning tile';
  if (id === 'tenhou' && win.seatWind !== 0) return 'only the dealer can have tenhou';
  if (id === 'chiihou' && win.seatWind === 0) return 'the dealer cannot have chiihou';
  if ((id === 'tenhou' || id === 'chiihou') && !win.tsumo) {
    return `${id} is won by tsumo: leave out the "+" after the winning tile`;
  }
  if (id !== 'renhou') return null;
  if (rules.renhou === 'none') return 'these rules have no renhou';
  if (win.seatWind === 0) return 'the dealer cannot have renhou';
  return win.tsumo ? 'renhou is won by ron: put "+" after the winning tile' : null;
}
