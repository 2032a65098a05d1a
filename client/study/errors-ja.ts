import type { PositionErrorCode } from '../../records/position/messages';

export const studyErrorsJa: Record<PositionErrorCode, string> = {
  positionUnknownField:
    '{{text}} は局面の項目ではありません。手牌の後に「ES,s1」（場風・自風・ドラ表示牌）「turn 7」「round S4」「honba 1」「sticks 1」「scores 25000 25000 25000 25000」「from W」「E: z1 m9 p4*, p5+67」のように書きます。',
  positionSetting:
    '{{text}} は風の後に書けません。ここには「ES,s1」のようにドラ表示牌だけを書き、次の項目は「/」で区切ります。',
  positionOfferMark:
    '「+」は、手牌の最後に書いた他家の牌の後に付けます。ツモ牌は、印なしで最後に書きます。',
  positionRepeated: '{{name}} が2回あります。',
  positionNumber: '{{name}} は {{min}}〜{{max}} の整数です。{{text}} は使えません。',
  positionScores:
    'scores には、親から順に{{seats}}人の点数を100点単位で、カンマなしで書きます。{{text}} は使えません。',
  positionRoundWind: '局 {{text}} が場風 {{wind}} と合いません。',
  positionPlayer: '自風は {{winds}} のどれかです。{{text}} は使えません。',
  positionMark: 'ここに「{{mark}}」は付けられません。',
  positionOwnMelds: '自分の副露は、最初の部分で手牌の後に書きます。',
  positionUra: '局面に裏ドラ表示牌はありません。複数のドラ表示牌は s1m2 のように続けて書きます。',

  positionHandSize:
    '局面の手牌は副露を3枚と数えて14枚ですが、{{size}}枚あります。最後の牌がツモ牌、「+」を付ければ他家の打牌です。',
  positionNoOffer: '「{{name}}」には他家の牌が必要です。手牌の最後の牌に「+」を付けてください。',
  positionOwnOffer: '「+」を付けた牌は、他家の牌でなければなりません。',
  positionOwnTurn: '「{{name}}」は自分の手番なので、手牌に「+」は付けられません。',
  positionNoCall: '「called」には、チーかポンが必要です。',
  positionNoKan: '{{player}} に、槍槓できる {{tile}} の槓がありません。',
  positionNoMeld: '{{player}} に、{{from}} の {{tile}} を鳴いた副露がありません。',
  positionTooManyMelds: '{{player}} の副露が5つ以上あります。',
  positionTooManyKans: '槓が5つ以上あります。',
  positionIndicators: '槓が{{kans}}つならドラ表示牌は{{max}}枚までですが、{{shown}}枚あります。',
  positionTurnTooEarly:
    'この捨て牌と副露は{{min}}巡目以降のものですが、{{turn}}巡目になっています。',
  positionTurnOrder: '捨て牌と鳴きが、手番の順序と合いません。',
  positionWallEmpty: '{{turn}}巡目の前に山がなくなります。',
  positionTwoRiichi: '{{player}} が2回リーチしています。',
  positionOpenRiichi: '{{player}} が、鳴いた手でリーチしています。',
  positionRiichiNotTenpai:
    '自分（{{player}}）がリーチしていますが、最後の牌を除いた手牌が聴牌していません。自風は「EW」のように指定します。',
  positionDoubleRiichi: '{{player}} のダブルリーチは、鳴きのない第一打でなければなりません。',
  positionIppatsu: '{{player}} に一発はありません。リーチの後に打牌も鳴きもないことが必要です。',
  positionSticks: 'リーチ棒は{{min}}本以上ありますが、{{sticks}}本になっています。',
  positionAborted: 'この局面の前に、途中流局になっています。',
  positionNoDiscard: 'この鳴きの後に、捨てられる牌がありません。',
  positionNoDecision: '局面として書けるのは、自分の手番か、他家の牌への応答だけです。',
};
