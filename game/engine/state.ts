import { InputError, quote } from '../errors';
import { NO_WAITS } from '../hand/useful';
import type { Key } from '../random/chacha';
import type { Rules } from '../rules/options';
import { resolveRules } from '../rules/resolve';
import type { Score } from '../score/score';
import type { Win } from '../score/win';
import type { YakuId } from '../score/yaku';
import { emptyCounts, type Counts } from '../tiles/counts';
import type { Meld } from '../tiles/meld';
import { NORTH, type Kind, type Tile, type Wind } from '../tiles/tile';
import type { Action } from './actions';

// A state is plain JSON. Whatever is marked readonly is replaced rather than changed,
// so copies of a state can share it.

/** A player's place for the whole game. Seat 0 deals first, and turns go in ascending order. */
export type Seat = number;

/** What the game waits for. Each step but `over` is a boardgame.io phase. */
export type Step = 'deal' | 'turn' | 'callWindow' | 'settlement' | 'over';

/** A tile in a player's river. */
export interface Discard {
  readonly tile: Tile;
  /** Discarded as soon as it was drawn (tsumogiri). */
  readonly drawn: boolean;
  readonly riichi: boolean;
  /** Taken by another player, so it now lies in a meld. */
  readonly called: boolean;
  /** How many discards, by anyone, came before it in the round. */
  readonly order: number;
}

/** A meld with where its tiles came from. */
export interface TableMeld extends Meld {
  /** The tile that came from another player, and that player. Null for a closed kan. */
  readonly called: Tile | null;
  readonly from: Seat | null;
  /** The tile that turned a pon into an added kan. */
  readonly added: Tile | null;
}

/** A seat that fed the deciding set of a yakuman, and must pay for it (pao). */
export interface Liability {
  readonly seat: Seat;
  readonly yaku: YakuId;
}

/** The public state of one player. */
export interface Player {
  score: number;
  river: Discard[];
  melds: readonly TableMeld[];
  norths: number;
  riichi: Win['riichi'];
  ippatsu: boolean;
  liabilities: readonly Liability[];
}

/** A tile that the other players may claim. */
export interface Offer {
  readonly tile: Tile;
  readonly source: 'discard' | 'addedKan' | 'closedKan' | 'north';
}

/** The round, counters and scores at the start of a round. */
export interface RoundStart {
  readonly wind: Wind;
  readonly dealer: Seat;
  readonly honba: number;
  /** Riichi deposits on the table. */
  readonly sticks: number;
  readonly scores: readonly number[];
}

export const END_REASONS = [
  'tsumo',
  'ron',
  'exhaustive',
  'nagashi',
  'nineTerminals',
  'fourWinds',
  'fourRiichi',
  'fourKans',
  'tripleRon',
] as const;

/** How a round ended. */
export type EndReason = (typeof END_REASONS)[number];
export type AbortReason = Exclude<EndReason, 'tsumo' | 'ron' | 'exhaustive' | 'nagashi'>;

export function isWin(reason: EndReason): boolean {
  return reason === 'tsumo' || reason === 'ron';
}

/** One win of a round: who won from whom, with what, and its payments. */
export interface Winner {
  readonly seat: Seat;
  /** The seat that dealt in; the winner's own for a tsumo. */
  readonly from: Seat;
  readonly liable: Seat | null;
  readonly hand: Win;
  readonly score: Score;
  /** This win's score changes, by seat, with honba and sticks. */
  readonly deltas: readonly number[];
}

/** How a round ended, who pays whom, and what comes next. */
export interface RoundResult {
  readonly reason: EndReason;
  /** In turn order from the discarder. Another host, or one seat's log, may not show them all. */
  readonly winners: readonly Winner[];
  /**
   * The concealed tiles of each seat that shows them. When the wall ran out, those are tenpai.
   * The list is empty where another host or one seat's log leaves the tiles out.
   */
  readonly shown: readonly (readonly Tile[] | null)[];
  /** Riichi deposits are paid earlier, so they are not in these. */
  readonly deltas: readonly number[];
  readonly scores: readonly number[];
  /** Null when the game ends here. */
  readonly next: RoundStart | null;
}

/** The public state, which every seat and spectator can see. */
export interface Table {
  readonly rules: Rules;
  step: Step;
  /** A counter that increases whenever the game starts to wait for a new decision. */
  decision: number;
  wind: Wind;
  dealer: Seat;
  honba: number;
  sticks: number;
  /** The seat to play or, in a call window, the seat whose tile is on offer. */
  turn: Seat;
  turnBegan: 'draw' | 'replacement' | 'call';
  offer: Offer | null;
  tilesLeft: number;
  discards: number;
  kans: number;
  replacements: number;
  /** Whether any call, kan or North has been made in this round. */
  interrupted: boolean;
  doraIndicators: readonly Tile[];
  /** The tiles that lie face up, packed. Read it through `unseenCopies`. */
  faceUp: Counts;
  players: Player[];
  result: RoundResult | null;
}

/** One player's secret state. */
export interface Hand {
  readonly seat: Seat;
  /** The concealed tiles, sorted, except that a drawn tile comes last. */
  tiles: Tile[];
  drawn: Tile | null;
  /** The same tiles, packed for the hand tables. */
  counts: Counts;
  /** The kinds that complete the hand without its drawn tile. */
  waits: readonly Kind[];
  /** A winning tile has passed since this player's last discard, or since their riichi. */
  missedWin: boolean;
}

export interface Claim {
  readonly seat: Seat;
  readonly action: Action;
}

/** A whole game at one moment, hidden tiles included. */
export interface State {
  table: Table;
  hands: Hand[];
  /** This round's tiles in the order of wall.ts. Drawing does not change it. */
  wall: readonly Tile[];
  /** The secret key that walls are shuffled from. If null, the first deal generates one. */
  key: Key | null;
  /** One bit for each seat that has yet to act. */
  waiting: number;
  /** The answers so far in a call window, apart from passes. */
  claims: readonly Claim[];
}

export const EMPTY: readonly never[] = [];

/**
 * An array with a value for each seat. `Array.map` gives V8 one kind of array or another
 * depending on how hot the caller is, and code that meets both runs slower.
 */
export function bySeat<Value>(rules: Rules, valueFor: (seat: Seat) => Value): Value[] {
  return rules.seats === 3
    ? [valueFor(0), valueFor(1), valueFor(2)]
    : [valueFor(0), valueFor(1), valueFor(2), valueFor(3)];
}

export function seatsOf(rules: Rules): Seat[] {
  return rules.seats === 3 ? [0, 1, 2] : [0, 1, 2, 3];
}

export function nextSeat(table: Readonly<Table>, seat: Seat): Seat {
  return seat + 1 === table.players.length ? 0 : seat + 1;
}

/** How many turns after `from` it is the turn of `seat`. */
export function turnsAfter(table: Readonly<Table>, from: Seat, seat: Seat): number {
  return (seat - from + table.players.length) % table.players.length;
}

export function seatWind(table: Readonly<Table>, seat: Seat): Wind {
  return turnsAfter(table, table.dealer, seat);
}

/** The sets that a seat's concealed tiles must make. */
export function setsToMake(table: Readonly<Table>, seat: Seat): number {
  return 4 - table.players[seat].melds.length;
}

/** A bit mask of the seats that act in the current step. It depends only on public state. */
export function activeSeats(table: Readonly<Table>): number {
  const everyone = (1 << table.players.length) - 1;
  if (table.step === 'turn') return 1 << table.turn;
  if (table.step === 'callWindow') return everyone & ~(1 << table.turn);
  return table.step === 'over' ? 0 : everyone;
}

/** The lowest seat that has yet to act. There must be one. */
export function firstWaitingSeat({ waiting }: Readonly<State>): Seat {
  return lowestSeat(waiting);
}

/** The lowest seat in a bit mask of seats. */
export function lowestSeat(seats: number): Seat {
  return 31 - Math.clz32(seats & -seats);
}

export function firstRound(rules: Rules): RoundStart {
  const scores = bySeat(rules, () => rules.startScore);
  return { wind: 0, dealer: 0, honba: 0, sticks: 0, scores };
}

/** A table before the deal. */
export function emptyTable(rules: Rules, start: RoundStart, decision: number): Table {
  return {
    rules,
    step: 'deal',
    decision,
    wind: start.wind,
    dealer: start.dealer,
    honba: start.honba,
    sticks: start.sticks,
    turn: start.dealer,
    turnBegan: 'draw',
    offer: null,
    tilesLeft: 0,
    discards: 0,
    kans: 0,
    replacements: 0,
    interrupted: false,
    doraIndicators: EMPTY,
    faceUp: emptyCounts(),
    players: bySeat(rules, (seat) => emptyPlayer(start.scores[seat])),
    result: null,
  };
}

function emptyPlayer(score: number): Player {
  return {
    score,
    river: [],
    melds: EMPTY,
    norths: 0,
    riichi: 'none',
    ippatsu: false,
    liabilities: EMPTY,
  };
}

export function emptyHand(seat: Seat): Hand {
  return { seat, tiles: [], drawn: null, counts: emptyCounts(), waits: NO_WAITS, missedWin: false };
}

export function initialState(rules: Rules, key: Key | null, start = firstRound(rules)): State {
  const table = emptyTable(rules, start, 0);
  const hands = bySeat(rules, emptyHand);
  return { table, hands, wall: EMPTY, key, waiting: activeSeats(table), claims: EMPTY };
}

/** `E2-1` is East 2 with one honba. */
export function roundName({
  wind,
  dealer,
  honba,
}: Pick<RoundStart, 'wind' | 'dealer' | 'honba'>): string {
  return `${'ESWN'[wind]}${dealer + 1}-${honba}`;
}

/** The tiles in rivers and melds, the Norths set aside and the indicators. */
export function tilesOnTable({ players, doraIndicators }: Readonly<Table>): Tile[] {
  const tiles = [...doraIndicators];
  for (const { river, melds, norths } of players) {
    for (const { tile, called } of river) if (!called) tiles.push(tile);
    for (const meld of melds) tiles.push(...meld.tiles);
    for (let north = 0; north < norths; north++) tiles.push(NORTH);
  }
  return tiles;
}

/**
 * Migrates a state, a view or a boardgame.io `G` that an earlier version stored as JSON.
 * Call it once, when loading. Rule options that it lacks get Tenhou's values.
 */
export function migrateState<Stored extends { readonly table: Readonly<Table> }>(
  state: Stored,
): Stored {
  if (!state?.table?.rules) throw new InputError(`expected a state or a view, not ${quote(state)}`);
  return { ...state, table: { ...state.table, rules: resolveRules(state.table.rules) } };
}
