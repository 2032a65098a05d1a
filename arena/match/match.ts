// Plays one game between bots.
import { actionOfChoice, type Choice } from '../../bots/riichi-bot';
import { READY, type Action } from '../../game/engine/actions';
import { deepCopy } from '../../game/engine/detach';
import { eventFor, type GameEvent } from '../../game/engine/events';
import { defaultActionOf } from '../../game/engine/legal-actions';
import { refusalOf } from '../../game/engine/legality';
import { finalOutcome, type Outcome } from '../../game/engine/outcome';
import { describeRefusal } from '../../game/engine/refusals';
import { roundName } from '../../game/engine/round-name';
import { bySeat, firstWaitingSeat, type Seat, type Table } from '../../game/engine/state';
import { borrowView, viewOf } from '../../game/engine/view';
import { messageOf } from '../../game/errors';
import { botSeed, keyFromSeed } from '../../game/random/seed';
import type { Rules } from '../../game/rules/options';
import { onlyReadsViews, seatBot, type Actor, type SeatedBot } from '../seat/seated-bot';
import { countRound, noRoundCounts, type RoundCounts } from '../statistics/round-counts';
import { EngineReferee, type Referee, type RefereeClass } from './referee';

export type { RoundCounts };

export interface MatchOptions {
  readonly rules: Rules;
  readonly seed: string;
  /** By seat. */
  readonly actors: readonly Actor[];
  readonly Referee?: RefereeClass;
  /** Hears every event with nothing hidden. */
  readonly listener?: (event: GameEvent) => void;
  /** Called before each decision and at each result. The game waits for it. */
  readonly pause?: () => Promise<void>;
  /** Rejects with a StoppedAtFault, instead of playing on after a fault. */
  readonly strict?: boolean;
}

/** A bot threw or chose something illegal, and the default action was played for it. */
export interface Fault {
  readonly seat: Seat;
  readonly round: string;
  readonly message: string;
}

export class StoppedAtFault<Report extends Fault = Fault> extends Error {
  constructor(readonly fault: Report) {
    super(fault.message);
  }
}

export interface MatchResult {
  readonly seed: string;
  readonly outcome: Outcome;
  readonly rounds: number;
  /** Rounds that nobody won. */
  readonly draws: number;
  readonly discards: number;
  /** By seat. */
  readonly counts: readonly Readonly<RoundCounts>[];
  readonly faults: readonly Fault[];
}

class Match {
  private readonly referee: Referee;
  private readonly bots: SeatedBot[];
  private readonly borrowsView: boolean[];
  private readonly counts: RoundCounts[];
  private readonly faults: Fault[] = [];
  private scoresAtDeal: readonly number[];
  private rounds = 0;
  private draws = 0;
  private discards = 0;

  constructor(private readonly options: MatchOptions) {
    const { rules, seed, actors, Referee = EngineReferee } = options;
    const key = keyFromSeed(seed);
    const seedForBots = botSeed(key);
    this.bots = bySeat(rules, (seat) =>
      seatBot(actors[seat], rules, seedForBots, seat, (message, round) =>
        this.noteFault(seat, message, round),
      ),
    );
    this.borrowsView = bySeat(rules, (seat) => onlyReadsViews(actors[seat]));
    this.counts = bySeat(rules, noRoundCounts);
    this.scoresAtDeal = bySeat(rules, () => rules.startScore);
    const isHeard = options.listener || this.bots.some((bot) => bot.observe);
    const listener = isHeard ? (event: GameEvent) => this.announce(event) : undefined;
    this.referee = new Referee({ rules, seed, key, listener });
  }

  async play(): Promise<MatchResult> {
    const { referee } = this;
    const { seed, pause } = this.options;
    try {
      while (referee.state.table.step !== 'over') {
        if (pause) await pause();
        const pending = pause ? this.playOneDecision() : this.playUntilPromise();
        if (pending) await pending;
      }
    } finally {
      if (this.bots.some((bot) => bot.dispose)) await this.disposeBots();
    }
    this.stopIfStrict();
    const { rounds, draws, discards, counts, faults } = this;
    return {
      seed,
      outcome: finalOutcome(referee.state.table),
      rounds,
      draws,
      discards,
      counts,
      faults,
    };
  }

  private async disposeBots(): Promise<void> {
    const dispose = async (bot: SeatedBot, seat: Seat): Promise<void> => {
      try {
        await bot.dispose?.();
      } catch (thrown) {
        this.noteFault(seat, messageOf(thrown));
      }
    };
    await Promise.all(this.bots.map(dispose));
  }

  private stopIfStrict(): void {
    if (this.faults.length > 0 && this.options.strict) throw new StoppedAtFault(this.faults[0]);
  }

  /** Bots that answer at once never pay for a promise. */
  private playUntilPromise(): Promise<void> | null {
    while (this.referee.state.table.step !== 'over') {
      const pending = this.playOneDecision();
      if (pending) return pending;
    }
    return null;
  }

  private playOneDecision(): Promise<void> | null {
    const { state } = this.referee;
    const { step } = state.table;
    if (step === 'deal' || step === 'settlement') {
      if (step === 'settlement') this.countResult(state.table);
      for (let seat = 0; seat < this.bots.length; seat++) this.referee.play(seat, READY);
      return null;
    }

    const seat = firstWaitingSeat(state);
    const view = this.borrowsView[seat] ? borrowView(state, seat) : viewOf(state, seat);
    let action: Action;
    try {
      const choice = this.bots[seat].decide(view);
      if (typeof choice === 'object') return this.awaitChoice(seat, choice);
      action = this.checked(seat, choice);
    } catch (thrown) {
      action = this.fault(seat, messageOf(thrown));
    }
    this.submit(seat, action);
    return null;
  }

  private async awaitChoice(seat: Seat, choice: Promise<Choice>): Promise<void> {
    let action: Action;
    try {
      action = this.checked(seat, await choice);
    } catch (thrown) {
      action = this.fault(seat, messageOf(thrown));
    }
    this.submit(seat, action);
  }

  private checked(seat: Seat, choice: Choice): Action {
    const { table, hands } = this.referee.state;
    const action = actionOfChoice(choice);
    const refusal = refusalOf(table, hands[seat], action);
    return refusal === null ? action : this.fault(seat, describeRefusal(action, refusal).message);
  }

  private fault(seat: Seat, message: string): Action {
    const { table, hands } = this.referee.state;
    this.noteFault(seat, message);
    return defaultActionOf(table, hands[seat]);
  }

  private noteFault(
    seat: Seat,
    message: string,
    round = roundName(this.referee.state.table),
  ): void {
    this.faults.push({ seat, round, message });
  }

  private submit(seat: Seat, action: Action): void {
    this.stopIfStrict();
    const wasTurn = this.referee.state.table.step === 'turn';
    this.referee.play(seat, action);
    if (wasTurn) this.referee.passIdleSeats();
  }

  private announce(event: GameEvent): void {
    this.options.listener?.(event);
    this.bots.forEach((bot, seat) => {
      if (!bot.observe) return;
      const blame = (thrown: unknown): void => this.noteFault(seat, messageOf(thrown));
      try {
        const pending: unknown = bot.observe(deepCopy(eventFor(event, seat)));
        if (pending instanceof Promise) pending.catch(blame);
      } catch (thrown) {
        blame(thrown);
      }
    });
  }

  private countResult(table: Readonly<Table>): void {
    const { winners, scores } = table.result!;
    this.rounds++;
    this.discards += table.discards;
    if (winners.length === 0) this.draws++;
    this.counts.forEach((counts, seat) => countRound(counts, table, seat, this.scoresAtDeal[seat]));
    this.scoresAtDeal = scores;
  }
}

export function playMatch(options: MatchOptions): Promise<MatchResult> {
  return new Match(options).play();
}
