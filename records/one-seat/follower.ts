// Tracks a game from one seat's point of view. The engine cannot, because it needs every hand.
import { sortTiles } from '../../game/checked';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { firstView, followEvent } from '../../game/engine/follow';
import { isFourKanAbort } from '../../game/engine/legality';
import { tilesFromHand } from '../../game/engine/melds';
import { finalOutcome } from '../../game/engine/outcome';
import { roundAfter } from '../../game/engine/progression';
import { isNagashi } from '../../game/engine/settlement';
import {
  emptyHand,
  type EndReason,
  type RoundResult,
  type Seat,
  type Table,
  type Winner,
} from '../../game/engine/state';
import type { SeatView } from '../../game/engine/view';
import { HAND_SIZE } from '../../game/engine/wall';
import { winOf } from '../../game/engine/winning';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { scoreHand } from '../../game/score/score-hand';
import { formatTiles } from '../../game/tiles/notation';
import { NORTH, isWind, without, type Tile } from '../../game/tiles/tile';
import { recordError } from '../messages';
import type { RecordedEnding, RecordedStep, RecordedWin, RoundRecord } from '../record';
import { isCall } from '../steps';

/** Rejects an impossible step, which would leave a view that misleads a bot. */
export function assertPossible(isPossible: boolean, problem: string): asserts isPossible {
  if (!isPossible) throw recordError('impossiblePlay', { detail: problem });
}

function tilesPlayed(step: RecordedStep): readonly Tile[] {
  if (step.type === 'meld') return tilesFromHand(step.meld);
  return step.type === 'discard' ? [step.tile] : [NORTH];
}

function checkPossible({ seat, table, hand }: SeatView, step: RecordedStep): void {
  if (step.type === 'indicator') return;
  assertPossible(step.seat < table.rules.seats, `the game has no seat ${step.seat}`);
  if (step.type === 'deposit') return;
  if (step.type === 'draw') {
    const mayDraw = table.step !== 'turn' || step.replacement;
    assertPossible(mayDraw, `seat ${table.turn} has yet to discard`);
    assertPossible(step.seat !== seat || step.tile !== null, "the seat's own draw is hidden");
    return;
  }

  if (step.type === 'meld' && isCall(step)) {
    const isOffered = table.offer?.source === 'discard' && table.offer.tile === step.meld.called;
    assertPossible(isOffered && step.meld.from === table.turn, 'that is not the last discard');
  } else {
    const norths = table.players.reduce((sum, player) => sum + player.norths, 0);
    const isReplacementDue = table.replacements < table.kans + norths;
    const isItsTurn = table.step === 'turn' && table.turn === step.seat && !isReplacementDue;
    assertPossible(isItsTurn, `it is not seat ${step.seat}'s turn`);
  }
  if (step.type === 'meld') {
    const size = step.meld.type.endsWith('Kan') ? 4 : 3;
    assertPossible(step.meld.tiles.length === size, `the set does not have ${size} tiles`);
  }
  const played = tilesPlayed(step);
  const isHeld = without(hand.tiles, played).length === hand.tiles.length - played.length;
  assertPossible(step.seat !== seat || isHeld, `seat ${seat} does not hold ${formatTiles(played)}`);
}

/** Turns recorded steps into one seat's events. Throws an InputError for an impossible step. */
export class SeatFollower {
  view: SeatView;
  private readonly events: GameEvent[] = [];
  /** The seat that has just made a riichi discard, and has not yet paid the deposit. */
  private owesDeposit: Seat | null = null;

  constructor(rules: Rules, seat: Seat) {
    this.view = firstView(rules, seat);
  }

  /** Returns the events since the last call, and clears them. */
  takeEvents(): GameEvent[] {
    return this.events.splice(0);
  }

  deal({ start: stated, hands, indicator }: RoundRecord): void {
    const { seat, table } = this.view;
    const { seats } = table.rules;
    const { sticks = table.sticks, scores = table.players.map(({ score }) => score) } = stated;
    const fits = hands.length === seats && scores.length === seats && stated.dealer < seats;
    assertPossible(fits, `the round is not for ${seats} seats`);
    const seesHand = hands[seat]?.length === HAND_SIZE;
    assertPossible(seesHand, `seat ${seat} is not shown its ${HAND_SIZE} tiles`);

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
    assertPossible(fits, `the result is not for ${table.rules.seats} seats`);

    const reason = ending.reason ?? inferDrawReason(table);
    if (reason !== 'ron' && reason !== 'tripleRon') this.payDeposit();
    this.emit({ type: 'result', result: buildResult(this.view, ending, reason) });
  }

  finish(): void {
    this.emit({ type: 'gameOver', outcome: finalOutcome(this.view.table) });
  }

  /** The deposit is due as soon as play continues, whether or not the record shows it. */
  private payDeposit(): void {
    if (this.owesDeposit !== null) this.emit({ type: 'deposit', seat: this.owesDeposit });
    this.owesDeposit = null;
  }

  private emit(event: GameEvent): void {
    this.view = followEvent(this.view, event);
    this.events.push(event);
  }
}

type Shown = RoundResult['shown'][number];

/** Stands for a hand that was shown at the table, but whose tiles the log omits. */
const UNSEEN: Shown = [];

/** Infers why a round was drawn at this point, for a record that does not say. */
function inferDrawReason(table: Readonly<Table>): EndReason {
  const { rules, players, offer } = table;
  if (!offer) return 'nineTerminals';
  if (table.tilesLeft === 0) {
    return rules.nagashiMangan && players.some(isNagashi) ? 'nagashi' : 'exhaustive';
  }
  if (players.filter(({ riichi }) => riichi !== 'none').length === 4) return 'fourRiichi';
  if (isFourKanAbort(table)) return 'fourKans';
  return table.discards === 4 && isWind(offer.tile) ? 'fourWinds' : 'tripleRon';
}

/** A winner's tiles in the engine's order: sorted, plus the winning tile last for a tsumo. */
function tilesOfWinner({ seat: viewer, table, hand }: SeatView, win: RecordedWin): Shown {
  const { seat, from, tiles, winningTile = table.offer?.tile } = win;
  if (seat === viewer) return hand.tiles;
  if (!tiles || winningTile === undefined) return UNSEEN;
  const rest = sortTiles(without(tiles, [winningTile]));
  return seat === from ? [...rest, winningTile] : rest;
}

/** Scores a win. Empty if too little of it is shown, or if it is no win under the assumed rules. */
function scoreWin(view: SeatView, win: RecordedWin, deltas: number[]): Winner[] {
  const { table } = view;
  const { seat, from, liable = null, uraIndicators } = win;
  const tiles = tilesOfWinner(view, win) as Tile[];
  const isRiichi = table.players[seat].riichi !== 'none';
  if (tiles === UNSEEN || (isRiichi && !uraIndicators)) return [];
  const hand = winOf(table, { ...emptyHand(seat), tiles }, isRiichi ? uraIndicators : []);
  try {
    const score = scoreHand(hand, table.rules);
    return score ? [{ seat, from, liable, hand, score, deltas }] : [];
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Seats that are paid are tenpai. If nobody is paid, every seat has the viewer's status. */
function tenpaiSeats({ table, hand }: SeatView, deltas: readonly number[]): boolean[] {
  const isPaid = deltas.some((delta) => delta !== 0);
  return table.players.map(({ riichi }, seat) =>
    isPaid ? deltas[seat] > 0 : hand.waits.length > 0 || riichi !== 'none',
  );
}

function shownAtDraw(view: SeatView, ending: RecordedEnding, deltas: number[]): Shown[] {
  const isExhausted = ending.reason === 'exhaustive';
  const tenpai = ending.tenpai ?? (isExhausted ? tenpaiSeats(view, deltas) : []);
  return deltas.map((_, seat) => {
    const stated = ending.shown?.[seat] ?? null;
    if (!tenpai[seat]) return isExhausted ? null : stated;
    return stated ?? (seat === view.seat ? view.hand.tiles : UNSEEN);
  });
}

function buildResult(view: SeatView, ending: RecordedEnding, reason: EndReason): RoundResult {
  const { table } = view;
  const scores = table.players.map(({ score }) => score);
  const pay = ({ deltas: stated, scoresAfter }: RecordedWin | RecordedEnding): number[] => {
    const deltas = scores.map((score, seat) =>
      scoresAfter ? scoresAfter[seat] - score : (stated?.[seat] ?? 0),
    );
    deltas.forEach((delta, seat) => (scores[seat] += delta));
    return deltas;
  };
  const winners = ending.winners.flatMap((win) => scoreWin(view, win, pay(win)));
  pay(ending);

  const deltas = table.players.map(({ score }, seat) => scores[seat] - score);
  const shown = shownAtDraw(view, { ...ending, reason }, deltas);
  for (const win of ending.winners) shown[win.seat] = tilesOfWinner(view, win);
  const result = { reason, winners, shown, deltas, scores };
  const dealerWonOrTenpai = shown[table.dealer] !== null;
  return { ...result, next: roundAfter(table, { ...result, dealerWonOrTenpai }) };
}
