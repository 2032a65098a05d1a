// Copies that share nothing, unlike a clone, and so are safe with code that changes what is readonly.
import { cloneHand, cloneTable } from './clone';
import type { Hand, Table } from './state';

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
