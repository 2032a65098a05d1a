// Japanese text for the ladder pages.
import type { ladderEn } from './en';

export const ladderJa: typeof ladderEn = {
  title: 'ランキング',
  lead: 'どこからでも接続できるボットのレーティングと、サークルのシーズン成績。',
  lists: { own: '自分のランキング', others: '公開中のランキング' },
  none: {
    own: '作成・参加したランキングが、非公開のものも含めてここに並びます。',
    others: 'ほかに公開中のランキングはまだありません。',
  },
  entrantCount_one: '参加者 {{count}}',
  entrantCount_other: '参加者 {{count}}',
  gameCount_one: '{{count}}戦',
  gameCount_other: '{{count}}戦',
  closed: 'シーズン終了',
  full: '保存上限',

  create: 'ランキングを作る',
  notCreated: 'ランキングを作成できませんでした。',
  name: 'ランキングの名前',
  botClock: 'ボットの持ち時間',
  houseBots: '補充ボット',
  fill: '補充までの待ち時間',
  seconds: '{{seconds}}秒',

  enter: { person: '自分が参加する', bot: 'ボットを登録' },
  botName: 'ボットの名前',
  nameIsFinal: 'この名前は順位表と牌譜に表示されます。あとから変更はできません。',
  submit: '登録',
  tokenTitle: 'ボットを接続する',
  tokenOnce:
    'トークンは一度しか表示されません。今すぐコピーしてください。知っている人は誰でもこのボットとして対局できます。',
  token: 'トークン',
  command: 'コマンド',
  commandHelp:
    'my-bot.ts を、自分の TypeScript や Python のファイル、モデル、mjai プログラムに置き換えてください。コマンドを止めるまで対局を続けます。',
  player: '対局者 {{number}}',
  roomHelp:
    'この対局はランキングに記録されます。席順はランダムで、席を確保された人には通知が届きます。',

  standings: '順位表',
  updating: '順位表（最新の対局を集計中…）',
  noEntrants:
    'まだ参加者がいません。ボットを登録するか自分で参加して、このページを共有しましょう。',
  noGames: '対局なし',
  columns: {
    name: '名前',
    points: 'ポイント',
    rank: '平均順位',
    adjusted: '運補正後',
    games: '対局数',
    faults: 'エラー',
  },
  measures: { rating: 'レート', totalPoints: '通算ポイント' },
  range: '{{low}}〜{{high}}',
  kinds: { bot: 'ボット', house: '補充ボット', person: '人' },
  statuses: { waiting: '対局待ち', playing: '対局中' },
  removed: '登録解除',
  graphs: { rating: 'レートの推移', totalPoints: '通算ポイントの推移' },
  axis: 'ランキング全体の対局数（{{dates}}）',
  noGraph: '2戦終わるとグラフが表示されます。',
  noTables: 'いま対局中の卓はありません。',
  cancelGame: '対局を中止',
  confirmCancel: 'この対局を中止しますか？成績にも牌譜にも残りません。',

  void: '無効',
  makeVoid: '無効にする',
  restore: '有効に戻す',
  newer: '新しい対局',
  older: '古い対局',

  about: 'このランキングについて',
  explanation:
    'レートは平均を0とするイロレーティングで、10戦から信頼区間が付きます。ポイントはウマ・オカ込みの合計です。エラーは、サーバーが代わりに打った回数です。',
  link: 'このランキングへのリンク',
  csv: '順位表（CSV）',
  records: '牌譜（zip）',
  close: 'シーズンを終了',
  confirmClose: 'シーズンを終了しますか？再開はできず、進行中の対局は記録されません。',
  delete: 'ランキングを削除',
  confirmDelete: 'このランキングと順位表、ボット同士の対局を完全に削除しますか？',

  headToHead: '対戦成績',
  opponent: '相手',
  above: '先着',
  below: '後着',
  faultKinds: { timeouts: '時間切れ', illegalReplies: '不正な応答', disconnections: '切断' },
  openGame: '対局を開く',
  newToken: 'トークンを再発行',
  confirmToken: 'トークンを再発行しますか？今のトークンはすぐに使えなくなります。',
  remove: '登録を解除',
  confirmRemove: '{{name}} の登録を解除しますか？元には戻せません。終了した対局の記録は残ります。',

  refusals: {
    tooManyLadders:
      'これ以上ランキングを作成できません。自分のものを削除するか、明日お試しください。',
    tooManyEntrants: 'このランキングは定員に達しています。',
    tooManyBots: '1人で登録できるボットの上限に達しています。',
    entrantNameTaken: 'その名前はこのランキングですでに使われています。',
    alreadyEntered: 'このランキングにはすでに参加しています。',
    notOwner: 'このランキングでその操作はできません。',
    ladderFull: 'このランキングの対局数は保存できる上限に達しています。',
    badPlayers: '席ごとに別の参加者を選び、人を1人以上含めてください。',
  },
};
