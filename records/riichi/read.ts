// Reads the native record format, which docs/records.md describes.
import * as z from 'zod';
import { END_REASONS } from '../../game/engine/state';
import { InputError, quote, withMessage } from '../../game/errors';
import { LIMIT_BASE, type Limit } from '../../game/score/points';
import { YAKU, type YakuId } from '../../game/score/yaku';
import type { MeldType } from '../../game/tiles/meld';
import { parseTile, parseTiles } from '../../game/tiles/notation';
import { readEachRound, roundNumber, type DraftRecord } from '../bad-rounds';
import { valueAt, type JsonDocument } from '../json';
import { NOTE_LIMITS } from '../notes';
import type { RecordedStep } from '../record';
import { parseDocument, readWith, schemas } from '../schemas';
import { MAX_STEPS, addedKanStep, drawStep, meldFromHand } from '../steps';

const STEP = /^(?:(?<seat>[0-3]) )?(?<verb>\w+)(?: (?<tiles>\w{2,8}))?(?<drawn> drawn)?$/;

function readStep(text: string, earlier: readonly RecordedStep[]): RecordedStep {
  const groups: Partial<Record<string, string>> = STEP.exec(text)?.groups ?? {};
  const { verb, tiles = '' } = groups;
  if (verb === 'indicator') return { type: 'indicator', tile: parseTile(tiles) };

  const seat = Number(groups.seat);
  switch (groups.seat && verb) {
    case 'draw':
      return drawStep(earlier, seat, parseTile(tiles));
    case 'discard':
    case 'riichi': {
      const [drawn, riichi] = [!!groups.drawn, verb === 'riichi'];
      return { type: 'discard', seat, tile: parseTile(tiles), drawn, riichi };
    }
    case 'deposit':
    case 'north':
      return { type: verb as 'deposit' | 'north', seat };
    case 'addedKan':
      return addedKanStep(earlier, seat, parseTile(tiles));
    case 'closedKan':
    case 'chi':
    case 'pon':
    case 'openKan':
      return meldFromHand(earlier, seat, verb as MeldType, parseTiles(tiles));
    default:
      throw new InputError(`${quote(text)} is not a step such as "0 draw m1"`);
  }
}

function readSteps(texts: readonly string[]): RecordedStep[] {
  const steps: RecordedStep[] = [];
  for (const text of texts) {
    try {
      steps.push(readStep(text, steps));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw withMessage(error, `step ${steps.length}: ${error.message}`);
    }
  }
  return steps;
}

const { seat, count, points, tiles, action } = schemas;
const text = (length: number): z.ZodOptional<z.ZodString> => z.string().max(length).optional();

export const notesSchema = z.array(
  z.object({
    seat,
    at: count,
    action,
    reviewer: text(200),
    note: text(NOTE_LIMITS.note),
    options: z
      .array(z.object({ action, score: z.number(), note: text(NOTE_LIMITS.optionNote) }))
      .max(NOTE_LIMITS.options)
      .optional(),
  }),
);

const winner = z
  .object({
    seat,
    from: seat,
    liable: seat.nullable(),
    ura: tiles,
    yaku: z.partialRecord(z.enum(Object.keys(YAKU) as YakuId[]), count),
    han: count,
    fu: count,
    limit: z.enum(Object.keys(LIMIT_BASE) as Limit[]).nullable(),
    points: z.int(),
    deltas: points,
  })
  .transform(({ ura, yaku, ...rest }) => ({
    ...rest,
    uraIndicators: ura,
    yaku: Object.entries(yaku).map(([id, han]) => ({ id, han })),
  }));

const round = z
  .object({
    start: z.object({ wind: seat, dealer: seat, honba: count, sticks: count, scores: points }),
    wall: tiles.nullable(),
    hands: z.array(tiles).max(4),
    indicator: schemas.tile,
    steps: readWith(z.array(z.string()).max(MAX_STEPS), readSteps),
    result: z
      .object({
        reason: z.enum(END_REASONS),
        winners: z.array(winner).max(3),
        shown: z.array(tiles.nullable()).min(3).max(4),
        deltas: points,
      })
      .nullable(),
    notes: notesSchema.optional(),
  })
  .transform(({ wall, result, ...rest }) => ({ ...rest, wall: wall ?? undefined, ending: result }));

const game = z.object({
  rules: schemas.rules,
  players: schemas.names,
  seed: z.string().optional(),
  faults: schemas.faults,
  rotation: seat.optional(),
  rounds: z.array(z.unknown()).default([]),
  outcome: z
    .object({ scores: points, ranks: z.array(z.int()), results: z.array(z.number()) })
    .nullish(),
});

export function readRiichi(document: JsonDocument): DraftRecord {
  parseDocument(z.object({ version: schemas.version }), document);
  const { outcome, ...rest } = parseDocument(game, document);
  const rounds = readEachRound(
    rest.rounds,
    (value, index) => parseDocument(round, { ...document, value }, ['rounds', index]),
    (value) => {
      const [wind, dealer, honba] = ['wind', 'dealer', 'honba'].map((field) =>
        valueAt(value, 'start', field),
      );
      return [roundNumber(wind ?? null, dealer ?? null), honba];
    },
  );
  return { ...rest, rounds, isFromStart: false, final: outcome ?? null, warnings: [] };
}
