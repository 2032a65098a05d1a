import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, folderWith, riichi } from '../support/cli';
import { describeIf } from '../support/needs';
import { PYTHON, PYTHON_ENV, hasModules } from '../support/python';

function blocksOf(page) {
  const markdown = readFileSync(join(ROOT, 'docs', page), 'utf8');
  return [...markdown.matchAll(/(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```/gs)].map(
    ([, file, language, text]) => ({ file, language, text }),
  );
}

const REVIEW_ENTRY =
  /^[ESW]\d-\d+, turn \d+: cost (\d\.\d{3})\n {2}[mpsz]\d .*\n {2}Played {2}(.{18})\w.*\n {2}Bot {5}(.{18})\w.*$/gm;

/** Returns the costs. Their values change whenever the bot improves, so only their order is checked. */
function checkReview(text) {
  const entries = [...text.matchAll(REVIEW_ENTRY)];
  expect(entries).toHaveLength(text.match(/: cost /g).length);
  for (const [, , played, chosen] of entries) expect(chosen).not.toBe(played);
  const costs = entries.map(([, cost]) => Number(cost));
  expect(costs).toEqual(costs.toSorted((a, b) => b - a));
  // A cost is in finishing places, and the tutorial's first bot makes real mistakes.
  expect(costs[0]).toBeGreaterThan(0.01);
  expect(costs[0]).toBeLessThan(3);
  return costs;
}

/** Runs each step of a tutorial, compares its output with the page's, and returns all the output. */
function follow(page) {
  const cwd = folderWith({ 'package.json': '{ "type": "commonjs" }' });
  mkdirSync(join(cwd, 'node_modules', 'bgio-riichi'), { recursive: true });
  symlinkSync(join(ROOT, 'examples'), join(cwd, 'node_modules', 'bgio-riichi', 'examples'));
  const env = { ...process.env, ...PYTHON_ENV, PYTHON };
  const outputs = [];
  let lastCommand = '';
  for (const { file, language, text } of blocksOf(page)) {
    const printed = outputs.at(-1);
    if (file) writeFileSync(join(cwd, file), text);
    if (language === 'text' && lastCommand.startsWith('review ')) {
      checkReview(text);
      const costs = checkReview(printed);
      expect(costs).toHaveLength(Number(/--top (\d+)/.exec(lastCommand)[1]));
      const total = Number(/^The others cost (\S+) places/m.exec(printed)[1]);
      expect(total).toBeGreaterThan(costs.reduce((sum, cost) => sum + cost) - 0.01);
    } else if (language === 'text') {
      for (const part of text.split('…\n')) expect(printed).toContain(part);
    }
    // With -v, a command waits for a browser.
    for (const [, program, command] of text.matchAll(/^(?:npx )?(riichi|python) (.*)(?<! -v)$/gm)) {
      const { status, stdout } =
        program === 'riichi'
          ? riichi(command, { cwd, env })
          : spawnSync(PYTHON, [command], { cwd, env, encoding: 'utf8' });
      expect([command, status]).toEqual([command, 0]);
      outputs.push(stdout);
      lastCommand = command;
    }
  }
  return outputs.join('');
}

test('each step of the tutorial prints what the page shows, and the last bot leads', () => {
  expect(follow('tutorial.md')).toMatch(/^defender\.ts \(0\) leads Eff.*: significant\.$/m);
}, 300_000);

describeIf(hasModules(), 'Python', 'the Python tutorial', () => {
  test('prints what the page shows, and the last bot leads', () => {
    expect(follow('python-tutorial.md')).toMatch(
      /^defender\.py \(0\) leads Eff.*: significant\.$/m,
    );
  }, 300_000);
});

test.each([
  ['tutorial.md', 'defender.ts', 'defensive-bot.ts'],
  ['python-tutorial.md', 'defender.py', 'defensive_bot.py'],
])('the defender of %s is the one in examples/', (page, name, example) => {
  const { text } = blocksOf(page).find(({ file }) => file === name);
  expect(text).toBe(readFileSync(join(ROOT, 'examples', example), 'utf8'));
});
