import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, folderWith, riichi } from '../support/cli';

const PAGE = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
const BLOCKS = [...PAGE.matchAll(/(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```/gs)].map(
  ([, file, language, text]) => ({ file, language, text }),
);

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

test('each step of the tutorial prints what the page shows, and the last bot leads', () => {
  const cwd = folderWith({ 'package.json': '{ "type": "commonjs" }' });
  let printed = '';
  let lastCommand = '';
  for (const { file, language, text } of BLOCKS) {
    if (language === 'ts') writeFileSync(join(cwd, file), text);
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
    for (const [, command] of text.matchAll(/^npx riichi (.*)(?<! -v)$/gm)) {
      const { status, stdout } = riichi(command, { cwd });
      expect([command, status]).toEqual([command, 0]);
      [printed, lastCommand] = [stdout, command];
    }
  }
  expect(printed).toMatch(/^defender\.ts \(0\) leads EfficiencyBot .*: significant\.$/m);
}, 300_000);

test("the tutorial's defender is the one in examples/", () => {
  const { text } = BLOCKS.find(({ file }) => file === 'defender.ts');
  expect(text).toBe(readFileSync(join(ROOT, 'examples/defensive-bot.ts'), 'utf8'));
});
