import { isThreePlayer } from '../rules/tile-set';
import {
  countAtRank,
  countOf,
  hasFourOfAKind,
  heldRanks,
  pairedRanks,
  unitOf,
} from '../tiles/counts';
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
import { mayDiscardAny, refusalOf, refuseAnyCall, refuseAnyRiichi, refuseRon } from './legality';
import { nextSeat, type Hand, type Table } from './state';
import { isCompletedBy } from './winning';

/** The legal actions of a seat that must act. */
export function actionsOf(table: Readonly<Table>, hand: Readonly<Hand>): Action[] {
  const actions: Action[] = [];
  const consider = (action: Action): void => {
    if (refusalOf(table, hand, action) === null) actions.push(action);
  };
  if (table.step === 'turn') {
    if (hand.drawn !== null) forEachDeclaration(table, hand, consider);
    const isFree = mayDiscardAny(table, hand);
    for (let index = 0; index < hand.tiles.length; index++) {
      if (isRepeat(hand, index)) continue;
      const discard = discardAction(hand.tiles[index], isDrawn(hand, index));
      if (isFree) actions.push(discard);
      else consider(discard);
    }
  } else if (table.offer) {
    consider(RON);
    for (const call of callsOn(kindOf(table.offer.tile))) consider(call);
    consider(PASS);
  } else consider(READY);
  return actions;
}

function isDrawn({ tiles, drawn }: Readonly<Hand>, index: number): boolean {
  return drawn !== null && index === tiles.length - 1;
}

/** Whether the tile at this index gives the same actions as the one before it. */
function isRepeat(hand: Readonly<Hand>, index: number): boolean {
  return index > 0 && hand.tiles[index] === hand.tiles[index - 1] && !isDrawn(hand, index);
}

/** Calls `consider` with each candidate declaration after a draw, legal or not. */
function forEachDeclaration(
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  consider: (action: Action) => void,
): void {
  consider(TSUMO);
  consider(NINE_TERMINALS);
  consider(SET_NORTH_ASIDE);
  const hasMelds = table.players[hand.seat].melds.length > 0;
  const mayRiichi = refuseAnyRiichi(table, hand) === null;
  if (!hasMelds && !mayRiichi && !hasFourOfAKind(hand.counts)) return;

  const quads: Kind[] = [];
  for (let index = 0; index < hand.tiles.length; index++) {
    if (isRepeat(hand, index)) continue;
    const tile = hand.tiles[index];
    if (mayRiichi) consider(riichiAction(tile, isDrawn(hand, index)));

    const kind = kindOf(tile);
    const held = countOf(hand.counts, kind);
    if (held === 1 && hasMelds && countOf(table.faceUp, kind) === 3) consider(addedKanAction(kind));
    if (held === 4 && !quads.includes(kind)) {
      quads.push(kind);
      consider(closedKanAction(kind));
    }
  }
}

/** The ranks that would make a run with two tiles of a number suit. */
function ranksForChi(suit: number): number {
  const held = heldRanks(suit);
  const below = held << 3;
  const above = held >> 3;
  return (below & (held << 6)) | (below & above) | (above & (held >> 6));
}

/**
 * The seats, as bits, that are tenpai or hold two tiles to call the offer with. No other seat can
 * claim it, so this rules most of them out at once.
 */
export function possibleClaimants(table: Readonly<Table>, hands: readonly Hand[]): number {
  const kind = kindOf(table.offer!.tile);
  const suit = suitOf(kind);
  const rank = rankOf(kind);
  const next = nextSeat(table, table.turn);
  let seats = countAtRank(ranksForChi(hands[next].counts[suit]), rank) << next;
  for (let seat = 0; seat < hands.length; seat++) {
    const { counts, waits } = hands[seat];
    if (countAtRank(counts[suit], rank) >= 2 || waits.length > 0) seats |= 1 << seat;
  }
  return seats;
}

/** Kuikae forbids seven tiles at most, so a call from a hand this long always leaves a discard. */
const ALWAYS_LEAVES_DISCARD = 10;

/**
 * Whether a seat in a call window can do anything but pass. This runs on most discards,
 * so it decides the common cases from the counts and lists the actions only for the rest.
 */
export function canClaim(table: Readonly<Table>, hand: Readonly<Hand>): boolean {
  const offer = table.offer!;
  if (isCompletedBy(hand, offer) && refuseRon(table, hand, offer) === null) return true;

  const kind = kindOf(offer.tile);
  const suit = hand.counts[suitOf(kind)];
  const mayChi =
    hand.seat === nextSeat(table, table.turn) && !isHonour(kind) && !isThreePlayer(table.rules);
  const callable = pairedRanks(suit) | (mayChi ? ranksForChi(suit) : 0);
  if ((callable & unitOf(kind)) === 0 || refuseAnyCall(table, hand) !== null) return false;
  return hand.tiles.length >= ALWAYS_LEAVES_DISCARD || actionsOf(table, hand).length > 1;
}

/** The action for a seat that fails to choose: its drawn tile, a pass, or ready. */
export function defaultActionOf(table: Readonly<Table>, hand: Readonly<Hand>): Action {
  if (table.step !== 'turn') return table.step === 'callWindow' ? PASS : READY;
  return hand.drawn !== null ? discardAction(hand.drawn, true) : actionsOf(table, hand).at(-1)!;
}
