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
  readonly peakMegabytes: number;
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
    receive(G, () => {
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
  let last: { sentAt: number; discards: number; isAnswered: boolean } | null = null;
  return takeSeat(url, matchID, (G, send) => {
    const { decision, step, discards } = G.table;
    if (last && !last.isAnswered) {
      onSample({ milliseconds: performance.now() - last.sentAt, decision });
    }
    if (last) last.isAnswered = true;
    if (!G.mustAct) return;
    if (step !== 'turn') return send();
    if (last && discards === last.discards + 4) onLap(performance.now() - last.sentAt);
    last = null;
    setTimeout(() => {
      last = { sentAt: performance.now(), discards, isAnswered: false };
      send();
    }, THINKING_MILLISECONDS);
  });
}

async function withServer(use: (url: string) => Promise<void>): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  const limits = ['max-rooms', 'rooms-per-address', 'sockets-per-address', 'requests-per-minute'];
  const flags = ['--port', '0', '--db', join(folder, 'riichi.db'), '--log-level', 'error'];
  const server = spawn(
    process.execPath,
    commandArguments(['serve', ...flags, ...limits.flatMap((name) => [`--${name}`, '100000'])]),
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

/**
 * Each of `count` tables discards once a second, at its own moment within the second.
 * Beside them play `withBots` tables, which open one by one over a lap.
 */
export async function loadTables(count: number, seconds: number, withBots = 0): Promise<Load> {
  let [people, amongBots, laps]: [Sample[], Sample[], number[]] = [[], [], []];
  const peakMegabytes = await withServer(async (url) => {
    const tables: Table[] = [];
    while (tables.length < count) {
      tables.push(
        await openTable(url, (sample) => people.push(sample), tables.length % DISCARDS_PER_ROUND),
      );
    }
    const sockets = tables.flatMap((table) => table.sockets);
    const listener: BotTableListener = {
      onSample: (sample) => amongBots.push(sample),
      onLap: (milliseconds) => laps.push(milliseconds),
    };
    for (let opened = 0; opened < withBots; opened++) {
      const [socket] = await Promise.all([
        openBotTable(url, listener),
        sleep((THINKING_MILLISECONDS + LAP_MILLISECONDS) / withBots),
      ]);
      sockets.push(socket);
    }

    const started = performance.now();
    for (let tick = 0; tick < count * (WARM_UP_SECONDS + seconds); tick++) {
      const wait = started + (1000 * tick) / count - performance.now();
      if (wait > 1) await sleep(wait);
      if (tick === count * WARM_UP_SECONDS) [people, amongBots, laps] = [[], [], []];
      tables[tick % count].discard();
    }
    const lost = sockets.filter(({ connected }) => !connected).length;
    for (const socket of sockets) socket.close();
    if (lost > 0) throw new Error(`the server dropped ${lost} connections`);
  });
  return {
    samples: [...people, ...amongBots],
    discardsPerSecond: people.length / seconds,
    lapMilliseconds: laps,
    peakMegabytes,
  };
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
