// Try it: npx riichi simulate -g 400 -0 examples/my-bot.ts -1 EfficiencyBot
import { PASS, actionInfo, legalActions, rankDiscards, winningAction } from 'bgio-riichi';
import type { Action, SeatView } from 'bgio-riichi';
import { RiichiBot } from 'bgio-riichi/bots';

/** Never calls, keeps the hand with the most ukeire, and declares riichi when it can. */
export default class MyBot extends RiichiBot {
  choose(view: SeatView): Action {
    const win = winningAction(view);
    if (win !== null) return win;
    if (view.table.step === 'callWindow') return PASS;

    const [best] = rankDiscards(view.hand.tiles);
    const legal = legalActions(view);
    const findForBest = (type: string): Action | undefined =>
      legal.find(
        (action) => actionInfo(action).type === type && actionInfo(action).tiles[0] === best.tile,
      );

    // In riichi only the drawn tile can be discarded, and that is the last legal action.
    return findForBest('riichi') ?? findForBest('discard') ?? legal[legal.length - 1];
  }
}
