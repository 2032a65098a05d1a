// A boardgame.io client for one match. It throttles updates so that each move is visible, and
// handles what the stock client ignores: refusals, chat history, rematches and timeouts.
import type { Ctx } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { SocketIO } from 'boardgame.io/multiplayer';
import type { RiichiView } from '../../game/bgio/state';
import { createRiichiCore } from '../../game/riichi';
import {
  MAX_CHAT_LINES,
  PING_INTERVAL_MILLISECONDS,
  type ChatLine,
  type SeatCredentials,
  type PublicSeat,
  type ServerRefusalCode,
} from '../../protocol/lobby';
import { prefersReducedMotion } from '../common/settings';
import type { ClientProps } from '../play/client-props';
import { SERVER_URL } from './api';

type Multiplayer = ReturnType<typeof SocketIO>;
type Receiver = Parameters<Multiplayer>[0]['transportDataCallback'];
type Message = Parameters<Receiver>[0];
type Socket = ReturnType<Multiplayer>['socket'];

type ServerView = RiichiView & ClientProps['G'] & { readonly playedFor?: number };

/** The client's current state of the match. */
export interface MatchState {
  readonly G: ServerView;
  readonly ctx: Ctx;
  readonly playerID: string | null;
  readonly matchData: readonly PublicSeat[];
  readonly hasStarted: boolean;
  readonly moves: ClientProps['moves'];
  sendChat(text: string): void;
}

export interface ConnectionState {
  readonly live?: MatchState;
  readonly chat: readonly ChatLine[];
  readonly isOffline: boolean;
  /** How many decisions the server made for this player while they were away. */
  readonly playedFor: number;
}

interface ConnectionListener {
  onChange(changes: Partial<ConnectionState>): void;
  onRefused(code: ServerRefusalCode): void;
  onRematch(): void;
}

const UPDATE_MILLISECONDS = 170;
/** A longer queue of updates would make the table lag behind the turn clock. */
const MAX_QUEUE_LENGTH = 6;

/** After this long without a message the client shows as offline; after twice it, it reconnects. */
const PING_TIMEOUT_MILLISECONDS = PING_INTERVAL_MILLISECONDS + 1500;
const RETRY_MILLISECONDS = 2000;

function throttleUpdates(receive: Receiver): Receiver {
  let queue: Message[] = [];
  let timer: number | undefined;
  const next = (): void => {
    const message = queue.shift();
    timer = message && window.setTimeout(next, UPDATE_MILLISECONDS);
    if (message) receive(message);
  };
  return (message) => {
    // A sync has the current state, so all queued updates are stale.
    if (message.type === 'sync') queue = [];
    if (message.type !== 'update') return receive(message);
    queue.push(message);
    const maxQueued = document.hidden || prefersReducedMotion() ? 0 : MAX_QUEUE_LENGTH;
    while (queue.length > maxQueued) receive(queue.shift()!);
    if (timer === undefined) next();
  };
}

/**
 * Monitors the connection and reports whether a move could be sent. It reconnects if the socket
 * times out, is closed by the server, or never syncs. Returns a function that stops monitoring.
 */
function keepAlive(socket: Socket, onChange: ConnectionListener['onChange']): () => void {
  let isSynced = false;
  let isStopped = false;
  let timer: number | undefined;
  const schedule = (milliseconds: number, task: () => void): void => {
    clearTimeout(timer);
    if (!isStopped) timer = window.setTimeout(task, milliseconds);
  };
  const reconnect = (): void => {
    socket.disconnect().connect();
    schedule(2 * PING_TIMEOUT_MILLISECONDS, reconnect);
  };
  const onTimeout = (): void => {
    onChange({ isOffline: true });
    schedule(PING_TIMEOUT_MILLISECONDS, reconnect);
  };
  const onActivity = (): void => {
    if (!isSynced) return;
    onChange({ isOffline: false });
    schedule(PING_TIMEOUT_MILLISECONDS, onTimeout);
  };
  const onDisconnect = (): void => {
    isSynced = false;
    onChange({ isOffline: true });
    schedule(RETRY_MILLISECONDS, reconnect);
  };

  socket.on('sync', () => {
    isSynced = true;
    onActivity();
  });
  socket.onAny(onActivity).on('disconnect', onDisconnect).on('connect_error', onDisconnect);
  socket.io.on('ping', onActivity);
  window.addEventListener('offline', onTimeout);
  schedule(PING_TIMEOUT_MILLISECONDS, onTimeout);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    socket.off('disconnect', onDisconnect);
    window.removeEventListener('offline', onTimeout);
  };
}

/** Connects to a match, as a spectator if `seat` is null. Returns a function that disconnects. */
export function connect(
  matchID: string,
  seat: SeatCredentials | null,
  { onChange, onRefused, onRematch }: ConnectionListener,
): () => void {
  const { origin, pathname } = new URL(`${SERVER_URL}/socket.io`);
  const socketOpts = {
    path: pathname,
    transports: ['websocket', 'polling'],
    tryAllTransports: true,
    forceNew: true,
    reconnection: false,
  };
  let transport!: ReturnType<Multiplayer>;
  const client = Client({
    game: createRiichiCore(null),
    multiplayer(options) {
      const transportDataCallback = throttleUpdates(options.transportDataCallback);
      transport = SocketIO({ server: origin, socketOpts })({ ...options, transportDataCallback });
      return transport;
    },
    matchID,
    playerID: seat?.playerID,
    credentials: seat?.credentials,
    debug: false,
  });
  const unsubscribe = client.subscribe((state) => {
    if (!state) return;
    const live = {
      G: state.G as unknown as ServerView,
      ctx: state.ctx,
      playerID: seat?.playerID ?? null,
      matchData: client.matchData as PublicSeat[],
      // Our server numbers the states of a started match from 1.
      hasStarted: state._stateID > 0,
      moves: client.moves,
      sendChat: client.sendChatMessage,
    };
    onChange({ live });
  });
  client.start();

  const { socket } = transport;
  let lines: readonly ChatLine[] = [];
  socket.on('sync', (_id, { chat, state }: { chat: ChatLine[]; state: { G: ServerView } }) => {
    lines = chat;
    onChange({ chat, playedFor: state.G.playedFor ?? 0 });
  });
  socket.on('chat', (_id, line: ChatLine) => {
    lines = [...lines, line].slice(-MAX_CHAT_LINES);
    onChange({ chat: lines });
  });
  socket.on('refused', (_reason, code: ServerRefusalCode) => onRefused(code));
  socket.on('rematch', onRematch);
  const stopKeepAlive = keepAlive(socket, onChange);
  return () => {
    stopKeepAlive();
    unsubscribe();
    client.stop();
  };
}
