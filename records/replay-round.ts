// Replays one recorded round in the engine, and compares everything that the record states.
import { NINE_TERMINALS, PASS, RON, TSUMO, type Action } from '../game/engine/actions';
import { apply, waitingSeats } from '../game/engine/engine';
import type { GameEvent } from '../game/engine/events';
import { roundName, type Seat, type State, type Table } from '../game/engine/state';
import { dealFrom } from '../game/engine/transitions';
import { borrowView, isLegal, whyIllegal } from '../game/engine/view';
import { HAND_SIZE } from '../game/engine/wall';
import {
  compareEnding,
  compareStep,
  compareValue,
  describeStep,
  formatInOrder,
  formatSorted,
  type Difference,
} from './compare';
import { mismatchError, toMismatch, type RecordErrorArgs } from './messages';
import { inferUraWall, rebuildWall } from './rebuild-wall';
import {
  kanIndicatorsOf,
  type RecordedEnding,
  type RecordedStep,
  type RoundRecord,
} from './record';
import { actionOf, isCall } from './steps';

export interface ReplayedRound {
  readonly events: GameEvent[];
  /** The table at the end of the round. */
  readonly table: Readonly<Table>;
  /** The first difference in the round's result. */
  readonly difference: Difference;
}

/** Plays a round on a state that is not yet dealt. `run` throws a RecordMismatch for illegal play. */
export class RoundReplay {
  private readonly events: GameEvent[] = [];
  /** The steps that the engine produced, to compare with `recorded`. */
  private readonly steps: RecordedStep[] = [];
  private readonly recorded: RecordedStep[];
  private sticks: number;

  constructor(
    private readonly state: State,
    private readonly round: RoundRecord,
  ) {
    this.sticks = state.table.sticks;
    this.recorded = round.steps.filter((step) => this.isTimed(step));
  }

  run(): ReplayedRound {
    const { state, round } = this;
    dealFrom(state, rebuildWall(round, state.table.rules), this.onEvent);
    if (round.wall) this.checkDeal();
    this.recorded.forEach((_, index) => this.playStep(index));
    const difference = round.ending && this.finish(round.ending);
    const events = round.ending ? this.events : this.unfinishedEvents();
    return { events, table: state.table, difference };
  }

  private isTimed({ type }: GameEvent): boolean {
    return !this.round.isLooselyTimed || (type !== 'deposit' && type !== 'indicator');
  }

  private readonly onEvent = (event: GameEvent): void => {
    this.events.push(event);
    if (event.type === 'deposit') this.sticks++;
    if (!('seat' in event || 'tile' in event) || !this.isTimed(event)) return;
    const scores = event.type === 'deposit' && this.state.table.players.map(({ score }) => score);
    this.steps.push(scores ? { ...event, scores } : event);
  };

  private check(difference: Difference): void {
    if (difference) throw toMismatch(roundName(this.round.start), difference);
  }

  /** A stored wall determines the deal, so the stored hands may disagree with it. */
  private checkDeal(): void {
    this.round.hands.forEach((tiles, seat) => {
      const dealt = this.state.hands[seat].tiles.slice(0, HAND_SIZE);
      this.check(compareValue('dealtTiles', dealt, tiles, formatSorted, seat));
    });
  }

  private checkSteps(count: number): void {
    for (let index = 0; index < count; index++) {
      this.check(compareStep(this.steps[index], this.recorded[index]));
    }
  }

  /** Throws a mismatch: for an earlier difference in the steps if any, as the likelier cause. */
  private fail(...args: RecordErrorArgs): never {
    this.checkSteps(Math.min(this.steps.length, this.recorded.length));
    throw mismatchError(this.round.start, ...args);
  }

  private play(seat: Seat, action: Action): void {
    const { state } = this;
    const refusal = whyIllegal(borrowView(state, seat), action);
    if (refusal && state.table.result) {
      this.fail('roundEndsEarlier', { reason: state.table.result.reason });
    }
    if (refusal) this.fail('impossiblePlay', { detail: `seat ${seat}: ${refusal.message}` });
    apply(state, seat, action, this.onEvent);
  }

  /** A record shows only the claims that took effect, so every other seat is assumed to pass. */
  private closeWindow(claimants: readonly Seat[] = [], claim = PASS): void {
    const waiting = this.state.table.step === 'callWindow' ? waitingSeats(this.state) : [];
    for (const seat of claimants) this.play(seat, claim);
    for (const seat of waiting) if (!claimants.includes(seat)) this.play(seat, PASS);
  }

  /** Some formats do not mark a discard as tsumogiri, even if it can only be the drawn tile. */
  private markTsumogiri(step: RecordedStep): RecordedStep {
    if (step.type !== 'discard' || step.drawn) return step;
    const { drawn, tiles } = this.state.hands[step.seat];
    const isInRiichi = this.state.table.players[step.seat].riichi !== 'none';
    const isDrawn =
      drawn === step.tile && (isInRiichi || tiles.indexOf(drawn) === tiles.length - 1);
    return isDrawn ? { ...step, drawn: true } : step;
  }

  private playStep(index: number): void {
    const step = (this.recorded[index] = this.markTsumogiri(this.recorded[index]));
    if (step.type === 'draw') this.closeWindow();
    const action = actionOf(step);
    if (action === null || !('seat' in step)) return;
    if (action === undefined) {
      this.fail('impossiblePlay', { detail: `it is impossible that ${describeStep(step)}` });
    }
    if (isCall(step)) return this.closeWindow([step.seat], action);
    this.closeWindow();
    this.play(step.seat, action);
  }

  private playEnding({ reason, winners }: RecordedEnding): void {
    const { state } = this;
    const { table } = state;
    const seats = winners.map(({ seat }) => seat);
    const canAllRon = waitingSeats(state).every((seat) => isLegal(borrowView(state, seat), RON));
    // Some formats do not say why a round was drawn.
    const isUnexplained = reason === undefined && winners.length === 0;

    if (winners.some(({ seat, from }) => seat === from)) this.play(winners[0].seat, TSUMO);
    else if (winners.length > 0) this.closeWindow(seats, RON);
    else if (reason === 'nineTerminals' || (isUnexplained && table.step === 'turn')) {
      this.play(table.turn, NINE_TERMINALS);
    } else if (reason === 'tripleRon' || (isUnexplained && canAllRon && table.tilesLeft > 0)) {
      this.closeWindow(waitingSeats(state), RON);
    } else this.closeWindow();
  }

  private finish(ending: RecordedEnding): Difference {
    const { table } = this.state;
    this.state.wall = inferUraWall(this.state, ending);
    this.playEnding(ending);
    this.checkSteps(Math.max(this.steps.length, this.recorded.length));
    const { result, honba } = table;
    if (!result) this.fail('roundEndsLater');

    const scores = result.scores.map((score, seat) => score - result.deltas[seat]);
    const indicators = table.doraIndicators.slice(1);
    return (
      compareValue('kanIndicators', indicators, kanIndicatorsOf(this.round), formatInOrder) ??
      compareEnding({ honba, sticks: this.sticks, scores }, result, ending)
    );
  }

  /** The events of an unfinished round, without those that the engine played beyond the record. */
  private unfinishedEvents(): GameEvent[] {
    const common = Math.min(this.steps.length, this.recorded.length);
    this.checkSteps(common);
    const firstExtra = this.events.indexOf(this.steps[common]);
    return firstExtra < 0 ? this.events : this.events.slice(0, firstExtra);
  }
}
