// What a user's class may add to `choose`: reasons, readsOnly, load and chooseBatch.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decisionsOf, readRecord, replayRecord } from 'bgio-riichi';
import { COMMAND, folderWith, riichi } from '../support/cli';

const bot = (body) => `import { defaultAction, legalActions } from 'bgio-riichi';
import { RiichiBot } from 'bgio-riichi/bots';
export default class extends RiichiBot {
${body}
}`;

const cwd = folderWith({
  'reasons.ts': bot(`async choose(view) {
    const action = defaultAction(view);
    const options = [{ action, score: 1.5, note: 'easy' }, { action: 'nonsense', score: 2 }, null];
    return { action, options, note: 'left: ' + view.table.tilesLeft + '\\x1b[2J' };
  }`),
  'throws.ts': bot(`choose(view: unknown): number {
    type Unused = { across: 'several'
      | 'lines' };
    return legalActions(undefined)[0];
  }`),
  'honest.ts': bot('static readsOnly = true; choose(view) { return defaultAction(view); }'),
  'sorts.ts': bot(`static readsOnly = true;
    choose(view) { const action = defaultAction(view); view.hand.tiles.reverse(); return action; }`),
  'keeps.ts': bot(`static readsOnly = true;
    choose(view) { this.score = this.players?.[0].score; this.players = view.table.players; return defaultAction(view); }`),
  'batch.ts': bot(`static parameters = ['model'];
    static async load({ model }) { await null; this.offset = model; console.log('load', model); }
    static async chooseBatch(views, bots) {
      console.log('batch', views.length);
      return views.map((view, index) => bots[index].choose(view));
    }
    choose(view) {
      const legal = legalActions(view);
      return legal[(this.constructor.offset + this.random(100)) % legal.length];
    }`),
});
const ROUND = '-s 1 --rule length=one-round --default-actor Nop';

describe("a bot's reasons", () => {
  const notesIn = (file) => {
    const game = replayRecord(readRecord(readFileSync(join(cwd, file))));
    return [...decisionsOf(game)].filter(({ explanation }) => explanation);
  };

  test('are recorded with their own decisions, by play and by simulate', () => {
    const [{ seed }] = riichi(`simulate ${ROUND} -g 1 -0 reasons.ts --out run --each --json`, {
      cwd,
    }).json().each;
    riichi(`play ${ROUND} -2 reasons.ts --out game`, { cwd });
    for (const decisions of ['game/1.riichi.json', `run/000000-${seed}.riichi.json`].map(notesIn)) {
      expect(decisions.length).toBeGreaterThan(15);
      for (const { explanation, action, state } of decisions) {
        expect(explanation.note).toContain(`left: ${state.table.tilesLeft}\x1b`);
        expect(explanation.options).toEqual([{ action, score: 1.5, note: 'easy' }]);
      }
    }
  });

  test('are shown before the action by -d, live and from the record', () => {
    const input = '\n'.repeat(400);
    const live = riichi(`play ${ROUND} -0 reasons.ts -d --out stepped`, { cwd, input }).stdout;
    expect(live).toMatch(
      /chooses discard (\w+) drawn: left: 69.*\n +discard \1 drawn +1.5 +easy\n.*discards \1/,
    );
    expect(live).not.toContain('\x1b');
    expect(riichi('replay stepped/1.riichi.json -d', { cwd, input }).stdout).toBe(live);
  });

  test('are kept from a person who plays', () => {
    const { stdout } = riichi(`play ${ROUND} -0 reasons.ts -1 Manual`, { cwd, input: '!quit\n' });
    expect(stdout).toMatch(/reasons.ts +discards/);
    expect(stdout).not.toMatch(/chooses|easy/);
  });
});

test("an error inside the library is traced to the line of the user's source", () => {
  const run = riichi(`simulate ${ROUND} -g 1 -0 throws.ts --json`, { cwd });
  expect(run.json().firstFaults[0].where).toBe('throws.ts:7');
  expect(run.stderr).toContain('E1-0: throws.ts:7: ');
});

test.each([
  ['honest.ts', 0, '0 failed'],
  ['sorts.ts', 1, 'the bot has readsOnly, but it changed view.hand.tiles[0]'],
  ['keeps.ts', 1, 'keeps.ts:5: the bot has readsOnly, but it read a view that it kept'],
])('check-bot holds %s to readsOnly', (file, status, text) => {
  expect(riichi(`check-bot ${file}`, { cwd })).toMatchObject({
    status,
    stdout: expect.stringContaining(text),
  });
});

test('load is called once, and --concurrency batches decisions without changing a game', () => {
  const run = (flags) =>
    riichi(`simulate ${ROUND} -g 40 -t 1 -0 batch.ts(3) -2 batch.ts(3) --each --json${flags}`, {
      cwd,
    });
  const [single, batched] = [run(''), run(' --concurrency 8')];
  expect(batched.json().each).toEqual(single.json().each);
  expect(single.json().firstFaults).toEqual([]);
  expect(single.stderr).toBe('load 3\n');
  expect(batched.stderr).toMatch(/^load 3\nbatch 8\nbatch 8\n/);
});

test('a bot gets every export of the package, and loads only the files that it uses', () => {
  const folder = folderWith({
    'lists.ts': `import * as game from 'bgio-riichi';
      import * as bots from 'bgio-riichi/bots';
      import { createRequire } from 'node:module';
      const load = createRequire(${JSON.stringify(COMMAND)});
      const hasReader = () => Object.keys(load.cache).some((file) => file.includes('fast-xml-parser'));
      const hadReader = hasReader();
      const differ = (given, name) =>
        Object.keys(load(name)).filter((key) => given[key] !== load(name)[key]);
      const different = [...differ(game, 'bgio-riichi'), ...differ(bots, 'bgio-riichi/bots')];
      console.log(JSON.stringify({ hadReader, hasReader: hasReader(), different }));
      export default bots.Nop;`,
  });
  const { stderr } = riichi(`simulate ${ROUND} -g 1 -0 lists.ts`, { cwd: folder });
  expect(stderr).toContain('{"hadReader":false,"hasReader":true,"different":[]}');
});
