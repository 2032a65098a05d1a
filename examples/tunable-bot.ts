import { rankLegalDiscards, type SeatView } from 'bgio-riichi';
import { EfficiencyBot, type Answer, type BotOptions } from 'bgio-riichi/bots';
import Defender from './defensive-bot';

/** Folds against a riichi only with a hand that is `foldsFrom` shanten or worse. */
export default class Tunable extends Defender {
  static parameters = ['foldsFrom'];
  static defaults = { foldsFrom: 3 };
  static ranges = { foldsFrom: { isWhole: true } };

  private readonly pusher = new EfficiencyBot();
  private readonly foldsFrom: number;

  constructor(options: BotOptions & { foldsFrom?: number } = {}) {
    super(options);
    this.foldsFrom = options.foldsFrom ?? Tunable.defaults.foldsFrom;
  }

  override choose(view: SeatView): Answer {
    const [best] = view.table.step === 'turn' ? rankLegalDiscards(view) : [];
    return best && best.shanten >= this.foldsFrom ? super.choose(view) : this.pusher.choose(view);
  }
}
