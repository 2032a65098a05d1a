// A ladder's cost to the rest of its server, and how quickly a large one loads.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'libsql';
import type { LadderResponse } from '../protocol/ladders';
import type { GameResult } from '../server/ladder/documents';
import { quantile } from './compare';
import { Tables, withServer } from './lobby';
import { report } from './report';

const BOTS = 40;
const TABLES_OF_PEOPLE = 20;
const LOAD_SECONDS = Number(process.env.RIICHI_LADDER_SECONDS ?? 60);
const STORED_GAMES = 20_000;
const MAX_MOVE_MILLISECONDS = 100;
const MAX_LOAD_MILLISECONDS = 200;

const NAMES = Array.from({ length: BOTS }, (_, index) => `Bot ${index + 1}`);

async function post<Result>(url: string, body: object): Promise<Result> {
  const playerKey = 'the-key-of-the-benchmark';
  const response = await fetch(url, {
    method: 'POST',
    body: JSON.stringify({ playerKey, ...body }),
  });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Result;
}

async function load(url: string): Promise<LadderResponse> {
  return (await (await fetch(url)).json()) as LadderResponse;
}

/** Writes the results of made-up games, in which a bot with a lower number tends to do better. */
function storeResults(db: string, id: string): void {
  const database = new Database(db);
  const insert = database.prepare('INSERT INTO documents VALUES (?, ?)');
  database.exec('BEGIN');
  for (let index = 0; index < STORED_GAMES; index++) {
    const drawn = NAMES.map((name, bot) => ({
      name,
      lot: Math.random(),
      form: bot + 200 * Math.random(),
    }));
    const table = drawn.sort((a, b) => a.lot - b.lot).slice(0, 4);
    const result: GameResult = {
      ...{ matchID: `stored-${index}`, index, revision: index + 1, finishedAt: Date.now() },
      names: table.sort((a, b) => a.form - b.form).map(({ name }) => name),
      ...{
        scores: [40_000, 30_000, 20_000, 10_000],
        ranks: [1, 2, 3, 4],
        results: [50, 10, -20, -40],
      },
      ...{ faults: [0, 0, 0, 0], luck: [120, 40, -40, -120] },
    };
    insert.run([`result.${id}.${result.matchID}`, JSON.stringify(result)]);
  }
  database.exec('COMMIT');
  database.close();
}

async function timeLoad(url: string): Promise<number> {
  const started = performance.now();
  const { games, standings } = await load(url);
  if (games < STORED_GAMES || standings.length < BOTS) throw new Error('games are missing');
  return performance.now() - started;
}

function reportLoad(label: string, milliseconds: number): void {
  const isMet = milliseconds < MAX_LOAD_MILLISECONDS;
  report(label, `${milliseconds.toFixed(0)} ms`, `${MAX_LOAD_MILLISECONDS} ms`, isMet);
}

/** The bots queue on the large ladder while people play, and while its standings are polled. */
async function measureLoad(url: string, id: string, tokens: readonly string[]): Promise<void> {
  const ladder = `${url}/ladders/${id}`;
  using tables = new Tables(url);
  await tables.growTo(TABLES_OF_PEOPLE, 0);
  const bots = fork(
    join(__dirname, 'ladder-bots.js'),
    [`${ladder.replace('http', 'ws')}/mjai`, ...tokens],
    { execArgv: [] },
  );
  try {
    const loads: number[] = [];
    const poll = async (): Promise<void> => {
      for (let second = 0; second < LOAD_SECONDS; second++) {
        loads.push((await Promise.all([timeLoad(ladder), sleep(1000)]))[0]);
      }
    };
    const [{ samples }] = await Promise.all([tables.measure(LOAD_SECONDS), poll()]);
    const { games, entrants } = await load(ladder);
    const slow = quantile(
      samples.map(({ milliseconds }) => milliseconds),
      0.99,
    );
    const figure = `p99 ${slow.toFixed(0)} ms of ${samples.length} discards`;
    report(
      `People beside ${BOTS} quick bots`,
      figure,
      `${MAX_MOVE_MILLISECONDS} ms`,
      slow < MAX_MOVE_MILLISECONDS,
    );
    const faults = entrants.reduce(
      (sum, one) => sum + one.timeouts + one.illegalReplies + one.disconnections,
      0,
    );
    report(
      "  The bots' games",
      `${games - STORED_GAMES} in ${LOAD_SECONDS} s, with ${faults} faults`,
    );
    reportLoad('  The slowest load of the standings', Math.max(...loads));
  } finally {
    bots.kill();
    await once(bots, 'exit');
  }
}

export async function benchLadder(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'riichi-bench-'));
  const db = join(folder, 'riichi.db');
  const serve = (use: (url: string) => Promise<void>): Promise<number> =>
    withServer(use, undefined, db);
  const tokens: string[] = [];
  let id = '';
  try {
    await serve(async (url) => {
      ({ id } = await post<{ id: string }>(`${url}/ladders`, { name: 'Benchmark' }));
      for (const name of NAMES) {
        tokens.push(
          (await post<{ token: string }>(`${url}/ladders/${id}/entrants`, { name })).token,
        );
      }
    });
    storeResults(db, id);
    await serve(async (url) => {
      const seconds = (await timeLoad(`${url}/ladders/${id}`)) / 1000;
      report(
        'Standings and graph, from nothing',
        `${seconds.toFixed(1)} s for ${STORED_GAMES} games`,
      );
    });
    const peak = await serve(async (url) => {
      reportLoad('Standings, first after a restart', await timeLoad(`${url}/ladders/${id}`));
      await measureLoad(url, id, tokens);
    });
    report('  Peak memory', `${peak.toFixed(0)} MB`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
