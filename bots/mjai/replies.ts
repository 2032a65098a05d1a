// Converts between actions and mjai replies.
import * as z from 'zod';
import {
  NINE_TERMINALS,
  PASS,
  RON,
  SET_NORTH_ASIDE,
  TSUMO,
  actionInfo,
  discardAction,
  findAction,
  riichiAction,
  type Action,
} from '../../game/engine/actions';
import { refuseAnyRiichi } from '../../game/engine/legality';
import { ponOf } from '../../game/engine/melds';
import { REFUSALS } from '../../game/engine/refusals';
import type { Seat } from '../../game/engine/state';
import { isLegal, legalActions, whyIllegal, type SeatView } from '../../game/engine/view';
import { InputError, quote } from '../../game/errors';
import type { MeldType } from '../../game/tiles/meld';
import { NORTH, isFive, kindOf, suitOf, type Tile } from '../../game/tiles/tile';
import { messageSchema, tile, tiles } from '../../records/mjai/messages';
import {
  DRAW_NAMES,
  MELD_NAMES,
  NORTH_NAMES,
  mjaiTile,
  type MjaiMessage,
} from '../../records/mjai/vocabulary';
import { withoutNulls } from '../../records/schemas';
import { parseWith } from '../../records/validation';

export const NONE: MjaiMessage = { type: 'none' };

export function isNorth(type: string): boolean {
  return NORTH_NAMES.some((name) => name === type);
}

/** Whether a seat can ever reply to this type of message with something other than `none`. */
export function isAnswerable({ type, actor }: MjaiMessage, seat: Seat): boolean {
  return actor === seat
    ? type === 'tsumo' || type === 'chi' || type === 'pon' || type === 'reach'
    : type === 'dahai' || type === 'kakan' || type === 'ankan' || isNorth(type);
}

export function toDiscardReply({ seat }: SeatView, action: Action): MjaiMessage {
  const { tiles, drawn } = actionInfo(action);
  return { type: 'dahai', actor: seat, pai: mjaiTile(tiles[0]), tsumogiri: drawn };
}

/** `actionTiles` are the two tiles from the hand for a chi or pon, or the one kind of a kan. */
function toMeldReply(view: SeatView, meld: MeldType, actionTiles: readonly Tile[]): MjaiMessage {
  const { seat: actor, table, hand } = view;
  const type = MELD_NAMES[meld];
  const isOfKind = (held: Tile): boolean => kindOf(held) === actionTiles[0];
  const own = actionTiles.length === 2 ? actionTiles : hand.tiles.filter(isOfKind);
  const consumed = own.map(mjaiTile);
  if (meld === 'closedKan') return { type, actor, consumed };
  if (meld !== 'addedKan') {
    return { type, actor, target: table.turn, pai: mjaiTile(table.offer!.tile), consumed };
  }
  const pon = ponOf(table, hand, actionTiles[0])!;
  return { type, actor, pai: consumed[0], consumed: pon.tiles.map(mjaiTile) };
}

/** The action must be legal. A riichi's discard is a second reply: see `toDiscardReply`. */
export function toReply(view: SeatView, action: Action): MjaiMessage {
  const { seat: actor, table, hand } = view;
  const info = actionInfo(action);
  switch (info.type) {
    case 'pass':
      return NONE;
    case 'discard':
      return toDiscardReply(view, action);
    case 'riichi':
      return { type: 'reach', actor };
    case 'tsumo':
    case 'ron': {
      const pai = mjaiTile(table.offer ? table.offer.tile : hand.drawn);
      return { type: 'hora', actor, target: table.turn, pai };
    }
    case 'north':
      return { type: NORTH_NAMES[0], actor, pai: mjaiTile(NORTH) };
    case 'nineTerminals':
      return { type: 'ryukyoku', actor, reason: DRAW_NAMES.nineTerminals![0] };
    default:
      return toMeldReply(view, info.type as MeldType, info.tiles);
  }
}

/** The field `possible_actions`: every legal reply but discards and `none`. */
export function possibleActions(view: SeatView): MjaiMessage[] {
  const actions = legalActions(view);
  const riichi = actions.find((action) => actionInfo(action).type === 'riichi');
  const isListed = (action: Action): boolean =>
    action === riichi || !['discard', 'riichi', 'pass'].includes(actionInfo(action).type);
  return actions.filter(isListed).map((action) => toReply(view, action));
}

/** The field `cannot_dahai`: the tiles that may not be discarded after a call, or with a riichi. */
export function forbiddenDiscards(view: SeatView, isRiichi: boolean): string[] {
  const actionOf = isRiichi ? riichiAction : discardAction;
  const isForbidden = (held: Tile): boolean =>
    !isLegal(view, actionOf(held, false)) && !isLegal(view, actionOf(held, true));
  return [...new Set(view.hand.tiles)].filter(isForbidden).map(mjaiTile);
}

const actor = z.int().optional();
const target = z.int().optional();

/** Some programs omit the fields that have only one possible value. */
const replySchema = z.discriminatedUnion(
  'type',
  [
    messageSchema('none', {}),
    messageSchema(['reach', 'ryukyoku', ...NORTH_NAMES], { actor }),
    messageSchema('dahai', { actor, pai: tile, tsumogiri: z.boolean().optional() }),
    messageSchema(['chi', 'pon', 'daiminkan'], { actor, target, pai: tile, consumed: tiles }),
    messageSchema('kakan', { actor, pai: tile, consumed: tiles }),
    messageSchema('ankan', { actor, consumed: tiles }),
    messageSchema('hora', { actor, target, pai: tile.optional() }),
  ],
  { error: 'expected an object whose type is an action or "none"' },
);

type Reply = z.output<typeof replySchema>;

function replyToAction(view: SeatView, reply: Reply, isRiichi: boolean): Action | undefined {
  switch (reply.type) {
    case 'dahai': {
      const isDrawn = reply.tsumogiri ?? reply.pai === view.hand.drawn;
      return (isRiichi ? riichiAction : discardAction)(reply.pai, isDrawn);
    }
    case 'chi':
    case 'pon':
      return findAction(reply.type, reply.consumed);
    case 'daiminkan':
      return findAction('openKan', [reply.pai]);
    case 'kakan':
      return findAction('addedKan', [reply.pai]);
    case 'ankan':
      return findAction('closedKan', reply.consumed.slice(0, 1));
    case 'hora':
      return view.table.step === 'turn' ? TSUMO : RON;
    case 'nukidora':
    case 'kita':
      return SET_NORTH_ASIDE;
    case 'ryukyoku':
      return NINE_TERMINALS;
    default:
      return PASS;
  }
}

/** The first field that both messages have, with different values. `consumed` is unordered. */
export function findMismatch(reply: MjaiMessage, expected: MjaiMessage): string | undefined {
  const text = (value: unknown): string => {
    if (Array.isArray(value)) return JSON.stringify(value.toSorted());
    return typeof value === 'string' && isNorth(value) ? 'north' : JSON.stringify(value);
  };
  return ['type', 'actor', 'target', 'pai', 'consumed'].find(
    (field) => field in reply && field in expected && text(reply[field]) !== text(expected[field]),
  );
}

function checkFieldsMatch(reply: MjaiMessage, expected: MjaiMessage): void {
  const field = findMismatch(reply, expected);
  if (field) throw new InputError(`${field} must be ${quote(expected[field])}`);
}

/** Whether the reply is `reach`. Throws an InputError if it is, and riichi is illegal. */
export function declaresRiichi(view: SeatView, value: unknown): boolean {
  if ((value as MjaiMessage | null)?.type !== 'reach') return false;
  const { seat, table, hand } = view;
  checkFieldsMatch(value as MjaiMessage, { type: 'reach', actor: seat });
  const hasDrawn = table.step === 'turn' && hand.drawn !== null;
  const code = hasDrawn ? refuseAnyRiichi(table, hand) : 'wrongStep';
  if (code) throw new InputError(`riichi is illegal: ${REFUSALS[code]}`);
  return true;
}

/** In a kan of fives Mortal always names one red tile, however many the rules have. */
function mayMisnameFives({ table }: SeatView, action: Action): boolean {
  const { type, tiles } = actionInfo(action);
  return type.endsWith('Kan') && isFive(tiles[0]) && table.rules.redFives[suitOf(tiles[0])] !== 1;
}

/** Returns a reply's legal action, or throws an InputError. For `reach`, see `declaresRiichi`. */
export function parseReply(view: SeatView, value: unknown, isRiichi = false): Action {
  const stated = withoutNulls(value) as MjaiMessage;
  const reply = parseWith(replySchema, stated);
  if (isRiichi && reply.type !== 'dahai') throw new InputError('reach must be followed by dahai');
  if (reply.type === 'none' && view.table.step === 'turn') {
    throw new InputError('a seat cannot pass on its own turn');
  }

  const action = replyToAction(view, reply, isRiichi);
  if (action === undefined) throw new InputError(`those tiles make no ${reply.type}`);
  const refusal = whyIllegal(view, action);
  if (refusal?.code === 'onlyDrawn') {
    throw new InputError('the only such tile is the one just drawn, so tsumogiri must be true');
  }
  if (refusal) throw new InputError(refusal.message);
  const expected = isRiichi ? toDiscardReply(view, action) : toReply(view, action);
  const { pai, consumed } = expected;
  checkFieldsMatch(mayMisnameFives(view, action) ? { ...stated, pai, consumed } : stated, expected);
  return action;
}
