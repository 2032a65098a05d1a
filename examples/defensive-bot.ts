import { PASS, isHonour, isSafe, isSuji, rankLegalDiscards, winningAction } from 'bgio-riichi';
import type { SeatView, Tile } from 'bgio-riichi';
import { EfficiencyBot, RiichiBot, type Answer } from 'bgio-riichi/bots';

/** The opponents who have declared riichi. */
function threatsIn({ table, seat }: SeatView): number[] {
  const seats = [...table.players.keys()];
  return seats.filter((other) => other !== seat && table.players[other].riichi !== 'none');
}

function danger(view: SeatView, seat: number, tile: Tile): number {
  if (isSafe(view, seat, tile)) return 0;
  return isHonour(tile) || isSuji(view, seat, tile) ? 1 : 3;
}

/** Races like EfficiencyBot, but gives up a hand that is not ready when somebody is in riichi. */
export default class Defender extends RiichiBot {
  private readonly racer = new EfficiencyBot();

  choose(view: SeatView): Answer {
    const threats = threatsIn(view);
    if (threats.length === 0 || winningAction(view) !== null) return this.racer.choose(view);
    if (view.table.step === 'callWindow') return PASS;

    const discards = rankLegalDiscards(view);
    if (discards[0].shanten === 0) return this.racer.choose(view);

    const options = discards.map(({ action, tile }) => ({
      action,
      score: threats.reduce((sum, seat) => sum - danger(view, seat, tile), 0),
    }));
    // Among equally safe tiles, the sort keeps the order that is best for the hand.
    options.sort((a, b) => b.score - a.score);
    return {
      action: options[0].action,
      note: `Folding against seat ${threats.join(', ')}`,
      options,
    };
  }
}
