// Loads a real `riichi serve` on loopback with tables of four sockets, and of one socket and three bots.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultAction, moveFor, type SeatView } from 'bgio-riichi';
import type { HostedView } from 'bgio-riichi/server';
import { LobbyClient } from 'boardgame.io/client';
import { io, type Socket } from 'socket.io-client';
import { commandArguments, peakMegabytesIn } from './command';

/** One discard's latency. */
export interface Sample {
  /** From sending a discard until its sender has the update. */
  readonly milliseconds: number;
  readonly decision: number;
}

export interface Load {
  readonly samples: readonly Sample[];
  /** At the tables of four sockets. */
  readonly discardsPerSecond: number;
  /** From a discard at a table with bots until its player's next turn, where no bot has called. */
  readonly lapMilliseconds: readonly number[];
}

const WARM_UP_SECONDS = 2;
const THINKING_MILLISECONDS = 1000;
/** The default pause for each of three bots. */
export const LAP_MILLISECONDS = 3 * 600;
/** Table starts are staggered over a round. Otherwise all would deal in the same second. */
const DISCARDS_PER_ROUND = 70;

interface Table {
  readonly sockets: Socket[];
  /** Discards for whichever seat is to play. */
  discard(): void;
}

/** The sockets whose match is over. */
const finished = new WeakSet<Socket>();

/** Joins a match. `receive` gets each view, and a function that sends the default action for it. */
async function takeSeat(
  url: string,
  matchID: string,
  receive: (G: HostedView, send: () => void) => void,
): Promise<Socket> {
  const joined = await new LobbyClient({ server: url }).joinMatch('riichi', matchID, {
    playerName: 'A',
  });
  const socket = io(`${url}/riichi`, {
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
  });
  const onState = ({ G }: { G: HostedView }): void =>
    G.table.step === 'over'
      ? void finished.add(socket)
      : receive(G, () => {
          const { move, args } = moveFor(G, defaultAction(G as SeatView));
          socket.emit('update', { type: 'MAKE_MOVE', payload: { type: move, args } }, 0, matchID);
        });
  socket.on('update', (_id, state: { G: HostedView }) => onState(state));
  socket.on('sync', (_id, { state }: { state: { G: HostedView } }) => onState(state));
  return socket.emit('sync', matchID, joined.playerID, joined.playerCredentials);
}

/** After `headStart` discards, seats discard only on `discard()`. Other moves are immediate. */
async function openTable(
  url: string,
  onSample: (sample: Sample) => void,
  headStart: number,
): Promise<Table> {
  const lobby = new LobbyClient({ server: url });
  const { matchID } = await lobby.createMatch('riichi', {
    numPlayers: 4,
    setupData: { clock: null, botDelayMs: 0 },
  });
  const table = { sockets: [] as Socket[], discard: (): void => undefined };

  let onWaiting = (): void => undefined;
  const waiting = new Promise<void>((resolve) => (onWaiting = resolve));

  while (table.sockets.length < 4) {
    let sentAt: number | null = null;
    const socket = await takeSeat(url, matchID, (G, send) => {
      if (sentAt !== null) {
        onSample({ milliseconds: performance.now() - sentAt, decision: G.table.decision });
      }
      sentAt = null;
      if (!G.mustAct) return;
      if (G.table.step !== 'turn') return send();
      table.discard = () => {
        table.discard = () => undefined;
        sentAt = performance.now();
        send();
      };
      if (headStart-- > 0) table.discard();
      else onWaiting();
    });
    table.sockets.push(socket);
  }
  if (headStart < Infinity) await waiting;
  return table;
}

interface BotTableListener {
  onSample(sample: Sample): void;
  onLap(milliseconds: number): void;
}

/** One socket among three ExpertBots at the default pace. It takes a second over each discard. */
async function openBotTable(url: string, { onSample, onLap }: BotTableListener): Promise<Socket> {
  const lobby = new LobbyClient({ server: url });
  const bots = { 1: 'ExpertBot', 2: 'ExpertBot', 3: 'ExpertBot' };
  const { matchID } = await lobby.createMatch('riichi', {
    numPlayers: 4,
    setupData: { clock: null, bots },
  });
  let last: { sentAt: number; discards: number; melds: number; isAnswered: boolean } | null = null;
  return takeSeat(url, matchID, (G, send) => {
    const { decision, step, discards } = G.table;
    if (last && !last.isAnswered) {
      onSample({ milliseconds: performance.now() - last.sentAt, decision });
    }
    if (last) last.isAnswered = true;
    if (!G.mustAct) return;
    if (step !== 'turn') return send();
    // A call or a kan adds a turn, and so a pause, even if the lap has its usual four discards.
    const melds = G.table.players.flatMap((player) => player.melds.flatMap(({ tiles }) => tiles));
    const isPlain = last?.discards === discards - 4 && last.melds === melds.length;
    if (last && isPlain) onLap(performance.now() - last.sentAt);
    last = null;
    setTimeout(() => {
      last = { sentAt: performance.now(), discards, melds: melds.length, isAnswered: false };
      send();
    }, THINKING_MILLISECONDS);
  });
}

/** Runs `riichi serve`, by default of this build, and returns its peak memory in megabytes. */
export async function withServer(
  use: (url: string) => Promise<void>,
  command?: string,
  db?: string,
): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  const limits = ['max-rooms', 'rooms-per-address', 'sockets-per-address', 'requests-per-minute'];
  const flags = ['--port', '0', '--db', db ?? join(folder, 'riichi.db'), '--log-level', 'error'];
  const server = spawn(
    process.execPath,
    commandArguments(
      ['serve', ...flags, ...limits.flatMap((name) => [`--${name}`, '100000'])],
      command,
    ),
  );
  let stderr = '';
  server.stderr.on('data', (data) => (stderr += String(data)));
  const closed = once(server, 'close');
  try {
    const url = /http\S+/.exec(String(await Promise.race([once(server.stdout, 'data'), closed])));
    if (!url) throw new Error(`the server did not start: ${stderr}`);
    await use(url[0]);
  } finally {
    server.kill();
    await closed;
    rmSync(folder, { recursive: true });
  }
  return peakMegabytesIn(stderr);
}

/** The tables on one server. Their number can grow between measurements. */
export class Tables {
  private tables: Table[] = [];
  private withBots: Socket[] = [];
  private readonly sockets: Socket[] = [];
  private load = { people: [] as Sample[], amongBots: [] as Sample[], laps: [] as number[] };

  constructor(private readonly url: string) {}

  /** Opens tables up to these numbers. Those with bots open one by one over a lap. */
  async growTo(count: number, withBots: number): Promise<void> {
    this.tables = this.tables.filter(({ sockets }) => !finished.has(sockets[0]));
    while (this.tables.length < count) {
      const headStart = this.tables.length % DISCARDS_PER_ROUND;
      const table = await openTable(this.url, (sample) => this.load.people.push(sample), headStart);
      this.tables.push(table);
      this.sockets.push(...table.sockets);
    }
    const listener: BotTableListener = {
      onSample: (sample) => this.load.amongBots.push(sample),
      onLap: (milliseconds) => this.load.laps.push(milliseconds),
    };
    this.withBots = this.withBots.filter((socket) => !finished.has(socket));
    const interval = (THINKING_MILLISECONDS + LAP_MILLISECONDS) / (withBots - this.withBots.length);
    while (this.withBots.length < withBots) {
      const [socket] = await Promise.all([openBotTable(this.url, listener), sleep(interval)]);
      this.withBots.push(socket);
      this.sockets.push(socket);
    }
  }

  /** Each table of four sockets discards once a second, at its own moment within the second. */
  async measure(seconds: number): Promise<Load> {
    const count = this.tables.length;
    const started = performance.now();
    let measuredFrom = started;
    for (let tick = 0; tick < count * (WARM_UP_SECONDS + seconds); tick++) {
      const wait = started + (1000 * tick) / count - performance.now();
      if (wait > 1) await sleep(wait);
      if (tick === count * WARM_UP_SECONDS) {
        this.load = { people: [], amongBots: [], laps: [] };
        measuredFrom = performance.now();
      }
      this.tables[tick % count].discard();
    }
    const lost = this.sockets.filter(({ connected }) => !connected).length;
    if (lost > 0) throw new Error(`the server dropped ${lost} connections`);
    const { people, amongBots, laps } = this.load;
    return {
      samples: [...people, ...amongBots],
      discardsPerSecond: (1000 * people.length) / (performance.now() - measuredFrom),
      lapMilliseconds: [...laps],
    };
  }

  [Symbol.dispose](): void {
    for (const socket of this.sockets) socket.close();
  }
}

/** The discards of whole matches, played one after another without pauses. The first only warms up. */
export async function wholeMatches(count: number): Promise<Sample[]> {
  const samples: Sample[] = [];
  await withServer(async (url) => {
    for (let match = 0; match <= count; match++) {
      const { sockets } = await openTable(
        url,
        (sample) => match > 0 && samples.push(sample),
        Infinity,
      );
      await new Promise((resolve) =>
        sockets[0].on('update', (_id, { ctx }) => ctx.gameover && resolve(null)),
      );
      for (const socket of sockets) socket.close();
    }
  });
  return samples;
}
