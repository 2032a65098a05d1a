import { z } from 'zod';
import { roundName } from '../../engine/state';
import { InputError, quote } from '../../errors';
import type { JsonDocument } from '../json';
import { validate } from '../validate';
import { RecordMismatch, type GameRecord, type RoundRecord } from '../record';
import { countSchema, extensionSchema, namesSchema, pointsSchema, readWith } from '../schemas';
import { endingsToTry } from '../unstated-rules';
import { DRAWN, FILLER, NORTH_CODE, meldFromCode, tileFromCode } from './codes';
import { interleave, type GivenTile, type SeatLists, type TakenTile } from './interleave';
import { isFromMahjongSoul, rulesOfLabel, statesLength } from './label';
import { readResult } from './results';

const MOST_TURNS = 100;

function readTake(code: number | string): TakenTile {
  if (typeof code === 'number') return tileFromCode(code);
  const call = meldFromCode(code);
  if (call.type === 'closedKan' || call.type === 'addedKan') {
    throw new InputError(`${quote(code)} belongs among the discards`);
  }
  return call;
}

function readGive(code: number | string): GivenTile {
  if (code === FILLER) return { type: 'filler' };
  if (code === NORTH_CODE) return { type: 'north' };
  const riichi = typeof code === 'string' && /^r\d\d$/.test(code);
  if (typeof code === 'string' && !riichi) return meldFromCode(code);
  const number = riichi ? Number(code.slice(1)) : Number(code);
  return { type: 'discard', tile: number === DRAWN ? 'drawn' : tileFromCode(number), riichi };
}

const tiles = z.array(readWith(z.number(), tileFromCode)).max(14);
const code = z.union([z.number(), z.string()], 'expected a tile or a meld');
const takes = z.array(readWith(code, readTake)).max(MOST_TURNS);
const gives = z.array(readWith(code, readGive)).max(MOST_TURNS);

// prettier-ignore
const roundSchema = z.tuple([
  z.tuple([z.int().min(0).max(15), countSchema, countSchema]), pointsSchema, tiles.min(1), tiles,
  tiles, takes, gives, tiles, takes, gives, tiles, takes, gives, tiles, takes, gives,
  z.array(z.unknown()).max(7),
]);

function readRound(entries: z.output<typeof roundSchema>): RoundRecord {
  const [[round, honba, sticks], scores, [indicator, ...untimedIndicators], ura] = entries;
  const seats = entries[13].length === 0 ? 3 : 4;
  const places = ([4, 7, 10, 13] as const).slice(0, seats);
  const lists = places.map(
    (at) => ({ takes: entries[at + 1], gives: entries[at + 2] }) as SeatLists,
  );
  const start = {
    wind: round >> 2,
    dealer: round % 4,
    honba,
    sticks,
    scores: scores.slice(0, seats),
  };
  if (start.dealer >= seats) throw new InputError(`three players have no round ${round}`);

  const steps = interleave(lists, start.dealer);
  if (!steps) {
    throw new RecordMismatch(
      roundName(start),
      "the seats' draws, calls and discards fit no order of play",
    );
  }
  const hands = places.map((at) => entries[at]);
  return {
    start,
    hands,
    indicator,
    untimedIndicators,
    steps,
    ending: readResult(entries[16], seats, ura),
  };
}

const reds = z.int().min(0).max(4).optional();

const gameSchema = z.object({
  log: z.array(readWith(roundSchema, readRound)),
  name: namesSchema.default([]),
  rule: z
    .object({ disp: z.string().optional(), aka: reds, aka51: reds, aka52: reds, aka53: reds })
    .default({}),
  ref: z.string().optional(),
  sc: z
    .array(z.number())
    .length(8, 'results with chips are unsupported: expected 8 numbers')
    .optional(),
  bgio_riichi: extensionSchema.optional(),
});

/**
 * Converters from Mahjong Soul may leave collected sticks out of a win's payments. Where those add
 * up to zero, the points of the win and the scores that follow are compared instead.
 */
function withoutStickFreeDeltas(round: RoundRecord): RoundRecord {
  if (!round.ending) return round;
  const winners = round.ending.winners.map((win) =>
    win.deltas?.reduce((sum, delta) => sum + delta) === 0 ? { ...win, deltas: undefined } : win,
  );
  return { ...round, ending: { ...round.ending, winners } };
}

/** Several documents are the rounds of one game, as the viewer's addresses come. */
export function readTenhou(documents: readonly JsonDocument[]): GameRecord {
  const games = documents.map((document) => validate(gameSchema, document));
  const [{ rule, name, ref, bgio_riichi: stated }] = games;
  const { sc } = games.at(-1)!;
  const rounds = games.flatMap(({ log }) => log);
  const seats = rounds.at(0)?.hands.length === 3 ? 3 : 4;

  const column = (offset: number): number[] | undefined =>
    sc?.filter((_, at) => at % 2 === offset).slice(0, seats);
  const results = column(1);
  const rules = stated?.rules ?? rulesOfLabel({ rule, seats, ref, results });
  return {
    rules,
    otherRules: stated || statesLength(rule) ? [] : endingsToTry(rules, false),
    players: name.slice(0, seats),
    seed: stated?.seed,
    rounds: isFromMahjongSoul(rule) ? rounds.map(withoutStickFreeDeltas) : rounds,
    isFromStart: false,
    final: sc ? { scores: column(0), results } : null,
    warnings: [],
  };
}
