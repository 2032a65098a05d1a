// Completes the rivers of a one-line position, so that each has the length that its turn implies.
import { isThreePlayer } from '../../game/rules/tile-set';
import { isKan, meldKind } from '../../game/tiles/meld';
import { formatTile } from '../../game/tiles/notation';
import { NORTH, kindOf, without, type Tile, type Wind } from '../../game/tiles/tile';
import type { Filler } from './filler';
import {
  WIND_LETTERS,
  type StatedDiscard,
  type StatedMeld,
  type StatedPosition,
} from './line-syntax';
import { positionError } from './messages';

/** The discards that a position states or implies, by seat wind. */
export interface KnownDiscards {
  /** The player whose turn it is, or whose tile is on offer. */
  readonly current: Wind;
  /** The end of each river. */
  readonly latest: readonly StatedDiscard[][];
  /** The called tiles of the melds that no stated discard accounts for. */
  readonly implied: readonly StatedDiscard[][];
}

const discardOf = (tile: Tile, caller: Wind | null = null): StatedDiscard => ({
  tile,
  drawn: false,
  riichi: false,
  caller,
});

const leftOf = (wind: Wind, seats: number): Wind => (wind + seats - 1) % seats;

/** A meld's tiles when it was called, which leaves out the tile of an added kan. */
export function tilesAtCall({ tiles, added }: StatedMeld): Tile[] {
  return without(tiles, added === null ? [] : [added]);
}

/** The first of a player's melds that can have called this discard of `from`. */
export function findCall(
  melds: readonly StatedMeld[],
  { tile, caller }: StatedDiscard,
  from: Wind,
  seats: number,
): StatedMeld {
  const found = melds.find(
    (meld) =>
      meld.type !== 'closedKan' &&
      (meld.called === null ? tilesAtCall(meld).includes(tile) : meld.called === tile) &&
      (meld.type === 'chi' ? from === leftOf(caller!, seats) : from !== caller),
  );
  if (found) return found;
  const players = { player: WIND_LETTERS[caller!], from: WIND_LETTERS[from] };
  throw positionError('positionNoMeld', { ...players, tile: formatTile(tile) });
}

export function knownDiscards(position: StatedPosition): KnownDiscards {
  const { rules, players, seatWind, offered, after } = position;
  const latest = players.map(({ river }) => [...river]);
  const current = offered === null ? seatWind : offeringPlayer(position, offered);
  if (offered !== null && after !== 'chankan' && !endsWith(latest[current], offered)) {
    latest[current].push(discardOf(offered));
  }

  const unmatched = players.map(({ melds }) => melds.filter(({ type }) => type !== 'closedKan'));
  latest.forEach((river, from) => {
    for (const discard of river.filter(({ caller }) => caller !== null)) {
      const melds = unmatched[discard.caller!];
      melds.splice(melds.indexOf(findCall(melds, discard, from, rules.seats)), 1);
    }
  });
  const implied = players.map((): StatedDiscard[] => []);
  unmatched.forEach((melds, caller) => {
    for (const meld of melds) {
      const [from, tile] = impliedCall(position, meld, caller);
      const isJustCalled = after === 'called' && meld === players[seatWind].melds.at(-1);
      (isJustCalled ? latest : implied)[from].push(discardOf(tile, caller));
    }
  });
  return { current, latest, implied };
}

/** A meld comes from the left, except that an invented discard must not make the hand furiten. */
function impliedCall(position: StatedPosition, meld: StatedMeld, caller: Wind): [Wind, Tile] {
  const { rules, seatWind, waits } = position;
  const left = leftOf(caller, rules.seats);
  const tiles = tilesAtCall(meld);
  const tile = meld.called ?? tiles.find((one) => !waits.includes(kindOf(one))) ?? tiles[0];
  return [left === seatWind && meld.type !== 'chi' ? leftOf(left, rules.seats) : left, tile];
}

function endsWith(river: readonly StatedDiscard[], tile: Tile): boolean {
  return river.at(-1)?.tile === tile && river.at(-1)!.caller === null;
}

/** Without `from`, the nearest player on the left who shows the tile, or else the left player. */
function offeringPlayer(position: StatedPosition, tile: Tile): Wind {
  const { rules, players, seatWind, from, after } = position;
  const showsTile = (wind: Wind): boolean => {
    const { river, melds, norths } = players[wind];
    if (after !== 'chankan') return endsWith(river, tile);
    const isNorth = tile === NORTH && norths > 0 && isThreePlayer(rules);
    return isNorth || melds.some((meld) => isKan(meld) && meldKind(meld) === kindOf(tile));
  };
  const others = players
    .slice(1)
    .map((_, index) => leftOf(seatWind - index + rules.seats, rules.seats));
  const wind = from ?? others.find(showsTile) ?? others[0];
  if (wind === seatWind) throw positionError('positionOwnOffer');
  if (after !== 'chankan' || showsTile(wind)) return wind;
  throw positionError('positionNoKan', { player: WIND_LETTERS[wind], tile: formatTile(tile) });
}

/** The length of each river once the turn has passed the dealer `laps` more times. */
export function riverLengths(
  position: StatedPosition,
  known: KnownDiscards,
  laps: number,
): number[] {
  const { rules, offered, after } = position;
  const lengths = known.latest.map((_, wind) => laps + Number(wind < known.current));
  if (offered !== null && after !== 'chankan') lengths[known.current]++;
  known.latest.forEach((river, from) => {
    for (const { caller } of [...known.implied[from], ...river]) {
      if (caller === null) continue;
      for (let skipped = leftOf(caller, rules.seats); skipped !== from;) {
        lengths[skipped]--;
        skipped = leftOf(skipped, rules.seats);
      }
    }
  });
  return lengths;
}

/** Pads each river at its start, and marks each riichi. Null if these lengths are too short. */
export function fillRivers(
  position: StatedPosition,
  { current, latest, implied }: KnownDiscards,
  lengths: readonly number[],
  filler: Filler,
): StatedDiscard[][] | null {
  const missing = lengths.map(
    (length, wind) => length - latest[wind].length - implied[wind].length,
  );
  if (missing.some((count) => count < 0)) return null;
  const rivers = missing.map((): StatedDiscard[] => []);
  for (let index = 0; index < Math.max(...missing); index++) {
    for (const [wind, river] of rivers.entries()) {
      if (index < missing[wind]) river.push(discardOf(filler.discard()));
    }
  }

  for (const [wind, river] of rivers.entries()) {
    // Calls leave the first discards to a double riichi, if the river has room.
    river.splice(Number(river.length > 1), 0, ...implied[wind].map((one) => ({ ...one })));
    river.push(...latest[wind].map((one) => ({ ...one })));
    const { riichi, ippatsu } = position.players[wind];
    if (riichi === 'none' || river.some((discard) => discard.riichi)) continue;
    const isOffering =
      wind === current && position.offered !== null && position.after !== 'chankan';
    const last = river.length - 1 - Number(isOffering);
    if (last < 0) return null;
    river[riichi === 'double' ? 0 : Math.max(0, last - Number(ippatsu === false))].riichi = true;
  }
  return rivers;
}
