// Replays one seat's log. Its own actions are held to the rules; of the others, only their order.
import { NINE_TERMINALS, RON, TSUMO, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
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
import { describeStep, type Difference } from '../compare';
import {
  RecordMismatch,
  type GameRecord,
  type RecordedEnding,
  type RecordedStep,
  type RoundRecord,
} from '../record';
import { actionOf } from '../steps';
import { SeatFollower, expect } from './follower';

/** The seat whose log this is, or null if the record shows every hand. */
export function seatOfLog({ rounds }: Pick<GameRecord, 'rounds'>): Seat | null {
  if (rounds.every(({ hands }) => hands.every((tiles) => tiles.length > 0))) return null;
  const seat = rounds[0].hands.findIndex((_, one) =>
    rounds.every(({ hands }) => hands[one]?.length),
  );
  if (seat < 0) throw new InputError('the log shows no one seat its own tiles in every round');
  return seat;
}

function expectLegal(view: SeatView, action: Action): void {
  const refusal = whyIllegal(view, action);
  expect(!refusal, `seat ${view.seat}: ${refusal?.message}`);
}

function checkStep(view: SeatView, step: RecordedStep): void {
  const { seat, table } = view;
  const impossible = (): string => `it is impossible that ${describeStep(step)}`;
  if (step.type === 'indicator') {
    const turned = table.doraIndicators.length;
    return expect(turned <= table.kans && turned < INDICATORS, impossible());
  }
  if (step.type === 'draw') {
    const mover = table.step === 'deal' ? table.dealer : nextSeat(table, table.turn);
    expect(step.replacement || step.seat === mover, `it is not seat ${step.seat}'s turn to draw`);
    return expect(table.tilesLeft > 0, 'a tile is drawn from an empty wall');
  }
  const action = actionOf(step);
  expect(action !== undefined, impossible());
  if (step.type === 'meld' && step.meld.added === null) {
    expect(table.players[step.seat].melds.length < 4, impossible());
  }
  if (action !== null && step.seat === seat) expectLegal(view, action);
}

function checkEnding(view: SeatView, { reason, winners }: RecordedEnding): void {
  const { seat, table } = view;
  const isTurn = table.step === 'turn';
  const needsTurn = reason === 'tsumo' || reason === 'nineTerminals';
  expect(reason === undefined || needsTurn === isTurn, `the round cannot end by ${reason} here`);
  for (const win of winners) {
    expect(win.from === table.turn, `seat ${win.seat} cannot win from seat ${win.from} here`);
    if (win.seat === seat) expectLegal(view, isTurn ? TSUMO : RON);
  }
  if (isTurn && table.turn === seat && winners.length === 0) expectLegal(view, NINE_TERMINALS);
}

/** Only a win whose hand is shown can be scored. `table` is as the result finds it. */
function paymentDifference(
  table: Readonly<Table>,
  ending: RecordedEnding,
  result: RoundResult,
): Difference {
  const seats = ending.winners.map(({ seat }) => seat);
  for (const { seat, score, deltas } of result.winners) {
    const stated = ending.winners.find((win) => win.seat === seat)!;
    const ours = winDeltas(table, seat, score, potFor(table, seats, seat));
    if ((stated.deltas ?? stated.scoresAfter) && ours.join() !== deltas.join()) {
      return `the payments are ${ours.join(', ')} here, ${deltas.join(', ')} in the record`;
    }
  }
  return null;
}

function follow(follower: SeatFollower, round: RoundRecord): Difference {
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

/** As `replayRound`, with the table as the round leaves it. Throws a RecordMismatch likewise. */
export function replayFromSeat(
  round: RoundRecord,
  rules: Rules,
  seat: Seat,
): { events: GameEvent[]; table: Readonly<Table>; difference: Difference } {
  const follower = new SeatFollower(rules, seat);
  try {
    const difference = follow(follower, round);
    return { events: follower.takeEvents(), table: follower.view.table, difference };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new RecordMismatch(roundName(round.start), error.message);
  }
}
