// Converts Mortal's `meta` field, in its replies and in its logs, to notes and scored options.
import * as z from 'zod';
import { actionInfo, type Action } from '../../game/engine/actions';
import type { GameEvent } from '../../game/engine/events';
import type { Seat } from '../../game/engine/state';
import { isLegal, legalActions, type SeatView } from '../../game/engine/view';
import { InputError } from '../../game/errors';
import type { Rules } from '../../game/rules/options';
import { isRed, kindOf, type Tile } from '../../game/tiles/tile';
import { findSeatDecisions } from '../decisions';
import { limitExplanation, type DecisionNote, type Explanation, type ScoredOption } from '../notes';
import { SeatFollower } from '../one-seat/follower';
import type { RoundRecord } from '../record';

const scoresSchema = z.object({
  mask_bits: z.int().min(0).optional(),
  q_values: z.array(z.number().nullable()).optional(),
});

/** Other programs use `meta` for other data, so a value that does not fit is ignored. */
export const metaSchema = scoresSchema
  .extend({
    kan_select: scoresSchema.nullish(),
    shanten: z.int().nullish(),
    at_furiten: z.boolean().nullish(),
    is_greedy: z.boolean().nullish(),
  })
  .optional()
  .catch(undefined);

export type MortalMeta = NonNullable<z.output<typeof metaSchema>>;

/** Mortal's action indices. Those below `riichi` are discards, and equal the `Tile` discarded. */
const MORTAL_INDEX = {
  riichi: 37,
  lowChi: 38,
  pon: 41,
  kan: 42,
  win: 43,
  abort: 44,
  pass: 45,
} as const;

function mortalIndex({ table }: SeatView, action: Action): number {
  const { type, tiles } = actionInfo(action);
  switch (type) {
    case 'discard':
      return tiles[0];
    case 'chi': {
      const called = kindOf(table.offer!.tile);
      return MORTAL_INDEX.lowChi + tiles.filter((tile) => kindOf(tile) < called).length;
    }
    case 'riichi':
    case 'pon':
    case 'pass':
      return MORTAL_INDEX[type];
    case 'tsumo':
    case 'ron':
      return MORTAL_INDEX.win;
    default:
      return type === 'nineTerminals' ? MORTAL_INDEX.abort : MORTAL_INDEX.kan;
  }
}

/** Maps each set bit of the mask, in order, to a Q-value. Empty if their counts differ. */
function valuesByIndex({ mask_bits = 0, q_values = [] }: MortalMeta): Map<number, number | null> {
  const bits = [...mask_bits.toString(2)].reverse();
  const indices = [...bits.keys()].filter((index) => bits[index] === '1');
  if (indices.length !== q_values.length) return new Map();
  return new Map(indices.map((index, at) => [index, q_values[at]]));
}

/** Ranks the actions that share one of Mortal's indices. Mortal means the highest. */
function preference(meta: MortalMeta, action: Action): number {
  const { type, tiles, drawn } = actionInfo(action);
  const valueOf = (scores: MortalMeta, tile: Tile): number =>
    valuesByIndex(scores).get(tile) ?? -Infinity;
  if (type === 'riichi') return valueOf(meta, tiles[0]);
  if (type.endsWith('Kan')) return valueOf(meta.kan_select ?? {}, tiles[0]);
  // Mortal discards the drawn copy of a tile, and calls with a red five, whenever it can.
  return Number(drawn) + tiles.filter(isRed).length;
}

function scoredOptions(meta: MortalMeta, view: SeatView, played: Action): ScoredOption[] {
  const values = valuesByIndex(meta);
  // Three-player forks index their actions in several ways, which the mask does not distinguish.
  if (view.table.rules.seats === 3 || !values.has(mortalIndex(view, played))) return [];
  const legal = legalActions(view);
  const options = [...values].flatMap(([index, score]) => {
    const actions = legal.filter((action) => mortalIndex(view, action) === index);
    if (actions.length === 0 || score === null) return [];
    const action = actions.includes(played)
      ? played
      : actions.reduce((a, b) => (preference(meta, b) > preference(meta, a) ? b : a));
    return [{ action, score }];
  });
  return options.sort((a, b) => b.score - a.score);
}

function formatNote({ shanten, at_furiten, is_greedy }: MortalMeta): string {
  const distance = typeof shanten === 'number' && (shanten > 0 ? `${shanten}-shanten` : 'tenpai');
  const remarks = [distance, at_furiten && 'furiten', is_greedy === false && 'exploring'];
  return remarks.filter(Boolean).join(', ');
}

/** Builds an explanation. `played` must be legal; `log` is the original protocol's note field. */
export function explanationFromMeta(
  view: SeatView,
  played: Action,
  meta: MortalMeta = {},
  log?: string,
): Explanation | null {
  const note = log?.trim() || formatNote(meta);
  const options = scoredOptions(meta, view, played);
  if (note === '' && options.length === 0) return null;
  return limitExplanation({ ...(note && { note }), ...(options.length > 0 && { options }) });
}

export interface LoggedMeta {
  readonly seat: Seat;
  /** The number of the round's steps that precede its message. */
  readonly afterSteps: number;
  readonly meta: MortalMeta;
}

function notesOfSeat(
  round: RoundRecord,
  rules: Rules,
  seat: Seat,
  metas: readonly LoggedMeta[],
): DecisionNote[] {
  const follower = new SeatFollower(rules, seat);
  const events: GameEvent[] = [];
  const countEvents = (): number => events.push(...follower.takeEvents());
  follower.deal(round);
  const eventsAfterSteps = [countEvents()];
  for (const step of round.steps) {
    follower.play(step);
    eventsAfterSteps.push(countEvents());
  }
  if (round.ending) follower.settle(round.ending);
  countEvents();

  const decisions = [...findSeatDecisions(rules, events, seat)];
  return decisions.flatMap(({ at, view, action }, index) => {
    const until = decisions[index + 1]?.at ?? Infinity;
    // A riichi has two metas. The first, on `reach`, compares it with the other actions.
    const logged = metas.find(({ afterSteps }) => {
      return eventsAfterSteps[afterSteps] >= at && eventsAfterSteps[afterSteps] < until;
    });
    if (!logged || action === null || !isLegal(view, action)) return [];
    const explanation = explanationFromMeta(view, action, logged.meta);
    return explanation ? [{ seat, at, action, ...explanation }] : [];
  });
}

/** Matches each `meta` to its decision. An invalid round gets no notes; its replay reports why. */
export function notesFromMetas(
  round: RoundRecord,
  rules: Rules,
  metas: readonly LoggedMeta[],
): DecisionNote[] {
  const seats = new Set(metas.map(({ seat }) => seat));
  const notes = [...seats].flatMap((seat) => {
    try {
      const own = metas.filter((meta) => meta.seat === seat);
      return notesOfSeat(round, rules, seat, own);
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  return notes.sort((a, b) => a.at - b.at || a.seat - b.seat);
}
