// What the luck model works out about a scene before it tries each tile that could come.
import { bySeat, seatWind, type Player, type Seat, type Table } from '../../game/engine/state';
import { winOf } from '../../game/engine/winning';
import { setsAmong } from '../../game/hand/shanten';
import { findSpare } from '../../game/hand/spare';
import { countInMask, findUseful, type KindMask } from '../../game/hand/useful';
import { safeKindsOf } from '../../game/helpers/safety';
import { doraFrom, isInPlay } from '../../game/rules/tile-set';
import { yakuhaiValue } from '../../game/score/fu';
import { scoreWin } from '../../game/score/score';
import type { Win } from '../../game/score/win';
import {
  EACH_RANK,
  addKind,
  countOf,
  countTiles,
  lowestRank,
  noCounts,
  unitOf,
  type Counts,
} from '../../game/tiles/counts';
import { isClosed } from '../../game/tiles/meld';
import {
  COPIES,
  EAST,
  FACE_COUNT,
  KINDS,
  KIND_COUNT,
  kindOf,
  suitOf,
  type Kind,
  type Tile,
} from '../../game/tiles/tile';
import { doraAmong, doraShown } from '../evaluation/holding';
import { baseOfScore } from '../evaluation/payoffs';
import { hasOwnYaku } from '../search/waits';
import type { Scene } from './chances';
import { payoutOf, type Payout } from './endings';

/** What stays the same about a seat, whatever is drawn. */
export interface Sitting {
  readonly seat: Seat;
  readonly inRiichi: boolean;
  readonly isClosed: boolean;
  readonly calls: number;
  readonly melded: Readonly<Counts>;
  readonly valueHonours: Readonly<KindMask>;
  readonly discarded: Readonly<KindMask>;
}

/** How a seat sees the opponents whom it has cause to fear: those in riichi, or else with two calls. */
export interface Fears {
  readonly riichis: number;
  readonly mostCalls: number;
  readonly isDealer: boolean;
  /** Safe against all of them, and against any. Both are empty if it fears nobody. */
  readonly safe: Readonly<KindMask>;
  readonly partlySafe: Readonly<KindMask>;
}

/** A hand between turns. */
export interface Sketch {
  readonly tiles: readonly Tile[];
  readonly counts: Readonly<Counts>;
  readonly shanten: number;
  readonly useful: Readonly<KindMask>;
  /** The kinds that it could drop without getting further from tenpai. */
  readonly spare: Readonly<KindMask>;
  readonly dora: number;
  /** The waits that it can ron on, if need be with riichi, and those that need no more than it has. */
  readonly ronWaits: Readonly<KindMask>;
  readonly armedWaits: Readonly<KindMask>;
  /** The mean base points of its waits that have a yaku, with riichi if it is closed; or else 0. */
  readonly base: number;
  readonly isFuriten: boolean;
  /** What its wins pay, as far as that has been asked. */
  payouts: Map<number, Payout | null> | null;
}

const NO_KINDS: Readonly<KindMask> = noCounts();

const NO_DORA = KINDS.map(() => 0);

type Waits = Pick<Sketch, 'ronWaits' | 'armedWaits' | 'base'>;
const NO_WAITS: Waits = { ronWaits: NO_KINDS, armedWaits: NO_KINDS, base: 0 };

export function has(mask: Readonly<KindMask>, kind: Kind): boolean {
  return countOf(mask, kind) > 0;
}

export function maskOf(tiles: readonly Tile[]): KindMask {
  const mask = noCounts();
  for (const tile of tiles) mask[suitOf(kindOf(tile))] |= unitOf(kindOf(tile));
  return mask;
}

export class Board {
  readonly table: Readonly<Table>;
  /** By kind, how many indicators point at it. */
  readonly dora = NO_DORA.slice();
  /** The scene's wall by kind. A draw that is being tried is taken out of it for the while. */
  readonly wall = noCounts();
  readonly wallSize: number = 0;
  /** The copies that lie face up nowhere. */
  readonly faceDown = noCounts();
  readonly sittings: readonly Sitting[];
  readonly fears: readonly Fears[];
  readonly sketches: readonly Sketch[];

  /** `earlier` is a board of the same round, whose work is taken over where it still holds. */
  constructor(
    readonly scene: Scene,
    earlier?: Board,
  ) {
    const { table, hands, wall } = scene;
    const { rules } = (this.table = table);
    for (const indicator of table.doraIndicators) this.dora[doraFrom(rules, indicator)]++;
    for (let tile = 0; tile < FACE_COUNT; tile++) {
      this.wall[suitOf(kindOf(tile))] += wall[tile] * unitOf(kindOf(tile));
      this.wallSize += wall[tile];
    }
    for (let kind = 0; kind < KIND_COUNT; kind++) {
      const copies = isInPlay(rules, kind) ? COPIES - countOf(table.faceUp, kind) : 0;
      this.faceDown[suitOf(kind)] += copies * unitOf(kind);
    }
    this.sittings = bySeat(rules, (seat) => {
      const player = table.players[seat];
      const before = earlier?.table.players[seat];
      const isSame = before?.river.length === player.river.length && showsTheSame(player, before);
      return isSame ? earlier!.sittings[seat] : sittingOf(table, seat);
    });
    this.fears = readFears(table, this.sittings);
    this.sketches = bySeat(rules, (seat) => {
      if (earlier && this.hasSameHandAs(earlier, seat)) return earlier.sketches[seat];
      const { tiles } = hands[seat];
      return this.sketch(seat, tiles.length % 3 === 2 ? tiles.slice(0, -1) : tiles);
    });
  }

  sketch(seat: Seat, tiles: readonly Tile[]): Sketch {
    const counts = countTiles(tiles);
    const useful = noCounts();
    const shanten = findUseful(counts, setsAmong(tiles.length), useful);
    const dora = doraAmong(tiles, this.dora) + doraShown(this.table.players[seat], this.dora);
    const isFuriten = shanten === 0 && this.isFuriten(seat, useful);
    const { ronWaits, armedWaits, base } =
      shanten > 0 ? NO_WAITS : this.scoreWaits(seat, tiles, useful, isFuriten);
    return {
      tiles,
      counts,
      shanten,
      useful,
      spare: findSpare(counts, setsAmong(tiles.length), shanten, noCounts()),
      dora,
      ronWaits,
      armedWaits,
      base,
      isFuriten,
      payouts: null,
    };
  }

  /** What a seat's hand gets for a win on the tile in this turn. Null without a yaku. */
  payoutOn(seat: Seat, tile: Tile): Payout | null {
    const { turn, turnBegan, tilesLeft, discards, rules } = this.table;
    const sketch = this.sketches[seat];
    const isPlainTurn = turnBegan === 'draw' && tilesLeft > 0 && discards >= rules.seats;
    const known = isPlainTurn ? (sketch.payouts ??= new Map()) : new Map();
    const key = 2 * tile + Number(seat === turn);
    if (!known.has(key)) {
      known.set(key, payoutOf(this.scene, this.winOn(seat, sketch.tiles, tile, seat === turn)));
    }
    return known.get(key);
  }

  private hasSameHandAs(earlier: Board, seat: Seat): boolean {
    const { tiles, shanten, useful, isFuriten } = earlier.sketches[seat];
    const now = this.scene.hands[seat].tiles;
    return (
      this.table.doraIndicators.length === earlier.table.doraIndicators.length &&
      showsTheSame(this.table.players[seat], earlier.table.players[seat]) &&
      (now === tiles || tiles.every((tile, index) => tile === now[index])) &&
      (shanten > 0 || isFuriten === this.isFuriten(seat, useful))
    );
  }

  private isFuriten(seat: Seat, waits: Readonly<KindMask>): boolean {
    const { inRiichi, discarded } = this.sittings[seat];
    const hasMissed = this.scene.hands[seat].missedWin && (inRiichi || seat !== this.table.turn);
    return hasMissed || countInMask(discarded, waits) > 0;
  }

  private scoreWaits(
    seat: Seat,
    tiles: readonly Tile[],
    waits: KindMask,
    isFuriten: boolean,
  ): Waits {
    const { inRiichi, isClosed } = this.sittings[seat];
    const [ronWaits, armedWaits] = [noCounts(), noCounts()];
    let [bases, scored] = [0, 0];
    for (const kind of kindsIn(waits)) {
      const score = scoreWin(this.winOn(seat, tiles, kind, false, isClosed), this.table.rules);
      if (!score) continue;
      bases += baseOfScore(score, this.table.rules);
      scored++;
      if (isFuriten) continue;
      addKind(ronWaits, kind);
      if (inRiichi || hasOwnYaku(score)) addKind(armedWaits, kind);
    }
    return { ronWaits, armedWaits, base: scored > 0 ? bases / scored : 0 };
  }

  /** The win of these tiles on one more, in this turn. `declares` supposes a riichi. */
  private winOn(
    seat: Seat,
    tiles: readonly Tile[],
    tile: Tile,
    tsumo: boolean,
    declares = false,
  ): Win {
    const win = winOf(this.table, this.scene.hands[seat]);
    const riichi = declares && win.riichi === 'none' ? 'single' : win.riichi;
    const occasion = tsumo ? win.occasion : this.table.tilesLeft === 0 ? 'last' : 'none';
    return { ...win, tiles: [...tiles, tile], tsumo, riichi, occasion };
  }
}

/** Apart from the river. */
function showsTheSame(a: Readonly<Player>, b: Readonly<Player>): boolean {
  return (
    a.melds === b.melds && a.norths === b.norths && a.riichi === b.riichi && a.ippatsu === b.ippatsu
  );
}

function readFears(table: Readonly<Table>, sittings: readonly Sitting[]): Fears[] {
  const safe = bySeat(table.rules, (seat) => {
    const { inRiichi, calls } = sittings[seat];
    return inRiichi || calls >= 2 ? maskOf(safeKindsOf(table, table.players[seat])) : NO_KINDS;
  });
  return bySeat(table.rules, (own) => {
    const self = sittings[own];
    let [riichis, mostCalls] = [0, 0];
    for (const other of sittings) {
      if (other === self) continue;
      riichis += Number(other.inRiichi);
      mostCalls = Math.max(mostCalls, other.calls);
    }
    if (riichis === 0 && mostCalls < 2) {
      return { riichis, mostCalls, isDealer: false, safe: NO_KINDS, partlySafe: NO_KINDS };
    }
    const [all, any] = [noCounts(EACH_RANK), noCounts()];
    let isDealer = false;
    for (const { seat, inRiichi, calls } of sittings) {
      if (seat === self.seat || (riichis > 0 ? !inRiichi : calls < 2)) continue;
      isDealer ||= seat === table.dealer;
      for (let suit = 0; suit < 4; suit++) {
        all[suit] &= safe[seat][suit];
        any[suit] |= safe[seat][suit];
      }
    }
    return { riichis, mostCalls, isDealer, safe: all, partlySafe: any };
  });
}

export function kindsIn(mask: Readonly<KindMask>): Kind[] {
  const kinds: Kind[] = [];
  for (let suit = 0; suit < 4; suit++) {
    for (let ranks = mask[suit]; ranks !== 0; ranks &= ranks - 1) {
      kinds.push(9 * suit + lowestRank(ranks));
    }
  }
  return kinds;
}

function sittingOf(table: Readonly<Table>, seat: Seat): Sitting {
  const { melds, riichi, river } = table.players[seat];
  const winds = { roundWind: table.wind, seatWind: seatWind(table, seat) };
  const [melded, valueHonours, discarded] = [noCounts(), noCounts(), noCounts()];
  for (const { tiles } of melds) for (const tile of tiles) addKind(melded, kindOf(tile));
  for (let kind = EAST; kind < KIND_COUNT; kind++) {
    if (yakuhaiValue(kind, winds) > 0) addKind(valueHonours, kind);
  }
  for (const { tile } of river) discarded[suitOf(kindOf(tile))] |= unitOf(kindOf(tile));
  const calls = melds.reduce((sum, { from }) => sum + Number(from !== null), 0);
  return {
    seat,
    inRiichi: riichi !== 'none',
    isClosed: isClosed(melds),
    calls,
    melded,
    valueHonours,
    discarded,
  };
}
