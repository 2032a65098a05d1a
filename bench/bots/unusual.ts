import { actionInfo, legalActions, winningAction, type Action, type SeatView } from 'bgio-riichi';
import { EfficiencyBot, RiichiBot } from 'bgio-riichi/bots';

/**
 * A bot unlike any that the luck model was fitted on. It takes every kan and pon, never declares
 * riichi, declines ron as the dealer, and sometimes discards its highest tile.
 */
export default class Unusual extends RiichiBot {
  static readsOnly = true;
  private readonly baseline = new EfficiencyBot();

  choose(view: SeatView): Action {
    const { table, seat } = view;
    const legal = legalActions(view);
    const ofType = (pattern: RegExp): Action[] =>
      legal.filter((action) => pattern.test(actionInfo(action).type));
    const win = winningAction(view);
    if (win !== null && !(table.offer && seat === table.dealer)) return win;
    const [meld] = [...ofType(/Kan$|^pon$/), ...ofType(/^pass$/)];
    if (meld !== undefined) return meld;
    const usual = this.baseline.choose(view);
    const discards = ofType(/^discard$/);
    return discards.includes(usual) && table.tilesLeft % 5 > 0 ? usual : discards.at(-1)!;
  }
}
