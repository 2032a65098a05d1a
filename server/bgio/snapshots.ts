// The state as it is sent to one seat or to the spectators.
//
// boardgame.io's own ctx and _stateID show who has answered a call window, and so who could call.
// A snapshot is built from the public table and the receiver's own hand instead.
import type { Ctx, State } from 'boardgame.io';
import type { RiichiView } from '../../game/bgio/state';
import { eventFor, type GameEvent } from '../../game/engine/events';
import {
  askedSeats,
  seatsOf,
  type Seat,
  type State as EngineState,
  type Step,
  type Table,
} from '../../game/engine/state';
import { borrowView, hasChoice, isWaitingOn } from '../../game/engine/view';
import { Riichi } from '../../game/riichi';
import type { ChatLine } from '../../protocol/lobby';
import type { ClockView } from '../match/clocks';
import { publicSeat, seatsIn, type MatchData, type StoredState } from '../storage/stored';

/** The `G` that this server's clients receive: their view of the game, and their own clock. */
export type HostedView = RiichiView & {
  readonly clock: ClockView | null;
  /** How many decisions the server has made for this seat since its player last made one. */
  readonly playedFor?: number;
};

/** A boardgame.io `State<HostedView>`, as JSON text. */
export type Snapshot = string;

/** What a snapshot says beside the state. */
interface Moment {
  readonly hasStarted: boolean;
  readonly mustAct: boolean;
  readonly events: readonly GameEvent[];
  readonly clock: ClockView | null;
}

/** For a receiver with nothing to do and nothing new to hear. */
export const IDLE: Moment = { hasStarted: true, mustAct: false, events: [], clock: null };

function stageOf(step: Step): string {
  return Object.keys(Riichi.phases![step].turn!.stages!)[0];
}

/** Whether a seat has something to say. The server passes for one that can do nothing else. */
export function isAsked(G: EngineState, seat: Seat): boolean {
  return isWaitingOn(G, seat) && (G.table.step !== 'callWindow' || hasChoice(borrowView(G, seat)));
}

export function snapshotFor(
  { G, ctx, host }: StoredState,
  seat: Seat | null,
  moment: Moment,
): Snapshot {
  const { table } = G;
  const { hasStarted, mustAct, clock } = moment;
  const isActive = (other: Seat): boolean =>
    other === seat ? mustAct : hasStarted && (askedSeats(table) & (1 << other)) !== 0;
  const active = seatsOf(table.rules)
    .filter(isActive)
    .map((other) => [other, stageOf(table.step)]);

  const { numPlayers, playOrder, playOrderPos, currentPlayer, turn, phase, gameover } = ctx;
  const activePlayers = gameover ? null : (Object.fromEntries(active) as Ctx['activePlayers']);
  const events = moment.events.map((event) => eventFor(event, seat));
  const hand = seat === null ? null : G.hands[seat];
  const playedFor = (seat !== null && host.playedFor?.[seat]) || undefined;
  const own = { seat, hand, mustAct, events, clock, playedFor };
  const rest: Omit<State, 'G'> = {
    ctx: {
      numPlayers,
      playOrder,
      playOrderPos,
      currentPlayer,
      activePlayers,
      turn,
      phase,
      gameover,
    },
    plugins: {},
    _undo: [],
    _redo: [],
    // Clients drop a state with a lower number: each decision has one to act on and one after.
    _stateID: hasStarted ? 2 * table.decision + (mustAct ? 1 : 2) : 0,
  };
  return `{"G":{"table":${tableJson(table)},${fieldsOf(own)}},${fieldsOf(rest)}}`;
}

function fieldsOf(object: object): string {
  return JSON.stringify(object).slice(1, -1);
}

let latest: { table: Table; json: string } | undefined;

/** The table is most of a snapshot and the same for everybody, so it is encoded once for them all. */
function tableJson(table: Table): string {
  if (latest?.table !== table) latest = { table, json: JSON.stringify(table) };
  return latest.json;
}

export function publicSeats(match: MatchData): string {
  return JSON.stringify(seatsIn(match).map(publicSeat));
}

/**
 * The log would show each answer's seat, and the true initial state is of no use to a client.
 * The stock client ignores `chat`, so it is not told a line twice when it reconnects.
 */
export function syncInfo(state: Snapshot, match: MatchData, chat: readonly ChatLine[]): string {
  const rest = `"log":[],"filteredMetadata":${publicSeats(match)},"chat":${JSON.stringify(chat)}`;
  return `{"state":${state},"initialState":${state},${rest}}`;
}
