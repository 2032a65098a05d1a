// Replays one seat's log. That seat's actions are checked in full; the others' only for order.
import { NINE_TERMINALS, RON, TSUMO, type Action } from '../../game/engine/actions';
import { potFor, winDeltas } from '../../game/engine/payments';
import {
  nextSeat,
  roundName,
  tilesOnTable,
  type RoundResult,
  type Seat,
  type Table,
} from '../../game/engine/state';
import { whyIllegal, type SeatView } from '../../game/engine/view';
import { INDICATORS } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { checkCopies } from '../../game/rules/tile-set';
import { comparePayments, describeStep, type Difference } from '../compare';
import { invalidRecord, toMismatch } from '../messages';
import type { GameRecord, RecordedEnding, RecordedStep, RoundRecord } from '../record';
import type { ReplayedRound } from '../replay-round';
import { actionOf } from '../steps';
import { SeatFollower, assertPossible } from './follower';

/** The seat whose log this is, or null if the record shows every hand. */
export function seatOfLog({ rounds }: Pick<GameRecord, 'rounds'>): Seat | null {
  if (rounds.every(({ hands }) => hands.every((tiles) => tiles.length > 0))) return null;
  const seat = rounds[0].hands.findIndex((_, one) =>
    rounds.every(({ hands }) => hands[one]?.length),
  );
  if (seat < 0) throw invalidRecord("no seat's hand is visible in every round of the log");
  return seat;
}

function assertLegal(view: SeatView, action: Action): void {
  const refusal = whyIllegal(view, action);
  assertPossible(!refusal, `seat ${view.seat}: ${refusal?.message}`);
}

function checkStep(view: SeatView, step: RecordedStep): void {
  const { seat, table } = view;
  const impossible = (): string => `it is impossible that ${describeStep(step)}`;
  if (step.type === 'indicator') {
    const turned = table.doraIndicators.length;
    return assertPossible(turned <= table.kans && turned < INDICATORS, impossible());
  }
  if (step.type === 'draw') {
    const mover = table.step === 'deal' ? table.dealer : nextSeat(table, table.turn);
    assertPossible(
      step.replacement || step.seat === mover,
      `it is not seat ${step.seat}'s turn to draw`,
    );
    return assertPossible(table.tilesLeft > 0, 'a tile is drawn from an empty wall');
  }
  const action = actionOf(step);
  assertPossible(action !== undefined, impossible());
  if (step.type === 'meld' && step.meld.added === null) {
    assertPossible(table.players[step.seat].melds.length < 4, impossible());
  }
  if (action !== null && step.seat === seat) assertLegal(view, action);
}

function checkEnding(view: SeatView, { reason, winners }: RecordedEnding): void {
  const { seat, table } = view;
  const isTurn = table.step === 'turn';
  const needsTurn = reason === 'tsumo' || reason === 'nineTerminals';
  assertPossible(
    reason === undefined || needsTurn === isTurn,
    `the round cannot end by ${reason} here`,
  );
  for (const win of winners) {
    assertPossible(
      win.from === table.turn,
      `seat ${win.seat} cannot win from seat ${win.from} here`,
    );
    if (win.seat === seat) assertLegal(view, isTurn ? TSUMO : RON);
  }
  if (isTurn && table.turn === seat && winners.length === 0) assertLegal(view, NINE_TERMINALS);
}

/** Compares the payments of each win whose hand is shown. `table` is from before the result. */
function paymentDifference(
  table: Readonly<Table>,
  ending: RecordedEnding,
  result: RoundResult,
): Difference {
  const seats = ending.winners.map(({ seat }) => seat);
  for (const { seat, score, deltas } of result.winners) {
    const stated = ending.winners.find((win) => win.seat === seat)!;
    const ours = winDeltas(table, seat, score, potFor(table, seats, seat));
    const difference = (stated.deltas ?? stated.scoresAfter) && comparePayments(ours, deltas);
    if (difference) return difference;
  }
  return null;
}

function followRound(follower: SeatFollower, round: RoundRecord): Difference {
  follower.deal(round);
  for (const step of round.steps) {
    checkStep(follower.view, step);
    follower.play(step);
  }
  const { table, hand } = follower.view;
  checkCopies(table.rules, [...tilesOnTable(table), ...hand.tiles]);

  const { ending } = round;
  if (!ending) return null;
  checkEnding(follower.view, ending);
  follower.settle(ending);
  return paymentDifference(table, ending, follower.view.table.result!);
}

/** Like `replayRound`, for one seat's log. Throws a RecordMismatch for illegal play. */
export function replayFromSeat(round: RoundRecord, rules: Rules, seat: Seat): ReplayedRound {
  const follower = new SeatFollower(rules, seat);
  try {
    const difference = followRound(follower, round);
    return { events: follower.takeEvents(), table: follower.view.table, difference };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw toMismatch(roundName(round.start), error);
  }
}
