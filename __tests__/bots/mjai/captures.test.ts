// Traffic captured from gimite/mjai and akochan, held against ours.
import { eventFor, firstView, followEvent, hasChoice, readRecord, replayRecord } from 'bgio-riichi';
import { EfficiencyBot, Nop } from 'bgio-riichi/bots';
import { MjaiClient } from '../../../bots/mjai/client';
import { LockstepDialect } from '../../../bots/mjai/dialects';
import { parseReply, declaresRiichi } from '../../../bots/mjai/replies';
import { MjaiFollower } from '../../../records/mjai/follower';
import { gameMessageSchema } from '../../../records/mjai/messages';
import { InMemory, ONE_ROUND } from '../../support/mjai';
import { describeWithSharedData, sharedLines } from '../../support/shared';

const SEATS = [0, 1, 2, 3];

function captured(file, arrow, seat) {
  return sharedLines(`mjai/wire/${file}.wire.tsv`)
    .map((line) => line.split('\t'))
    .filter(([, direction]) => direction === `server ${arrow} player ${seat}`)
    .map(([, , json]) => JSON.parse(json));
}

/** What the four seats saw between them. */
function fullLog(bySeat) {
  const merged = bySeat[0].map((message, at) => {
    if (message.type === 'tsumo') return bySeat[message.actor][at];
    if (message.type !== 'start_kyoku') return message;
    return { ...message, tehais: SEATS.map((seat) => bySeat[seat][at].tehais[seat]) };
  });
  // The game of one hand ends where no rules of ours would end it.
  return merged
    .slice(0, -1)
    .map((message) => JSON.stringify(message))
    .join('\n');
}

/** The order within these lists means nothing. */
function normal(value, field = '') {
  if (typeof value !== 'object' || value === null) return value;
  if (!Array.isArray(value)) {
    return Object.fromEntries(
      Object.keys(value)
        .sort()
        .map((key) => [key, normal(value[key], key)]),
    );
  }
  if (field === 'tehais') return value.map((hand) => hand.toSorted());
  const items = value.map((item) => normal(item));
  const isSet = /consumed|possible_actions|cannot_dahai|hora_tehais|yakus/.test(field);
  return isSet ? items.map((item) => JSON.stringify(item)).sort() : items;
}

describeWithSharedData('captures', () => {
  describe.each(['gimite-one-hand', 'gimite-akochan-east-game'])('%s', (file) => {
    test.each(SEATS)('seat %i is sent the same, and its replies are taken', async (seat) => {
      const theirs = SEATS.map((one) => captured(file, '->', one));
      const replies = captured(file, '<-', seat);
      const { rules, rounds, players } = replayRecord(readRecord(fullLog(theirs)));

      const [ours, faults] = [[], []];
      const bot = new InMemory({
        Dialect: LockstepDialect,
        program: () => (line) => JSON.stringify(replies[ours.push(JSON.parse(line)) - 1]),
        onFault: (message) => faults.push(message),
        names: players,
        rules,
        seat,
      });
      let view = firstView(rules, seat);
      for (const event of rounds.flatMap(({ events }) => events)) {
        view = followEvent(view, eventFor(event, seat));
        bot.observe(eventFor(event, seat));
        const opensDecision = ['draw', 'discard', 'meld'].includes(event.type);
        if (opensDecision && hasChoice(view)) await bot.choose(view);
      }
      await bot.flushEvents();

      const expected = theirs[seat].slice(0, -1);
      const inTheirFields = (message, at) =>
        Object.fromEntries(Object.keys(expected[at]).map((field) => [field, message[field]]));
      expect(faults).toEqual([]);
      expect(normal(ours.map(inTheirFields))).toEqual(normal(expected));
    });

    test.each(SEATS)('our client follows seat %i to the final scores', async (seat) => {
      let outcome;
      class Watcher extends Nop {
        observe = (event) => (outcome = event.outcome);
      }
      const onFault = jest.fn();
      const client = new MjaiClient({
        actor: { Bot: Watcher },
        seed: '1',
        dialect: 'mjsonp',
        onFault,
      });
      const messages = captured(file, '->', seat);
      for (const message of messages) await client.answer(JSON.stringify(message));
      expect([outcome.scores, onFault.mock.calls]).toEqual([messages.at(-1).scores, []]);
    });
  });

  test("akochan's lists are read as legal actions, and our client answers where it did", async () => {
    const follower = new MjaiFollower(ONE_ROUND, 0);
    const onFault = jest.fn();
    const actor = { Bot: EfficiencyBot };
    const client = new MjaiClient({ actor, seed: '1', dialect: 'akochan', seat: 0, onFault });
    const lines = sharedLines('mjai/wire/akochan-pipe.txt');
    const taken = new Set();
    for (const [at, line] of lines.entries()) {
      const json = line.slice(3);
      if (line.startsWith('S>')) {
        expect((await client.answer(json)) !== null).toBe(lines[at + 1]?.startsWith('C>') ?? false);
        if (at > 0) follower.follow(gameMessageSchema.parse(JSON.parse(json)));
        continue;
      }
      const [first, second] = JSON.parse(json);
      const isRiichi = declaresRiichi(follower.view, first);
      parseReply(follower.view, isRiichi ? second : first, isRiichi);
      taken.add(first.type);
    }
    expect([...taken]).toEqual(expect.arrayContaining(['dahai', 'none', 'pon', 'hora']));
    expect(onFault).not.toHaveBeenCalled();
  });
});
