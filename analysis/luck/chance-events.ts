// Finds the chance events of a round: the deal, draws, dora indicators and ura indicators.
import { cloneHand, cloneTable } from '../../game/engine/clone';
import type { GameEvent } from '../../game/engine/events';
import { firstView, handAfter, tableAfter } from '../../game/engine/follow';
import {
  bySeat,
  emptyHand,
  type Hand,
  type RoundResult,
  type State,
  type Table,
} from '../../game/engine/state';
import { unusedTiles } from '../../game/engine/wall';
import { requiredSets, shantenOf } from '../../game/hand/shanten';
import { safeKindsOf } from '../../game/helpers/safety';
import type { Rules } from '../../game/rules/options';
import { copiesInSet } from '../../game/rules/tile-set';
import { copyCounts, removeKind } from '../../game/tiles/counts';
import { FACES, kindOf, type Tile } from '../../game/tiles/tile';

/** Statistics of a seat's play so far, which show how efficient it is and whether it folds. */
export class PlayStyle {
  rounds = 0;
  calls = 0;
  /** Discards with no opponent in riichi, and those of them that needlessly raised the shanten. */
  freeDiscards = 0;
  inefficientDiscards = 0;
  /** Noten discards against a riichi with a safe tile in hand, and those that were unsafe. */
  pushOrFolds = 0;
  pushes = 0;
  /** In this round: the lowest shanten, and the consecutive safe discards against a riichi. */
  bestShanten = Infinity;
  safeStreak = 0;
}

/** A state with every hand visible, but without the order of the wall. */
export interface OracleState {
  readonly table: Readonly<Table>;
  readonly hands: readonly Readonly<Hand>[];
  /** By face, the copies not yet dealt, drawn or revealed. Each is equally likely to come next. */
  readonly wall: readonly number[];
  readonly styles: readonly Readonly<PlayStyle>[];
}

/** `state` precedes `tile` (but follows a deal). It is valid until the generator is resumed. */
export type ChanceEvent = { readonly state: OracleState } & (
  | { readonly type: 'deal' }
  /** `state.table.turn` is the seat that draws. */
  | { readonly type: 'draw'; readonly tile: Tile }
  | { readonly type: 'indicator'; readonly tile: Tile }
  | {
      readonly type: 'ura';
      readonly tile: Tile;
      readonly earlier: readonly Tile[];
      readonly result: RoundResult;
    }
);

/** Takes each event of one round in order, and yields its chance events. No tile may be hidden. */
export type ChanceTracker = (event: GameEvent) => Generator<ChanceEvent>;

/** The tracker updates `styles`, which carry over to later rounds. */
export function createChanceTracker(rules: Rules, styles: readonly PlayStyle[]): ChanceTracker {
  const wall = FACES.map((tile) => copiesInSet(rules, tile));
  let current: OracleState = {
    table: firstView(rules, null).table,
    hands: bySeat(rules, emptyHand),
    wall,
    styles,
  };

  return function* (event) {
    const before = current;
    current = stateAfter(before, event);
    updateStyles(before, event, styles);
    if (event.type === 'deal') {
      for (const tile of [event.indicator, ...event.hands.flat()]) wall[tile!]--;
      yield { type: 'deal', state: current };
    } else if (event.type === 'draw') {
      // Only the drawer's hand depends on which tile came.
      const hands = current.hands.with(event.seat, before.hands[event.seat]);
      yield { type: 'draw', state: { ...current, hands }, tile: event.tile! };
      wall[event.tile!]--;
    } else if (event.type === 'indicator') {
      yield { type: 'indicator', state: before, tile: event.tile };
      wall[event.tile]--;
    } else if (event.type === 'result') {
      const { result } = event;
      const ura =
        result.winners.find(({ hand }) => hand.riichi !== 'none')?.hand.uraIndicators ?? [];
      for (const [index, tile] of ura.entries()) {
        yield { type: 'ura', state: before, tile, earlier: ura.slice(0, index), result };
        wall[tile]--;
      }
    }
  };
}

/** An estimate for a careful player after five rounds. An error here adds noise, but no bias. */
const DEFAULT_STYLE: Readonly<PlayStyle> = Object.assign(new PlayStyle(), {
  rounds: 5,
  calls: 3,
  freeDiscards: 45,
  inefficientDiscards: 3,
  pushOrFolds: 8,
  pushes: 1,
});

/** Undoes the draw that a seat has just made. Without a history, it assumes `DEFAULT_STYLE`. */
export function stateBeforeDraw(state: Readonly<State>): OracleState {
  const hands = state.hands.map(cloneHand);
  const drawer = hands[state.table.turn];
  const wall = FACES.map((tile) => Number(tile === drawer.drawn));
  for (const tile of unusedTiles(state.wall, state.table)) wall[tile]++;
  removeKind(drawer.counts, kindOf(drawer.tiles.pop()!));
  drawer.drawn = null;
  return { table: cloneTable(state.table), hands, wall, styles: hands.map(() => DEFAULT_STYLE) };
}

function stateAfter({ table, hands, wall, styles }: OracleState, event: GameEvent): OracleState {
  // Another seat's move changes a hand only through furiten, which needs a wait.
  const isUntouched = ({ seat, waits }: Hand): boolean =>
    'seat' in event && event.seat !== seat && waits.length === 0;
  const after = hands.map((hand) => (isUntouched(hand) ? hand : handAfter(table, hand, event)));
  return { table: tableAfter(table, event), hands: after, wall, styles };
}

function updateStyles(before: OracleState, event: GameEvent, styles: readonly PlayStyle[]): void {
  if (event.type === 'deal') {
    for (const style of styles) {
      style.rounds++;
      style.bestShanten = Infinity;
      style.safeStreak = 0;
    }
  } else if (event.type === 'meld' && event.meld.from !== null) styles[event.seat].calls++;
  else if (event.type === 'discard') recordDiscard(before, event, styles[event.seat]);
}

type DiscardEvent = Extract<GameEvent, { type: 'discard' }>;

function recordDiscard(before: OracleState, { seat, tile }: DiscardEvent, style: PlayStyle): void {
  const { table } = before;
  const hand = before.hands[seat];
  if (table.players[seat].riichi !== 'none') return;
  const sets = requiredSets(hand.tiles.length);
  const kept = copyCounts(hand.counts);
  removeKind(kept, kindOf(tile));
  const shanten = shantenOf(kept, sets);
  style.bestShanten = Math.min(style.bestShanten, shanten);

  const threat = table.players.find(({ riichi }) => riichi !== 'none');
  if (!threat) {
    style.freeDiscards++;
    if (shanten > shantenOf(hand.counts, sets)) style.inefficientDiscards++;
    return;
  }
  const safe = safeKindsOf(table, threat);
  const isSafe = (held: Tile): boolean => safe.includes(kindOf(held));
  style.safeStreak = isSafe(tile) ? style.safeStreak + 1 : 0;
  if (shanten === 0 || !hand.tiles.some(isSafe)) return;
  style.pushOrFolds++;
  if (!isSafe(tile)) style.pushes++;
}
