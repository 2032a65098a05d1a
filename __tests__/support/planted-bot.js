const { defaultAction } = require('bgio-riichi');
const { TiitoitsuBot } = require('bgio-riichi/bots');

/** Plays best with aim=0.7, depth=3 and style=calm, and slips more the further it is from those. */
module.exports = class extends TiitoitsuBot {
  static parameters = ['aim', 'depth', 'style'];
  static defaults = { aim: 0.7, depth: 3, style: 'calm' };
  static ranges = { depth: { isWhole: true } };

  constructor(options) {
    super(options);
    const { aim, depth, style } = { ...new.target.defaults, ...options };
    if (!Number.isInteger(depth)) throw new Error('depth is a whole number');
    this.slips =
      1.5 * Math.abs(aim - 0.7) + 0.2 * Math.abs(depth - 3) + (style === 'calm' ? 0 : 0.5);
  }

  choose(view) {
    return this.random(1000) < 1000 * this.slips ? defaultAction(view) : super.choose(view);
  }
};
