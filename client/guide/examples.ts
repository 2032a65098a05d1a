import { DRAGON_YAKU, ROUND_WIND_YAKU, SEAT_WIND_YAKU, type YakuId } from '../../game/score/yaku';

/**
 * The guide's yaku in teaching order, each with an example hand in the calculator's notation.
 * Spaces separate the sets, and the winning tile is last. Situational yaku have no example.
 */
export const YAKU_EXAMPLES = {
  common: {
    riichi: 'm123 p456 s789 s11 m798+ / ES / riichi',
    tanyao: 'm234 p456 s678 p88 m666+ / ES',
    chun: 'z777 m123 p456 s99 s678+ / ES',
    seatSouth: 'z222 m789 p234 p77 s345+ / ES',
    roundEast: 'z111 m345 p678 s22 s789+ / ES',
    pinfu: 'm123 p456 s789 p99 m456+ / ES',
    menzenTsumo: 'm123 p456 s999 z33 m798 / ES',
    iipeikou: 'm234 m234 p789 z44 s111+ / ES',
  },
  shapes: {
    chiitoitsu: 'm22 m77 p11 p66 s44 z33 z66+ / ES',
    toitoi: 'm222 s99 p777+, s444, z333 / ES',
    sanshoku: 'm345 p345 s345 z44 m999+ / ES',
    ittsu: 'p123 p456 p789 z33 s222+ / ES',
    chanta: 'm123 p789 z333 s11 s789+ / ES',
    sanankou: 'm333 p666 s888 z44 m789+ / ES',
    sanshokuDoukou: 'm777 p777 z33 m123+, s777 / ES',
    shousangen: 'z555 z666 z77 m234 p678+ / ES',
    honroutou: 'm111 z33 p999+, s111, z444 / ES',
    sankantsu: 'z33 m456+, m2222+, p7777+, s4444+ / ES',
    honitsu: 's123 s456 z333 z44 s888+ / ES',
    junchan: 'm123 p789 s111 m99 s789+ / ES',
    ryanpeikou: 'm234 m234 s678 s678 z33+ / ES',
    chinitsu: 'p123 p345 p678 p22 p999+ / ES',
  },
  moments: {
    ippatsu: null,
    doubleRiichi: null,
    haitei: null,
    houtei: null,
    rinshan: null,
    chankan: null,
    renhou: null,
  },
  yakuman: {
    kokushi: 'm19 p19 s19 z11234 z567+ / ES',
    suuankou: 'm222 p555 s777 z44 z333 / ES',
    daisangen: 'z555 z666 z777 p22 m345+ / ES',
    shousuushii: 'z111 z222 z333 z44 m345+ / ES',
    daisuushii: 'z111 z222 p88 z333+, z444 / ES',
    tsuuiisou: 'z111 z555 z77 z333+, z666 / ES',
    ryuuiisou: 's234 s234 s666 z66 s888+ / ES',
    chinroutou: 'm111 p999 s99 s111+, m999 / ES',
    chuuren: 'm111 m2345678 m8 m999+ / ES',
    suukantsu: 'z33+, m2222+, p7777+, s4444+, s9999+ / ES',
    tenhou: null,
    chiihou: null,
  },
  bonuses: { dora: null, akaDora: null, uraDora: null },
} as const satisfies Record<string, Partial<Record<YakuId, string | null>>>;

type Examples = typeof YAKU_EXAMPLES;
export type GuideYaku = { [Group in keyof Examples]: keyof Examples[Group] }[keyof Examples];

const BASE_FORMS: Partial<Record<YakuId, GuideYaku>> = {
  suuankouTanki: 'suuankou',
  junseiChuuren: 'chuuren',
  kokushi13: 'kokushi',
};

/** Returns the guide entry that covers a yaku. */
export function guideEntryFor(id: YakuId): GuideYaku {
  if (DRAGON_YAKU.includes(id)) return 'chun';
  if (SEAT_WIND_YAKU.includes(id)) return 'seatSouth';
  if (ROUND_WIND_YAKU.includes(id)) return 'roundEast';
  return BASE_FORMS[id] ?? (id as GuideYaku);
}
