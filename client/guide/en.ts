import type { GuideYaku } from './examples';

export const guideEn = {
  pages: { howTo: 'How to play', tiles: 'Tiles', yaku: 'Yaku', terms: 'Words' },
  closedOnly: 'no calls',
  whenOpen: 'after a call:',
  examplesNote: 'In each example, the winning tile is outlined. Sets to its right were called.',

  tilesIntro: 'There are four of each tile. Point at any tile, or touch it, to see its name.',
  tiles: {
    man: ['Man (characters)', 'The upper character is the number.'],
    pin: ['Pin (circles)', 'Count the circles.'],
    sou: ['Sou (bamboo)', 'Count the stalks. The bird is the 1.'],
    winds: ['Winds', 'Winds and dragons are honours. They make triplets and pairs, but no runs.'],
    dragons: ['Dragons', 'Three of any one dragon is a [yaku].'],
    redFives: ['Red fives', 'In many rules, one five of each suit is red, and counts as a [dora].'],
  },
  numerals: [
    'Numerals',
    'A tile can show its number or initial in one corner. This is also in the table’s settings.',
  ],

  howTo: {
    goal: [
      'Make four sets and a pair',
      'You hold 13 tiles, and win with a 14th. A set is three in a row in one suit, or three alike. The outlined tile completes this hand.',
    ],
    turn: [
      'Draw one, discard one',
      'The [dealer] begins. Your draw stands apart on the right. Click a tile to discard it, or tap it twice. When one more tile would complete your hand, you are [tenpai], and the table shows your [waits].',
    ],
    yaku: [
      'You need a yaku',
      'A complete hand wins only if it has a [yaku]. The easiest are [riichi], a hand with no 1, 9, wind or dragon, and three of a dragon.',
    ],
    calls: [
      'Call with care',
      'You may [call] another player’s discard to finish a set. That is quick, but rules out riichi and several other yaku. If in doubt, pass.',
    ],
    win: [
      'Win by tsumo or ron',
      'Win on your own draw by [tsumo], or on a discard by [ron]. If you have discarded one of your own waits, you are [furiten], and only tsumo wins.',
    ],
    defend: [
      'Know when to fold',
      'If you [dealIn|deal in], you pay alone. When someone declares riichi and your hand is far from ready, [fold]. The highest score after the last round wins.',
    ],
  },

  terms: {
    tenpai: [
      'Tenpai',
      'Ready: one more tile would complete the hand. If the wall runs out, those who are not tenpai pay those who are.',
    ],
    shanten: [
      'Shanten',
      'How many tiles you must still exchange to be tenpai, which is one tile from a complete hand. At 1-shanten, one good draw makes you tenpai.',
    ],
    waits: [
      'Waits',
      'The tiles that would complete your hand. The number beside each counts the copies that you cannot see.',
    ],
    useful: [
      'Useful tiles',
      'The unseen tiles that would bring your hand a step closer to complete. The more there are, the sooner one comes. Also called ukeire.',
    ],
    yaku: [
      'Yaku',
      'A pattern or a feat that lets a complete hand win. You need at least one. Dora add points, but do not count as a yaku.',
    ],
    riichi: [
      'Riichi',
      'If you are tenpai and have made no call, you may stake 1000 points to declare it. That is a yaku, but your hand can no longer change. The next winner takes the stake.',
    ],
    tsumo: ['Tsumo', 'A win on a tile that you draw yourself. Everybody else pays a share.'],
    ron: ['Ron', 'A win on another player’s discard. That player pays it all.'],
    furiten: [
      'Furiten',
      'You cannot win by ron while any of your waits is among your own discards. Letting a wait pass does the same until your next discard or, in riichi, for the rest of the round. Tsumo still wins.',
    ],
    call: [
      'Call',
      'Taking a discard to finish a set, which then lies face up. Chi makes a run, only from the player on your left. Pon makes three alike and kan four, from anyone.',
    ],
    swap: [
      'Swap calling',
      'Calling a tile, and at once discarding one that would have made the same set with the same two tiles. Most rules forbid it. Also called kuikae.',
    ],
    dealIn: ['Deal in', 'To discard the tile on which an opponent wins. You then pay alone.'],
    push: [
      'Push',
      'To keep playing for a win, although your discards may be an opponent’s winning tile.',
    ],
    fold: [
      'Fold',
      'To give up on winning, and discard the safest tiles. A player can never win by ron on a tile that is among their own discards.',
    ],
    dora: [
      'Dora',
      'A bonus tile, worth one han each. It is the tile that follows the indicator, and is marked in gold.',
    ],
    han: [
      'Han and fu',
      'Yaku and dora give han, and each han doubles the points. Fu are small extras for triplets and hard waits. From 5 han, a hand has a fixed value: mangan, haneman, baiman, sanbaiman and, at the top, yakuman.',
    ],
    dealer: [
      'Dealer',
      'The player in the East seat, who draws first. The dealer’s wins are worth half as much again, but the dealer pays double when another player wins by tsumo. After a win or a tenpai draw the dealer stays; otherwise the next player deals.',
    ],
    sticks: [
      'Riichi sticks',
      'The 1000 points that a player stakes on riichi. They stay on the table until somebody wins a hand and takes them all. Any that are left when the game ends go to first place.',
    ],
    honba: [
      'Honba',
      'A counter that goes up when the dealer wins or nobody does. Each adds to the next win, usually 100 points for every opponent.',
    ],
    kita: [
      'Kita',
      'With three players, you may set a North aside and draw a replacement. Each is worth one han, like a dora, and your hand stays closed. An opponent who is waiting on North may win on it.',
    ],
    nineTerminals: [
      'Nine terminals',
      'If your first 14 tiles include nine or more different 1s, 9s, winds and dragons, and nobody has called, you may end the round as a draw. Nobody pays, and the same dealer deals again. Also called kyuushu kyuuhai.',
    ],
    uma: [
      'Uma and oka',
      'Bonuses in the final result. Uma is paid by the lower ranks to the higher. If results count from a score above the starting score, first place also takes everybody’s difference, which is the oka.',
    ],
    luck: [
      'Luck',
      'An estimate of how many places the deals and draws gave a player, or took away. The players’ luck adds up to 0.',
    ],
    place: [
      'Expected place',
      'Where NeuralBot expects a player to finish, on average. A decision that costs 0.10 loses about one place in ten games. It is a bot’s estimate, so small costs mean little.',
    ],
  },

  groups: {
    common: 'Start with these',
    shapes: 'Bigger shapes',
    moments: 'Lucky moments',
    yakuman: 'Yakuman, the highest-scoring hands',
    bonuses: 'Bonuses (not yaku)',
  },
  /** Titles of the entries that cover several yaku. */
  names: { chun: 'Dragons', seatSouth: 'Seat wind', roundEast: 'Round wind' },
  yaku: {
    riichi: 'Declare that you are ready. Any complete hand will do.',
    tanyao: 'Only 2 to 8: no 1, 9, wind or dragon. Some rules allow no calls.',
    chun: 'Three of the white, green or red dragon.',
    seatSouth: 'Three of your own wind, which stands beside your score.',
    roundEast: 'Three of the wind that names the round.',
    pinfu:
      'Four runs and a pair that is not a dragon, seat wind or round wind, won on a two-sided wait.',
    menzenTsumo: 'Draw the winning tile yourself.',
    iipeikou: 'The same run twice.',
    chiitoitsu: 'Seven different pairs, in place of four sets and a pair.',
    toitoi: 'Four triplets or kans.',
    sanshoku: 'The same run in all three suits.',
    ittsu: '123, 456 and 789 in one suit.',
    chanta: 'Every set and the pair has a 1, a 9, a wind or a dragon.',
    sanankou: 'Three triplets that you drew yourself.',
    sanshokuDoukou: 'The same triplet in all three suits.',
    shousangen: 'Three each of two dragons, and a pair of the third.',
    honroutou: 'Only 1s, 9s, winds and dragons.',
    sankantsu: 'Three sets of four alike.',
    honitsu: 'One suit, with winds or dragons.',
    junchan: 'Every set and the pair has a 1 or a 9.',
    ryanpeikou: 'Two runs, each of them twice.',
    chinitsu: 'One suit and nothing else.',
    ippatsu: 'After riichi, win before your next discard, with no call in between.',
    doubleRiichi: 'Declare riichi on your first discard, before any call.',
    haitei: 'Win on the last tile of the wall.',
    houtei: 'Win on the last discard of the round.',
    rinshan: 'Win on the replacement tile that you draw after a kan.',
    chankan: 'Win on the tile that an opponent adds to their pon.',
    renhou: 'Win by ron before your first draw. Only some rules have it, at differing values.',
    kokushi: 'One of every 1, 9, wind and dragon, and a second of any of them.',
    suuankou: 'Four triplets that you drew yourself.',
    daisangen: 'Three of each dragon.',
    shousuushii: 'Three each of three winds, and a pair of the fourth.',
    daisuushii: 'Three of each wind.',
    tsuuiisou: 'Only winds and dragons.',
    ryuuiisou: 'Only the 2, 3, 4, 6 and 8 of sou, and green dragons.',
    chinroutou: 'Only 1s and 9s.',
    chuuren: '1112345678999 in one suit, and any other tile of it. No calls.',
    suukantsu: 'Four sets of four alike.',
    tenhou: 'As the dealer, win on your first draw.',
    chiihou: 'As a non-dealer, win on your first draw, before any call.',
    dora: 'One han for each tile that follows an indicator. With three players, also for each North set aside.',
    akaDora: 'One han for each red five.',
    uraDora: 'A win in riichi turns over hidden indicators, which give more dora.',
  } satisfies Record<GuideYaku, string>,
};
