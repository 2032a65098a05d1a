// The view model of the table: what it draws, whether from a match, a record or a terminal game.
import type { TFunction } from 'i18next';
import type { GameLuck } from '../../analysis/luck/luck';
import {
  setsToMake,
  turnsAfter,
  type EndReason,
  type Hand,
  type Offer,
  type RoundStart,
  type Seat,
  type Table,
} from '../../game/engine/state';
import { winningTile } from '../../game/score/win';
import { meldKind } from '../../game/tiles/meld';
import { kindOf, type Tile } from '../../game/tiles/tile';

interface PlayerInfo {
  readonly name: string;
  readonly isBot?: boolean;
  readonly isAway?: boolean;
}

/** The part of a result that the history and the graph need. It is a localStorage format. */
export interface ResultSummary {
  readonly reason: EndReason;
  readonly winners: readonly { readonly seat: Seat; readonly points: number }[];
  readonly scores: readonly number[];
  readonly isLast: boolean;
}

type RoundId = Pick<RoundStart, 'wind' | 'dealer' | 'honba'>;

export interface RoundSummary extends RoundId {
  readonly result: ResultSummary | null;
}

export interface TableModel {
  readonly table: Readonly<Table>;
  /** The hands by seat; null for a hidden hand. */
  readonly hands: readonly (Readonly<Hand> | null)[];
  readonly people: readonly PlayerInfo[];
  /** The seat at the bottom. */
  readonly viewer: Seat;
  /** The rounds that are known, in order. */
  readonly rounds: readonly RoundSummary[];
  /** Computes each seat's luck. Available only for a finished record. */
  readonly loadLuck?: () => Promise<GameLuck | null>;
}

export interface TableModelProps {
  readonly model: TableModel;
}

export interface SeatProps extends TableModelProps {
  readonly seat: Seat;
}

type Side = 'bottom' | 'right' | 'top' | 'left';

/** The side of the screen at which a seat is drawn. With three players, the top is empty. */
export function sideOf({ table, viewer }: TableModel, seat: Seat): Side {
  const sides: Side[] =
    table.players.length === 3 ? ['bottom', 'right', 'left'] : ['bottom', 'right', 'top', 'left'];
  return sides[turnsAfter(table, viewer, seat)];
}

/** A seat's concealed tiles as the viewer sees them: null if face down, and any draw last. */
export function concealedTiles({ table, hands }: TableModel, seat: Seat): readonly (Tile | null)[] {
  const known = hands[seat]?.tiles ?? table.result?.shown[seat];
  // A single-seat log may record that a hand was revealed without listing its tiles.
  if (known?.length) return known;
  const isDealt = table.doraIndicators.length > 0;
  if (!isDealt) return [];
  const mustDiscard = table.step === 'turn' && table.turn === seat;
  return Array<null>(3 * setsToMake(table, seat) + (mustDiscard ? 2 : 1)).fill(null);
}

/** The index of the tile that has just been drawn, or -1 if there is none. */
export function drawnTileIndex(table: Readonly<Table>, tiles: readonly unknown[]): number {
  return tiles.length % 3 === 2 && table.turnBegan !== 'call' ? tiles.length - 1 : -1;
}

export function isSameRound(a: RoundId, b: RoundId): boolean {
  return a.wind === b.wind && a.dealer === b.dealer && a.honba === b.honba;
}

export function summariseRound(round: Pick<Table, keyof RoundSummary>): RoundSummary {
  const { wind, dealer, honba, result } = round;
  if (!result) return { wind, dealer, honba, result };
  const { reason, scores, next } = result;
  const winners = result.winners.map(({ seat, score }) => ({ seat, points: score.points }));
  return { wind, dealer, honba, result: { reason, winners, scores, isLast: next === null } };
}

/** The current player's tile that others may claim now, or that was just won by ron. */
export function claimableTile(table: Readonly<Table>): Offer | null {
  const { offer, result, players, turn, discards } = table;
  if (result?.reason !== 'ron' || result.winners.length === 0) return offer;
  const tile = winningTile(result.winners[0].hand);
  const { river, melds } = players[turn];
  const last = river.at(-1);
  if (last?.order === discards - 1 && !last.called) return { tile, source: 'discard' };
  const kan = melds.find((meld) => meld.type.endsWith('Kan') && meldKind(meld) === kindOf(tile));
  return { tile, source: kan ? (kan.type as Offer['source']) : 'north' };
}

/** Names unnamed seats, and numbers seats that share a name, as bots often do. */
export function toPlayerInfos(names: readonly (string | undefined)[], t: TFunction): PlayerInfo[] {
  return names.map((name, seat) => {
    if (!name) return { name: t('table.player', { number: seat + 1 }) };
    const sameName = [...names.keys()].filter((other) => names[other] === name);
    return { name: sameName.length > 1 ? `${name} ${sameName.indexOf(seat) + 1}` : name };
  });
}
