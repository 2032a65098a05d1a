// Follows mjai messages to one seat's events and view, without knowing the other hands.
import { eventFor, type GameEvent } from '../../engine/events';
import { firstView, followEvent } from '../../engine/follow';
import { finalOutcome } from '../../engine/outcome';
import { roundAfter } from '../../engine/progression';
import {
  emptyHand,
  type RoundResult,
  type Seat,
  type Table,
  type Winner,
} from '../../engine/state';
import { tilesFromHand } from '../../engine/table-effects';
import type { SeatView } from '../../engine/view';
import { HAND_SIZE } from '../../engine/wall';
import { winOf } from '../../engine/winning';
import { InputError } from '../../errors';
import type { Rules } from '../../rules/options';
import { scoreHand } from '../../score/score-hand';
import { sortTiles, without, type Tile } from '../../tiles/tile';
import type { RecordedEnding, RecordedStakes, RecordedStep, RecordedWin } from '../record';
import { isCall } from '../steps';
import { addMessage, openRound, type OpenRound } from './decode';
import type { GameMessage } from './messages';
import { mjaiTile } from './vocabulary';

/** Following an impossible message would leave a view that misleads the bot. */
function expect(isPossible: boolean, problem: string): asserts isPossible {
  if (!isPossible) throw new InputError(problem);
}

function checkPossible({ seat, table, hand }: SeatView, step: RecordedStep): void {
  if (step.type === 'draw') {
    expect(table.step !== 'turn' || step.replacement, `seat ${table.turn} has yet to discard`);
    expect(step.seat !== seat || step.tile !== null, "the seat's own draw is hidden");
  }
  if (step.type !== 'discard' && step.type !== 'meld') return;

  if (step.type === 'meld' && isCall(step)) {
    const isOffered = table.offer?.source === 'discard' && table.offer.tile === step.meld.called;
    expect(isOffered && step.meld.from === table.turn, 'that is not the last discard');
  } else {
    const isReplacementDue = table.replacements < table.kans;
    const isItsTurn = table.step === 'turn' && table.turn === step.seat && !isReplacementDue;
    expect(isItsTurn, `it is not seat ${step.seat}'s turn`);
  }
  if (step.type === 'meld') {
    const size = step.meld.type.endsWith('Kan') ? 4 : 3;
    expect(step.meld.tiles.length === size, `the set does not have ${size} tiles`);
  }
  const given = step.type === 'meld' ? tilesFromHand(step.meld) : [step.tile];
  const isHeld = without(hand.tiles, given).length === hand.tiles.length - given.length;
  expect(
    step.seat !== seat || isHeld,
    `seat ${seat} does not hold ${given.map(mjaiTile).join(' ')}`,
  );
}

/** The winner's concealed tiles as the engine holds them, where the host shows them. */
function tilesShown({ seat, from, tiles, winningTile }: RecordedWin): Tile[] | null {
  if (!tiles || winningTile === undefined) return null;
  const rest = sortTiles(without(tiles, [winningTile]));
  return seat === from ? [...rest, winningTile] : rest;
}

/** None if the hand is not shown, or is no win by the rules that we take the host to have. */
function winnersIn(table: Readonly<Table>, win: RecordedWin, deltas: number[]): Winner[] {
  const { seat, from, liable = null } = win;
  const tiles = tilesShown(win);
  if (!tiles) return [];
  const hand = winOf(table, { ...emptyHand(seat), tiles }, win.uraIndicators);
  try {
    const score = scoreHand(hand, table.rules);
    return score ? [{ seat, from, liable, hand, score, deltas }] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

function resultOf(table: Readonly<Table>, ending: RecordedEnding): RoundResult {
  const scores = table.players.map(({ score }) => score);
  const pay = ({ deltas: stated, scoresAfter }: RecordedStakes): number[] => {
    const deltas = scores.map((score, seat) =>
      scoresAfter ? scoresAfter[seat] - score : (stated?.[seat] ?? 0),
    );
    deltas.forEach((delta, seat) => (scores[seat] += delta));
    return deltas;
  };
  pay(ending);
  const winners = ending.winners.flatMap((win) => winnersIn(table, win, pay(win)));
  const shown = scores.map((_, seat) => ending.shown?.[seat] ?? null);
  for (const win of ending.winners) shown[win.seat] = tilesShown(win);

  const deltas = table.players.map(({ score }, seat) => scores[seat] - score);
  const result = { reason: ending.reason ?? 'exhaustive', winners, shown, deltas, scores };
  return {
    ...result,
    next: roundAfter(table, { ...result, dealerShows: shown[table.dealer] !== null }),
  };
}

export class Follower {
  view: SeatView;
  private round: OpenRound | null = null;
  private readonly events: GameEvent[] = [];

  constructor(rules: Rules, seat: Seat) {
    this.view = firstView(rules, seat);
  }

  /** Gives the events that the message completes. */
  follow(message: Exclude<GameMessage, { type: 'start_game' }>): GameEvent[] {
    if (message.type === 'start_kyoku') this.deal(openRound(message));
    else if (message.type === 'end_kyoku') this.settle();
    else if (message.type === 'end_game') this.finish();
    else {
      expect(this.round !== null, 'no round has started');
      const step = addMessage(this.round, message);
      if (step) this.play(step);
    }
    return this.events.splice(0);
  }

  private emit(event: GameEvent): void {
    this.view = followEvent(this.view, event);
    this.events.push(event);
  }

  private deal(round: OpenRound): void {
    this.settle();
    const { seat, table } = this.view;
    const own = round.hands[seat];
    expect(own.length === HAND_SIZE, `seat ${seat} is not shown its ${HAND_SIZE} tiles`);
    const { sticks = table.sticks, scores = table.players.map(({ score }) => score) } = round.start;
    const start = { ...round.start, sticks, scores };
    this.round = round;
    if (table.step !== 'deal') this.emit({ type: 'nextRound', start });
    // A log shows every hand, but the bot sees only its own.
    const hands = round.hands.map((_, owner) => (owner === seat ? own : null));
    this.emit({ type: 'deal', start, hands, indicator: round.indicator });
  }

  private play(step: RecordedStep): void {
    checkPossible(this.view, step);
    if (step.type === 'deposit') this.emit({ type: 'deposit', seat: step.seat });
    else this.emit(eventFor(step, this.view.seat));
  }

  /** A double ron is two messages, so a result is whole only once something else follows. */
  private settle(): void {
    const ending = this.round?.ending;
    this.round = null;
    if (ending) this.emit({ type: 'result', result: resultOf(this.view.table, ending) });
  }

  private finish(): void {
    this.settle();
    this.emit({ type: 'gameOver', outcome: finalOutcome(this.view.table) });
  }
}
