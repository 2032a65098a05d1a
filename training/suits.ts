// Data augmentation: permutes the suits wherever the rules treat them alike.
import { COMPACT_SHAPE } from '../analysis/observers/compact-observer';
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

/** A permutation of the suits. Its methods return new arrays, and accept one row or many. */
export class SuitPermutation {
  /** The image of each kind. */
  readonly kinds: readonly Kind[];
  /** The image of each action. */
  readonly actions: readonly Action[];

  /** `suits` lists the images of man, pin and sou: `pms` swaps the first two. */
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

  /** Permutes masks, or any other array with one value per action. */
  masks<Values extends Uint8Array | Float32Array>(masks: Values): Values {
    return permuteRows(masks, this.actions, 'masks');
  }

  /** Permutes planes over the 34 kinds, or compact observations if `shape` is theirs. */
  observations(values: Float32Array, shape: readonly number[] = [KIND_COUNT]): Float32Array {
    if (shape.at(-1) === KIND_COUNT) return permuteRows(values, this.kinds, 'planes');
    const [rows, width] = COMPACT_SHAPE;
    if (String(shape) !== String([rows, width]) || values.length % (rows * width) !== 0) {
      throw new InputError(
        'only planes over the 34 kinds and compact observations can be permuted',
      );
    }
    // The features do not depend on the suit, so only each row's action changes.
    const result = values.slice();
    for (let at = 0; at < values.length; at += width) {
      const isAction = at % (rows * width) > 0 && values.subarray(at, at + width).some(Boolean);
      if (isAction) result[at] = this.actions[values[at]];
    }
    return result;
  }
}

function permuteRows<Values extends Uint8Array | Float32Array>(
  values: Values,
  targets: readonly number[],
  what: string,
): Values {
  const width = targets.length;
  if (!ArrayBuffer.isView(values) || values.length % width !== 0) {
    throw new InputError(`${what} are a typed array with ${width} values in each row`);
  }
  const result = values.slice() as Values;
  for (let row = 0; row < values.length; row += width) {
    for (let index = 0; index < width; index++) result[row + targets[index]] = values[row + index];
  }
  return result;
}

/** Three-player sets lack most man tiles, and suits may differ in their number of red fives. */
function keepsTileSet(rules: Rules, permutation: SuitPermutation): boolean {
  return FACES.every(
    (tile) => copiesInSet(rules, tile) === copiesInSet(rules, permutation.tile(tile)),
  );
}

/**
 * Lists the suit permutations under which the rules are invariant, starting with the identity. Only
 * sou can make all green, so sou stays fixed unless `ignoreAllGreen` is set.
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
