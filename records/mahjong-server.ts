// Reads the events that penta2019/mahjong_server writes with -w, a list for each round.
import { z } from 'zod';
import type { EndReason } from '../game/engine/state';
import { InputError } from '../game/errors';
import { resolveRules } from '../game/rules/resolve';
import { parseTile } from '../game/tiles/notation';
import { validate } from './check-record';
import { allRulesBut } from './inference/open-rules';
import type { JsonDocument } from './json';
import type { GameRecord, RecordedEnding, RecordedWin, RulesOfRecord } from './record';
import { countSchema, namesSchema, pointsSchema, readWith, seatSchema as seat } from './schemas';
import {
  addStep,
  addedKanStep,
  callStep,
  drawStep,
  endingByWins,
  meldStep,
  type OpenRound,
} from './steps';
import { recordedYaku, yakuNamed } from './yaku-names';

const DRAWS = {
  Kouhaiheikyoku: 'exhaustive',
  Kyushukyuhai: 'nineTerminals',
  Suufuurenda: 'fourWinds',
  Suuchariichi: 'fourRiichi',
  Suukansanra: 'fourKans',
  Sanchaho: 'tripleRon',
} as const satisfies Record<string, EndReason>;

const CALLS = { Chi: 'chi', Pon: 'pon', Minkan: 'openKan' } as const;
const LENGTHS = ['one-round', 'east', 'east-south'] as const;

const tile = readWith(z.string().max(10), parseTile);
const tiles = z.array(tile).max(14);

const win = z.object({
  seat,
  is_drawn: z.boolean(),
  winning_tile: tile,
  hand: tiles,
  pao: seat.nullish(),
  delta_scores: pointsSchema,
  score_context: z.object({
    yakus: z.array(z.object({ name: z.string(), fan: countSchema })),
    fu: countSchema,
    yakuman: countSchema,
    score: z.int(),
  }),
});

const deal = z.object({
  type: z.literal('New'),
  rule: z.object({
    round: countSchema,
    red5: z.int().min(0).max(4),
    initial_score: z.int(),
    settlement_score: z.int(),
  }),
  round: seat,
  dealer: seat,
  honba: countSchema,
  riichi_sticks: countSchema,
  doras: tiles.min(1),
  names: namesSchema,
  scores: pointsSchema,
  hands: z.array(tiles).max(4),
});

const eventSchema = z.discriminatedUnion('type', [
  deal,
  z.object({ type: z.literal(['Begin', 'End']) }),
  z.object({ type: z.literal('Deal'), seat, tile }),
  z.object({
    type: z.literal('Discard'),
    seat,
    tile,
    is_drawn: z.boolean(),
    is_riichi: z.boolean(),
  }),
  z.object({
    type: z.literal('Meld'),
    seat,
    meld_type: z.enum(['Chi', 'Pon', 'Minkan', 'Kakan', 'Ankan']),
    consumed: tiles.min(1),
  }),
  z.object({ type: z.literal('Dora'), tile }),
  z.object({ type: z.literal('Win'), ura_doras: tiles, contexts: z.array(win).min(1).max(3) }),
  z.object({
    type: z.literal('Draw'),
    draw_type: z.enum(Object.keys(DRAWS) as (keyof typeof DRAWS)[]),
    delta_scores: pointsSchema,
    nagashimangan_scores: pointsSchema,
    hands: z.array(tiles).max(4),
  }),
]);

type ServerEvent<Type = string> = z.output<typeof eventSchema> & { type: Type };

function winsOf({ contexts, ura_doras }: ServerEvent<'Win'>, { steps }: OpenRound): RecordedWin[] {
  const offer = steps.findLast((step) => step.type === 'discard' || step.type === 'meld');
  return contexts.map(({ score_context: score, ...context }) => ({
    seat: context.seat,
    from: context.is_drawn ? context.seat : (offer?.seat ?? context.seat),
    liable: context.pao,
    winningTile: context.winning_tile,
    tiles: [...context.hand, context.winning_tile],
    uraIndicators: ura_doras,
    ...recordedYaku(score.yakus.map(({ name, fan }) => ({ id: yakuNamed(name), han: fan }))),
    fu: score.yakuman > 0 ? undefined : score.fu,
    points: score.score,
    deltas: context.delta_scores,
  }));
}

function drawOf(event: ServerEvent<'Draw'>): RecordedEnding {
  const isNagashi = event.nagashimangan_scores.some((points) => points > 0);
  return {
    reason: isNagashi ? 'nagashi' : DRAWS[event.draw_type],
    winners: [],
    tenpai: event.hands.map((hand) => hand.length > 0),
    deltas: event.delta_scores,
  };
}

function addEvent(round: OpenRound, event: ServerEvent): void {
  const { steps } = round;
  if (event.type === 'Deal') addStep(round, drawStep(steps, event.seat, event.tile));
  else if (event.type === 'Discard') {
    const { seat, tile, is_drawn: drawn, is_riichi: riichi } = event;
    addStep(round, { type: 'discard', seat, tile, drawn, riichi });
  } else if (event.type === 'Meld') {
    const { seat, meld_type: type, consumed } = event;
    if (type === 'Kakan') addStep(round, addedKanStep(steps, seat, consumed[0]));
    else if (type === 'Ankan') addStep(round, meldStep(seat, 'closedKan', consumed));
    else addStep(round, callStep(steps, seat, CALLS[type], consumed));
  } else if (event.type === 'Dora') addStep(round, { type: 'indicator', tile: event.tile });
  else if (event.type === 'Win') round.ending = endingByWins(winsOf(event, round));
  else if (event.type === 'Draw') round.ending = drawOf(event);
}

/** Its `bust` is left open, as that program ends a game below zero whatever the setting. */
function rulesOf({ rule }: ServerEvent<'New'>): RulesOfRecord {
  const stated = {
    ...(rule.round < LENGTHS.length && { length: LENGTHS[rule.round] }),
    redFives: [rule.red5, rule.red5, rule.red5],
    startScore: rule.initial_score,
    targetScore: rule.settlement_score,
  };
  return {
    rules: resolveRules({ ...stated, doubleYakuman: true }),
    openRules: allRulesBut(...Object.keys(stated)),
  };
}

export function readMahjongServer(documents: readonly JsonDocument[]): GameRecord {
  const rounds: OpenRound[] = [];
  let first: ServerEvent<'New'> | undefined;
  for (const document of documents) {
    const event = validate(eventSchema, document);
    if (event.type === 'New') {
      first ??= event;
      const { round: wind, dealer, honba, riichi_sticks: sticks, scores, hands, doras } = event;
      const start = { wind, dealer, honba, sticks, scores };
      rounds.push({
        start,
        hands,
        indicator: doras[0],
        isLooselyTimed: true,
        steps: [],
        ending: null,
      });
    } else if (rounds.length > 0) addEvent(rounds.at(-1)!, event);
  }
  if (!first) throw new InputError('the record has no rounds');
  return {
    ...rulesOf(first),
    players: first.names,
    rounds,
    isFromStart: false,
    final: null,
    warnings: [],
  };
}
