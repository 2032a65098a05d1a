import { copyCounts } from '../tiles/counts';
import { bySeat, type Hand, type Player, type State, type Table } from './state';

// Fields are listed, not spread: copies then keep one hidden class, and stay fast to read.

function clonePlayer(player: Readonly<Player>): Player {
  return {
    score: player.score,
    river: player.river.slice(),
    melds: player.melds,
    norths: player.norths,
    riichi: player.riichi,
    ippatsu: player.ippatsu,
    liabilities: player.liabilities,
  };
}

export function cloneTable(table: Readonly<Table>, rules = table.rules): Table {
  return {
    rules,
    step: table.step,
    decision: table.decision,
    wind: table.wind,
    dealer: table.dealer,
    honba: table.honba,
    sticks: table.sticks,
    turn: table.turn,
    turnBegan: table.turnBegan,
    offer: table.offer,
    tilesLeft: table.tilesLeft,
    discards: table.discards,
    kans: table.kans,
    replacements: table.replacements,
    interrupted: table.interrupted,
    doraIndicators: table.doraIndicators,
    faceUp: copyCounts(table.faceUp),
    players: bySeat(table.rules, (seat) => clonePlayer(table.players[seat])),
    result: table.result,
  };
}

export function cloneHand(hand: Readonly<Hand>): Hand {
  return {
    seat: hand.seat,
    tiles: hand.tiles.slice(),
    drawn: hand.drawn,
    counts: copyCounts(hand.counts),
    waits: hand.waits,
    missedWin: hand.missedWin,
  };
}

export function clone(state: Readonly<State>): State {
  return {
    table: cloneTable(state.table),
    hands: bySeat(state.table.rules, (seat) => cloneHand(state.hands[seat])),
    wall: state.wall,
    key: state.key,
    waiting: state.waiting,
    claims: state.claims,
  };
}

// The copies below share nothing, so they are safe with code that changes what is readonly.

/** For plain JSON. */
export function deepCopy<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(deepCopy) as Value;
  const copy = { ...value };
  for (const field in copy) {
    if (typeof copy[field] === 'object') copy[field] = deepCopy(copy[field]);
  }
  return copy;
}

export function detachedTable(original: Readonly<Table>): Table {
  const { rules } = original;
  const table = cloneTable(original, {
    ...rules,
    redFives: [...rules.redFives],
    uma: [...rules.uma],
  });
  table.offer = table.offer && { ...table.offer };
  table.doraIndicators = table.doraIndicators.slice();
  table.result = deepCopy(table.result);
  for (const player of table.players) {
    player.river = player.river.map(({ tile, drawn, riichi, called, order }) => ({
      tile,
      drawn,
      riichi,
      called,
      order,
    }));
    player.melds = player.melds.map((meld) => ({ ...meld, tiles: meld.tiles.slice() }));
    player.liabilities = deepCopy(player.liabilities);
  }
  return table;
}

export function detachedHand(original: Readonly<Hand>): Hand {
  const hand = cloneHand(original);
  hand.waits = hand.waits.slice();
  return hand;
}
