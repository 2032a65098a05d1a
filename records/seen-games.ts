// The set of games that a command has read, packed into integers so that millions fit in memory.
import type { Seat } from '../game/engine/state';
import { grown } from '../game/typed-arrays';
import {
  hasFlag,
  holdsRound,
  isSamePlay,
  isSameTable,
  showsHand,
  type GameIdentity,
} from './identity';
import { recordError } from './messages';

/**
 * - `new`: no earlier record is of this game, or this is the first that has its result.
 * - `fuller`: earlier records are of this game, but each lacks rounds or hands that this one has.
 * - `copy`: an earlier record holds everything that this one does.
 */
export type Sighting = 'new' | 'fuller' | 'copy';

interface Row extends GameIdentity {
  /** The offset of the first row of the same game. */
  readonly game: number;
}

/** A row's words are its length, `game`, `rotation` and `flags`, the hands, names and rounds. */
const [NAMES_OFFSET, ROUNDS_OFFSET] = [5, 9];
const ROTATION_BITS = 3;
/** In base64, the rows of this many real games still fit in one string. */
const MAX_ROWS = 4_000_000;

function compare(rows: readonly Row[], added: GameIdentity): Sighting {
  const isFinished = (one: GameIdentity): boolean => hasFlag(one, 'finished');
  if (rows.length === 0 || (isFinished(added) && !rows.some(isFinished))) return 'new';
  const holdsAll = (row: Row): boolean =>
    [0, 1, 2, 3].every((seat) => showsHand(row, seat) || !showsHand(added, seat)) &&
    added.rounds.every((_, index) => holdsRound(row, added, index));
  return rows.some(holdsAll) ? 'copy' : 'fuller';
}

/** Keeps a row for each record that adds something, indexed by its first and last rounds. */
export class SeenGames {
  private count = 0;
  private length = 0;
  private words = new Int32Array(4096);
  /** A hash table with linear probing. A slot holds a row's offset plus 1, or 0 if it is free. */
  private slots = new Int32Array(1024);

  /** Restores a set from the result of `toBytes`. */
  constructor(stored: Uint8Array = new Uint8Array()) {
    const words = new Int32Array(new Uint8Array(stored).buffer, 0, stored.length >> 2);
    for (let at = 0; words[at] > ROUNDS_OFFSET; at += words[at]) {
      this.append(words.subarray(at, at + words[at]));
    }
  }

  add(identity: GameIdentity): Sighting {
    const rows = this.find(identity);
    const sighting = compare(rows, identity);
    const { rotation, flags, firstHands, lastHands, names, rounds } = identity;
    // A copy's names and rotation are kept too, since they tell it from other tables' records.
    const isSeated = (row: Row): boolean =>
      String(row.names) === String(names) && (!rotation || row.rotation === rotation);
    if (sighting !== 'copy' || !rows.some(isSeated)) {
      const game = rows.at(0)?.game ?? this.length;
      const details = (flags << ROTATION_BITS) | rotation;
      const length = ROUNDS_OFFSET + rounds.length;
      this.append([length, game, details, firstHands, lastHands, ...names, ...rounds]);
    }
    return sighting;
  }

  /** Tells whether the records added so far show a seat's hand in a round of this one. */
  overlapWith(identity: GameIdentity): (seat: Seat, roundIndex: number) => boolean {
    const rows = this.find(identity);
    return (seat, index) =>
      rows.some((row) => showsHand(row, seat) && holdsRound(row, identity, index));
  }

  /** The rows, in a layout that progress files store. It must not change. */
  toBytes(): Uint8Array {
    return new Uint8Array(this.words.buffer, 0, 4 * this.length);
  }

  /** The rows of the game that this is a record of. There are none if the game is new. */
  private find(identity: GameIdentity): Row[] {
    const { slots } = this;
    const offsets = new Set<number>();
    for (const key of [identity.rounds[0], identity.rounds.at(-1)!]) {
      for (let slot = key, entry; (entry = slots[slot & (slots.length - 1)]); slot++) {
        if (this.keysAt(entry - 1).includes(key)) offsets.add(entry - 1);
      }
    }
    // In the order of reading, so that the result does not depend on the size of the hash table.
    const rows = [...offsets]
      .sort((a, b) => a - b)
      .map((offset) => this.read(offset))
      .filter((row) => isSamePlay(row, identity));
    const others = rows.filter((row) => isSameTable(row, identity) === false);
    const candidates = rows.filter(({ game }) => !others.some((other) => other.game === game));
    const best = candidates.find((row) => isSameTable(row, identity)) ?? candidates.at(0);
    return candidates.filter(({ game }) => game === best?.game);
  }

  private read(offset: number): Row {
    const row = [...this.words.subarray(offset, offset + this.words[offset])];
    const [, game, details, firstHands, lastHands] = row;
    const [rotation, flags] = [details % (1 << ROTATION_BITS), details >> ROTATION_BITS];
    const [names, rounds] = [row.slice(NAMES_OFFSET, ROUNDS_OFFSET), row.slice(ROUNDS_OFFSET)];
    return { game, rotation, flags, firstHands, lastHands, names, rounds };
  }

  private keysAt(offset: number): number[] {
    const { words } = this;
    return [words[offset + ROUNDS_OFFSET], words[offset + words[offset] - 1]];
  }

  private index(offset: number): void {
    const mask = this.slots.length - 1;
    for (let slot of this.keysAt(offset)) {
      while (this.slots[slot & mask]) slot++;
      this.slots[slot & mask] = offset + 1;
    }
  }

  private append(row: ArrayLike<number>): void {
    if (this.count === MAX_ROWS) {
      throw recordError('tooManyGames', { max: MAX_ROWS.toLocaleString('en') });
    }
    if (this.length + row.length > this.words.length) {
      this.words = grown(this.words, 2 * (this.length + row.length));
    }
    // Each row takes two slots, and at least half of the slots stay free.
    if (4 * ++this.count > this.slots.length) {
      this.slots = new Int32Array(2 * this.slots.length);
      for (let at = 0; at < this.length; at += this.words[at]) this.index(at);
    }
    this.words.set(row, this.length);
    this.index(this.length);
    this.length += row.length;
  }
}
