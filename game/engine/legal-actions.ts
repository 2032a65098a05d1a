import { isThreePlayer } from '../rules/tile-set';
import { countAtRank, countOf, heldRanks, unitOf } from '../tiles/counts';
import { isHonour, kindOf, rankOf, suitOf, type Kind } from '../tiles/tile';
import {
  NINE_TERMINALS,
  PASS,
  READY,
  RON,
  SET_NORTH_ASIDE,
  TSUMO,
  addedKanAction,
  callsOn,
  closedKanAction,
  discardAction,
  riichiAction,
  type Action,
} from './actions';
import { refusalOf, refuseAnyCall, refuseAnyRiichi, refuseRon } from './legality';
import { nextSeat, type Hand, type Table } from './state';

/** All that a seat may do, given that it is asked to act. */
export function actionsOf(table: Readonly<Table>, hand: Readonly<Hand>): Action[] {
  return candidates(table, hand).filter((action) => refusalOf(table, hand, action) === null);
}

function candidates(table: Readonly<Table>, hand: Readonly<Hand>): Action[] {
  if (table.step === 'turn') return turnCandidates(table, hand);
  return table.offer ? [RON, ...callsOn(kindOf(table.offer.tile)), PASS] : [READY];
}

function turnCandidates(table: Readonly<Table>, hand: Readonly<Hand>): Action[] {
  const { tiles } = hand;
  const hasMelds = table.players[hand.seat].melds.length > 0;
  const mayRiichi = refuseAnyRiichi(table, hand) === null;
  const actions = [TSUMO, NINE_TERMINALS, SET_NORTH_ASIDE];
  const discards: Action[] = [];

  for (let index = 0; index < tiles.length; index++) {
    const tile = tiles[index];
    const drawn = hand.drawn !== null && index === tiles.length - 1;
    if (!drawn && index > 0 && tile === tiles[index - 1]) continue;
    discards.push(discardAction(tile, drawn));
    if (mayRiichi) actions.push(riichiAction(tile, drawn));

    const kind = kindOf(tile);
    const held = countOf(hand.counts, kind);
    if (held === 1 && hasMelds) actions.push(addedKanAction(kind));
    if (held === 4 && !actions.includes(closedKanAction(kind))) actions.push(closedKanAction(kind));
  }
  for (const discard of discards) actions.push(discard);
  return actions;
}

/** Whether a suit holds two tiles that make a run with this kind. */
function hasNeighbours(suit: number, kind: Kind): boolean {
  const held = heldRanks(suit);
  const below = held << 3;
  const above = held >> 3;
  return (((below & (held << 6)) | (below & above) | (above & (held >> 6))) & unitOf(kind)) !== 0;
}

/** Kuikae bars seven tiles at most, so a call from a hand this long always leaves a discard. */
const ALWAYS_LEAVES_DISCARD = 10;

/**
 * Whether a seat in a call window can do anything but pass. It is asked three times a discard,
 * so it answers the usual cases from the counts and lists the actions only for the rest.
 */
export function canClaim(table: Readonly<Table>, hand: Readonly<Hand>): boolean {
  const offer = table.offer!;
  if (hand.waits.length > 0 && refuseRon(table, hand, offer) === null) return true;

  const kind = kindOf(offer.tile);
  const suit = hand.counts[suitOf(kind)];
  const hasTiles =
    countAtRank(suit, rankOf(kind)) >= 2 ||
    (hand.seat === nextSeat(table, table.turn) &&
      hasNeighbours(suit, kind) &&
      !isHonour(kind) &&
      !isThreePlayer(table.rules));
  if (!hasTiles || refuseAnyCall(table, hand) !== null) return false;
  return hand.tiles.length >= ALWAYS_LEAVES_DISCARD || actionsOf(table, hand).length > 1;
}

/** What is played for a seat that fails to choose: its drawn tile, a pass, or ready. */
export function defaultActionOf(table: Readonly<Table>, hand: Readonly<Hand>): Action {
  if (table.step !== 'turn') return table.step === 'callWindow' ? PASS : READY;
  return hand.drawn !== null ? discardAction(hand.drawn, true) : actionsOf(table, hand).at(-1)!;
}
