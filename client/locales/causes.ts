// The engine and the browser word their errors in English. These are those that a player can meet.

/** What a record may state otherwise than the engine finds it. */
const DIFFERENCES = {
  'the yaku of seat . are': '役',
  'the han of seat . are': '飜数',
  'the fu of seat . are': '符',
  'seat . scores': '和了点',
  'the payments are': '点棒の移動',
  'the next round is': '次の局',
  'the scores [a-z ]+ are': '持ち点',
  'the sticks [a-z ]+ are': '供託',
  'the honba at the result are': '本場',
  'the final scores are': '最終持ち点',
  'the final ranks are': '最終順位',
  'the final results are': '最終成績',
};

/** In each replacement, `$1` and so on stand for the pattern's groups. */
const JAPANESE: readonly (readonly [RegExp, string])[] = [
  [
    /failed to fetch|load failed|networkerror|dynamically imported|importing a module/i,
    'サーバーに接続できません。',
  ],
  [/^the bot could not be loaded/, 'ボットを読み込めませんでした。'],

  [/^there is no tile (\w+)/, '$1 という牌はありません。字牌は z1〜z7 です。'],
  [/^"\+" must follow/, '「+」は牌の直後に付けます。'],
  [/^"\+" marks a ron/, '「+」はロンの印なので、最後の牌の後に付けます。'],
  [/^unexpected (".*")/, '$1 は使えません。'],
  [/^these digits have no suit/, '数字に種類 (m、p、s、z) がありません。'],
  [/^(".") has no digits/, '$1 に数字がありません。'],
  [/^"r" goes with a five/, '「r」は 5r のように5に付けます。'],
  [/^(.*) could be a suit or an honour/, '$1 が数牌の種類か字牌か分かりません。'],
  [/^there are more than four (\w+)/, '$1 が5枚以上あります。'],
  [
    /^these rules have (\d+) of (?:the red five )?(\w+), not (\d+)/,
    'このルールでは $2 は$1枚ですが、$3枚あります。',
  ],
  [/^a hand has 13 or 14 .* not (\d+)/, '手牌は副露を3枚と数えて13枚か14枚ですが、$1枚あります。'],
  [/^a hand takes at most (\d+)/, '入力できるのは$1文字までです。'],
  [/^a meld has only one/, '1つの副露で鳴いた牌は1枚だけです。'],
  [/^(\w+) is not a run/, '$1 は順子、刻子、槓子のどれでもありません。'],
  [/^three players have no chi/, '三人打ちにチーはありません。'],
  [/^three players have no North/, '三人打ちに北家はありません。'],
  [/^three players have no (m\d)/, '三人打ちに $1 はありません。'],
  [/^expected the round wind/, '場風と自風を「ES」や「東南」のように書いてください。'],
  [/^expected winds, dora/, '書けるのは、風、ドラ表示牌、裏ドラ表示牌の3つまでです。'],
  [/^five indicators/, '表示牌は5枚までです。'],
  [/^expected fu,han,points/, '期待値は「符,飜,点数」の形で書いてください。'],
  [/^a line has at most four/, '「/」で区切れるのは4つまでです。'],
  [/^(".*") is not one of the situation/, '$1 は状況役の名前ではありません。'],
  [/cannot go with the yaku before/, '同時には成立しない状況役があります。'],
  [/^riichi needs a closed/, '立直は門前でないとできません。'],
  [/^ippatsu needs riichi/, '一発には立直が必要です。'],
  [/^a win on the first draw/, '天和と地和は、副露や立直の前のツモに限ります。'],
  [/^rinshan is won by tsumo/, '嶺上開花はツモ和了です。'],
  [/^the kan before rinshan/, '槓をすると一発は消えます。'],
  [/^rinshan needs a kan/, '嶺上開花には槓が必要です。'],
  [/^chankan is won by ron/, '槍槓はロン和了です。'],
  [/^haitei is won by tsumo/, '海底摸月はツモ和了です。ロンなら河底撈魚です。'],
  [/^houtei is won by ron/, '河底撈魚はロン和了です。'],
  [/^(?:tenhou|chiihou) is won by tsumo/, '天和と地和はツモ和了です。'],
  [/^these rules have no renhou/, 'このルールに人和はありません。'],
  [/^renhou is won by ron/, '人和はロン和了です。'],
  [/^the dealer cannot have renhou/, '人和は子だけの役です。'],
  [/^only the dealer can have/, '天和は親だけの役です。'],
  [/^the dealer cannot have/, '地和は子だけの役です。'],

  [/^uma must add up to 0/, 'ウマの合計は0にしてください。'],
  [/^(\d) seats need \d uma/, '$1人打ちには、ウマの値が$1つ必要です。'],
  [/^the rule (\w+) takes .*, not (.*)/, 'ルール $1 に $2 は指定できません。'],

  [/^the file is empty/, 'ファイルが空です。'],
  [/^this is not a game record/, '対応している形式の牌譜ではありません。'],
  [/larger than the limit of (\d+ \w+)/, 'ファイルが上限の $1 を超えています。'],
  [/^the gzip data is damaged/, '圧縮データが壊れています。'],
  [/^the link is damaged/, 'リンクが壊れています。全体をコピーしてください。'],
  [
    /^only addresses with/,
    '開けるのは「#json=」を含む URL だけです。ほかはファイルを保存して開いてください。',
  ],
  [/cut short/, '牌譜が途中で切れています。'],
  [/^the record has no rounds/, '牌譜に局がありません。'],
  [/is from a later release/, 'この牌譜は新しい版で保存されています。'],
  [/^this XML has no GO tag/, 'この XML は天鳳の牌譜ではありません。'],
  [/^game type \d+ is unsupported/, 'この種類の対局には対応していません。'],
  [
    /^(.*) cannot be read; if it is a folder/,
    '$1 を読めません。フォルダーなら、中のファイルを選んでください。',
  ],
  [/^the archive is empty/, 'アーカイブが空です。'],
  [/^the archive unpacks to more|^this is packed more/, '展開すると上限を超えるため、開けません。'],
  [/^this is packed with ([\w-]+)/, '$1 形式は開けません。zip か tar.gz にしてください。'],
  [/^this is an SQLite/, 'SQLite のデータベースは開けません。牌譜を取り出してください。'],
  [/^this is a picture/, '画像や PDF は牌譜ではありません。'],
  [/^this is one position/, 'これは1つの局面で、牌譜ではありません。'],
  [/^this review does not hold/, 'この検討結果には牌譜 (mjai_log) が含まれていません。'],
  [/Mahjong Soul.*; save/, '雀魂の牌譜は、JSON で保存するか tensoul で変換してください。'],
  [/^this is (.*)'s record, which is not read/, '$1 の牌譜には対応していません。'],
  [/^the play in (\S+) breaks the rules/, '$1 に、ルール上ありえない進行があります。'],

  [/^the record is an excerpt that begins at (\S+)/, '$1 から始まる抜粋です。'],
  [/^the record names no rules/, 'ルールが書かれていないため、天鳳のルールとみなしました。'],
  [/^the log's seat (\d) dealt first/, 'ログの席 $1 が起家なので、ここでは席 0 と呼びます。'],
  [
    /^the log shows only the tiles/,
    '1人の視点のログなので、他家の手牌は見えず、検証もしていません。',
  ],
  [/^the log leaves out ura/, '裏ドラ表示牌が書かれていないため、点数から推定しました。'],
  [/^the record differs in (\d+) more/, 'ほかに$1か所の違いがあります。'],
  [/^(\S+): the game ends here/, '$1: ルールではここで終局ですが、牌譜は続いています。'],
  [/^(\S+): the game goes on here/, '$1: ルールでは対局が続きますが、牌譜は終わっています。'],
  [/^(\S+): the record has no result/, '$1: この局の結果が書かれていません。'],
  ...Object.entries(DIFFERENCES).map(
    ([subject, name]) =>
      [
        RegExp(`^(\\S+): ${subject} (.*) here, (.*) in the record`),
        `$1: ${name}は計算では $2 ですが、牌譜では $3 です。`,
      ] as const,
  ),
  [/^(\S+): .* in the record/, '$1: 牌譜の記載に、計算と異なる点があります。'],
];

/** Null for a cause that has no translation. One that is in Japanese already stays as it is. */
export function causeInJapanese(cause: string): string | null {
  const position = /\(at character (\d+)\)/.exec(cause)?.[1];
  for (const [pattern, text] of JAPANESE) {
    const match = pattern.exec(cause);
    if (!match) continue;
    const sentence = text.replace(/\$(\d)/g, (_, group: string) => match[Number(group)]);
    return position ? `${position}文字目: ${sentence}` : sentence;
  }
  return cause.endsWith('。') ? cause : null;
}
