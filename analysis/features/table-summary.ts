// Summarises the table and each player from the information that one seat can see.
import { bySeat, seatWind, type Discard, type Player, type Seat } from '../../game/engine/state';
import { unseenCopies, type SeatView } from '../../game/engine/view';
import type { KindMask } from '../../game/hand/useful';
import type { Rules } from '../../game/rules/options';
import { yakuhaiValue } from '../../game/score/fu';
import { emptyCounts } from '../../game/tiles/counts';
import { isKan, meldKind } from '../../game/tiles/meld';
import { HONOURS, isOrphan, kindOf, suitOf, type Kind, type Suit } from '../../game/tiles/tile';
import { intsByKind } from './encoding';
import { doraByKind, doraShown, type DoraByKind } from './hand-tiles';
import { addToMask } from './kinds';

export interface TableSummary {
  readonly view: SeatView;
  readonly rules: Rules;
  /** By kind, the copies that the seat cannot see. */
  readonly unseen: readonly number[];
  readonly unseenTotal: number;
  readonly dora: DoraByKind;
  /** By seat, including the viewer's own. */
  readonly players: readonly PlayerProfile[];
  readonly self: PlayerProfile;
  readonly opponents: readonly PlayerProfile[];
}

export interface PlayerProfile {
  readonly seat: Seat;
  readonly player: Readonly<Player>;
  readonly isDealer: boolean;
  readonly inRiichi: boolean;
  /** Neither in riichi nor open, so the hand's progress is not visible. */
  readonly isSilent: boolean;
  readonly opponentsInRiichi: number;
  readonly turns: number;
  readonly calls: number;
  /** The kinds that cannot deal in: the player's discards, and tiles passed with the same hand. */
  readonly safe: Readonly<KindMask>;
  /** The discards of the first turns, when a player keeps every tile that is near a useful one. */
  readonly early: Readonly<KindMask>;
  /** The later discards that came from the hand. */
  readonly late: Readonly<KindMask>;
  /** The last tedashi (a discard from the hand, not of the drawn tile), or the riichi discard. */
  readonly lastTedashi: Discard | undefined;
  /** The suit of a flush that the melds and the river suggest, and the evidence, from 0 to 1. */
  readonly flushSuit: Suit;
  readonly flush: number;
  /** The han from value honours in the player's melds. */
  readonly valueHan: number;
  readonly shownDora: number;
  /** Open, with melds that allow all simples and show no other yaku. */
  readonly needsSimples: boolean;
  /** Open, with melds that show no yaku at all. */
  readonly hidesYaku: boolean;
  readonly onlyTriplets: boolean;
  /** The han that a triplet of the kind gives this player as a value honour. */
  yakuhaiHan(kind: Kind): number;
}

/** The input of a model that estimates something about one opponent. */
export interface OpponentInput {
  readonly table: TableSummary;
  readonly opponent: PlayerProfile;
}

type Flush = Pick<PlayerProfile, 'flushSuit' | 'flush'>;
const NO_FLUSH: Flush = { flushSuit: HONOURS, flush: 0 };

const EARLY_TURNS = 6;
/** After this many turns, even a player who collects one suit has to discard from it. */
const FLUSH_TURNS = 9;

export function summariseTable(view: SeatView): TableSummary {
  const { table } = view;
  const unseen = intsByKind((kind) => unseenCopies(view, kind));
  const dora = doraByKind(table);
  const players = bySeat(table.rules, (seat) => summarisePlayer(view, seat, dora));
  return {
    view,
    rules: table.rules,
    unseen,
    unseenTotal: unseen.reduce((sum, copies) => sum + copies),
    dora,
    players,
    self: players[view.seat],
    opponents: players.filter(({ seat }) => seat !== view.seat),
  };
}

export function unseenDora({ dora, unseen }: TableSummary): number {
  return dora.reduce((sum, indicators, kind) => sum + indicators * unseen[kind], 0);
}

function summarisePlayer({ table }: SeatView, seat: Seat, dora: DoraByKind): PlayerProfile {
  const player = table.players[seat];
  const { melds, river } = player;
  const winds = { roundWind: table.wind, seatWind: seatWind(table, seat) };
  const yakuhaiHan = (kind: Kind): number => yakuhaiValue(kind, winds);
  const lastTedashi = river.findLast(({ drawn, riichi }) => riichi || !drawn);

  const [safe, early, late] = [emptyCounts(), emptyCounts(), emptyCounts()];
  river.forEach(({ tile, drawn }, turn) => {
    addToMask(safe, tile);
    if (turn < EARLY_TURNS) addToMask(early, tile);
    else if (!drawn) addToMask(late, tile);
  });
  const sameHandSince = mayHaveChangedUnseen(player) ? river.at(-1) : lastTedashi;
  let opponentsInRiichi = 0;
  for (const other of table.players) {
    if (other !== player && other.riichi !== 'none') opponentsInRiichi++;
    for (const { tile, order } of other.river) {
      if (sameHandSince && order > sameHandSince.order) addToMask(safe, tile);
    }
  }

  const calls = melds.filter(({ type }) => type !== 'closedKan').length;
  const valueHan = melds.reduce((sum, meld) => sum + yakuhaiHan(meldKind(meld)), 0);
  const hasOrphan = melds.some(({ tiles }) => tiles.some((tile) => isOrphan(kindOf(tile))));
  const { flushSuit, flush } = calls > 0 ? estimateFlush(player) : NO_FLUSH;
  return {
    seat,
    player,
    isDealer: seat === table.dealer,
    inRiichi: player.riichi !== 'none',
    isSilent: player.riichi === 'none' && calls === 0,
    opponentsInRiichi,
    turns: river.length,
    calls,
    safe,
    early,
    late,
    lastTedashi,
    flushSuit,
    flush,
    valueHan,
    shownDora: doraShown(player, dora),
    needsSimples: calls > 0 && !hasOrphan,
    hidesYaku: calls > 0 && hasOrphan && valueHan === 0,
    onlyTriplets: calls > 1 && melds.every(({ type }) => type !== 'chi'),
    yakuhaiHan,
  };
}

/**
 * A kan or a North can change a hand even if the drawn tile is discarded next, and the table does
 * not record its turn. In riichi, the waits cannot change.
 */
function mayHaveChangedUnseen({ riichi, norths, melds }: Readonly<Player>): boolean {
  return riichi === 'none' && (norths > 0 || melds.some(isKan));
}

/** A player who collects one suit melds no other, and discards the other two first. */
function estimateFlush({ melds, river }: Readonly<Player>): Flush {
  const melded = [0, 0, 0, 0];
  const discarded = [0, 0, 0, 0];
  for (const meld of melds) melded[suitOf(meldKind(meld))]++;
  for (const { tile } of river.slice(0, FLUSH_TURNS)) discarded[suitOf(kindOf(tile))]++;

  let best = NO_FLUSH;
  for (let suit = 0; suit < HONOURS; suit++) {
    if (melded[suit] + melded[HONOURS] < melds.length) continue;
    const others = discarded[0] + discarded[1] + discarded[2] - discarded[suit];
    const evidence = others - 2 * discarded[suit] + 2 * melded[suit] - 4;
    if (evidence / 6 > best.flush) best = { flushSuit: suit, flush: Math.min(1, evidence / 6) };
  }
  return best;
}
