// The English sentences of hints and verdicts. `[term]` and `[term|label]` mark glossary terms.

/** What an option does. */
export const PURPOSES = {
  win: 'Take the win.',
  build: 'This keeps your hand on its way to [tenpai].',
  tooFewDraws: 'Too few draws are left to bring this hand to [tenpai].',
  stepBack: 'This takes your hand a step further from [tenpai].',
  breakTenpai: 'This gives up [tenpai].',
  tenpai: 'This leaves you [tenpai]: one tile from a complete hand.',
  tenpaiWithoutYaku: 'This leaves you [tenpai], but with no [yaku] for a [ron].',
  furitenTenpai: 'This leaves you [tenpai], but [furiten].',
  riichi: 'You are [tenpai], and [riichi] adds a [yaku] and points.',
  push: '[push|Push]: this keeps your hand together, although the tile is a risk.',
  foldToRiichi: '[fold|Defend] against the [riichi]: this is one of your safest tiles.',
  fold: '[fold|Defend], as an opponent may be [tenpai]: this is one of your safest tiles.',
  call: 'This [call] brings your hand a step closer to complete.',
  callForShape: 'This [call] reshapes your hand, but brings it no closer.',
  callWithoutYaku: 'This [call] leaves no [yaku] close at hand, and you need one to win.',
  callForTenpai: 'This [call] leaves no [yaku], but it nears [tenpai], which pays if nobody wins.',
  lateTenpai:
    'You are unlikely to win, but this [call] leaves you [tenpai], which pays if nobody wins.',
  pass: 'Keep your hand as it is.',
  kan: 'A kan gives you another draw, and everybody a new [dora].',
  kanWithoutDora: 'A kan gives you another draw.',
  north: 'A North set aside is a [dora], and you draw again.',
  abort: 'End this round, and get a new hand.',
};

/** Why one option is better than another. `a` is the better option's figure, and `b` the other's. */
export const ADVANTAGES = {
  winsNow: 'it wins now',
  redeals: 'your hand would win only {{b}}% of the time',
  safer: 'its chance to [dealIn|deal in] is {{a}}%, against {{b}}%',
  cheaperDealIn: 'a [dealIn|deal-in] with it would cost less',
  saferLater: 'it leaves you safer tiles to [fold] with',
  twinIsSafe: 'if it passes, its twin in your hand is safe too',
  yaku: 'otherwise no [yaku] is close at hand',
  yakuForRon: 'otherwise you have no [yaku] for a [ron]',
  furiten: 'otherwise you are [furiten]',
  tenpai: 'it leaves you [tenpai], not [shanten|{{b}}-shanten]',
  shanten: 'it leaves you [shanten|{{a}}-shanten], not {{b}}-shanten',
  waits: 'it [waits|waits] on {{a}} unseen tiles, against {{b}}',
  ukeire: 'it leaves {{a}} [useful|useful tiles], against {{b}}',
  likelier: 'it wins {{a}}% of the time, against {{b}}%',
  dearer: 'its wins average {{a}} points, against {{b}}',
  keepsDora: 'it keeps a [dora]',
  staysClosed: 'it keeps your hand closed, as [riichi] requires',
  staysFree: 'you can still [fold] or change your [waits|wait]',
  drawsAgain: 'it gives you an extra draw',
  noNewDora: 'a kan gives your opponents a new [dora] too',
  keepsTiles: 'you keep more tiles in hand, to build or to defend with',
  valued: 'the bot values the hand that it leaves more',
  equal: 'the bot prefers it, but only just',
};

export const VERDICT: string = '{{better}} is better than {{worse}}: {{advantage}}.';
