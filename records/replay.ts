import * as z from 'zod/mini';
import { roundName } from '../game/engine/state';
import { InputError } from '../game/errors';
import type { Attempt, Finding } from './attempt';
import { bestAttempt, explanationOf } from './inference/infer';
import { describeChanges, realChanges } from './inference/open-rules';
import { RecordMismatch, hasRoundsOf, type GameRecord, type Transcript } from './record';
import { optionsSchema, parseWith } from './validation/parse';

/** How `replayRecord` treats a record that differs. */
export interface ReplayOptions {
  /** Only illegal play throws. Where a label, a payment or a result differs, there is a warning. */
  readonly lenient?: boolean;
}

const optionsOfReplay = optionsSchema('replayRecord', { lenient: z.optional(z.boolean()) });

const MAX_DIFFERENCES_TOLD = 5;

function explained(record: GameRecord, best: Attempt, finding: Finding): string {
  const changes = explanationOf(record, best, finding);
  return finding.message + (changes ? `; ${describeChanges(changes)} would explain that` : '');
}

function differenceWarnings(record: GameRecord, best: Attempt): string[] {
  const told = best.findings.slice(0, MAX_DIFFERENCES_TOLD);
  const untold = best.findings.length - told.length;
  return [
    ...told.map(
      (finding, at) =>
        `${finding.round}: ${at === 0 ? explained(record, best, finding) : finding.message}`,
    ),
    ...(untold > 0 ? [`the record differs in ${untold} more places`] : []),
  ];
}

function warningsFor(record: GameRecord, best: Attempt): string[] {
  const { warnings, rounds } = record;
  const first = rounds.length > 0 ? roundName(rounds[0].start) : 'E1-0';
  const assumed = describeChanges(realChanges(record.rules, best.rules));
  const isUnfinished =
    !best.outcome && !record.final && !warnings.some((text) => text.includes('cut short'));
  return [
    ...(first === 'E1-0' ? [] : [`the record is an excerpt that begins at ${first}`]),
    ...warnings,
    ...(isUnfinished ? ['the record is cut short: it stops before the game ends'] : []),
    ...(assumed ? [`the record does not state all its rules; assumed ${assumed}`] : []),
    ...differenceWarnings(record, best),
  ];
}

/**
 * Plays a record's actions through the engine, and compares everything else that it states.
 * Rules that it does not state are inferred. Throws a RecordMismatch at the first difference.
 */
export function replayRecord(record: GameRecord, options: ReplayOptions = {}): Transcript {
  if (!hasRoundsOf('steps', record)) {
    throw new InputError('replayRecord takes a record, such as readRecord gives');
  }
  // `records.map(replayRecord)` passes an index.
  const { lenient } = typeof options === 'number' ? {} : parseWith(optionsOfReplay, options);
  const best = bestAttempt(record);
  const fatal = best.findings.find(({ stage }) => !lenient || stage === 'play');
  if (fatal) throw new RecordMismatch(fatal.round, explained(record, best, fatal));

  const { players, seed } = record;
  const rounds = record.rounds.map(({ wall = null, notes }, index) => ({
    wall,
    events: best.rounds[index].events,
    ...(notes && { notes }),
  }));
  const { rules, outcome } = best;
  return { rules, players, seed, rounds, outcome, warnings: warningsFor(record, best) };
}
