import { InputError, quote } from '../errors';
import { formatTile, parseTiles } from '../tiles/notation';
import { actionInfo, findAction, isAction, type Action, type ActionType } from './actions';

const LONGEST_TEXT = 40;

/** Writes `discard m0`, `riichi p3 drawn`, `chi p4 p5`, `closedKan z1`, `ron` and so on. */
export function formatAction(action: Action): string {
  if (!isAction(action)) throw new InputError(`${quote(action)} is not an action`);
  const { type, tiles, drawn } = actionInfo(action);
  return [type, ...tiles.map(formatTile), ...(drawn ? ['drawn'] : [])].join(' ');
}

/** Reads what formatAction writes. A call's two tiles may come in either order. */
export function parseAction(text: string): Action {
  const isShortText = typeof text === 'string' && text.length <= LONGEST_TEXT;
  const [type, ...words] = isShortText ? text.trim().split(/\s+/) : [''];
  const drawn = words.at(-1) === 'drawn';
  const tiles = (drawn ? words.slice(0, -1) : words).flatMap(parseTiles);
  const action = findAction(type as ActionType, tiles, drawn);
  if (action !== undefined) return action;
  throw new InputError(
    `${quote(text)} is not an action such as "discard m5", "discard m5 drawn", "chi p4 p5" or "pass"`,
  );
}
