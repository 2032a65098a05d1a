// Plays one game between bots, and counts its statistics.
import { BotStoppedError } from '../../bots/errors';
import type { Actor } from '../../bots/host/actor';
import { formatFault, type Fault } from '../../bots/host/hosted-bot';
import { isBotClass, type BotClass } from '../../bots/riichi-bot';
import type { GameOptions } from '../../game/engine/create';
import { checkListener, type Listener } from '../../game/engine/events';
import { finalOutcome, type Outcome } from '../../game/engine/outcome';
import { bySeat, type Table } from '../../game/engine/state';
import { InputError } from '../../game/errors';
import { checkFields } from '../../game/messages';
import { randomSeed, normalizeSeed } from '../../game/random/seed';
import { resolveRules } from '../../game/rules/resolve';
import { countRound, emptyRoundCounts, type RoundCounts } from '../statistics/round-counts';
import { GameLoop, type GameLoopOptions } from './game-loop';

export interface MatchOptions extends Omit<GameLoopOptions, 'onResult' | 'onFault' | 'position'> {
  readonly actors: readonly Actor[];
  /** Awaited before each decision and at each result. */
  readonly pause?: () => Promise<void>;
  /** Whether to reject with a StrictFaultError at the first fault, instead of continuing. */
  readonly strict?: boolean;
}

export class StrictFaultError<Report extends Fault = Fault> extends Error {
  /** `isCrash` marks a bot that has stopped, which ends a match even if it is not strict. */
  constructor(
    readonly fault: Report,
    readonly isCrash = false,
  ) {
    super(formatFault(fault));
  }
}

/** The outcome and statistics of one game between bots. */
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

export async function playMatch(options: MatchOptions): Promise<MatchResult> {
  const { rules, seed, actors, Referee, listener, onNote, pause, strict } = options;
  const counts = bySeat(rules, emptyRoundCounts);
  const faults: Fault[] = [];
  let scoresAtDeal: readonly number[] = bySeat(rules, () => rules.startScore);
  let crash: Fault | undefined;
  let [rounds, draws, discards] = [0, 0, 0];

  function onResult(table: Readonly<Table>): void {
    rounds++;
    discards += table.discards;
    if (table.result!.winners.length === 0) draws++;
    counts.forEach((own, seat) => countRound(own, table, seat, scoresAtDeal[seat]));
    scoresAtDeal = table.result!.scores;
  }

  function onFault(fault: Fault, cause: unknown): void {
    faults.push(fault);
    if (cause instanceof BotStoppedError) crash ??= fault;
    if (strict || crash) void loop.close();
  }

  const loop = new GameLoop({ rules, seed, actors, Referee, listener, onNote, onResult, onFault });
  try {
    while (loop.isRunning) {
      if (pause) await pause();
      await (pause ? loop.advance() : loop.run());
    }
  } finally {
    await loop.close();
  }
  if (crash) throw new StrictFaultError(crash, true);
  if (strict && faults.length > 0) throw new StrictFaultError(faults[0]);
  return { seed, outcome: finalOutcome(loop.state.table), rounds, draws, discards, counts, faults };
}

/** The options of `playGame`: the bots, the rules and the seed. */
export interface PlayGameOptions extends GameOptions {
  /** One class for each seat. */
  readonly bots: readonly BotClass[];
  /** Receives every event, with no tiles hidden. */
  readonly listener?: Listener;
}

/** Plays one game between bots, exactly as `riichi simulate` does for that seed and seating. */
export async function playGame(options: PlayGameOptions): Promise<MatchResult> {
  checkFields('playGame', options, ['bots', 'rules', 'seed', 'listener']);
  checkListener(options.listener);
  const { bots, listener } = options;
  const rules = resolveRules(options.rules);
  if (!Array.isArray(bots) || !bots.every(isBotClass)) {
    throw new InputError('bots is a list of classes, not of their names or instances');
  }
  if (bots.length !== rules.seats) {
    throw new InputError(`these rules need ${rules.seats} bots, not ${bots.length}`);
  }
  const seed = normalizeSeed(options.seed ?? randomSeed());
  return playMatch({ rules, seed, actors: bots.map((Bot) => ({ Bot })), listener });
}
