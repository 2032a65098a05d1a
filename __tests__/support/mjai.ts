// mjai peers for tests: links in memory, a small program, and a TCP client.
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Nop } from 'bgio-riichi/bots';
import { playMatch } from '../../arena/match/match';
import { MjaiAdapter } from '../../bots/mjai/adapter';
import { resolveRules } from '../../game/rules/resolve';

export const ONE_ROUND = resolveRules({ length: 'one-round' });

export const programCommand = (...args) =>
  [process.execPath, join(__dirname, 'mjai-program.js'), ...args]
    .map((word) => `'${word}'`)
    .join(' ');

/** A round with this actor in seat 1, and Nop in the others. */
export const playBesideNops = (actor, options = {}) =>
  playMatch({
    rules: ONE_ROUND,
    seed: '1',
    actors: [{ Bot: Nop }, actor, { Bot: Nop }, { Bot: Nop }],
    ...options,
  });

/** An adapter whose program is `answer`, which gives a line or null for each line. */
export class InMemory extends MjaiAdapter {
  constructor(options) {
    const { Dialect, names, style } = options;
    super(options, { Dialect, names, style, timeout: 1, startup: 1 });
    this.answer = options.program(options);
  }

  connect() {
    const replies = [];
    let done = Promise.resolve();
    const hear = async (line) => replies.push((await this.answer(line)) ?? []);
    return {
      send: (lines) => lines.forEach((line) => (done = done.then(() => hear(line)))),
      receive: () => done.then(() => replies.splice(0).flat()[0]),
      takeUnread: () => [],
      close: () => done,
    };
  }
}

/** Discards what the seat draws, and passes on all else. */
export const idleReply = ({ type, actor, pai }) =>
  type === 'tsumo' && pai !== '?'
    ? { type: 'dahai', actor, pai, tsumogiri: true }
    : { type: 'none' };

/** `react` gives a reply, or null if it has dealt with the socket itself. */
export function tcpClient(
  url,
  { name = 'bot', room = 'default', react = idleReply, joins = true } = {},
) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1').setNoDelay(true);
  const messages = [];
  socket.on('error', () => {});
  createInterface({ input: socket })
    .on('error', () => {})
    .on('line', async (line) => {
      const message = JSON.parse(line);
      messages.push(message);
      if (message.type === 'end_game' || message.type === 'error') return socket.end();
      if (!joins) return;
      const reply =
        message.type === 'hello' ? { type: 'join', name, room } : await react(message, socket);
      if (reply !== null) socket.write(`${JSON.stringify(reply)}\n`);
    });
  const closed = once(socket, 'close').catch(() => {});
  return { socket, messages, closed, last: () => closed.then(() => messages.at(-1)) };
}

/** Reacts with `mishap` to the first message that `isDue`, and otherwise idles. */
export function onceAt(isDue, mishap) {
  let hasHappened = false;
  return (message, socket) => {
    if (hasHappened || !isDue(message)) return idleReply(message);
    hasHappened = true;
    return mishap(message, socket);
  };
}

export const isOwnDraw = ({ type, can_act }) => type === 'tsumo' && can_act;
