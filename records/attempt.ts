// Plays a whole record under one set of rules, and lists where it differs.
import type { GameEvent } from '../game/engine/events';
import { finalOutcome, type Outcome } from '../game/engine/outcome';
import { roundAfter } from '../game/engine/progression';
import {
  firstRound,
  initialState,
  roundName,
  type RoundStart,
  type Table,
} from '../game/engine/state';
import type { Rules } from '../game/rules/options';
import { compareFinal, compareStart, type Difference } from './compare';
import { replayFromSeat, seatOfLog } from './one-seat/replay';
import { RecordMismatch, type GameRecord, type RoundRecord } from './record';
import { replayRound } from './replay-round';

/** A difference, with where it is. Only one in the play stops the replay. */
export interface Finding {
  /** A sequel is the start of the next round, and the end is whether there is one. */
  readonly stage: 'play' | 'result' | 'sequel' | 'end' | 'final';
  /** Of the round that it is in or follows; -1 before the first. */
  readonly index: number;
  /** The name of the round that a reader should look at. */
  readonly round: string;
  readonly message: string;
}

interface PlayedRound {
  readonly events: readonly GameEvent[];
  /** As the round leaves it. */
  readonly table: Readonly<Table>;
  readonly finding?: Finding;
}

export interface Attempt {
  readonly rules: Rules;
  readonly starts: readonly RoundStart[];
  readonly rounds: readonly PlayedRound[];
  readonly findings: readonly Finding[];
  readonly outcome: Outcome | null;
}

export function playRound(
  record: GameRecord,
  index: number,
  start: RoundStart,
  rules: Rules,
): PlayedRound {
  const state = initialState(rules, null, start);
  const [round, seat] = [record.rounds[index], seatOfLog(record)];
  const place = { index, round: roundName(start) };
  try {
    const {
      events,
      table,
      difference: message,
    } = seat === null
      ? { ...replayRound(state, round), table: state.table }
      : replayFromSeat({ ...round, start }, rules, seat);
    return message
      ? { events, table, finding: { ...place, stage: 'result', message } }
      : { events, table };
  } catch (error) {
    if (!(error instanceof RecordMismatch)) throw error;
    return {
      events: [],
      table: state.table,
      finding: { ...place, stage: 'play', message: error.message },
    };
  }
}

/** A record is taken at its word for where the game stood, so one difference does not spread. */
function startOf(
  { start }: RoundRecord,
  carried: Pick<RoundStart, 'sticks' | 'scores'>,
): RoundStart {
  const { wind, dealer, honba, sticks = carried.sticks, scores = carried.scores } = start;
  return { wind, dealer, honba, sticks, scores };
}

/** `played` spares playing the rounds again where only the rules of the game's end have changed. */
export function attempt(
  record: GameRecord,
  rules: Rules,
  played: readonly PlayedRound[] = [],
): Attempt {
  const starts: RoundStart[] = [];
  const rounds: PlayedRound[] = [];
  const findings: Finding[] = [];
  let carried: Pick<RoundStart, 'sticks' | 'scores'> = firstRound(rules);
  let outcome: Outcome | null = null;
  const note = (
    stage: Finding['stage'],
    start: RoundRecord['start'],
    message: Difference,
  ): void => {
    if (message) {
      findings.push({ stage, index: rounds.length - 1, round: roundName(start), message });
    }
  };

  for (const [index, round] of record.rounds.entries()) {
    if (index === 0 && record.isFromStart) {
      note('sequel', round.start, compareStart(firstRound(rules), round.start));
    }
    starts.push(startOf(round, carried));
    rounds.push(played[index] ?? playRound(record, index, starts[index], rules));
    const { finding } = rounds[index];
    if (finding) findings.push(finding);
    if (finding?.stage === 'play') break;

    const table = { ...rounds[index].table, rules };
    const result = round.ending && table.result;
    const next =
      result && roundAfter(table, { ...result, dealerShows: !!result.shown[table.dealer] });
    const following = record.rounds.at(index + 1)?.start;
    if (result) carried = { sticks: table.sticks, scores: result.scores };

    // Some hosts end a round without telling a seat how.
    if (!result && seatOfLog(record) !== null) continue;
    if (following && next) note('sequel', following, compareStart(next, following));
    else if (following && result) {
      note('end', round.start, 'the game ends here, but goes on in the record');
    } else if (following) note('sequel', round.start, 'the record has no result for this round');
    else if (result && !next) {
      outcome = finalOutcome(table);
      if (record.final) note('final', round.start, compareFinal(outcome, record.final));
    } else if (record.final) {
      outcome = result && finalOutcome(table);
      note('end', round.start, 'the game goes on here, but ends in the record');
    }
  }
  return { rules, starts, rounds, findings, outcome };
}
