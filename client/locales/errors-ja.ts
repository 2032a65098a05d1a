// Errors and warnings in Japanese, by code. A code without a translation fails the type check.
import type { GameErrorCode } from '../../game/messages';
import type { LobbyErrorCode } from '../../protocol/messages';
import type { ComparedValue } from '../../records/compare';
import type { RecordErrorCode } from '../../records/messages';
import type { ClientErrorCode } from './errors';

const GAME: Record<GameErrorCode, string> = {
  notAnObject: '{{what}} に {{value}} は指定できません。',
  unknownField: '{{what}} に {{field}} という項目はありません。',

  unexpectedCharacter: '{{character}} は使えません。',
  suitWithoutDigits: '"{{letter}}" に数字がありません。',
  digitsWithoutSuit: '数字に種類 (m、p、s、z) がありません。',
  ambiguousLetter: '{{letter}} が数牌の種類か字牌か分かりません。',
  noSuchHonour: '{{tile}} という牌はありません。字牌は z1〜z7 です。',
  misplacedRed: '「r」は 5r のように5に付けます。',
  markWithoutTile: '「+」は牌の直後に付けます。',
  markInTileList: 'ここでは「+」は使えません。',

  handSize: '手牌は副露を3枚と数えて13枚か14枚ですが、{{size}}枚あります。',
  lineHandSize: '手牌は副露を3枚と数えて13枚か14枚ですが、{{size}}枚あります。',
  fifthCopy: '{{tile}} が5枚以上あります。',
  tooManyCopies: 'このルールでは {{tile}} は{{max}}枚ですが、{{count}}枚あります。',
  tooManyRedFives: 'このルールでは {{tile}} は{{max}}枚ですが、{{count}}枚あります。',
  notInThreePlayerSet: '三人打ちに {{tile}} はありません。',
  threePlayerChi: '三人打ちにチーはありません。',
  threePlayerNorthSeat: '三人打ちに北家はありません。',
  invalidMeld: '{{tiles}} は順子、刻子、槓子のどれでもありません。',
  twoCalledTiles: '1つの副露で鳴いた牌は1枚だけです。',
  misplacedRonMark: '「+」はロンの印なので、最後の牌の後に付けます。',

  lineTooLong: '入力できるのは{{max}}文字までです。',
  tooManyParts: '「/」で区切れるのは4つまでです。',
  tooManySettings: '書けるのは、風、ドラ表示牌、裏ドラ表示牌の3つまでです。',
  invalidWinds: '場風と自風を「ES」や「東南」のように書いてください。',
  tooManyIndicators: '表示牌は5枚までです。',
  tooManyUra: '裏ドラ表示牌 ({{ura}}枚) がドラ表示牌 ({{dora}}枚) より多くなっています。',
  uraIgnored: '裏ドラは数えません。立直と、裏ドラありのルールが必要です。',
  invalidExpectedScore: '期待値は「符,飜,点数」の形で書いてください。',
  unknownSituationYaku: '{{text}} は状況役の名前ではありません。',
  conflictingYaku: '同時には成立しない状況役があります。',

  riichiWithOpenHand: '立直は門前でないとできません。',
  ippatsuWithoutRiichi: '一発には立直が必要です。',
  tenhouByRon: '天和と地和はツモ和了です。',
  tenhouByNonDealer: '天和は親だけの役です。',
  chiihouByRon: '天和と地和はツモ和了です。',
  chiihouByDealer: '地和は子だけの役です。',
  firstDrawWithRonMark: '天和と地和はツモ和了です。',
  firstDrawAfterMeld: '天和と地和は、副露や立直の前のツモに限ります。',
  renhouNotInRules: 'このルールに人和はありません。',
  renhouByDealer: '人和は子だけの役です。',
  renhouByTsumo: '人和はロン和了です。',
  rinshanByRon: '嶺上開花はツモ和了です。',
  rinshanWithIppatsu: '槓をすると一発は消えます。',
  rinshanWithoutKan: '嶺上開花には槓が必要です。',
  chankanByTsumo: '槍槓はロン和了です。',
  chankanWithCopy:
    '槍槓では {{tile}} の残り3枚が加槓した人の副露にあるため、手牌や表示牌にはありえません。',
  haiteiByRon: '海底摸月はツモ和了です。ロンなら河底撈魚です。',
  houteiByTsumo: '河底撈魚はロン和了です。',

  unknownPreset: '{{name}} というルールのプリセットはありません。',
  unknownRule: '{{name}} というルールはありません。',
  invalidRuleValue: 'ルール {{name}} に {{value}} は指定できません。',
  umaCount: '{{seats}}人打ちには、ウマの値が{{seats}}つ必要です。',
  floatingUmaCount: '{{seats}}人打ちの浮きウマには、値が{{count}}個必要です。',
  umaSum: 'ウマの合計は0にしてください。',
};

const CONVERT_MAJSOUL = '雀魂の牌譜は、JSON で保存するか tensoul で変換してください。';
const TRUNCATED = '牌譜が途中で切れています。';

/** `invalidValue` is the code of `parseWith`, for a value that does not fit its schema. */
const RECORDS: Record<RecordErrorCode | 'invalidValue', string> = {
  emptyFile: 'ファイルが空です。',
  fileTooLarge: 'ファイルが上限の {{limit}} を超えています。',
  unpackedFileTooLarge: '展開したファイルが上限の {{limit}} を超えています。',
  emptyArchive: 'アーカイブが空です。',
  archiveTooLarge: '展開すると上限を超えるため、開けません。',
  archiveTooDeep: '展開すると上限を超えるため、開けません。',
  archiveTruncated: TRUNCATED,
  archiveDamaged: '圧縮データが壊れています。',
  archiveChecksum: '圧縮データが壊れています (チェックサムが一致しません)。',
  tooManyGames: '一度に読める対局は{{max}}までです。',
  zipEncrypted: 'パスワード付きの zip は開けません。先に展開してください。',
  zipMethod: 'この zip の圧縮方式には対応していません。先に展開してください。',

  unknownFormat: '対応している形式の牌譜ではありません。',
  unsupportedCompression: '{{program}} 形式は開けません。zip か tar.gz にしてください。',
  sqliteDatabase: 'SQLite のデータベースは開けません。牌譜を取り出してください。',
  pictureOrPdf: '画像や PDF は牌譜ではありません。',
  positionFile: 'これは1つの局面で、牌譜ではありません。',
  reviewWithoutLog: 'この検討結果には牌譜 (mjai_log) が含まれていません。',
  urlWithoutGame:
    '開けるのは「#json=」を含む URL だけです。ほかはファイルを保存して開いてください。',
  riichiCityRecord: 'Riichi City の牌譜には対応していません。',
  mjxObservation: 'mjx の Observation は開けません。State を保存してください。',
  majsoulBinary: CONVERT_MAJSOUL,
  majsoulMessages: CONVERT_MAJSOUL,
  majsoulUndecoded: CONVERT_MAJSOUL,
  majsoulUrl: CONVERT_MAJSOUL,
  majsoulSpecialMode: 'この種類の対局には対応していません。',
  notAnMjlog: 'この XML は天鳳の牌譜ではありません。',
  laterVersion: 'この牌譜は新しい版で保存されています。',

  invalidSyntax: '牌譜の構文に誤りがあります。',
  invalidRecord: '牌譜の内容に誤りがあります。',
  invalidValue: '正しくない値があります。',
  noRounds: '牌譜に局がありません。',
  tooManyRounds: '局の数が上限の{{max}}を超えています。',
  truncatedFirstRound: TRUNCATED,
  severalGames: '1つのファイルに複数の対局があります。',
  wrongSeatCount: '{{number}}番目の局が{{seats}}人打ちになっていません。',
  wrongDealSize: '{{number}}番目の局に、{{size}}枚でない配牌があります。',
  noIndicator: 'ドラ表示牌がありません。',
  scoresUnknown: '前の局を除いたため、持ち点が分かりません。',
  formatNeedsAllHands: '1人の視点のログは、{{format}} 形式では保存できません。',

  impossiblePlay: 'ルール上ありえない進行があります。',
  playAfterResult: '局の結果の後も進行が続いています。',
  riichiWithoutDiscard: '立直宣言の後に打牌がありません。',
  surplusTile: 'このルールでは {{tile}} は{{max}}枚ですが、それより多くあります。',
  stepDiffers: '牌譜の進行に、計算と異なる点があります。',
  roundEndsEarlier: 'ルールではここで局が終わりますが、牌譜は続いています。',
  roundEndsLater: 'ルールでは局が続きますが、牌譜は終わっています。',
  gameEndsEarlier: 'ルールではここで終局ですが、牌譜は続いています。',
  gameEndsLater: 'ルールでは対局が続きますが、牌譜は終わっています。',
  missingResult: 'この局の結果が書かれていません。',
  valueDiffers: '牌譜の記載に、計算と異なる点があります。',

  truncated: TRUNCATED,
  unfinished: TRUNCATED,
  noFinalResults: TRUNCATED,
  endedByPenalty: TRUNCATED,
  excerpt: '{{start}} から始まる抜粋です。',
  rulesAssumed: '書かれていないルールを {{changes}} とみなしました。',
  rulesMissing: 'ルールが書かれていないため、天鳳のルールとみなしました。',
  seatsRenumbered: 'ログの席 {{seat}} が起家なので、ここでは席 0 と呼びます。',
  oneSeatLog: '1人の視点のログなので、他家の手牌は見えず、検証もしていません。',
  uraGuessed: '裏ドラ表示牌が書かれていないため、点数から推定しました。',
  moreDifferences: 'ほかに{{count}}か所の違いがあります。',
  roundsLeftOut: '{{rounds}} を除いて開きました。',
  stickOnRiichiRon:
    'ロンされた立直宣言の立直棒が支払われているため、修正しました (2022年7月より前の tensoul の誤り)。',
  honbaForEachWinner:
    '積み棒が和了者全員に支払われているため、修正しました (2024年2月より前の tensoul の誤り)。',
  wrongPayerOfNorth:
    '北抜きへのロンの放銃者が違うため、修正しました (2024年11月より前の tensoul の誤り)。',
};

/** The values whose difference is spelt out. The others get the general text of `valueDiffers`. */
const VALUE_NAMES: Partial<Record<ComparedValue, string>> = {
  yaku: '役',
  han: '飜数',
  fu: '符',
  points: '和了点',
  payments: '点棒の移動',
  nextRound: '次の局',
  dealScores: '持ち点',
  scoresBefore: '持ち点',
  scoresAfter: '持ち点',
  dealSticks: '供託',
  sticks: '供託',
  honba: '本場',
  finalScores: '最終持ち点',
  finalRanks: '最終順位',
  finalResults: '最終成績',
};

const LOBBY: Record<LobbyErrorCode, string> = {
  invalidNameLength: '名前は1〜{{max}}文字にしてください。',
  controlCharacterInName: '名前に制御文字は使えません。',
  invalidPlayerKey: 'キーは、英数字と「_」「-」からなる22〜128文字です。',
  botNotOffered: '{{name}} というボットはありません。',
};

const CLIENT: Record<ClientErrorCode, string> = {
  unreachable: 'サーバーに接続できません。',
  botNotLoaded: 'ボットを読み込めませんでした。',
  linkCut: 'リンクが途中で切れています。リンク全体か、ファイルを送ってもらってください。',
  linkDamaged: 'リンクが壊れています。全体をコピーしてください。',
  fileUnreadable: '{{name}} を読めません。フォルダーなら、中のファイルを選んでください。',
  filesTooLarge: 'ファイルが上限の {{limit}} を超えています。',
  illegalPlay: '{{roundName}} に、ルール上ありえない進行があります。',
};

export const errorsJa: Readonly<Record<string, string>> = {
  ...GAME,
  ...RECORDS,
  ...LOBBY,
  ...CLIENT,
  // i18next chooses among these by its `context` option.
  ...Object.fromEntries(
    Object.entries(VALUE_NAMES).map(([value, name]) => [
      `valueDiffers_${value}`,
      `${name}は計算では {{ours}} ですが、牌譜では {{recorded}} です。`,
    ]),
  ),
  atPosition: '{{position}}文字目: {{text}}',
  inRound: '{{round}}: {{text}}',
};
