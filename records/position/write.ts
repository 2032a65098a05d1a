import { formatAction } from '../../game/engine/actions';
import { waitingSeats } from '../../game/engine/engine';
import type { Discard, Hand, Offer, Player, State, Table } from '../../game/engine/state';
import { DEPOSIT } from '../../game/engine/table-effects';
import { InputError } from '../../game/errors';
import { isKan, meldKind } from '../../game/tiles/meld';
import { formatTile, formatTiles } from '../../game/tiles/notation';
import { NORTH, kindOf, type Tile } from '../../game/tiles/tile';
import { POSITION_FORMAT, POSITION_VERSION } from './format';

const tileText = (tile: Tile | null): string | null => (tile === null ? null : formatTile(tile));

function discardText(discard: Discard): string {
  const marks = (['drawn', 'riichi', 'called'] as const).filter((mark) => discard[mark]);
  return [discard.order, formatTile(discard.tile), ...marks].join(' ');
}

function playerJson(player: Readonly<Player>, hand: Readonly<Hand>, gain: number): object {
  return {
    score: player.score - gain,
    hand: formatTiles(hand.drawn === null ? hand.tiles : hand.tiles.slice(0, -1)),
    drawn: tileText(hand.drawn),
    missedWin: hand.missedWin,
    river: player.river.map(discardText),
    melds: player.melds.map(({ type, tiles, called, from, added }) => ({
      type,
      tiles: formatTiles(tiles),
      called: tileText(called),
      from,
      added: tileText(added),
    })),
    norths: player.norths,
    riichi: player.riichi,
    ippatsu: player.ippatsu,
    liabilities: player.liabilities,
  };
}

/** Reconstructs the offer that the round's result cleared from the table. */
function lastOffer({ table, hands }: Readonly<State>): Offer | null {
  const { players, turn, discards, result } = table;
  if (hands[turn].drawn !== null) return null;
  const discard = players[turn].river.at(-1);
  if (discard?.order === discards - 1) return { tile: discard.tile, source: 'discard' };

  // A kan or North was robbed, and every hand that is shown waits for its tile.
  const won = result!.winners[0]?.hand.tiles.at(-1);
  const isRobbed = (tile: Tile): boolean =>
    won === undefined
      ? hands.every(({ seat, waits }) => seat === turn || waits.includes(kindOf(tile)))
      : kindOf(tile) === kindOf(won);
  const kan = players[turn].melds.find((meld) => isKan(meld) && isRobbed(meldKind(meld)));
  if (!kan) return { tile: NORTH, source: 'north' };
  return kan.added === null
    ? { tile: kan.tiles[0], source: 'closedKan' }
    : { tile: kan.added, source: 'addedKan' };
}

function sticksBeforeResult({ sticks, result }: Readonly<Table>): number {
  return sticks + (result?.deltas.reduce((sum, delta) => sum + delta) ?? 0) / DEPOSIT;
}

/**
 * Formats a full state as one line of JSON, including the hidden tiles and the key. A finished
 * round is written as it stood just before its result, with how it ended; `parsePosition` settles
 * it again.
 */
export function formatPosition(state: Readonly<State>): string {
  if (!state?.hands) throw new InputError('formatPosition takes a full state, not a view');
  const { table, hands, key } = state;
  const { result } = table;
  const offer = result ? lastOffer(state) : table.offer;
  return JSON.stringify({
    format: POSITION_FORMAT,
    version: POSITION_VERSION,
    rules: table.rules,
    key: key && key.map((word) => (word >>> 0).toString(16).padStart(8, '0')).join(''),
    wind: table.wind,
    dealer: table.dealer,
    honba: table.honba,
    sticks: sticksBeforeResult(table),
    step: table.step,
    decision: table.decision,
    turn: table.turn,
    turnBegan: table.turnBegan,
    offer: offer && { tile: formatTile(offer.tile), source: offer.source },
    waiting: waitingSeats(state),
    claims: state.claims.map(({ seat, action }) => ({ seat, action: formatAction(action) })),
    ending: result && { reason: result.reason, winners: result.winners.map(({ seat }) => seat) },
    wall: formatTiles(state.wall),
    indicators: table.doraIndicators.length,
    players: table.players.map((player, seat) =>
      playerJson(player, hands[seat], result?.deltas[seat] ?? 0),
    ),
  });
}
