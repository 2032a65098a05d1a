// Loads a real `riichi serve` on loopback with tables of four sockets.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { defaultAction, moveFor } from 'bgio-riichi';
import type { HostedView } from 'bgio-riichi/server';
import { LobbyClient } from 'boardgame.io/client';
import { io, type Socket } from 'socket.io-client';
import { commandArguments, peakMegabytesIn } from './command';

export interface Sample {
  /** From sending a discard until its sender has the update. */
  readonly milliseconds: number;
  readonly decision: number;
}

export interface Load {
  readonly samples: readonly Sample[];
  readonly discardsPerSecond: number;
  readonly peakMegabytes: number;
}

const WARM_UP_SECONDS = 2;
/** Tables start spread over a round, as real ones are, or they would all deal in the same second. */
const DISCARDS_IN_ROUND = 70;

interface Table {
  readonly sockets: Socket[];
  /** Discards for whichever seat is to play. */
  discard(): void;
}

/** After `headStart` discards, seats discard only when told to. They answer all else at once. */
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

  for (const playerName of 'ABCD') {
    const { playerID, playerCredentials } = await lobby.joinMatch('riichi', matchID, {
      playerName,
    });
    const socket = io(`${url}/riichi`, {
      transports: ['websocket'],
      forceNew: true,
      reconnection: false,
    });
    let sentAt: number | null = null;
    const receive = ({ G }: { G: HostedView }): void => {
      if (sentAt !== null) {
        onSample({ milliseconds: performance.now() - sentAt, decision: G.table.decision });
      }
      sentAt = null;
      if (!G.mustAct) return;
      const { move, args } = moveFor(G, defaultAction(G));
      const send = (): void =>
        void socket.emit(
          'update',
          { type: 'MAKE_MOVE', payload: { type: move, args } },
          0,
          matchID,
        );
      if (G.table.step !== 'turn') return send();
      table.discard = () => {
        table.discard = () => undefined;
        sentAt = performance.now();
        send();
      };
      if (headStart-- > 0) table.discard();
      else onWaiting();
    };
    socket.on('update', (_id, state: { G: HostedView }) => receive(state));
    socket.on('sync', (_id, { state }: { state: { G: HostedView } }) => receive(state));
    socket.emit('sync', matchID, playerID, playerCredentials);
    table.sockets.push(socket);
  }
  if (headStart < Infinity) await waiting;
  return table;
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

/** Each table discards once a second, at its own moment within the second. */
export async function loadTables(count: number, seconds: number): Promise<Load> {
  let samples: Sample[] = [];
  const peakMegabytes = await withServer(async (url) => {
    const tables: Table[] = [];
    while (tables.length < count) {
      tables.push(
        await openTable(url, (sample) => samples.push(sample), tables.length % DISCARDS_IN_ROUND),
      );
    }
    const started = performance.now();
    for (let tick = 0; tick < count * (WARM_UP_SECONDS + seconds); tick++) {
      const wait = started + (1000 * tick) / count - performance.now();
      if (wait > 1) await sleep(wait);
      if (tick === count * WARM_UP_SECONDS) samples = [];
      tables[tick % count].discard();
    }
    for (const socket of tables.flatMap(({ sockets }) => sockets)) socket.close();
  });
  return { samples, discardsPerSecond: samples.length / seconds, peakMegabytes };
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
