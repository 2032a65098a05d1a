// Walks through a round, and stops at each tile that chance chose.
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
import { setsAmong, shantenOf } from '../../game/hand/shanten';
import { safeKindsOf } from '../../game/helpers/safety';
import type { Rules } from '../../game/rules/options';
import { copiesInSet } from '../../game/rules/tile-set';
import { copyCounts, removeKind } from '../../game/tiles/counts';
import { FACES, kindOf, type Tile } from '../../game/tiles/tile';
import type { TranscriptRound } from '../../records/record';

/** How a seat has played so far. It tells a bot that folds from one that never does. */
export class Habits {
  rounds = 0;
  calls = 0;
  /** Discards that faced no riichi, and those of them that left a worse shanten than they could. */
  freeTurns = 0;
  wastedTurns = 0;
  /** Discards before tenpai against a riichi with a safe tile in hand, and the unsafe ones. */
  dilemmas = 0;
  pushes = 0;
  /** In this round: the lowest shanten, and the safe discards in a row against a riichi. */
  bestShanten = Infinity;
  safeInARow = 0;
}

/** All that has happened, with every hand shown. It holds nothing of the order of the wall. */
export interface Scene {
  readonly table: Readonly<Table>;
  readonly hands: readonly Readonly<Hand>[];
  /** By face, the copies that are neither dealt, drawn nor turned. Each is as likely to come. */
  readonly wall: readonly number[];
  readonly habits: readonly Readonly<Habits>[];
}

/** The scene is as it was without `tile`, and holds only until the next chance is asked for. */
export type Chance = { readonly scene: Scene } & (
  | { readonly type: 'deal' }
  /** The table's turn is the drawer's. `at` is the event's index. */
  | { readonly type: 'draw'; readonly tile: Tile; readonly at: number }
  | { readonly type: 'indicator'; readonly tile: Tile }
  | {
      readonly type: 'ura';
      readonly tile: Tile;
      readonly earlier: readonly Tile[];
      readonly result: RoundResult;
    }
);

/** Keeps `habits` up to date, for the rounds that follow too. No tile of the round may be hidden. */
export function* chancesIn(
  rules: Rules,
  { events }: TranscriptRound,
  habits: readonly Habits[],
): Generator<Chance> {
  const chancesAt = chanceFinder(rules, habits);
  for (const event of events) yield* chancesAt(event);
}

/** The same for a round that is still being played: the function is given each event in turn. */
export function chanceFinder(
  rules: Rules,
  habits: readonly Habits[],
): (event: GameEvent) => Generator<Chance> {
  let at = -1;
  const wall = FACES.map((tile) => copiesInSet(rules, tile));
  let now: Scene = {
    table: firstView(rules, null).table,
    hands: bySeat(rules, emptyHand),
    wall,
    habits,
  };

  return function* (event) {
    at++;
    const before = now;
    now = sceneAfter(before, event);
    noteHabits(habits, before, event);
    if (event.type === 'deal') {
      for (const tile of [event.indicator, ...event.hands.flat()]) wall[tile!]--;
      yield { type: 'deal', scene: now };
    } else if (event.type === 'draw') {
      // Only the drawer's hand depends on which tile came.
      const hands = now.hands.with(event.seat, before.hands[event.seat]);
      yield { type: 'draw', scene: { ...now, hands }, tile: event.tile!, at };
      wall[event.tile!]--;
    } else if (event.type === 'indicator') {
      yield { type: 'indicator', scene: before, tile: event.tile };
      wall[event.tile]--;
    } else if (event.type === 'result') {
      const { result } = event;
      const ura =
        result.winners.find(({ hand }) => hand.riichi !== 'none')?.hand.uraIndicators ?? [];
      for (const [index, tile] of ura.entries()) {
        yield { type: 'ura', scene: before, tile, earlier: ura.slice(0, index), result };
        wall[tile]--;
      }
    }
  };
}

/** A guess at a careful player's after five rounds. A poor guess only removes less noise. */
const USUAL_HABITS: Readonly<Habits> = Object.assign(new Habits(), {
  rounds: 5,
  calls: 3,
  freeTurns: 45,
  wastedTurns: 3,
  dilemmas: 8,
  pushes: 1,
});

/** For a state in which a seat has just drawn, where no record tells the players' habits. */
export function sceneBeforeDraw(state: Readonly<State>): Scene {
  const hands = state.hands.map(cloneHand);
  const drawer = hands[state.table.turn];
  const wall = FACES.map((tile) => Number(tile === drawer.drawn));
  for (const tile of unusedTiles(state.wall, state.table)) wall[tile]++;
  removeKind(drawer.counts, kindOf(drawer.tiles.pop()!));
  drawer.drawn = null;
  return { table: cloneTable(state.table), hands, wall, habits: hands.map(() => USUAL_HABITS) };
}

function sceneAfter({ table, hands, wall, habits }: Scene, event: GameEvent): Scene {
  // Another seat's move changes a hand only if it lets a win pass.
  const isUntouched = ({ seat, waits }: Hand): boolean =>
    'seat' in event && event.seat !== seat && waits.length === 0;
  return {
    table: tableAfter(table, event),
    hands: hands.map((hand) => (isUntouched(hand) ? hand : handAfter(table, hand, event))),
    wall,
    habits,
  };
}

function noteHabits(habits: readonly Habits[], { table, hands }: Scene, event: GameEvent): void {
  if (event.type === 'deal') {
    for (const own of habits) {
      own.rounds++;
      own.bestShanten = Infinity;
      own.safeInARow = 0;
    }
  } else if (event.type === 'meld' && event.meld.from !== null) habits[event.seat].calls++;
  else if (event.type === 'discard') {
    noteDiscard(habits[event.seat], table, hands[event.seat], event.tile);
  }
}

function noteDiscard(
  habits: Habits,
  table: Readonly<Table>,
  hand: Readonly<Hand>,
  tile: Tile,
): void {
  if (table.players[hand.seat].riichi !== 'none') return;
  const sets = setsAmong(hand.tiles.length);
  const kept = copyCounts(hand.counts);
  removeKind(kept, kindOf(tile));
  const shanten = shantenOf(kept, sets);
  habits.bestShanten = Math.min(habits.bestShanten, shanten);

  const threat = table.players.find(({ riichi }) => riichi !== 'none');
  if (!threat) {
    habits.freeTurns++;
    if (shanten > shantenOf(hand.counts, sets)) habits.wastedTurns++;
    return;
  }
  const safe = safeKindsOf(table, threat);
  const isSafe = (held: Tile): boolean => safe.includes(kindOf(held));
  habits.safeInARow = isSafe(tile) ? habits.safeInARow + 1 : 0;
  if (shanten === 0 || !hand.tiles.some(isSafe)) return;
  habits.dilemmas++;
  if (!isSafe(tile)) habits.pushes++;
}
