// What the reader is told of an opponent: a row for each suit, with planes of nine ranks and then
// the facts that hold for the whole hand.
import type { Discard, Table } from '../../game/engine/state';
import { countOf } from '../../game/tiles/counts';
import { HONOURS, KIND_COUNT, isRed, kindOf, suitOf } from '../../game/tiles/tile';
import { depthOf, hasKind } from '../evaluation/kinds';
import type { TableReading } from '../evaluation/reading';
import type { Threat } from '../evaluation/threats';
import { writerOf, type Features } from './decision';
import { RANKS, SUITS, cellsIn, placesOf } from './suit-rows';

// prettier-ignore
const PLANES = [
  'danger', 'unseen', 'faceUp', 'dora', 'safe', 'melded', 'special', 'early', 'late', 'fromHand',
  'drawn', 'lastChange', 'earlierChange', 'passed',
] as const;

const AT = placesOf(PLANES);

/** What each turn, or each change of the hand, leaves of a discard's mark on a plane. */
const FADING = 0.7;
/** From this depth a tile is one that a hand has use for until it is nearly ready. */
const MIDDLE = 2;

class River {
  /** The discards from the hand, with the riichi's. */
  readonly changes: readonly Discard[];
  /** The discards that the player chose, which end with a riichi. */
  readonly chosen: readonly Discard[];
  /** By suit, the discards, each counting for less the later it came. */
  readonly shunned = [0, 0, 0, 0];
  suit = 0;

  constructor(
    readonly table: TableReading,
    readonly threat: Threat,
  ) {
    const { river } = threat.opponent.player;
    this.chosen = river.slice(0, river.findIndex(({ riichi }) => riichi) + 1 || undefined);
    this.changes = this.chosen.filter(({ drawn, riichi }) => riichi || !drawn);
    this.chosen.forEach(({ tile }, turn) => (this.shunned[suitOf(kindOf(tile))] += 4 / (8 + turn)));
  }

  /** Of the last change but so many; NaN if there was none. */
  depthOfChange(back: number): number {
    const change = this.changes.at(-1 - back);
    return change ? depthOf(kindOf(change.tile)) : NaN;
  }

  changesSinceCall(): number {
    const { players } = this.table.view.table;
    const followsCall = ({ order }: Discard): boolean =>
      players.some(({ river }) => river.some((one) => one.called && one.order === order - 1));
    return this.changes.length - 1 - this.changes.findLastIndex(followsCall);
  }

  /** Of the last three discards, those that would have dealt in to no riichi of another player. */
  recentSafe(): number {
    const threats = this.table.players.filter(
      ({ inRiichi, seat }) => inRiichi && seat !== this.threat.opponent.seat,
    );
    const wasSafe = ({ tile, order }: Discard): boolean =>
      threats.some(({ player }) =>
        player.river.some((one) => one.order < order && kindOf(one.tile) === kindOf(tile)),
      );
    return this.chosen.slice(-3).filter(wasSafe).length;
  }

  leastShunnedElsewhere(): number {
    return Math.min(...this.shunned.filter((_, suit) => suit !== this.suit && suit !== HONOURS));
  }
}

const isMiddle = ({ tile }: Discard): boolean => depthOf(kindOf(tile)) >= MIDDLE;
const logit = (chance: number): number => Math.log(chance / (1 - chance));

/** The recipe reads the first six by their places. */
const OF_HAND: Features<River> = {
  tenpai: ({ threat }) => !threat.opponent.inRiichi && logit(threat.tenpai) / 4,
  value: ({ threat }) => Math.log(threat.base / 1000),
  valueOnDora: ({ threat }) => Math.log(threat.baseOnDora / 1000),
  riichi: ({ threat }) => threat.opponent.inRiichi,
  turns: ({ chosen }) => chosen.length / 12,
  tilesLeft: ({ table }) => table.view.table.tilesLeft / 70,
  ippatsu: ({ threat }) => threat.opponent.player.ippatsu,
  open: ({ threat }) => threat.opponent.calls > 0,
  twoCalls: ({ threat }) => threat.opponent.calls > 1,
  moreCalls: ({ threat }) => Math.max(0, threat.opponent.calls - 2),
  dealer: ({ threat }) => threat.opponent.isDealer,
  valueHan: ({ threat }) => threat.opponent.valueHan / 2,
  shownDora: ({ threat }) => Math.min(4, threat.opponent.shownDora) / 2,
  flush: ({ threat }) => threat.opponent.flush,
  needsSimples: ({ threat }) => threat.opponent.needsSimples,
  hidesYaku: ({ threat }) => threat.opponent.hidesYaku,
  onlyTriplets: ({ threat }) => threat.opponent.onlyTriplets,
  facesRiichi: ({ threat }) => threat.opponent.rivalsInRiichi > 0,
  recentSafe: (of) => of.threat.opponent.rivalsInRiichi > 0 && of.recentSafe() / 2,
  changes: ({ changes }) => changes.length / 8,
  middleChanges: ({ changes }) => changes.filter(isMiddle).length / 3,
  earlyMiddles: ({ chosen }) => chosen.slice(0, 5).filter(isMiddle).length / 2,
  drawnInARow: ({ chosen }) =>
    Math.log(chosen.length - chosen.findLastIndex(({ drawn }) => !drawn)),
  changesSinceCall: (of) => of.threat.opponent.calls > 0 && Math.log1p(of.changesSinceCall()),
  lastWasHonour: (of) => of.depthOfChange(0) < 0,
  lastWasMiddle: (of) => of.depthOfChange(0) >= MIDDLE,
  earlierWasHonour: (of) => of.depthOfChange(1) < 0,
  earlierWasMiddle: (of) => of.depthOfChange(1) >= MIDDLE,
  spentDora: ({ chosen, table }) => chosen.some(({ tile }) => isRed(tile) || table.dora[tile] > 0),
  lateLead: ({ table, threat }) => table.view.table.wind > 0 && leadOf(table.view.table, threat),
};

const OF_SUIT: Features<River> = {
  flushSuit: ({ threat: { opponent }, suit }) => opponent.flushSuit === suit && opponent.flush,
  leastShunnedElsewhere: (of) => of.leastShunnedElsewhere(),
  honoursShunned: ({ shunned }) => shunned[HONOURS] / 2,
  spentRed: ({ chosen, suit }) =>
    chosen.some(({ tile }) => isRed(tile) && suitOf(kindOf(tile)) === suit),
};

function leadOf({ rules }: Readonly<Table>, { opponent }: Threat): number {
  return Math.tanh((opponent.player.score - rules.startScore) / 15_000);
}

const HAND_AT = PLANES.length * RANKS;
const SUIT_AT = HAND_AT + Object.keys(OF_HAND).length;
export const RIVER_WIDTH = SUIT_AT + Object.keys(OF_SUIT).length;

const writeHand = writerOf(OF_HAND);
const writeSuit = writerOf(OF_SUIT);

const CELLS = cellsIn(RIVER_WIDTH);

/** Writes an opponent's four rows into zeros. `threat` is as ExpertBot guesses it. */
export function writeRiver(
  table: TableReading,
  threat: Threat,
  out: Float32Array | Float64Array,
  start: number,
): void {
  const { opponent, danger } = threat;
  const { faceUp, players, discards } = table.view.table;
  for (let kind = 0; kind < KIND_COUNT; kind++) {
    const cell = start + CELLS[kind];
    out[cell + AT.danger] = 5 * danger[kind];
    out[cell + AT.unseen] = 1 - table.unseen[kind] / 4;
    out[cell + AT.faceUp] = countOf(faceUp, kind) / 3;
    out[cell + AT.dora] = table.dora[kind];
    out[cell + AT.safe] = Number(hasKind(opponent.safe, kind));
    if (suitOf(kind) === HONOURS) out[cell + AT.special] = opponent.hanFor(kind);
  }

  const mark = (plane: number, tile: number, amount: number): void => {
    out[start + CELLS[kindOf(tile)] + plane] += amount;
  };
  for (const { tiles, called, type } of opponent.player.melds) {
    for (const tile of tiles) mark(AT.melded, tile, 0.5);
    if (type === 'chi') mark(AT.special, called!, 1);
  }
  const river = new River(table, threat);
  river.chosen.forEach(({ tile, drawn }, turn) => {
    mark(AT.early, tile, Math.max(0, 1 - turn / 8));
    mark(drawn ? AT.drawn : AT.fromHand, tile, 1);
    if (!drawn) mark(AT.late, tile, turn / 8);
  });
  river.changes.forEach(({ tile }, index, { length }) => {
    const back = length - 1 - index;
    mark(back === 0 ? AT.lastChange : AT.earlierChange, tile, FADING ** Math.max(0, back - 1));
  });
  // A tile that went by lately was not one that the hand would call, or win on.
  for (const player of players) {
    if (player === opponent.player) continue;
    for (let back = 1; back <= Math.min(3, player.river.length); back++) {
      const { tile, order } = player.river[player.river.length - back];
      mark(AT.passed, tile, 4 / (3 + discards - order));
    }
  }

  writeHand(river, out, start + HAND_AT);
  for (river.suit = 0; river.suit < SUITS; river.suit++) {
    const row = start + river.suit * RIVER_WIDTH;
    out.copyWithin(row + HAND_AT, start + HAND_AT, start + SUIT_AT);
    writeSuit(river, out, row + SUIT_AT);
  }
}
