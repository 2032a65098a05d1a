// A boardgame.io client for one match. Its moves are spaced out so that each can be seen, and it
// hears what the stock client ignores: refusals, earlier chat, a rematch, and silence.
import type { Ctx } from 'boardgame.io';
import { Client } from 'boardgame.io/client';
import { SocketIO } from 'boardgame.io/multiplayer';
import type { RiichiView } from '../../game/bgio/state';
import { riichiInPlay } from '../../game/riichi';
import {
  CHAT_LINES_KEPT,
  PING_MILLISECONDS,
  type ChatLine,
  type OwnSeat,
  type PublicSeat,
  type RefusalCode,
} from '../../protocol/lobby';
import { prefersStillness } from '../common/settings';
import type { ClientProps } from '../play/client-props';
import { SERVER } from './api';

type Multiplayer = ReturnType<typeof SocketIO>;
type Receiver = Parameters<Multiplayer>[0]['transportDataCallback'];
type Message = Parameters<Receiver>[0];
type Socket = ReturnType<Multiplayer>['socket'];

type SentView = RiichiView & ClientProps['G'] & { readonly playedFor?: number };

/** The match as the client holds it now. */
export interface Live {
  readonly G: SentView;
  readonly ctx: Ctx;
  readonly playerID: string | null;
  readonly matchData: readonly PublicSeat[];
  readonly hasStarted: boolean;
  readonly moves: ClientProps['moves'];
  say(text: string): void;
}

export interface Listener {
  onLive(live: Live): void;
  onOnline(isOnline: boolean): void;
  onChat(lines: readonly ChatLine[]): void;
  /** After connecting, with how many decisions were made for the seat in the meantime. */
  onReturn(playedFor: number): void;
  onRefused(code: RefusalCode): void;
  onRematch(): void;
}

const UPDATE_MILLISECONDS = 170;
/** With more updates waiting than this, the table would fall behind the clock. */
const LONGEST_QUEUE = 6;

/** A ping that is this late shows as an outage. After as long again, the connection is given up. */
const SILENCE_MILLISECONDS = PING_MILLISECONDS + 1500;
const RETRY_MILLISECONDS = 2000;

function paced(receive: Receiver): Receiver {
  let queue: Message[] = [];
  let timer: number | undefined;
  const next = (): void => {
    const message = queue.shift();
    timer = message && window.setTimeout(next, UPDATE_MILLISECONDS);
    if (message) receive(message);
  };
  return (message) => {
    // A sync is the present state: whatever waits is older.
    if (message.type === 'sync') queue = [];
    if (message.type !== 'update') return receive(message);
    queue.push(message);
    const mostWaiting = document.hidden || prefersStillness() ? 0 : LONGEST_QUEUE;
    while (queue.length > mostWaiting) receive(queue.shift()!);
    if (timer === undefined) next();
  };
}

/**
 * Says whether a move sent now would arrive. A connection that has gone silent, or that the server
 * has ended or never synced, is replaced. Gives a function that stops all this.
 */
function keepAlive(socket: Socket, onOnline: Listener['onOnline']): () => void {
  let isSynced = false;
  let isStopped = false;
  let timer: number | undefined;
  const after = (milliseconds: number, task: () => void): void => {
    clearTimeout(timer);
    if (!isStopped) timer = window.setTimeout(task, milliseconds);
  };
  const reconnect = (): void => {
    socket.disconnect().connect();
    after(2 * SILENCE_MILLISECONDS, reconnect);
  };
  const onSilence = (): void => {
    onOnline(false);
    after(SILENCE_MILLISECONDS, reconnect);
  };
  const onHeard = (): void => {
    if (!isSynced) return;
    onOnline(true);
    after(SILENCE_MILLISECONDS, onSilence);
  };
  const onLost = (): void => {
    isSynced = false;
    onOnline(false);
    after(RETRY_MILLISECONDS, reconnect);
  };

  socket.on('sync', () => {
    isSynced = true;
    onHeard();
  });
  socket.onAny(onHeard).on('disconnect', onLost).on('connect_error', onLost);
  socket.io.on('ping', onHeard);
  window.addEventListener('offline', onSilence);
  after(SILENCE_MILLISECONDS, onSilence);
  return () => {
    isStopped = true;
    clearTimeout(timer);
    socket.off('disconnect', onLost);
    window.removeEventListener('offline', onSilence);
  };
}

/** Gives a function that ends the connection. */
export function connect(matchID: string, seat: OwnSeat | null, listener: Listener): () => void {
  const { origin, pathname } = new URL(`${SERVER}/socket.io`);
  const socketOpts = {
    path: pathname,
    transports: ['websocket', 'polling'],
    tryAllTransports: true,
    forceNew: true,
    reconnection: false,
  };
  let transport!: ReturnType<Multiplayer>;
  const client = Client({
    game: riichiInPlay(null),
    multiplayer(options) {
      const transportDataCallback = paced(options.transportDataCallback);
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
    listener.onLive({
      G: state.G as unknown as SentView,
      ctx: state.ctx,
      playerID: seat?.playerID ?? null,
      matchData: client.matchData as PublicSeat[],
      // Our server numbers a match's states from 1.
      hasStarted: state._stateID > 0,
      moves: client.moves,
      say: client.sendChatMessage,
    });
  });
  client.start();

  const { socket } = transport;
  let lines: readonly ChatLine[] = [];
  socket.on('sync', (_id, { chat, state }: { chat: ChatLine[]; state: { G: SentView } }) => {
    listener.onChat((lines = chat));
    listener.onReturn(state.G.playedFor ?? 0);
  });
  socket.on('chat', (_id, line: ChatLine) => {
    listener.onChat((lines = [...lines, line].slice(-CHAT_LINES_KEPT)));
  });
  socket.on('refused', (_reason, code: RefusalCode) => listener.onRefused(code));
  socket.on('rematch', listener.onRematch);
  const stopWatching = keepAlive(socket, listener.onOnline);
  return () => {
    stopWatching();
    unsubscribe();
    client.stop();
  };
}
