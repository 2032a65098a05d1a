// The compact format, which replay links carry: a game's tiles and choices, without anything that
// the engine can work out. Links outlive releases, so a change needs a new version and a fixture.
import * as z from 'zod';
import type { GameEvent } from '../game/engine/events';
import { tilesFromHand } from '../game/engine/melds';
import { END_REASONS, firstRound, type RoundStart, type Seat } from '../game/engine/state';
import { HAND_SIZE, shuffledWall } from '../game/engine/wall';
import { keyFromSeed } from '../game/random/seed';
import type { Rules } from '../game/rules/options';
import { resolveRules } from '../game/rules/resolve';
import type { MeldType } from '../game/tiles/meld';
import { checkedTile, type Tile } from '../game/tiles/tile';
import { effectiveChanges } from './inference/open-rules';
import type { JsonDocument } from './json';
import { codedWarningsOf, warningFields } from './messages';
import {
  RECORD_VERSION,
  provenanceOf,
  type GameRecord,
  type RecordedStart,
  type RecordedStep,
  type RoundRecord,
  type Transcript,
} from './record';
import { notesSchema } from './riichi/read';
import { notesJson } from './riichi/write';
import { parseDocument, readWith, schemas } from './schemas';
import { MAX_STEPS, drawStep, meldFromHand } from './steps';
import { dealOf, resultOf } from './transcript';

/** The field that identifies the format, and holds its version. */
export const COMPACT_FIELD = 'compact';

/** A tile is one character, from `0` to `T`. */
const FIRST_CODE = '0'.charCodeAt(0);
const writeTiles = (tiles: readonly Tile[]): string =>
  String.fromCharCode(...tiles.map((tile) => FIRST_CODE + tile));
const readTiles = (text: string): Tile[] =>
  Array.from(text, (character) => checkedTile(character.charCodeAt(0) - FIRST_CODE));

const MELD_LETTERS: Readonly<Record<MeldType, string>> = {
  chi: 'c',
  pon: 'p',
  openKan: 'o',
  closedKan: 'k',
  addedKan: 'a',
};
const MELD_TYPES = Object.keys(MELD_LETTERS) as MeldType[];

/** Draws and discards alternate, so a tile alone is either. `t` is a tsumogiri, and `r` a riichi. */
function writeStep(event: GameEvent): string {
  switch (event.type) {
    case 'draw':
      return writeTiles([event.tile!]);
    case 'discard':
      return (event.riichi ? 'r' : '') + (event.drawn ? 't' : writeTiles([event.tile]));
    case 'meld':
      return `${MELD_LETTERS[event.meld.type]}${event.seat}${writeTiles(tilesFromHand(event.meld))},`;
    case 'north':
      return 'n';
    case 'indicator':
      return `i${writeTiles([event.tile])}`;
    default:
      return '';
  }
}

const STEP = /[cpoka][0-3][0-T]{1,4},|[ri]?./gs;

function readStep(
  text: string,
  earlier: RecordedStep[],
  dealer: Seat,
  seats: number,
): RecordedStep {
  if (text[0] === 'i') return { type: 'indicator', tile: readTiles(text.slice(1) || text)[0] };
  if (text.length > 2) {
    const type = MELD_TYPES.find((one) => MELD_LETTERS[one] === text[0])!;
    return meldFromHand(earlier, Number(text[1]), type, readTiles(text.slice(2, -1)));
  }
  const last = earlier.findLast((step) => step.type !== 'indicator');
  const seat = last?.seat ?? dealer;
  if (text === 'n') return { type: 'north', seat };
  const drawn = last?.type === 'draw' && text.endsWith('t');
  const tile = drawn ? last.tile! : readTiles(text.slice(-1))[0];
  if (last?.type === 'draw' || (last?.type === 'meld' && last.meld.tiles.length === 3)) {
    return { type: 'discard', seat, tile, drawn, riichi: text[0] === 'r' };
  }
  return drawStep(earlier, last?.type === 'discard' ? (seat + 1) % seats : seat, tile);
}

function seededWall(rules: Rules, seed: string | undefined, start: RecordedStart): Tile[] {
  return seed === undefined ? [] : shuffledWall(rules, keyFromSeed(seed), start);
}

/** The warnings that every replay of the game gives again. */
const REPEATED_WARNINGS = ['excerpt', 'unfinished'];

/** Writes a game in which every hand is visible. */
export function writeCompact(transcript: Transcript): string {
  const { rules, players, seed } = transcript;
  const notes = notesJson(transcript.rounds);
  let expected: RoundStart | null | undefined = firstRound(rules);
  const rounds = transcript.rounds.map((round, index) => {
    const { start, hands, indicator } = dealOf(round);
    const { wind, dealer, honba, sticks, scores } = start;
    const result = resultOf(round);
    const follows = JSON.stringify(start) === JSON.stringify(expected);
    expected = result?.next;
    const riichiWin = result?.winners.find(({ hand }) => hand.riichi !== 'none');
    const wall = writeTiles(round.wall ?? []);
    const extras = {
      stakes: follows ? undefined : { sticks, scores },
      wall: wall === writeTiles(seededWall(rules, seed, start)) ? undefined : wall,
      notes: notes[index],
    };
    return [
      [wind, dealer, honba],
      writeTiles([indicator, ...hands.flatMap((tiles) => tiles!)]) +
        round.events.map(writeStep).join(''),
      result && [
        END_REASONS.indexOf(result.reason),
        result.winners.map(({ seat }) => seat).join(''),
        writeTiles(riichiWin?.hand.uraIndicators ?? []),
      ],
      ...(Object.values(extras).some((extra) => extra !== undefined) ? [extras] : []),
    ];
  });
  const warnings = codedWarningsOf(transcript).filter(
    ({ code }) => !REPEATED_WARNINGS.includes(code),
  );
  const changes = effectiveChanges(resolveRules({ seats: rules.seats }), rules);
  return JSON.stringify({
    [COMPACT_FIELD]: RECORD_VERSION,
    rules: rules.seats === 3 ? { seats: 3, ...changes } : changes,
    players,
    ...provenanceOf(transcript),
    warnings: warnings.length > 0 ? warnings : undefined,
    rounds,
  });
}

const { seat, count, points } = schemas;
const tiles = readWith(z.string().max(400), readTiles);

const roundSchema = z.tuple([
  z.tuple([seat, seat, count]),
  z.string().max(2 * MAX_STEPS),
  z
    .tuple([z.int().min(0).lt(END_REASONS.length), z.string().regex(/^[0-3]{0,3}$/), tiles])
    .nullable(),
  z
    .object({
      stakes: z.object({ sticks: count, scores: points }).optional(),
      wall: tiles.optional(),
      notes: notesSchema.optional(),
    })
    .optional(),
]);

const warningSchema = z.object({
  code: z.string(),
  params: z.record(z.string(), z.union([z.string(), z.number()])),
  message: z.string(),
});

const gameSchema = z.object({
  [COMPACT_FIELD]: schemas.version,
  rules: schemas.rules,
  players: schemas.names,
  seed: z.string().optional(),
  faults: schemas.faults,
  rotation: seat.optional(),
  warnings: z.array(warningSchema).max(50).default([]),
  rounds: z.array(roundSchema).max(1000),
});

function readRound(round: z.output<typeof roundSchema>, rules: Rules, seed?: string): RoundRecord {
  const [[wind, dealer, honba], play, result, extras = {}] = round;
  const { stakes, notes, wall = seededWall(rules, seed, { wind, dealer, honba }) } = extras;
  const dealtCount = 1 + rules.seats * HAND_SIZE;
  const [indicator, ...dealt] = readTiles(play.slice(0, dealtCount));
  const steps: RecordedStep[] = [];
  for (const text of play.slice(dealtCount).match(STEP) ?? []) {
    steps.push(readStep(text, steps, dealer, rules.seats));
  }
  const from = steps.findLast((step) => step.type !== 'indicator')?.seat ?? dealer;
  return {
    start: { wind, dealer, honba, ...stakes },
    hands: Array.from({ length: rules.seats }, (_, at) =>
      dealt.slice(at * HAND_SIZE, (at + 1) * HAND_SIZE),
    ),
    indicator,
    isLooselyTimed: true,
    wall: wall.length > 0 ? wall : undefined,
    steps,
    ending: result && {
      reason: END_REASONS[result[0]],
      winners: Array.from(result[1], (winner) => ({
        seat: +winner,
        from,
        uraIndicators: result[2],
      })),
    },
    notes,
  };
}

export function readCompact([document]: readonly JsonDocument[]): GameRecord {
  const game = parseDocument(gameSchema, document);
  const { rules, players, seed, warnings } = game;
  return {
    rules,
    players,
    ...provenanceOf(game),
    rounds: game.rounds
      .map((round) => readRound(round, rules, seed))
      .map((round, at) => ({ ...round, followsGap: at > 0 && round.start.scores !== undefined })),
    isFromStart: false,
    final: null,
    ...warningFields(warnings),
  };
}
