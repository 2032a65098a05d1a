// Swapping suits turns one example into several, as far as the rules treat the suits alike.
import { CompactObserver } from '../analysis/observers/compact-observer';
import {
  ACTION_COUNT,
  actionInfo,
  checkedAction,
  findAction,
  type Action,
} from '../game/engine/actions';
import { InputError } from '../game/errors';
import { checkFields } from '../game/messages';
import type { Rules } from '../game/rules/options';
import { resolveRules, type RulesInput } from '../game/rules/resolve';
import { copiesInSet } from '../game/rules/tile-set';
import {
  FACES,
  KINDS,
  KIND_COUNT,
  checkedTile,
  isHonour,
  isRed,
  kindOf,
  redFive,
  suitOf,
  type Kind,
  type Suit,
  type Tile,
} from '../game/tiles/tile';

const SOU: Suit = 2;
const SUIT_LETTERS = 'mps';
const KINDS_IN_SUIT = 9;
const ORDERS = ['mps', 'pms', 'msp', 'spm', 'psm', 'smp'];

/** One way to exchange the suits. Its methods give new arrays, for one row or for many. */
export class SuitPermutation {
  /** What each kind becomes. */
  readonly kinds: readonly Kind[];
  /** What each action becomes. */
  readonly actions: readonly Action[];

  /** `suits` says what man, pin and sou become: `pms` swaps the first two. */
  constructor(readonly suits: string) {
    this.kinds = KINDS.map((kind) => this.tile(kind));
    this.actions = Array.from({ length: ACTION_COUNT }, (_, action) => {
      const { type, tiles, drawn } = actionInfo(action);
      return findAction(type, tiles.map(this.tile, this), drawn)!;
    });
  }

  tile(tile: Tile): Tile {
    const kind = kindOf(checkedTile(tile));
    if (isHonour(kind)) return tile;
    const suit = SUIT_LETTERS.indexOf(this.suits[suitOf(kind)]);
    return isRed(tile) ? redFive(suit) : kind + KINDS_IN_SUIT * (suit - suitOf(kind));
  }

  action(action: Action): Action {
    return this.actions[checkedAction(action)];
  }

  /** For masks, and for anything else that has a value for each action. */
  masks<Values extends Uint8Array | Float32Array>(masks: Values): Values {
    return moved(masks, this.actions, 'masks');
  }

  /** For planes over the 34 kinds, unless `shape` is that of a `CompactObserver`. */
  observations(values: Float32Array, shape: readonly number[] = [KIND_COUNT]): Float32Array {
    if (shape.at(-1) === KIND_COUNT) return moved(values, this.kinds, 'planes');
    const [rows, width] = (compactShape ??= new CompactObserver().shape);
    if (String(shape) !== String([rows, width]) || values.length % (rows * width) !== 0) {
      throw new InputError(
        'only planes over the 34 kinds and compact observations can be permuted',
      );
    }
    // The features are the same in any suit. Only each row's action is not.
    const result = values.slice();
    for (let at = 0; at < values.length; at += width) {
      const isAction = at % (rows * width) > 0 && values.subarray(at, at + width).some(Boolean);
      if (isAction) result[at] = this.actions[values[at]];
    }
    return result;
  }
}

let compactShape: readonly number[] | undefined;

function moved<Values extends Uint8Array | Float32Array>(
  values: Values,
  places: readonly number[],
  what: string,
): Values {
  const width = places.length;
  if (!ArrayBuffer.isView(values) || values.length % width !== 0) {
    throw new InputError(`${what} are a typed array with ${width} values in each row`);
  }
  const result = values.slice() as Values;
  for (let row = 0; row < values.length; row += width) {
    for (let index = 0; index < width; index++) result[row + places[index]] = values[row + index];
  }
  return result;
}

/** Three players have few man tiles, and a suit may have more red fives than another. */
function keepsTileSet(rules: Rules, permutation: SuitPermutation): boolean {
  return FACES.every(
    (tile) => copiesInSet(rules, tile) === copiesInSet(rules, permutation.tile(tile)),
  );
}

/**
 * The exchanges of suits that change nothing under some rules, starting with the one that moves none.
 * Only sou can make all green, so sou stays in place unless `ignoreAllGreen` is set.
 */
export function suitPermutations(
  rules?: RulesInput,
  options: { readonly ignoreAllGreen?: boolean } = {},
): SuitPermutation[] {
  checkFields('suitPermutations', options, ['ignoreAllGreen']);
  const resolved = resolveRules(rules);
  return ORDERS.filter((suits) => options.ignoreAllGreen || suits[SOU] === SUIT_LETTERS[SOU])
    .map((suits) => new SuitPermutation(suits))
    .filter((permutation) => keepsTileSet(resolved, permutation));
}
