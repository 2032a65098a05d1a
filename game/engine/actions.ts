import { InputError, quote } from '../errors';
import { completesSet } from '../tiles/meld';
import { formatTile, parseTiles } from '../tiles/notation';
import {
  FACES,
  KINDS,
  facesOf,
  isHonour,
  kindOf,
  rankOf,
  sortTiles,
  type Kind,
  type Tile,
} from '../tiles/tile';

/** A number below ACTION_COUNT. The numbering is fixed, so it may be stored or learnt. */
export type Action = number;

/** The type of an action. */
export type ActionType =
  // On one's own turn
  | 'discard'
  | 'riichi'
  | 'closedKan'
  | 'addedKan'
  | 'north'
  | 'tsumo'
  | 'nineTerminals'
  // In a call window
  | 'pass'
  | 'chi'
  | 'pon'
  | 'openKan'
  | 'ron'
  // Before a deal and after a result
  | 'ready';

/** An action's type and tiles. */
export interface ActionInfo {
  readonly type: ActionType;
  /** The tile to discard, the two hand tiles of a chi or pon, or the kind of a kan. */
  readonly tiles: readonly Tile[];
  /** A discard or riichi with the tile just drawn, rather than an equal one from the hand. */
  readonly drawn: boolean;
}

const actions: ActionInfo[] = [];

function define(type: ActionType, tiles: readonly Tile[] = [], drawn = false): Action {
  return actions.push({ type, tiles, drawn }) - 1;
}

/** Every different pair of faces of these two kinds. */
function facePairs(first: Kind, second: Kind): Tile[][] {
  const pairs = facesOf(first).flatMap((a) => facesOf(second).map((b) => [a, b]));
  return pairs.filter(([a, b]) => first !== second || a <= b);
}

const DISCARDS = [false, true].map((drawn) =>
  FACES.map((tile) => define('discard', [tile], drawn)),
);
const RIICHIS = [false, true].map((drawn) => FACES.map((tile) => define('riichi', [tile], drawn)));
const CHIS = [1, 2].flatMap((gap) =>
  KINDS.filter((low) => !isHonour(low) && rankOf(low) + gap <= 8)
    .flatMap((low) => facePairs(low, low + gap))
    .map((tiles) => define('chi', tiles)),
);
const PONS = KINDS.map((kind) => facePairs(kind, kind).map((tiles) => define('pon', tiles)));
const OPEN_KANS = KINDS.map((kind) => define('openKan', [kind]));
const CLOSED_KANS = KINDS.map((kind) => define('closedKan', [kind]));
const ADDED_KANS = KINDS.map((kind) => define('addedKan', [kind]));

/** Wins on the tile just drawn. */
export const TSUMO: Action = define('tsumo');
/** Wins on another player's tile. */
export const RON: Action = define('ron');
/** Declines to call or win on the offered tile. */
export const PASS: Action = define('pass');
/** Aborts the round on a first turn with nine kinds of terminals and honours. */
export const NINE_TERMINALS: Action = define('nineTerminals');
/** Sets a North aside for a replacement tile, with three players. */
export const SET_NORTH_ASIDE: Action = define('north');
/** Signals that a seat is ready for the deal, or has seen the result. */
export const READY: Action = define('ready');

/** How many different actions there are. */
export const ACTION_COUNT = actions.length;

export function isAction(value: unknown): value is Action {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) < actions.length;
}

export function checkedAction(value: Action): Action {
  if (isAction(value)) return value;
  throw new InputError(`${quote(value)} is not an action`);
}

export function actionInfo(action: Action): ActionInfo {
  return actions[action];
}

/** Users get frozen copies. The engine does not, because V8 reads a frozen array slowly. */
const FROZEN_ACTIONS = actions.map(({ type, tiles, drawn }): ActionInfo =>
  Object.freeze({ type, tiles: Object.freeze([...tiles]), drawn }),
);

export function frozenActionInfo(action: Action): ActionInfo {
  return FROZEN_ACTIONS[checkedAction(action)];
}

export function discardAction(tile: Tile, drawn: boolean): Action {
  return DISCARDS[drawn ? 1 : 0][tile];
}

export function riichiAction(tile: Tile, drawn: boolean): Action {
  return RIICHIS[drawn ? 1 : 0][tile];
}

export function closedKanAction(kind: Kind): Action {
  return CLOSED_KANS[kind];
}

export function addedKanAction(kind: Kind): Action {
  return ADDED_KANS[kind];
}

const keyOf = ({ type, tiles, drawn }: ActionInfo): string => `${type} ${tiles.join()} ${drawn}`;
const ACTIONS_BY_KEY = new Map(actions.map((info, action) => [keyOf(info), action]));

/** The action that does this, if there is one. A kan may be named by any one of its tiles. */
export function findAction(
  type: ActionType,
  tiles: readonly Tile[] = [],
  drawn = false,
): Action | undefined {
  const named = type.endsWith('Kan') ? tiles.map(kindOf) : sortTiles(tiles);
  return ACTIONS_BY_KEY.get(keyOf({ type, tiles: named, drawn }));
}

function completesRun(chi: Action, kind: Kind): boolean {
  const { tiles } = actions[chi];
  return completesSet(kindOf(tiles[0]), kindOf(tiles[1]), kind);
}

const CHIS_BY_KIND = KINDS.map((kind) => CHIS.filter((chi) => completesRun(chi, kind)));
const CALLS_BY_KIND = KINDS.map((kind) => [...PONS[kind], OPEN_KANS[kind], ...CHIS_BY_KIND[kind]]);

/** Every pon, kan and chi that can call a discard of this kind. */
export function callsOn(kind: Kind): readonly Action[] {
  return CALLS_BY_KIND[kind];
}

const MAX_TEXT_LENGTH = 40;

/** Writes `discard m0`, `riichi p3 drawn`, `chi p4 p5`, `closedKan z1`, `ron` and so on. */
export function formatAction(action: Action): string {
  const { type, tiles, drawn } = actionInfo(checkedAction(action));
  return [type, ...tiles.map(formatTile), ...(drawn ? ['drawn'] : [])].join(' ');
}

/** Reads what formatAction writes. A call's two tiles may come in either order. */
export function parseAction(text: string): Action {
  const isShortText = typeof text === 'string' && text.length <= MAX_TEXT_LENGTH;
  const [type, ...words] = isShortText ? text.trim().split(/\s+/) : [''];
  const drawn = words.at(-1) === 'drawn';
  const tiles = (drawn ? words.slice(0, -1) : words).flatMap(parseTiles);
  const action = findAction(type as ActionType, tiles, drawn);
  if (action !== undefined) return action;
  throw new InputError(
    `${quote(text)} is not an action such as "discard m5", "discard m5 drawn", "chi p4 p5" or "pass"`,
  );
}

/** Discarding the drawn tile, or an equal one from the hand, counts as the same choice. */
export function isSameChoice(first: Action, second: Action): boolean {
  const [a, b] = [actionInfo(first), actionInfo(second)];
  return a.type === b.type && a.tiles.join() === b.tiles.join();
}
