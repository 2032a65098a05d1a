// Plays like Nop, but misbehaves in one game: the one in which `hand` is its first.
const { Nop } = require('bgio-riichi/bots');

const MISDEEDS = {
  exit: () => process.exit(0),
  never: () => new Promise(() => {}),
  reject: () => void Promise.reject(new Error('lost')),
  memory: () => {
    for (const heap = []; ;) heap.push(new Array(10_000).fill(1));
  },
  loop: () => {
    for (;;);
  },
  wait: () => new Promise(() => setInterval(() => {}, 1000)),
  lateLoop: () => Promise.resolve().then(MISDEEDS.loop),
};

module.exports = class extends Nop {
  static parameters = ['misdeed', 'hand'];

  constructor(options) {
    super(options);
    this.options = options;
  }

  choose(view) {
    const { misdeed, hand } = this.options;
    const isFirst = !this.hasChosen;
    this.hasChosen = true;
    if (isFirst && view.hand.tiles.join('-') === hand) {
      return MISDEEDS[misdeed]() ?? super.choose(view);
    }
    if (isFirst && misdeed === 'show') console.log(view.hand.tiles.join('-'));
    return super.choose(view);
  }
};
