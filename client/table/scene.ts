// What the table draws, whether it comes from a match, a record or the terminal.
import type { TFunction } from 'i18next';
import type { Hand, RoundResult, RoundStart, Seat, Table } from '../../game/engine/state';
import { setsToMake, turnsAfter } from '../../game/engine/state';
import type { Tile } from '../../game/tiles/tile';

interface Person {
  readonly name: string;
  readonly isBot?: boolean;
  readonly isAway?: boolean;
}

export interface RoundSummary extends Pick<RoundStart, 'wind' | 'dealer' | 'honba'> {
  readonly result: RoundResult | null;
}

export interface Scene {
  readonly table: Readonly<Table>;
  /** By seat; null where it is hidden. */
  readonly hands: readonly (Readonly<Hand> | null)[];
  readonly people: readonly Person[];
  /** The seat at the bottom. */
  readonly viewer: Seat;
  /** The rounds that are known, in order. */
  readonly rounds: readonly RoundSummary[];
}

export interface SeatProps {
  readonly scene: Scene;
  readonly seat: Seat;
}

type Side = 'bottom' | 'right' | 'top' | 'left';

/** With three players, the top stays empty. */
export function sideOf({ table, viewer }: Scene, seat: Seat): Side {
  const sides: Side[] =
    table.players.length === 3 ? ['bottom', 'right', 'left'] : ['bottom', 'right', 'top', 'left'];
  return sides[turnsAfter(table, viewer, seat)];
}

/** A seat's concealed tiles as the viewer sees them: null for each back, and any draw last. */
export function concealedTiles({ table, hands }: Scene, seat: Seat): readonly (Tile | null)[] {
  const known = hands[seat]?.tiles ?? table.result?.shown[seat];
  if (known) return known;
  if (table.step === 'deal') return [];
  const mustDiscard = table.step === 'turn' && table.turn === seat;
  return Array<null>(3 * setsToMake(table, seat) + (mustDiscard ? 2 : 1)).fill(null);
}

/** Whether the last of these tiles has just been drawn, and so stands apart. */
export function endsInDraw(table: Readonly<Table>, tiles: readonly unknown[]): boolean {
  return tiles.length % 3 === 2 && table.turnBegan !== 'call';
}

export function isSameRound(
  a: Omit<RoundSummary, 'result'>,
  b: Omit<RoundSummary, 'result'>,
): boolean {
  return a.wind === b.wind && a.dealer === b.dealer && a.honba === b.honba;
}

export function summaryOf({ wind, dealer, honba, result }: Readonly<Table>): RoundSummary {
  return { wind, dealer, honba, result };
}

/** Gives a name to a seat without one, and numbers the seats that share one, as bots often do. */
export function peopleNamed(names: readonly (string | undefined)[], t: TFunction): Person[] {
  return names.map((name, seat) => {
    if (!name) return { name: t('table.player', { number: seat + 1 }) };
    const namesakes = [...names.keys()].filter((other) => names[other] === name);
    return { name: namesakes.length > 1 ? `${name} ${namesakes.indexOf(seat) + 1}` : name };
  });
}
