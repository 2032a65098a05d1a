// Compares the options of one decision by playing each to the end of the round on the same tiles.
import { PASS, type Action } from '../../game/engine/actions';
import { firstWaitingSeat, type State } from '../../game/engine/state';
import { borrowView, hasChoice, type SeatView } from '../../game/engine/view';
import type { Random } from '../../game/random/fast';
import { ExpertAdviser } from '../expert/adviser';
import { DEFAULT_PARAMETERS } from '../expert/parameters';
import { PairedGame } from '../observers/playouts';
import { likelySampler } from '../opponents/likely-sampler';
import { bestOf, policyWith } from '../policy/policy';

/** How one playout ended for the seat that decides. */
export interface PlayoutResult {
  /** The expected number of opponents that the seat finishes above, minus the luck of the draws. */
  readonly value: number;
  readonly hasWon: boolean;
  readonly hasDealtIn: boolean;
  /** The change of the seat's score, with any riichi deposit. */
  readonly points: number;
}

/** A hand in riichi that has passed many tiles takes many attempts to be free of furiten. */
const MAX_SAMPLE_ATTEMPTS = 30;

/**
 * Returns a function that samples the hidden tiles once, and plays each action out on them. After
 * the action, PolicyBot's network plays every seat.
 */
export function pairedPlayouts(
  view: SeatView,
  actions: readonly Action[],
  random: Random,
): () => PlayoutResult[] {
  const { seat } = view;
  const { threats, payoffs } = new ExpertAdviser(DEFAULT_PARAMETERS).situationOf(view);
  const sample = likelySampler(view, threats, random, MAX_SAMPLE_ATTEMPTS);
  const policy = policyWith();

  function playOut(start: State, action: Action): PlayoutResult {
    const game = new PairedGame(start, seat);
    const { table } = game.state;
    game.play(seat, action);
    while (!table.result) {
      const next = borrowView(game.state, firstWaitingSeat(game.state));
      game.play(next.seat, hasChoice(next) ? bestOf(policy.score(next)).action : PASS);
    }
    const { winners, scores } = table.result;
    return {
      value: payoffs.utilityOf(table.result) - game.luck,
      hasWon: winners.some((winner) => winner.seat === seat),
      hasDealtIn: winners.some((winner) => winner.from === seat && winner.seat !== seat),
      points: scores[seat] - view.table.players[seat].score,
    };
  }

  return () => {
    const start = sample();
    return actions.map((action) => playOut(start, action));
  };
}
