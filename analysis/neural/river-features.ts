// What the reader is told of an opponent: a row for each suit, with planes of nine ranks and then
// the facts that hold for the whole hand.
import type { Discard, Table } from '../../game/engine/state';
import { countOf } from '../../game/tiles/counts';
import { HONOURS, KIND_COUNT, isRed, kindOf, suitOf } from '../../game/tiles/tile';
import { depthOf, hasKind } from '../evaluation/kinds';
import type { TableReading } from '../evaluation/reading';
import type { Threat } from '../evaluation/threats';
import { writerOf, type FeatureSet } from './decision';
import { RANKS, SUITS, kindOffsets, planeOffsets } from './suit-rows';

// prettier-ignore
const PLANES = [
  'danger', 'unseen', 'faceUp', 'dora', 'safe', 'melded', 'special', 'early', 'late', 'fromHand',
  'drawn', 'lastChange', 'earlierChange', 'passed',
] as const;

const OFFSET = planeOffsets(PLANES);

/** What each turn, or each change of the hand, leaves of a discard's mark on a plane. */
const DECAY = 0.7;
/** From this depth a tile is one that a hand has use for until it is nearly ready. */
const MIN_MIDDLE_DISTANCE = 2;

class RiverContext {
  /** The discards from the hand, with the riichi's. */
  readonly tedashi: readonly Discard[];
  /** The discards that the player chose, which end with a riichi. */
  readonly chosen: readonly Discard[];
  /** By suit, the discards, each counting for less the later it came. */
  readonly suitDiscards = [0, 0, 0, 0];
  suit = 0;

  constructor(
    readonly table: TableReading,
    readonly threat: Threat,
  ) {
    const { river } = threat.opponent.player;
    this.chosen = river.slice(0, river.findIndex(({ riichi }) => riichi) + 1 || undefined);
    this.tedashi = this.chosen.filter(({ drawn, riichi }) => riichi || !drawn);
    this.chosen.forEach(
      ({ tile }, turn) => (this.suitDiscards[suitOf(kindOf(tile))] += 4 / (8 + turn)),
    );
  }

  /** Of the last change but so many; NaN if there was none. */
  tedashiEdgeDistance(back: number): number {
    const change = this.tedashi.at(-1 - back);
    return change ? depthOf(kindOf(change.tile)) : NaN;
  }

  tedashiSinceCall(): number {
    const { players } = this.table.view.table;
    const followsCall = ({ order }: Discard): boolean =>
      players.some(({ river }) => river.some((other) => other.called && other.order === order - 1));
    return this.tedashi.length - 1 - this.tedashi.findLastIndex(followsCall);
  }

  /** Of the last three discards, those that would have dealt in to no riichi of another player. */
  recentSafe(): number {
    const threats = this.table.players.filter(
      ({ inRiichi, seat }) => inRiichi && seat !== this.threat.opponent.seat,
    );
    const wasSafe = ({ tile, order }: Discard): boolean =>
      threats.some(({ player }) =>
        player.river.some((other) => other.order < order && kindOf(other.tile) === kindOf(tile)),
      );
    return this.chosen.slice(-3).filter(wasSafe).length;
  }

  minOtherSuitDiscards(): number {
    return Math.min(
      ...this.suitDiscards.filter((_, suit) => suit !== this.suit && suit !== HONOURS),
    );
  }
}

const isMiddle = ({ tile }: Discard): boolean => depthOf(kindOf(tile)) >= MIN_MIDDLE_DISTANCE;
const logit = (chance: number): number => Math.log(chance / (1 - chance));

/** The recipe reads the first six by their places. */
const HAND_SCALARS: FeatureSet<RiverContext> = {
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
  facesRiichi: ({ threat }) => threat.opponent.opponentsInRiichi > 0,
  recentSafe: (input) => input.threat.opponent.opponentsInRiichi > 0 && input.recentSafe() / 2,
  changes: ({ tedashi }) => tedashi.length / 8,
  middleChanges: ({ tedashi }) => tedashi.filter(isMiddle).length / 3,
  earlyMiddles: ({ chosen }) => chosen.slice(0, 5).filter(isMiddle).length / 2,
  drawnInARow: ({ chosen }) =>
    Math.log(chosen.length - chosen.findLastIndex(({ drawn }) => !drawn)),
  changesSinceCall: (input) =>
    input.threat.opponent.calls > 0 && Math.log1p(input.tedashiSinceCall()),
  lastWasHonour: (input) => input.tedashiEdgeDistance(0) < 0,
  lastWasMiddle: (input) => input.tedashiEdgeDistance(0) >= MIN_MIDDLE_DISTANCE,
  earlierWasHonour: (input) => input.tedashiEdgeDistance(1) < 0,
  earlierWasMiddle: (input) => input.tedashiEdgeDistance(1) >= MIN_MIDDLE_DISTANCE,
  spentDora: ({ chosen, table }) => chosen.some(({ tile }) => isRed(tile) || table.dora[tile] > 0),
  lateLead: ({ table, threat }) => table.view.table.wind > 0 && leadOf(table.view.table, threat),
};

const SUIT_SCALARS: FeatureSet<RiverContext> = {
  flushSuit: ({ threat: { opponent }, suit }) => opponent.flushSuit === suit && opponent.flush,
  leastShunnedElsewhere: (input) => input.minOtherSuitDiscards(),
  honoursShunned: ({ suitDiscards }) => suitDiscards[HONOURS] / 2,
  spentRed: ({ chosen, suit }) =>
    chosen.some(({ tile }) => isRed(tile) && suitOf(kindOf(tile)) === suit),
};

function leadOf({ rules }: Readonly<Table>, { opponent }: Threat): number {
  return Math.tanh((opponent.player.score - rules.startScore) / 15_000);
}

const HAND_OFFSET = PLANES.length * RANKS;
const SUIT_OFFSET = HAND_OFFSET + Object.keys(HAND_SCALARS).length;
export const RIVER_WIDTH = SUIT_OFFSET + Object.keys(SUIT_SCALARS).length;

const writeHandScalars = writerOf(HAND_SCALARS);
const writeSuitScalars = writerOf(SUIT_SCALARS);

const CELLS = kindOffsets(RIVER_WIDTH);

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
    out[cell + OFFSET.danger] = 5 * danger[kind];
    out[cell + OFFSET.unseen] = 1 - table.unseen[kind] / 4;
    out[cell + OFFSET.faceUp] = countOf(faceUp, kind) / 3;
    out[cell + OFFSET.dora] = table.dora[kind];
    out[cell + OFFSET.safe] = Number(hasKind(opponent.safe, kind));
    if (suitOf(kind) === HONOURS) out[cell + OFFSET.special] = opponent.yakuhaiHan(kind);
  }

  const mark = (plane: number, tile: number, amount: number): void => {
    out[start + CELLS[kindOf(tile)] + plane] += amount;
  };
  for (const { tiles, called, type } of opponent.player.melds) {
    for (const tile of tiles) mark(OFFSET.melded, tile, 0.5);
    if (type === 'chi') mark(OFFSET.special, called!, 1);
  }
  const river = new RiverContext(table, threat);
  river.chosen.forEach(({ tile, drawn }, turn) => {
    mark(OFFSET.early, tile, Math.max(0, 1 - turn / 8));
    mark(drawn ? OFFSET.drawn : OFFSET.fromHand, tile, 1);
    if (!drawn) mark(OFFSET.late, tile, turn / 8);
  });
  river.tedashi.forEach(({ tile }, index, { length }) => {
    const back = length - 1 - index;
    mark(
      back === 0 ? OFFSET.lastChange : OFFSET.earlierChange,
      tile,
      DECAY ** Math.max(0, back - 1),
    );
  });
  // A tile that went by lately was not one that the hand would call, or win on.
  for (const player of players) {
    if (player === opponent.player) continue;
    for (let back = 1; back <= Math.min(3, player.river.length); back++) {
      const { tile, order } = player.river[player.river.length - back];
      mark(OFFSET.passed, tile, 4 / (3 + discards - order));
    }
  }

  writeHandScalars(river, out, start + HAND_OFFSET);
  for (river.suit = 0; river.suit < SUITS; river.suit++) {
    const row = start + river.suit * RIVER_WIDTH;
    out.copyWithin(row + HAND_OFFSET, start + HAND_OFFSET, start + SUIT_OFFSET);
    writeSuitScalars(river, out, row + SUIT_OFFSET);
  }
}
