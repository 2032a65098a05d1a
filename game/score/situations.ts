import type { InputError } from '../errors';
import { gameError } from '../messages';
import type { Rules } from '../rules/options';
import type { Win } from './win';
import { YAKU, type YakuId } from './yaku';

/** The yaku that the tiles alone cannot show, each with its effect on a Win and its aliases. */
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

const normalize = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

export const SITUATION_YAKU: readonly YakuId[] = SITUATIONS.map(([id]) => id);

export function findSituationYaku(text: string): YakuId | undefined {
  return SITUATIONS.find(([id, , names]) =>
    [id, YAKU[id].japanese, YAKU[id].english, ...names].map(normalize).includes(normalize(text)),
  )?.[0];
}

/** What a situation yaku sets in a Win. */
export function winFieldsFor(id: YakuId): Partial<Win> {
  return SITUATIONS.find(([known]) => known === id)![1];
}

/** Some yaku share an occasion, such as haitei and houtei. The error if `id` is the wrong one. */
export function namedYakuError(id: YakuId, win: Win, rules: Rules): InputError | null {
  if (id === 'haitei' && !win.tsumo) return gameError('haiteiByRon');
  if (id === 'houtei' && win.tsumo) return gameError('houteiByTsumo');
  if (id === 'tenhou' && win.seatWind !== 0) return gameError('tenhouByNonDealer');
  if (id === 'chiihou' && win.seatWind === 0) return gameError('chiihouByDealer');
  if ((id === 'tenhou' || id === 'chiihou') && !win.tsumo) {
    return gameError('firstDrawWithRonMark', { yaku: id });
  }
  if (id !== 'renhou') return null;
  if (rules.renhou === 'none') return gameError('renhouNotInRules');
  if (win.seatWind === 0) return gameError('renhouByDealer');
  return win.tsumo ? gameError('renhouByTsumo') : null;
}
