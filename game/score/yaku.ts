/** A yaku's names and value. */
export interface YakuInfo {
  /** The name as Tenhou spells it. */
  readonly japanese: string;
  readonly english: string;
  /** Han in a closed hand and in an open one. A yakuman has 0 here, and dora vary. */
  readonly han: readonly [closed: number, open: number];
  /** 1 for a yakuman, and 2 for one that some rules count double. */
  readonly yakuman: number;
}

function yaku(japanese: string, english: string, closed: number, open = closed): YakuInfo {
  return { japanese, english, han: [closed, open], yakuman: 0 };
}

function yakuman(japanese: string, english: string, multiple = 1): YakuInfo {
  return { japanese, english, han: [0, 0], yakuman: multiple };
}

/** Every yaku by its id, which is its name in romaji where players use one. */
export const YAKU = {
  riichi: yaku('立直', 'Riichi', 1, 0),
  doubleRiichi: yaku('両立直', 'Double riichi', 2, 0),
  ippatsu: yaku('一発', 'Ippatsu', 1, 0),
  menzenTsumo: yaku('門前清自摸和', 'Fully concealed hand', 1, 0),
  chankan: yaku('槍槓', 'Robbing a kan', 1),
  rinshan: yaku('嶺上開花', 'After a kan', 1),
  haitei: yaku('海底摸月', 'Last draw', 1),
  houtei: yaku('河底撈魚', 'Last discard', 1),
  pinfu: yaku('平和', 'Pinfu', 1, 0),
  tanyao: yaku('断幺九', 'All simples', 1),
  iipeikou: yaku('一盃口', 'Pure double sequence', 1, 0),
  seatEast: yaku('自風 東', 'Seat wind East', 1),
  seatSouth: yaku('自風 南', 'Seat wind South', 1),
  seatWest: yaku('自風 西', 'Seat wind West', 1),
  seatNorth: yaku('自風 北', 'Seat wind North', 1),
  roundEast: yaku('場風 東', 'Round wind East', 1),
  roundSouth: yaku('場風 南', 'Round wind South', 1),
  roundWest: yaku('場風 西', 'Round wind West', 1),
  roundNorth: yaku('場風 北', 'Round wind North', 1),
  haku: yaku('役牌 白', 'White dragon', 1),
  hatsu: yaku('役牌 發', 'Green dragon', 1),
  chun: yaku('役牌 中', 'Red dragon', 1),
  chiitoitsu: yaku('七対子', 'Seven pairs', 2, 0),
  chanta: yaku('混全帯幺九', 'Half outside hand', 2, 1),
  ittsu: yaku('一気通貫', 'Pure straight', 2, 1),
  sanshoku: yaku('三色同順', 'Mixed triple sequence', 2, 1),
  sanshokuDoukou: yaku('三色同刻', 'Triple triplets', 2),
  sankantsu: yaku('三槓子', 'Three kans', 2),
  toitoi: yaku('対々和', 'All triplets', 2),
  sanankou: yaku('三暗刻', 'Three concealed triplets', 2),
  shousangen: yaku('小三元', 'Little three dragons', 2),
  honroutou: yaku('混老頭', 'All terminals and honours', 2),
  ryanpeikou: yaku('二盃口', 'Twice pure double sequence', 3, 0),
  junchan: yaku('純全帯幺九', 'Fully outside hand', 3, 2),
  honitsu: yaku('混一色', 'Half flush', 3, 2),
  chinitsu: yaku('清一色', 'Full flush', 6, 5),
  renhou: yaku('人和', 'Blessing of man', 5, 0),

  tenhou: yakuman('天和', 'Blessing of heaven'),
  chiihou: yakuman('地和', 'Blessing of earth'),
  daisangen: yakuman('大三元', 'Big three dragons'),
  suuankou: yakuman('四暗刻', 'Four concealed triplets'),
  suuankouTanki: yakuman('四暗刻単騎', 'Four concealed triplets, single wait', 2),
  tsuuiisou: yakuman('字一色', 'All honours'),
  ryuuiisou: yakuman('緑一色', 'All green'),
  chinroutou: yakuman('清老頭', 'All terminals'),
  chuuren: yakuman('九蓮宝燈', 'Nine gates'),
  junseiChuuren: yakuman('純正九蓮宝燈', 'True nine gates', 2),
  kokushi: yakuman('国士無双', 'Thirteen orphans'),
  kokushi13: yakuman('国士無双１３面', 'Thirteen orphans, 13-sided wait', 2),
  daisuushii: yakuman('大四喜', 'Big four winds', 2),
  shousuushii: yakuman('小四喜', 'Little four winds'),
  suukantsu: yakuman('四槓子', 'Four kans'),

  dora: yaku('ドラ', 'Dora', 1),
  uraDora: yaku('裏ドラ', 'Ura dora', 1),
  akaDora: yaku('赤ドラ', 'Red fives', 1),
} as const;

/** The key of a yaku in `YAKU`. */
export type YakuId = keyof typeof YAKU;

/** A yaku as it counts in one hand: by han, or else by its multiple of yakuman. */
export interface ScoredYaku {
  readonly id: YakuId;
  readonly han: number;
  readonly yakuman: number;
}

export const SEAT_WIND_YAKU: readonly YakuId[] = ['seatEast', 'seatSouth', 'seatWest', 'seatNorth'];
export const ROUND_WIND_YAKU: readonly YakuId[] = [
  'roundEast',
  'roundSouth',
  'roundWest',
  'roundNorth',
];
export const DRAGON_YAKU: readonly YakuId[] = ['haku', 'hatsu', 'chun'];

export type ScoredYakuById = Readonly<Record<YakuId, ScoredYaku>>;

function scoredYaku(column: 0 | 1): ScoredYakuById {
  const entries = Object.entries(YAKU).map(([id, { han }]) => [
    id,
    Object.freeze({ id, han: han[column], yakuman: 0 }),
  ]);
  return { ...(Object.fromEntries(entries) as ScoredYakuById) };
}

export const YAKU_WHEN_CLOSED = scoredYaku(0);
export const YAKU_WHEN_OPEN = scoredYaku(1);
