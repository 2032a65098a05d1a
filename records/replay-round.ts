// Plays one recorded round through the engine, and compares all that the record states.
import { NINE_TERMINALS, PASS, RON, TSUMO, type Action } from '../game/engine/actions';
import { apply, waitingSeats } from '../game/engine/engine';
import type { GameEvent } from '../game/engine/events';
import { roundName, type Seat, type State } from '../game/engine/state';
import { dealFrom } from '../game/engine/transitions';
import { borrowView, isLegal, whyIllegal } from '../game/engine/view';
import { HAND_SIZE } from '../game/engine/wall';
import { formatTiles } from '../game/tiles/notation';
import { sortTiles, type Tile } from '../game/tiles/tile';
import {
  compareEnding,
  compareIndicators,
  compareStep,
  describeStep,
  type Difference,
} from './compare';
import { rebuildWall } from './rebuild-wall';
import {
  RecordMismatch,
  kanIndicatorsOf,
  type RecordedEnding,
  type RecordedStep,
  type RoundRecord,
} from './record';
import { actionOf, isCall } from './steps';
import { lacksUra, wallWithFittingUra } from './unstated-ura';

interface ReplayedRound {
  readonly events: GameEvent[];
  /** In what the record says of the result. */
  readonly difference: Difference;
}

class RoundReplay {
  private readonly events: GameEvent[] = [];
  /** The engine's side of the record's steps. */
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
    dealFrom(state, rebuildWall(round, state.table.rules), this.listen);
    if (round.wall) round.hands.forEach((tiles, seat) => this.checkDeal(seat, tiles));
    this.recorded.forEach((_, index) => this.playStep(index));
    if (!round.ending) return { events: this.cutShort(), difference: null };
    return { events: this.events, difference: this.finish(round.ending) };
  }

  private isTimed({ type }: GameEvent): boolean {
    if (type !== 'deposit' && type !== 'indicator') return true;
    return !this.round.untimedIndicators && !this.round.isLooselyTimed;
  }

  private readonly listen = (event: GameEvent): void => {
    this.events.push(event);
    if (event.type === 'deposit') this.sticks++;
    if (!('seat' in event || 'tile' in event) || !this.isTimed(event)) return;
    const scores = event.type === 'deposit' && this.state.table.players.map(({ score }) => score);
    this.steps.push(scores ? { ...event, scores } : event);
  };

  private check(difference: Difference): void {
    if (difference) throw new RecordMismatch(roundName(this.round.start), difference);
  }

  /** A stored wall decides the deal, so the stored hands could disagree with it. */
  private checkDeal(seat: Seat, tiles: readonly Tile[]): void {
    const dealt = formatTiles(this.state.hands[seat].tiles.slice(0, HAND_SIZE));
    const recorded = formatTiles(sortTiles(tiles));
    if (dealt !== recorded) {
      this.check(`seat ${seat} is dealt ${dealt} here, ${recorded} in the record`);
    }
  }

  private checkSteps(count: number): void {
    for (let index = 0; index < count; index++) {
      this.check(compareStep(this.steps[index], this.recorded[index]));
    }
  }

  /** An illegal action is often only the effect of an earlier difference, so that comes first. */
  private refuse(message: string): void {
    this.checkSteps(Math.min(this.steps.length, this.recorded.length));
    this.check(message);
  }

  private play(seat: Seat, action: Action): void {
    const { state } = this;
    const refusal = whyIllegal(borrowView(state, seat), action);
    if (refusal && state.table.result) {
      this.refuse(`the round ends by ${state.table.result.reason} here, but goes on in the record`);
    }
    if (refusal) this.refuse(`seat ${seat}: ${refusal.message}`);
    apply(state, seat, action, this.listen);
  }

  /** A record shows only the claims that took effect. Everybody else is taken to pass. */
  private closeWindow(claimants: readonly Seat[] = [], claim = PASS): void {
    const isOpen = this.state.table.step === 'callWindow';
    const passing = isOpen
      ? waitingSeats(this.state).filter((seat) => !claimants.includes(seat))
      : [];
    for (const seat of claimants) this.play(seat, claim);
    for (const seat of passing) this.play(seat, PASS);
  }

  /** Some formats do not mark a discard as the drawn tile, even where it can be no other. */
  private withDrawnMarked(step: RecordedStep): RecordedStep {
    if (step.type !== 'discard' || step.drawn) return step;
    const { drawn, tiles } = this.state.hands[step.seat];
    const isInRiichi = this.state.table.players[step.seat].riichi !== 'none';
    const isDrawn =
      drawn === step.tile && (isInRiichi || tiles.indexOf(drawn) === tiles.length - 1);
    return isDrawn ? { ...step, drawn: true } : step;
  }

  private playStep(index: number): void {
    const step = (this.recorded[index] = this.withDrawnMarked(this.recorded[index]));
    if (step.type === 'draw') this.closeWindow();
    const action = actionOf(step);
    if (action === null || !('seat' in step)) return;
    if (action === undefined) return this.refuse(`it is impossible that ${describeStep(step)}`);
    if (isCall(step)) return this.closeWindow([step.seat], action);
    this.closeWindow();
    this.play(step.seat, action);
  }

  private playEnding({ reason, winners }: RecordedEnding): void {
    const { state } = this;
    const { table } = state;
    const canAllRon = waitingSeats(state).every((seat) => isLegal(borrowView(state, seat), RON));
    // Some formats do not say why a round was drawn.
    const isUnexplained = reason === undefined && winners.length === 0;

    if (winners.some(({ seat, from }) => seat === from)) this.play(winners[0].seat, TSUMO);
    else if (winners.length > 0) {
      this.closeWindow(
        winners.map(({ seat }) => seat),
        RON,
      );
    } else if (reason === 'nineTerminals' || (isUnexplained && table.step === 'turn')) {
      this.play(table.turn, NINE_TERMINALS);
    } else if (reason === 'tripleRon' || (isUnexplained && canAllRon && table.tilesLeft > 0)) {
      this.closeWindow(waitingSeats(state), RON);
    } else this.closeWindow();
  }

  private finish(ending: RecordedEnding): Difference {
    const { table } = this.state;
    if (lacksUra(this.state, ending)) this.state.wall = wallWithFittingUra(this.state, ending);
    this.playEnding(ending);
    this.checkSteps(Math.max(this.steps.length, this.recorded.length));
    const { result, honba } = table;
    if (!result) this.check('the round goes on here, but ends in the record');

    const scores = result!.scores.map((score, seat) => score - result!.deltas[seat]);
    return (
      compareIndicators(table.doraIndicators.slice(1), kanIndicatorsOf(this.round)) ??
      compareEnding({ honba, sticks: this.sticks, scores }, result!, ending)
    );
  }

  /** The engine runs on to the next decision, with tiles that the record never got to. */
  private cutShort(): GameEvent[] {
    const common = Math.min(this.steps.length, this.recorded.length);
    this.checkSteps(common);
    const firstGuess = this.steps.at(common);
    const guessed = firstGuess && this.events.indexOf(firstGuess);
    return guessed === undefined || guessed < 0 ? this.events : this.events.slice(0, guessed);
  }
}

/** Takes a state from before the deal to the result. Throws a RecordMismatch at illegal play. */
export function replayRound(state: State, round: RoundRecord): ReplayedRound {
  return new RoundReplay(state, round).run();
}
