// The opponent model's inputs. Each suit of an opponent has a row: planes of nine ranks, then
// scalars for the whole hand and for the suit.
import type { Discard } from '../../game/engine/state';
import { countOf } from '../../game/tiles/counts';
import { HONOURS, KIND_COUNT, isRed, kindOf, suitOf } from '../../game/tiles/tile';
import {
  RANKS,
  SUITS,
  createFeatureWriter,
  kindOffsets,
  planeOffsets,
  type FeatureSet,
  type FloatArray,
} from '../features/encoding';
import { edgeDistance, hasKind } from '../features/kinds';
import type { TableSummary } from '../features/table-summary';
import type { Threat } from '../opponents/threats';

// prettier-ignore
const PLANES = [
  'danger', 'unseen', 'faceUp', 'dora', 'safe', 'melded', 'special', 'early', 'late', 'fromHand',
  'drawn', 'lastTedashi', 'earlierTedashi', 'passed',
] as const;

const PLANE = planeOffsets(PLANES, RANKS);

/** The factor by which each later tedashi reduces an earlier one's value on its plane. */
const DECAY = 0.7;
/** Tiles this far from the end of a suit (3 to 7) stay useful until a hand is nearly tenpai. */
const MIN_MIDDLE_DISTANCE = 2;

class RiverContext {
  /** The discards from the hand, including the riichi discard. */
  readonly tedashi: readonly Discard[];
  /** The discards that the player chose freely: all up to and including a riichi discard. */
  readonly chosen: readonly Discard[];
  /** By suit, a count of the discards in which later ones weigh less. */
  readonly bySuit = [0, 0, 0, 0];
  suit = 0;

  constructor(
    readonly table: TableSummary,
    readonly threat: Threat,
  ) {
    const { river } = threat.opponent.player;
    this.chosen = river.slice(0, river.findIndex(({ riichi }) => riichi) + 1 || undefined);
    this.tedashi = this.chosen.filter(({ drawn, riichi }) => riichi || !drawn);
    this.chosen.forEach(({ tile }, turn) => (this.bySuit[suitOf(kindOf(tile))] += 4 / (8 + turn)));
  }

  /** The edge distance of the tedashi `back` places before the last, or NaN if there is none. */
  tedashiEdgeDistance(back: number): number {
    const discard = this.tedashi.at(-1 - back);
    return discard ? edgeDistance(kindOf(discard.tile)) : NaN;
  }

  tedashiSinceCall(): number {
    const { players } = this.table.view.table;
    const followsCall = ({ order }: Discard): boolean =>
      players.some(({ river }) => river.some((other) => other.called && other.order === order - 1));
    return this.tedashi.length - 1 - this.tedashi.findLastIndex(followsCall);
  }

  /** Counts the last three discards that were already in the river of another player in riichi. */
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
}

const isMiddle = ({ tile }: Discard): boolean => edgeDistance(kindOf(tile)) >= MIN_MIDDLE_DISTANCE;
const logit = (chance: number): number => Math.log(chance / (1 - chance));

/** The training recipe in examples/neural reads the first six by position. */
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
  tedashi: ({ tedashi }) => tedashi.length / 8,
  middleTedashi: ({ tedashi }) => tedashi.filter(isMiddle).length / 3,
  earlyMiddles: ({ chosen }) => chosen.slice(0, 5).filter(isMiddle).length / 2,
  drawnInARow: ({ chosen }) =>
    Math.log(chosen.length - chosen.findLastIndex(({ drawn }) => !drawn)),
  tedashiSinceCall: (input) =>
    input.threat.opponent.calls > 0 && Math.log1p(input.tedashiSinceCall()),
  lastWasHonour: (input) => input.tedashiEdgeDistance(0) < 0,
  lastWasMiddle: (input) => input.tedashiEdgeDistance(0) >= MIN_MIDDLE_DISTANCE,
  earlierWasHonour: (input) => input.tedashiEdgeDistance(1) < 0,
  earlierWasMiddle: (input) => input.tedashiEdgeDistance(1) >= MIN_MIDDLE_DISTANCE,
  spentDora: ({ chosen, table }) => chosen.some(({ tile }) => isRed(tile) || table.dora[tile] > 0),
  lateLead: ({ table: { view, rules }, threat }) =>
    view.table.wind > 0 && Math.tanh((threat.opponent.player.score - rules.startScore) / 15_000),
};

const SUIT_SCALARS: FeatureSet<RiverContext> = {
  flushSuit: ({ threat: { opponent }, suit }) => opponent.flushSuit === suit && opponent.flush,
  minOtherSuitDiscards: ({ bySuit, suit }) =>
    Math.min(...bySuit.filter((_, other) => other !== suit && other !== HONOURS)),
  honourDiscards: ({ bySuit }) => bySuit[HONOURS] / 2,
  spentRed: ({ chosen, suit }) =>
    chosen.some(({ tile }) => isRed(tile) && suitOf(kindOf(tile)) === suit),
};

const HAND_OFFSET = PLANES.length * RANKS;
const SUIT_OFFSET = HAND_OFFSET + Object.keys(HAND_SCALARS).length;
export const RIVER_WIDTH = SUIT_OFFSET + Object.keys(SUIT_SCALARS).length;

const writeHandScalars = createFeatureWriter(HAND_SCALARS);
const writeSuitScalars = createFeatureWriter(SUIT_SCALARS);

const CELLS = kindOffsets(RIVER_WIDTH);

/** Writes an opponent's four rows to a zeroed part of `out`. `threat` is from the linear models. */
export function writeRiverFeatures(
  table: TableSummary,
  threat: Threat,
  out: FloatArray,
  start: number,
): void {
  const { opponent, danger } = threat;
  const { faceUp, players, discards } = table.view.table;
  for (let kind = 0; kind < KIND_COUNT; kind++) {
    const cell = start + CELLS[kind];
    out[cell + PLANE.danger] = 5 * danger[kind];
    out[cell + PLANE.unseen] = 1 - table.unseen[kind] / 4;
    out[cell + PLANE.faceUp] = countOf(faceUp, kind) / 3;
    out[cell + PLANE.dora] = table.dora[kind];
    out[cell + PLANE.safe] = Number(hasKind(opponent.safe, kind));
    if (suitOf(kind) === HONOURS) out[cell + PLANE.special] = opponent.yakuhaiHan(kind);
  }

  const mark = (plane: number, tile: number, amount: number): void => {
    out[start + CELLS[kindOf(tile)] + plane] += amount;
  };
  for (const { tiles, called, type } of opponent.player.melds) {
    for (const tile of tiles) mark(PLANE.melded, tile, 0.5);
    if (type === 'chi') mark(PLANE.special, called!, 1);
  }
  const river = new RiverContext(table, threat);
  river.chosen.forEach(({ tile, drawn }, turn) => {
    mark(PLANE.early, tile, Math.max(0, 1 - turn / 8));
    mark(drawn ? PLANE.drawn : PLANE.fromHand, tile, 1);
    if (!drawn) mark(PLANE.late, tile, turn / 8);
  });
  river.tedashi.forEach(({ tile }, index, { length }) => {
    const back = length - 1 - index;
    const plane = back === 0 ? PLANE.lastTedashi : PLANE.earlierTedashi;
    mark(plane, tile, DECAY ** Math.max(0, back - 1));
  });
  // A recently passed tile is not one that the hand would call or win on.
  for (const player of players) {
    if (player === opponent.player) continue;
    for (let back = 1; back <= Math.min(3, player.river.length); back++) {
      const { tile, order } = player.river[player.river.length - back];
      mark(PLANE.passed, tile, 4 / (3 + discards - order));
    }
  }

  writeHandScalars(river, out, start + HAND_OFFSET);
  for (river.suit = 0; river.suit < SUITS; river.suit++) {
    const row = start + river.suit * RIVER_WIDTH;
    out.copyWithin(row + HAND_OFFSET, start + HAND_OFFSET, start + SUIT_OFFSET);
    writeSuitScalars(river, out, row + SUIT_OFFSET);
  }
}
