import { z } from 'zod';
import { END_REASONS } from '../../game/engine/state';
import { InputError, quote } from '../../game/errors';
import { LIMIT_BASE, type Limit } from '../../game/score/points';
import { YAKU, type YakuId } from '../../game/score/yaku';
import type { MeldType } from '../../game/tiles/meld';
import { parseTile, parseTiles } from '../../game/tiles/notation';
import { validate } from '../check-record';
import type { JsonDocument } from '../json';
import type { GameRecord, RecordedStep } from '../record';
import {
  countSchema,
  namesSchema,
  pointsSchema,
  readWith,
  rulesSchema,
  seatSchema,
  versionSchema,
} from '../schemas';
import { MAX_STEPS, addedKanStep, callStep, drawStep, meldStep } from '../steps';
import { notesSchema } from './notes';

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
    case 'riichi':
      return {
        type: 'discard',
        seat,
        tile: parseTile(tiles),
        drawn: !!groups.drawn,
        riichi: verb === 'riichi',
      };
    case 'deposit':
      return { type: 'deposit', seat };
    case 'north':
      return { type: 'north', seat };
    case 'addedKan':
      return addedKanStep(earlier, seat, parseTile(tiles));
    case 'closedKan':
      return meldStep(seat, 'closedKan', parseTiles(tiles));
    case 'chi':
    case 'pon':
    case 'openKan':
      return callStep(earlier, seat, verb as MeldType, parseTiles(tiles));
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
      throw error instanceof InputError
        ? new InputError(`step ${steps.length}: ${error.message}`)
        : error;
    }
  }
  return steps;
}

const tiles = readWith(z.string().max(400), parseTiles);

const winner = z
  .object({
    seat: seatSchema,
    from: seatSchema,
    liable: seatSchema.nullable(),
    ura: tiles,
    yaku: z.partialRecord(z.enum(Object.keys(YAKU) as YakuId[]), countSchema),
    han: countSchema,
    fu: countSchema,
    limit: z.enum(Object.keys(LIMIT_BASE) as Limit[]).nullable(),
    points: z.int(),
    deltas: pointsSchema,
  })
  .transform(({ ura, yaku, ...rest }) => ({
    ...rest,
    uraIndicators: ura,
    yaku: Object.entries(yaku).map(([id, han]) => ({ id, han })),
  }));

const round = z
  .object({
    start: z.object({
      wind: seatSchema,
      dealer: seatSchema,
      honba: countSchema,
      sticks: countSchema,
      scores: pointsSchema,
    }),
    wall: tiles.nullable(),
    hands: z.array(tiles).max(4),
    indicator: readWith(z.string().max(10), parseTile),
    steps: readWith(z.array(z.string()).max(MAX_STEPS), readSteps),
    result: z
      .object({
        reason: z.enum(END_REASONS),
        winners: z.array(winner).max(3),
        shown: z.array(tiles.nullable()).min(3).max(4),
        deltas: pointsSchema,
      })
      .nullable(),
    notes: notesSchema.optional(),
  })
  .transform(({ wall, result, ...rest }) => ({ ...rest, wall: wall ?? undefined, ending: result }));

const game = z.object({
  rules: rulesSchema,
  players: namesSchema,
  seed: z.string().optional(),
  rounds: z.array(round).default([]),
  outcome: z
    .object({ scores: pointsSchema, ranks: z.array(z.int()), results: z.array(z.number()) })
    .nullish(),
});

export function readRiichi(document: JsonDocument): GameRecord {
  validate(z.object({ version: versionSchema }), document);
  const { outcome, ...rest } = validate(game, document);
  return { ...rest, isFromStart: false, final: outcome ?? null, warnings: [] };
}
