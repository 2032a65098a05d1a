import { READY } from '../engine/actions';
import { apply, outcome, waitingSeats } from '../engine/engine';
import { firstRound, initialState, roundName, type RoundStart } from '../engine/state';
import { InputError } from '../errors';
import { compareFinal, compareStart, type Difference } from './compare';
import {
  RecordMismatch,
  hasRoundsOf,
  type GameRecord,
  type Transcript,
  type TranscriptRound,
} from './record';
import { replayRound } from './replay-round';

/** An excerpt is taken at its word for where the game stood. */
function openingOf({ rules, rounds, isFromStart }: GameRecord): RoundStart {
  const usual = firstRound(rules);
  if (isFromStart || rounds.length === 0) return usual;
  const { wind, dealer, honba, sticks = 0, scores = usual.scores } = rounds[0].start;
  return { wind, dealer, honba, sticks, scores };
}

/**
 * Plays a record's actions through the engine, and compares everything else that it states.
 * Throws a RecordMismatch at the first illegal action or difference.
 */
export function replayRecord(record: GameRecord): Transcript {
  if (!hasRoundsOf('steps', record)) {
    throw new InputError('replayRecord takes a record, such as readRecord gives');
  }
  let firstMismatch: RecordMismatch | undefined;
  for (const rules of [record.rules, ...(record.otherRules ?? [])]) {
    try {
      return replayUnder({ ...record, rules });
    } catch (error) {
      if (!(error instanceof RecordMismatch)) throw error;
      firstMismatch ??= error;
    }
  }
  throw firstMismatch!;
}

function warningsFor(
  { warnings, rounds: [first] }: GameRecord,
  isOver: boolean,
): readonly string[] {
  const name = first && roundName(first.start);
  return [
    ...(name && name !== 'E1-0' ? [`the record is an excerpt that begins at ${name}`] : []),
    ...(warnings.length > 0 || isOver
      ? warnings
      : ['the record is cut short: it stops before the game ends']),
  ];
}

function replayUnder(record: GameRecord): Transcript {
  let expected: RoundStart | null = openingOf(record);
  let current = roundName(expected);
  const check = (difference: Difference): void => {
    if (difference) throw new RecordMismatch(current, difference);
  };
  const state = initialState(record.rules, null, expected);
  const rounds: TranscriptRound[] = [];

  for (const round of record.rounds) {
    if (state.table.step === 'over') check('the game ends here, but goes on in the record');
    if (!expected) check('the record has no result for this round');
    current = roundName(round.start);
    check(compareStart(expected!, round.start));
    const { wall = null, notes } = round;
    rounds.push({ wall, events: replayRound(state, round), ...(notes && { notes }) });

    expected = round.ending && state.table.result!.next;
    if (round.ending) for (const seat of waitingSeats(state)) apply(state, seat, READY);
  }

  const ending = outcome(state);
  if (record.final) {
    check(
      ending ? compareFinal(ending, record.final) : 'the game goes on here, but ends in the record',
    );
  }
  const { rules, players, seed } = record;
  return {
    rules,
    players,
    seed,
    rounds,
    outcome: ending,
    warnings: warningsFor(record, ending !== null),
  };
}
