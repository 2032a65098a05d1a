import { PASS, READY, defaultAction } from 'bgio-riichi';
import { fastRandom } from '../../game/random/fast';
import { samplePause } from '../../server/match/scheduler';
import {
  QUICK,
  SlowStorage,
  servePrepared,
  startServer,
  threeBots,
  until,
} from '../support/hosting';
import { scenario } from '../support/scenario';

/** Every field name anywhere in some JSON. */
function fieldsIn(value) {
  const fields = new Set();
  JSON.stringify(value, (name, inner) => (fields.add(name), inner));
  return fields;
}

test('nothing that is sent holds the key, the wall, credentials, a log or another hand', async () => {
  const db = new SlowStorage();
  const host = await startServer({ db });
  // The wall is random, and a better bot might end the round in its first turns.
  const { id, seats, credentials } = await host.table({ ...QUICK, bots: threeBots('Nop') });
  const [person] = seats;
  const spectator = await host.watch(id, null);
  person.playBy((G) => (G.table.discards < 8 ? defaultAction(G) : undefined));
  await until(() => person.state.G.table.discards >= 8 && person.state.G.mustAct);
  const latecomer = await host.watch(id, undefined);
  const lobby = [await host.lobby.getMatch('riichi', id), await host.lobby.listMatches('riichi')];
  expect((await fetch(`${host.url}/games/riichi/${id}/record`)).status).toBe(409);

  const sent = [person.messages, spectator.messages, latecomer.messages, lobby, host.logs];
  const secrets = [
    'key',
    'wall',
    'claims',
    'waiting',
    'credentials',
    'seed',
    'host',
    '_activePlayersNumMoves',
    'numMoves',
  ];
  expect(secrets.filter((field) => fieldsIn(sent).has(field))).toEqual([]);
  for (const secret of [...db.matches.get(id).state.G.key, credentials[0]]) {
    expect(JSON.stringify(sent)).not.toContain(String(secret));
  }
  expect(latecomer.messages[0][2]).toMatchObject({ log: [], initialState: { G: { hand: null } } });

  for (const [client, seat] of [
    [person, 0],
    [spectator, undefined],
  ]) {
    const states = client.messages.flatMap(([event, , state, log]) =>
      event === 'update' ? [{ ...state, log }] : [],
    );
    const events = states.flatMap(({ G }) => G.events);
    expect(new Set(states.map(({ G, log }) => `${G.hand?.seat} ${log}`))).toEqual(
      new Set([`${seat} undefined`]),
    );
    expect(
      events.filter((event) => event.type === 'draw' && event.seat !== seat && event.tile !== null),
    ).toEqual([]);
    expect(events[0].hands.map(Boolean)).toEqual([seat === 0, false, false, false]);
  }
});

test("matches that differ only in others' hands send a seat, and a spectator, the same bytes", async () => {
  const known = { draws: 'm3p3s3z5m3p3s3z5m7p7s7z6', indicators: 'z7' };
  const mine = 'p33s12m999p999s99z7';
  const cannotCall = ['m19p1s9z111222334', 'm11p11s55z334466z7', 'm1p1s566688811z12'];
  const canCall = ['m1245689p1245s45', 'm33s456z55m456p456', 'm12p5678s678z1166'];

  const messagesWith = async (others) => {
    const { id, seats, spectator } = await servePrepared(
      scenario({ hands: [mine, ...others], ...known }),
      { ...QUICK, clock: { turnSeconds: 60, bankSeconds: 9 } },
    );
    await until(() => seats[0].messages.filter(([event]) => event === 'matchData').length === 4);
    let choices = 0;
    for (const client of seats) {
      client.playBy((G) => {
        choices += Number(G.table.step === 'callWindow' && G.seat !== 0);
        return G.table.step === 'turn' && G.table.discards === 11 ? undefined : defaultAction(G);
      });
    }
    const isDone = ({ state }) => state.G.table.discards === 11 && state.G.table.step === 'turn';
    await until(() => isDone(seats[0]) && isDone(spectator));
    // A sync tells how much of the turn has gone by, which is timing.
    const bytes = ({ messages }) =>
      JSON.stringify(messages)
        .replaceAll(id, 'ID')
        .replace(/"turnMs":59\d\d\d/g, '"turnMs":60000');
    return { choices, seat: bytes(seats[0]), spectator: bytes(spectator) };
  };

  const [quiet, busy] = [await messagesWith(cannotCall), await messagesWith(canCall)];
  expect(busy.choices).toBeGreaterThan(quiet.choices + 3);
  expect(busy.seat).toBe(quiet.seat);
  expect(busy.spectator).toBe(quiet.spectator);
});

test('an answer shows to nobody else before it takes effect, not even to one who syncs again', async () => {
  const hands = ['', 'm12p123456789z11', 'm33', ''];
  const { host, id, seats, spectator, credentials } = await servePrepared(
    scenario({ hands, draws: 'm3' }),
  );
  seats[0].act();
  await until(
    () => seats[1].state.G.mustAct && seats[2].state.G.mustAct && spectator.state.G.table.offer,
  );
  const look = async () => [
    (await host.watch(id, null)).state,
    (await host.watch(id, '0', credentials[0])).state,
    await host.lobby.getMatch('riichi', id),
    spectator.state,
    seats[1].state,
  ];
  const before = await look();
  expect(before[0].ctx.activePlayers).toEqual({ 1: 'respond', 2: 'respond', 3: 'respond' });

  seats[2].act(PASS, { args: [seats[2].state.G.table.decision, 'pon m3 m3'] });
  await until(() => !seats[2].state.G.mustAct);
  expect(await look()).toEqual(before);
});

test('windows in which nobody can call are sometimes held', async () => {
  const host = await startServer();
  const { seats } = await host.table({ ...QUICK, botDelayMs: 60 });
  let [openedAt, couldCall, decoys] = [0, false, 0];
  for (const client of seats) {
    client.playBy((G) => {
      if (G.table.step === 'callWindow') couldCall = true;
      if (G.table.step === 'turn') {
        decoys += Number(openedAt > 0 && !couldCall && performance.now() - openedAt >= 60);
        [openedAt, couldCall] = [performance.now(), false];
      }
      return G.table.step === 'settlement'
        ? undefined
        : G.table.step === 'deal'
          ? READY
          : defaultAction(G);
    });
  }
  await until(() => decoys > 0 || seats[0].state.G.table.result);
  expect(decoys).toBeGreaterThan(0);
});

test('a decoy comes in a fifth of the windows that could leak a call, and never without delays', () => {
  const pauses = (setup, participants) => {
    const random = fastRandom('decoys');
    const match = { botDelayMs: 600, clock: { turnSeconds: 10 }, ...setup };
    return Array.from({ length: 2000 }, () =>
      samplePause('callWindow', match, participants, random),
    ).filter(Boolean);
  };
  const decoys = pauses({}, { activePlayers: 1, connections: 2 });
  expect(decoys.length / 2000).toBeCloseTo(0.2, 1);
  expect([
    Math.min(...decoys) < 100,
    Math.max(...decoys) > 5000,
    Math.max(...decoys) <= 10_000,
  ]).toEqual([true, true, true]);
  expect(pauses({ botDelayMs: 0 }, { activePlayers: 3, connections: 4 })).toEqual([]);
  expect(pauses({}, { activePlayers: 1, connections: 1 })).toEqual([]);
  expect(pauses({}, { activePlayers: 0, isSlowBotActive: true, connections: 1 })).toEqual(decoys);
});
