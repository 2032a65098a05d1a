// Follows a game as one seat saw it. The engine cannot, since it needs every hand.
import { eventFor, type GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { tilesFromHand } from '../../game/engine/melds';
import { finalOutcome } from '../../game/engine/outcome';
import type { Seat } from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { HAND_SIZE } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { formatTiles } from '../../game/tiles/notation';
import { NORTH, without, type Tile } from '../../game/tiles/tile';
import type { RecordedEnding, RecordedStep, RoundRecord } from '../record';
import { isCall } from '../steps';
import { drawReasonAt, resultSeen } from './result';

/** Following something impossible would leave a view that misleads a bot. */
export function expect(isPossible: boolean, problem: string): asserts isPossible {
  if (!isPossible) throw new InputError(problem);
}

function tilesGivenUp(step: RecordedStep): readonly Tile[] {
  if (step.type === 'meld') return tilesFromHand(step.meld);
  return step.type === 'discard' ? [step.tile] : [NORTH];
}

function checkPossible({ seat, table, hand }: SeatView, step: RecordedStep): void {
  if (step.type === 'indicator') return;
  expect(step.seat < table.rules.seats, `the game has no seat ${step.seat}`);
  if (step.type === 'deposit') return;
  if (step.type === 'draw') {
    expect(table.step !== 'turn' || step.replacement, `seat ${table.turn} has yet to discard`);
    return expect(step.seat !== seat || step.tile !== null, "the seat's own draw is hidden");
  }

  if (step.type === 'meld' && isCall(step)) {
    const isOffered = table.offer?.source === 'discard' && table.offer.tile === step.meld.called;
    expect(isOffered && step.meld.from === table.turn, 'that is not the last discard');
  } else {
    const norths = table.players.reduce((sum, player) => sum + player.norths, 0);
    const isReplacementDue = table.replacements < table.kans + norths;
    const isItsTurn = table.step === 'turn' && table.turn === step.seat && !isReplacementDue;
    expect(isItsTurn, `it is not seat ${step.seat}'s turn`);
  }
  if (step.type === 'meld') {
    const size = step.meld.type.endsWith('Kan') ? 4 : 3;
    expect(step.meld.tiles.length === size, `the set does not have ${size} tiles`);
  }
  const given = tilesGivenUp(step);
  const isHeld = without(hand.tiles, given).length === hand.tiles.length - given.length;
  expect(step.seat !== seat || isHeld, `seat ${seat} does not hold ${formatTiles(given)}`);
}

/** Its methods throw an InputError for what cannot have happened under any rules. */
export class SeatFollower {
  view: SeatView;
  private readonly events: GameEvent[] = [];
  /** The seat whose riichi discard is the last thing that has happened. */
  private owesDeposit: Seat | null = null;

  constructor(rules: Rules, seat: Seat) {
    this.view = firstView(rules, seat);
  }

  /** The events since this was last called. */
  takeEvents(): GameEvent[] {
    return this.events.splice(0);
  }

  deal({ start: stated, hands, indicator }: RoundRecord): void {
    const { seat, table } = this.view;
    const { seats } = table.rules;
    const { sticks = table.sticks, scores = table.players.map(({ score }) => score) } = stated;
    const fits = hands.length === seats && scores.length === seats && stated.dealer < seats;
    expect(fits, `the round is not for ${seats} seats`);
    expect(hands[seat]?.length === HAND_SIZE, `seat ${seat} is not shown its ${HAND_SIZE} tiles`);

    const start = { ...stated, sticks, scores };
    this.owesDeposit = null;
    if (table.step !== 'deal') this.emit({ type: 'nextRound', start });
    this.emit(eventFor({ type: 'deal', start, hands, indicator }, seat));
  }

  play(step: RecordedStep): void {
    checkPossible(this.view, step);
    if (step.type !== 'indicator') this.payDeposit();
    if (step.type === 'discard' && step.riichi) this.owesDeposit = step.seat;
    if (step.type !== 'deposit') this.emit(eventFor(step, this.view.seat));
  }

  settle(ending: RecordedEnding): void {
    const { table } = this.view;
    const lists = [ending, ...ending.winners].flatMap((one) => [one.deltas, one.scoresAfter]);
    const fits =
      lists.every((list) => !list || list.length === table.rules.seats) &&
      ending.winners.every(({ seat }) => seat < table.rules.seats);
    expect(fits, `the result is not for ${table.rules.seats} seats`);

    const reason = ending.reason ?? drawReasonAt(table);
    if (reason !== 'ron' && reason !== 'tripleRon') this.payDeposit();
    this.emit({ type: 'result', result: resultSeen(this.view, { ...ending, reason }) });
  }

  finish(): void {
    this.emit({ type: 'gameOver', outcome: finalOutcome(this.view.table) });
  }

  /** It is due as soon as play goes on, whether or not the record says so. */
  private payDeposit(): void {
    if (this.owesDeposit !== null) this.emit({ type: 'deposit', seat: this.owesDeposit });
    this.owesDeposit = null;
  }

  private emit(event: GameEvent): void {
    this.view = followEvent(this.view, event);
    this.events.push(event);
  }
}
