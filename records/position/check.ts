// Checks a parsed position for the invariants that the engine assumes and never checks itself.
import { actionsOf } from '../../game/engine/legal-actions';
import {
  nextSeat,
  tilesOnTable,
  type Seat,
  type State,
  type Table,
  type TableMeld,
} from '../../game/engine/state';
import { yakumanDecidedBy } from '../../game/engine/table-effects';
import { unusedTiles } from '../../game/engine/wall';
import { InputError } from '../../game/errors';
import { checkCopies, isThreePlayer } from '../../game/rules/tile-set';
import { isWellFormed } from '../../game/score/check-win';
import { isClosed, isKan } from '../../game/tiles/meld';
import { formatTiles } from '../../game/tiles/notation';
import { NORTH, without } from '../../game/tiles/tile';

export function ensure(condition: boolean, cause: string): void {
  if (!condition) throw new InputError(`the position is impossible: ${cause}`);
}

export function checkRound(state: Readonly<State>): void {
  const { table, hands } = state;
  for (const { seat } of hands) checkPlayer(state, seat);
  checkDiscards(table);
  checkTurn(table);
  checkWall(state);
  const isStuck = table.step === 'turn' && actionsOf(table, hands[table.turn]).length === 0;
  ensure(!isStuck, `seat ${table.turn} has nothing that it may discard`);
}

function isValidMeld(table: Readonly<Table>, seat: Seat, meld: TableMeld): boolean {
  const { type, tiles, called, from, added } = meld;
  if (!isWellFormed(meld) || (added !== null) !== (type === 'addedKan')) return false;
  if (type === 'closedKan') return called === null && from === null;
  if (called === null || from === null || from === seat || from >= table.rules.seats) return false;

  const named = added === null ? [called] : [called, added];
  if (without(tiles, named).length !== tiles.length - named.length) return false;
  return type !== 'chi' || (seat === nextSeat(table, from) && !isThreePlayer(table.rules));
}

function checkPlayer({ table, hands }: Readonly<State>, seat: Seat): void {
  const player = table.players[seat];
  const { river, melds, norths, riichi, ippatsu, liabilities } = player;
  for (const meld of melds) {
    const name = `${meld.type} ${formatTiles(meld.tiles)}`;
    ensure(isValidMeld(table, seat, meld), `seat ${seat} cannot have made its ${name}`);
  }
  ensure(norths === 0 || isThreePlayer(table.rules), 'only three players set Norths aside');

  const isInRiichi = riichi !== 'none';
  ensure(
    river.filter((discard) => discard.riichi).length === Number(isInRiichi) &&
      (riichi !== 'double' || river[0].riichi) &&
      (!ippatsu || river.at(-1)?.riichi === true),
    `seat ${seat}'s riichi and ippatsu do not fit its river`,
  );
  ensure(
    !isInRiichi || (isClosed(melds) && hands[seat].waits.length > 0),
    `seat ${seat} is in riichi without a closed hand that is tenpai`,
  );
  liabilities.forEach(({ seat: liable, yaku }, index) => {
    const hasSuppliedMeld = melds.some(
      (meld) => meld.from === liable && yakumanDecidedBy(table, player, meld).includes(yaku),
    );
    const isOnly = liabilities.findIndex((other) => other.yaku === yaku) === index;
    ensure(hasSuppliedMeld && isOnly, `seat ${liable} is not liable for seat ${seat}'s ${yaku}`);
  });
}

/** Checks that the discards follow the turn order from the dealer, except after a call. */
function checkDiscards(table: Readonly<Table>): void {
  const { players, offer } = table;
  const calls = players.flatMap(({ melds }, seat) =>
    melds.filter(({ from }) => from !== null).map(({ called, from }) => ({ seat, called, from })),
  );
  const discards = players
    .flatMap(({ river }, seat) => river.map((discard, place) => ({ ...discard, seat, place })))
    .sort((a, b) => a.order - b.order);
  const lastSeat = offer?.source === 'discard' ? null : table.turn;
  const made = players.map(() => 0);

  ensure((discards[0]?.seat ?? table.turn) === table.dealer, 'the dealer plays first');
  discards.forEach(({ seat, tile, called, order, place }, index) => {
    ensure(order === index && place === made[seat]++, `discard ${index} is missing or misplaced`);
    const nextPlayer = discards[index + 1]?.seat ?? lastSeat;
    if (!called) {
      const isInTurn = nextPlayer === null || nextPlayer === nextSeat(table, seat);
      return ensure(isInTurn, `seat ${nextPlayer} cannot play after discard ${order}`);
    }
    const call = calls.findIndex(
      (call) => call.seat === nextPlayer && call.from === seat && call.called === tile,
    );
    ensure(call >= 0, `discard ${order} is called, but is in no meld of the next to play`);
    calls.splice(call, 1);
  });
  ensure(calls.length === 0, `seat ${calls[0]?.seat} has a meld without a called discard`);
}

function checkTurn(table: Readonly<Table>): void {
  const { offer, turn, turnBegan, players, discards } = table;
  const { river, melds, norths } = players[turn];
  if (!offer) {
    const isCalled = players.some(
      ({ river }) => river.at(-1)?.order === discards - 1 && river.at(-1)!.called,
    );
    const fits = {
      draw: !isCalled,
      call: isCalled && melds.length > 0 && !isKan(melds.at(-1)!),
      replacement: norths > 0 || melds.some(isKan),
    };
    return ensure(fits[turnBegan], `seat ${turn}'s turn cannot have begun with a ${turnBegan}`);
  }
  const { tile, source } = offer;
  const last = river.at(-1);
  const isOffered =
    (source === 'discard' && last?.order === discards - 1 && last.tile === tile) ||
    (source === 'north' && tile === NORTH && norths > 0) ||
    melds.some((meld) => meld.type === source && (meld.added ?? meld.tiles[0]) === tile);
  ensure(isOffered, `the offer is not seat ${turn}'s last ${source}`);
}

function checkWall({ table, hands, wall }: Readonly<State>): void {
  const { rules, kans, doraIndicators, offer, tilesLeft } = table;
  const awaitsReplacement = offer !== null && offer.source !== 'discard';
  ensure(tilesLeft >= Number(awaitsReplacement), 'more tiles are drawn than the wall has');
  ensure(kans <= 4, 'there are more than four kans');
  // A kan's indicator may wait until its call window closes, and an open kan's until the discard.
  const due =
    offer?.source === 'discard' ? kans + 1 : Math.max(1, kans - Number(awaitsReplacement));
  const [min, max] = rules.kanDora ? [due, kans + 1] : [1, 1];
  const shown = doraIndicators.length;
  ensure(shown >= min && shown <= max, `${shown} indicators do not fit ${kans} kans`);
  checkCopies(rules, wall);
  const inPlay = [...tilesOnTable(table), ...hands.flatMap(({ tiles }) => tiles)];
  const surplus = without([...inPlay, ...unusedTiles(wall, table)], wall);
  ensure(surplus.length === 0, `${formatTiles(surplus)} is both in play and still in the wall`);
}
