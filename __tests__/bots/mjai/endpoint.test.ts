import { once } from 'node:events';
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { Nop } from 'bgio-riichi/bots';
import { loadActor } from '../../../bots/host/node/load-actor';
import {
  ONE_ROUND,
  idleReply,
  isOwnDraw,
  onceAt,
  playBesideNops,
  tcpClient,
} from '../../support/mjai';
import { watchTimers } from '../../support/timers';

let url;
let endpoint;
let expire;

beforeEach(() => {
  expire = watchTimers();
});

beforeAll(async () => {
  const notice = jest.spyOn(console, 'error').mockImplementation(() => {});
  endpoint = await loadActor('MjaiEndpoint(addr=127.0.0.1:0, timeout=30)', ONE_ROUND);
  [url] = /mjsonp\S+/.exec(notice.mock.calls[0][0]);
});

async function faultsOf(react) {
  const client = tcpClient(url, { react });
  const { faults } = await playBesideNops(endpoint);
  await client.closed;
  return faults.map(({ message }) => message);
}

const line = (message) => `${JSON.stringify(idleReply(message))}\n`;

test('each message waits for its reply, which may be split across packets', async () => {
  let isAnswering = false;
  let overlaps = 0;
  const client = tcpClient(url, {
    async react(message, socket) {
      if (isAnswering) overlaps++;
      isAnswering = true;
      socket.write(line(message).slice(0, 5));
      await sleep(1);
      isAnswering = false;
      socket.write(line(message).slice(5));
      return null;
    },
  });
  expect(await playBesideNops(endpoint)).toEqual(await playBesideNops({ Bot: Nop }));
  expect((await client.last()).type).toBe('end_game');
  expect(client.messages.slice(0, 2)).toMatchObject([
    { type: 'hello', protocol: 'mjsonp', protocol_version: 3 },
    { type: 'start_game', id: 1 },
  ]);
  expect(overlaps).toBe(0);
});

test('replies may be joined in one packet', async () => {
  const react = (message, socket) => {
    if (message.type === 'start_game') socket.write(line(message).repeat(2));
    return message.type.startsWith('start') ? null : idleReply(message);
  };
  expect(await faultsOf(react)).toEqual([]);
});

test.each([
  [
    'a late reply',
    (message) => expire(30).then(() => idleReply(message)),
    'no reply within 30 s to tsumo',
  ],
  ['text', (_, socket) => (socket.write('pass\n'), null), 'the reply is not JSON: pass'],
  ['a pass on its turn', () => ({ type: 'none' }), 'a seat cannot pass on its own turn'],
  [
    'a surplus line',
    (message, socket) => (socket.write(`[]\n${line(message)}`), null),
    'the reply was []',
  ],
])('%s is one fault, after which the client plays on', async (_, mishap, reason) => {
  expect(await faultsOf(onceAt(isOwnDraw, mishap))).toEqual([expect.stringContaining(reason)]);
});

test('an action in reply to mere news is a fault', async () => {
  const react = onceAt(
    ({ type }) => type === 'start_kyoku',
    () => ({ type: 'reach' }),
  );
  expect(await faultsOf(react)).toEqual([
    'start_kyoku can only be answered with none here; the reply was {"type":"reach"}',
  ]);
});

test.each([
  ['hangs up', (socket) => socket.end(), 'the connection was closed'],
  ['never ends its line', (socket) => socket.write('x'.repeat(1_100_000)), 'a line is longer'],
])('another client takes over from one that %s', async (_, mishap, reason) => {
  let second;
  const react = onceAt(isOwnDraw, (__, socket) => {
    second = tcpClient(url);
    mishap(socket);
    return null;
  });
  expect(await faultsOf(react)).toEqual([expect.stringContaining(reason)]);
  expect((await second.last()).type).toBe('end_game');
  expect(second.messages.slice(1, 3).map(({ type }) => type)).toEqual([
    'start_game',
    'start_kyoku',
  ]);
});

test('the game goes on if nobody joins', async () => {
  const { faults } = await playBesideNops({
    ...endpoint,
    options: { ...endpoint.options, startup: 0.1, timeout: 0.05 },
  });
  expect(faults[0].message).toBe(`no client joined ${url} within 0.1 s`);
  expect(faults.at(-1).message).toContain('was not asked');
});

test('a bad join is told what was expected', async () => {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').setEncoding('utf8');
  let text = '';
  socket.on('data', (data) => (text += data)).write('{"type":"none"}\n');
  await once(socket, 'close');
  expect(JSON.parse(text.split('\n')[1])).toEqual({
    type: 'error',
    message: expect.stringContaining('expected {"type":"join"'),
  });
});

test('a port that is taken is refused at the start', () =>
  expect(loadActor(`MjaiEndpoint(${new URL(url).port})`, ONE_ROUND)).rejects.toThrow(
    'cannot listen',
  ));
