// Mortal's `meta`, which comes with its replies and in its logs, as a note and scored options.
import { z } from 'zod';
import { actionInfo, type Action } from '../../game/engine/actions';
import { legalActions, type SeatView } from '../../game/engine/view';
import { isRed, kindOf, type Tile } from '../../game/tiles/tile';
import { limitExplanation, type Explanation, type ScoredOption } from '../notes';

const scoresSchema = z.object({
  mask_bits: z.int().min(0).optional(),
  q_values: z.array(z.number().nullable()).optional(),
});

/** Other programs put other things under this name, so one that does not fit is ignored. */
export const metaSchema = scoresSchema
  .extend({
    kan_select: scoresSchema.nullish(),
    shanten: z.int().nullish(),
    at_furiten: z.boolean().nullish(),
    is_greedy: z.boolean().nullish(),
  })
  .optional()
  .catch(undefined);

export type Meta = NonNullable<z.output<typeof metaSchema>>;

/** Mortal's numbers for actions. Those below `riichi` discard a tile, numbered as ours are. */
const INDEX = { riichi: 37, lowChi: 38, pon: 41, kan: 42, win: 43, abort: 44, pass: 45 } as const;

function indexOf({ table }: SeatView, action: Action): number {
  const { type, tiles } = actionInfo(action);
  switch (type) {
    case 'discard':
      return tiles[0];
    case 'chi': {
      const called = kindOf(table.offer!.tile);
      return INDEX.lowChi + tiles.filter((tile) => kindOf(tile) < called).length;
    }
    case 'riichi':
    case 'pon':
    case 'pass':
      return INDEX[type];
    case 'tsumo':
    case 'ron':
      return INDEX.win;
    default:
      return type === 'nineTerminals' ? INDEX.abort : INDEX.kan;
  }
}

/** Each set bit of the mask has the next value. Empty if their counts differ. */
function valuesByIndex({ mask_bits = 0, q_values = [] }: Meta): Map<number, number | null> {
  const bits = [...mask_bits.toString(2)].reverse();
  const indices = [...bits.keys()].filter((index) => bits[index] === '1');
  if (indices.length !== q_values.length) return new Map();
  return new Map(indices.map((index, at) => [index, q_values[at]]));
}

/** Several of our actions can share one number. The highest of these is the one that it means. */
function preference(meta: Meta, action: Action): number {
  const { type, tiles, drawn } = actionInfo(action);
  const valueOf = (scores: Meta, tile: Tile): number =>
    valuesByIndex(scores).get(tile) ?? -Infinity;
  if (type === 'riichi') return valueOf(meta, tiles[0]);
  if (type.endsWith('Kan')) return valueOf(meta.kan_select ?? {}, tiles[0]);
  // Mortal discards the drawn copy of a tile, and calls with a red five, whenever it can.
  return Number(drawn) + tiles.filter(isRed).length;
}

function optionsOf(meta: Meta, view: SeatView, played: Action): ScoredOption[] {
  const values = valuesByIndex(meta);
  // Three-player forks number their actions in several ways, which the mask does not tell apart.
  if (view.table.rules.seats === 3 || !values.has(indexOf(view, played))) return [];
  const legal = legalActions(view);
  const options = [...values].flatMap(([index, score]) => {
    const actions = legal.filter((action) => indexOf(view, action) === index);
    if (actions.length === 0 || score === null) return [];
    const action = actions.includes(played)
      ? played
      : actions.reduce((a, b) => (preference(meta, b) > preference(meta, a) ? b : a));
    return [{ action, score }];
  });
  return options.sort((a, b) => b.score - a.score);
}

function noteOf({ shanten, at_furiten, is_greedy }: Meta): string {
  const distance = typeof shanten === 'number' && (shanten > 0 ? `${shanten}-shanten` : 'tenpai');
  const remarks = [distance, at_furiten && 'furiten', is_greedy === false && 'exploring'];
  return remarks.filter(Boolean).join(', ');
}

/** `played` is legal in `view`. `log` is the original protocol's field for a note. */
export function explanationOf(
  view: SeatView,
  played: Action,
  meta: Meta = {},
  log?: string,
): Explanation | null {
  const note = log?.trim() || noteOf(meta);
  const options = optionsOf(meta, view, played);
  if (note === '' && options.length === 0) return null;
  return limitExplanation({ ...(note && { note }), ...(options.length > 0 && { options }) });
}
