const { PASS, actionInfo, legalActions, parseAction, formatAction } = require('bgio-riichi');
const { EfficiencyBot, PolicyBot } = require('bgio-riichi/bots');

const typeOf = (action) => actionInfo(action).type;
const efficient = new EfficiencyBot();

/** Each replaces PolicyBot's choice in one kind of decision, or returns nothing. */
const LEAKS = {
  pushFold(view) {
    const isThreatened = view.table.players.some(({ riichi }) => riichi !== 'none');
    if (isThreatened && view.table.step === 'turn') return efficient.choose(view);
  },
  riichi(view, action) {
    if (typeOf(action) !== 'riichi') return undefined;
    return parseAction(formatAction(action).replace('riichi', 'discard'));
  },
  call(view, action) {
    if (action === PASS) return legalActions(view).find((one) => /chi|pon/.test(typeOf(one)));
  },
};

module.exports = class extends PolicyBot {
  static parameters = ['leak'];

  constructor({ leak, ...options }) {
    super(options);
    this.leak = LEAKS[leak];
  }

  choose(view) {
    const { action } = super.choose(view);
    return this.leak(view, action) ?? action;
  }
};
