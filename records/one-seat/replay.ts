// Replays one seat's log. That seat's actions are checked in full; the others' only for order.
import { NINE_TERMINALS, RON, TSUMO, type Action } from '../../game/engine/actions';
import { potFor, winDeltas } from '../../game/engine/payments';
import {
  nextSeat,
  tilesOnTable,
  type RoundResult,
  type Seat,
  type Table,
} from '../../game/engine/state';
import { whyIllegal, type SeatView } from '../../game/engine/view';
import { INDICATORS } from '../../game/engine/wall';
import type { Rules } from '../../game/rules/options';
import { checkCopies } from '../../game/rules/tile-set';
import { compareValue, describeStep, type Difference } from '../compare';
import { invalidRecord } from '../messages';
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
    const isItsTurn = step.replacement || step.seat === mover;
    assertPossible(isItsTurn, `it is not seat ${step.seat}'s turn to draw`);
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
  assertPossible(!reason || needsTurn === isTurn, `the round cannot end by ${reason} here`);
  for (const { seat: winner, from } of winners) {
    assertPossible(from === table.turn, `seat ${winner} cannot win from seat ${from} here`);
    if (winner === seat) assertLegal(view, isTurn ? TSUMO : RON);
  }
  if (isTurn && table.turn === seat && winners.length === 0) assertLegal(view, NINE_TERMINALS);
}

/** Compares the payments of each win whose hand is shown. `before` precedes the result. */
function paymentDifference(before: Table, ending: RecordedEnding, result: RoundResult): Difference {
  const seats = ending.winners.map(({ seat }) => seat);
  for (const { seat, score, deltas } of result.winners) {
    const stated = ending.winners.find((win) => win.seat === seat)!;
    const ours = winDeltas(before, seat, score, potFor(before, seats, seat));
    const difference = compareValue('payments', ours, deltas);
    if (difference && (stated.deltas ?? stated.scoresAfter)) return difference;
  }
  return null;
}

/** Like `RoundReplay`, for one seat's log. Throws an InputError for illegal play. */
export function replayFromSeat(round: RoundRecord, rules: Rules, seat: Seat): ReplayedRound {
  const follower = new SeatFollower(rules, seat);
  follower.deal(round);
  for (const step of round.steps) {
    checkStep(follower.view, step);
    follower.play(step);
  }
  const { table, hand } = follower.view;
  checkCopies(rules, [...tilesOnTable(table), ...hand.tiles]);

  const { ending } = round;
  if (ending) {
    checkEnding(follower.view, ending);
    follower.settle(ending);
  }
  const difference = ending && paymentDifference(table, ending, follower.view.table.result!);
  return { events: follower.takeEvents(), table: follower.view.table, difference };
}
