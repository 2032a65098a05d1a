// A Python file as an actor.
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createRound, defaultAction, formatAction, viewOf } from 'bgio-riichi';
import { BotThread } from '../../server/bots/thread';
import { COMMAND, ROOT, folderWith, riichi } from '../support/cli';
import { describeIf } from '../support/needs';
import { PYTHON, hasModules } from '../support/python';

const DEFENDER = join(ROOT, 'examples', 'defensive_bot.py');

/** The body's first line is line 4 of the file. */
const botFile = (body) =>
  `import os, sys\nfrom bgio_riichi import *\nclass Mine(Bot):\n${body.replace(/^\n/, '')}\n`;
const PATIENT = `
    def choose(self, view):
        return view.winning_action or view.default_action`;

function run(args, files = {}, env = {}) {
  const cwd = typeof files === 'string' ? files : folderWith(files);
  return { ...riichi(args, { cwd, env: { PYTHON, ...env } }), cwd };
}

const SHORT = '-t 1 -s 1 --rule length=one-round';

describeIf(hasModules(), 'Python', 'a Python bot', () => {
  test('plays the games of its TypeScript twin, with the same notes, in under 40 lines', () => {
    const [python, typescript] = [DEFENDER, join(ROOT, 'examples', 'defensive-bot.ts')].map(
      (bot) => {
        const seats = ['-0', bot, '--default-actor', bot];
        const { cwd, stderr } = run([
          'simulate',
          ...'-g 12 -t 1 -s 1 --out games'.split(' '),
          ...seats,
        ]);
        expect(stderr).not.toMatch(/Fault|warning/);
        const names = readdirSync(join(cwd, 'games')).filter((name) =>
          name.endsWith('.riichi.json'),
        );
        return names.map((name) =>
          readFileSync(join(cwd, 'games', name), 'utf8').replaceAll(bot, ''),
        );
      },
    );
    expect(python).toHaveLength(12);
    expect(python.join()).toContain('Folding against seat');
    expect(python).toEqual(typescript);
    expect(readFileSync(DEFENDER, 'utf8').split('\n').length).toBeLessThan(40);
  });

  test('has arguments, seeded randomness, events and one load, and loses no output', () => {
    const bot = botFile(`
    log = open("bot.log", "a")
    def __init__(self, depth=1, label="none"):
        self.label, self.events = f"{label} {depth}", []
    @classmethod
    def load(cls, label):
        assert set(shanten_batch(["m123456p1189s78z1"] * 60_000)) == {1}
        print("loaded", label, "日本語")
    def observe(self, event):
        assert event.type != "draw" or (event.tile is None) == (event.seat != self.seat)
        self.events.append(event)
    def choose(self, view):
        from helper import pick
        assert view.seat == self.seat and self.rules["length"] == "one-round"
        assert shanten(view.hand) == view.shanten
        return pick(self.random, view)
    def dispose(self):
        if self.events:
            print(self.label, self.events[0].type, self.events[-1].type, file=self.log)`);
    const files = {
      'my bots/bot.py': bot,
      'my bots/helper.py': 'pick = lambda random, view: random.choice(view.legal_actions)',
    };
    const [together, alone] = [[], ['--concurrency', '1']].map((flags) => {
      const args = [...`simulate ${SHORT} -g 9 --json --strict`.split(' '), ...flags];
      const { json, stderr, cwd } = run([...args, '-1', 'my bots/bot.py(3, label=x)'], files);
      expect(stderr).toBe('loaded x 日本語\n');
      expect(readFileSync(join(cwd, 'bot.log'), 'utf8')).toBe('x 3 deal gameOver\n'.repeat(9));
      return { ...json(), elapsedSeconds: 0 };
    });
    expect(together).toEqual(alone);
    expect(Object.keys(Object.values(alone.fingerprints)[1].files)).toEqual(Object.keys(files));
  });

  test('one that iterates over a set of tiles plays the same games in every process', () => {
    const bot = botFile(`
    def choose(self, view):
        return view.discard_of(list(set(view.hand))[0]) if view.is_turn else PASS`);
    const [first, second] = [1, 2].map(() => {
      const args = 'play -s 1 --rule length=one-round --json --strict --out . -0 bot.py';
      const { cwd } = run(args, { 'bot.py': bot }, { PYTHONHASHSEED: '' });
      return readFileSync(join(cwd, '1.riichi.json'), 'utf8');
    });
    expect(first).toBe(second);
  });

  test('decides in batches, and is tuned by its parameters', () => {
    const bot = botFile(`
    def __init__(self, depth: int = 2):
        self.depth = range(depth)
    @classmethod
    def choose_batch(cls, views, bots):
        assert len({bot.depth for bot in bots}) == 1
        assert [view.seat for view in views] == [bot.seat for bot in bots]
        if len(views) > 2:
            print("a batch")
        return [view.default_action.id for view in views]`);
    const flags = `${SHORT} -g 96 --strict --concurrency 8`;
    const { status, stderr } = run(`tune bot.py --param depth=1..4 ${flags}`, { 'bot.py': bot });
    expect([status, stderr]).toEqual([0, expect.stringContaining('a batch')]);
  });

  test('a view that makes a batch raise is a fault in its own game only', () => {
    const bot = botFile(`
    @classmethod
    def choose_batch(cls, views, bots):
        assert all(view.drawn != "z1" for view in views)
        return [view.action_of("EfficiencyBot") for view in views]`);
    const [together, alone] = [12, 1].map((concurrency) => {
      const args = `simulate ${SHORT} -g 24 --json --concurrency ${concurrency} -0 bot.py`;
      return { ...run(args, { 'bot.py': bot }).json(), elapsedSeconds: 0 };
    });
    expect(alone.faults).toBeGreaterThan(0);
    expect(together).toEqual(alone);
  });

  test('works in the other commands', () => {
    const cwd = folderWith({ 'bot.py': botFile(`${PATIENT}\nprint("imported")`) });
    const game = 'play -s 1 --rule length=one-round --json --strict'.split(' ');
    const direct = run([...game, '-0', 'bot.py', '--out', '.'], cwd).json();
    const client = `MjaiProcess("'${process.execPath}' '${COMMAND}' mjai bot.py {seat}")`;
    expect(run([...game, '-0', client], cwd).json().scores).toEqual(direct.scores);
    const review = run('review 1.riichi.json --seat 0 --bot bot.py --json', cwd).json();
    expect(review.disagreements).toEqual([]);
    const position = 'm123p456789s23m99z3';
    expect(run(`ask ${position} --bot bot.py --json`, cwd).json().action).toBe('discard z3 drawn');
    expect(run('check-bot bot.py --json', cwd).json()).toMatchObject({ failed: 0, notRun: 0 });
  });

  test('a fault names the line, and the game continues', () => {
    const bot = botFile(`
    turns = 0
    def choose(self, view):
        self.turns += 1
        if self.turns == 1: return view.hand[99]
        if self.turns == 2: sys.exit(3)
        if self.turns == 3: return None
        if self.turns == 4: return "ready"
        while self.turns == 5: shanten("m1")
        return view.default_action`);
    const args = 'play -s 1 --rule length=one-round --json --decision-timeout 1 -0 bot.py';
    const { json, stderr } = run(args, { 'bot.py': bot });
    expect(json().faults.map(({ where, message }) => [where, message])).toEqual([
      ['bot.py:7', 'IndexError: tuple index out of range'],
      ['bot.py:8', 'it called sys.exit(3)'],
      [undefined, 'choose returned None, which is not an action'],
      [undefined, expect.stringContaining('ready')],
      ['bot.py:11', 'it took more than 1 s to decide'],
    ]);
    expect(stderr.match(/^Traceback/gm)).toHaveLength(1);
  });

  test.each([
    ['exits', 'os._exit(3)', 'the process exited with code 3'],
    ['loops', 'while True: pass', 'bot.py:7: it took more than 0.5 s to decide'],
  ])('one that %s stops the run, and the game is named', (_, code, cause) => {
    // Few games deal this hand, and they are played together with others.
    const bot = botFile(`
    timeout = 0.5
    def choose(self, view):
        if not view.me.river and view.hand[:2] == ("m1", "m1"):
            ${code}
        return view.default_action`);
    const args = `simulate ${SHORT} -g 300 --json -0 bot.py`;
    const { status, stderr, json, cwd } = run(args, { 'bot.py': bot });
    const [, game, seed] = /bot\.py in seat \d, game (\d+), seed (\d+): /.exec(stderr);
    expect([status, stderr, json().games]).toEqual([2, expect.stringContaining(cause), +game]);
    expect(+game).toBeGreaterThan(1);
    const seat = /in seat (\d)/.exec(stderr)[1];
    const again = run(`play -s ${seed} --rule length=one-round --json -${seat} bot.py`, cwd);
    expect([again.status, again.stderr]).toEqual([2, expect.stringContaining(cause)]);
  });

  test('one that cannot be interrupted is killed', () => {
    const bot = botFile(`
    timeout = 0.1
    def choose(self, view):
        import signal
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        while True: pass`);
    const { status, stderr } = run(`simulate ${SHORT} -g 1 -0 bot.py`, { 'bot.py': bot });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/bot\.py .*not be interrupted/)]);
  });

  test.each([
    ['import nothing_here', "bot.py:1: ModuleNotFoundError: No module named 'nothing_here'"],
    ['\ndef f(:', 'bot.py:2: SyntaxError'],
    ['x = 1', 'it defines no subclass of bgio_riichi.Bot'],
    [botFile(`${PATIENT}\nclass Other(Bot): pass`), 'it defines Mine and Other'],
    [botFile(`    def __init__(self): 1 / 0${PATIENT}`), 'bot.py:4: ZeroDivisionError'],
    [botFile(`${PATIENT}\nsimulate(["bot.py"], 1)`), 'only under `if __name__'],
    ['import os; os._exit(4)', 'exited with code 4'],
    ['while True: pass', 'did not load within 2 s'],
  ])('a file that does not load is named: %#', (text, cause) => {
    const env = { RIICHI_LOAD_TIMEOUT: cause.includes('within') ? '2' : '' };
    const { status, stderr } = run('play --json -s 1 -0 bot.py', { 'bot.py': text }, env);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/error: bot\.py /)]);
    expect(stderr).toContain(cause);
  });

  test('uses the active virtual environment, in which nothing need be installed', () => {
    const bot = botFile(`${PATIENT}\nprint(sys.prefix)`);
    const cwd = folderWith({ 'bot.py': `\ufeff${bot.replaceAll('\n', '\r\n')}` });
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', 'env'], { cwd });
    const env = { PYTHON: '', VIRTUAL_ENV: join(cwd, 'env') };
    const { status, stderr } = run('ask m123p456789s23m99z3 --bot bot.py', cwd, env);
    expect([status, stderr]).toEqual([0, `${env.VIRTUAL_ENV}\n`]);
    expect(run('play -0 bot.py', cwd, { PYTHON: 'nothing' }).stderr).toContain('PYTHON is nothing');
  });

  test('in the lobby, a crash is one fault, and a new process gets the events again', async () => {
    const bot = botFile(`
    events = 0
    def observe(self, event):
        self.events += 1
    def choose(self, view):
        assert self.events == 1
        if view.drawn == "z1": os._exit(1)
        return view.default_action`);
    const viewWith = (draws) => viewOf(createRound({ seed: 1, wall: { draws } }), 0);
    const thread = new BotThread(join(folderWith({ 'bot.py': bot }), 'bot.py'), 20);
    try {
      await thread.load();
      const seated = thread.seat({ seed: '1' });
      seated.observe({ type: 'north', seat: 1 });
      await expect(seated.decide(viewWith('z1'))).rejects.toThrow('exited with code 1');
      const view = viewWith('z2');
      expect(formatAction(await seated.decide(view))).toBe(formatAction(defaultAction(view)));
    } finally {
      await thread.close();
    }
  });
});
