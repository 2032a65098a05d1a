import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, folderWith, riichi } from '../support/cli';

const PAGE = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
const BLOCKS = [...PAGE.matchAll(/(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```/gs)].map(
  ([, file, language, text]) => ({ file, language, text }),
);

test('each step of the tutorial prints what the page shows, and the last bot leads', () => {
  const cwd = folderWith({ 'package.json': '{ "type": "commonjs" }' });
  let printed = '';
  for (const { file, language, text } of BLOCKS) {
    if (language === 'ts') writeFileSync(join(cwd, file), text);
    if (language === 'text') for (const part of text.split('…\n')) expect(printed).toContain(part);
    // With -v, a command waits for a browser.
    for (const [, command] of text.matchAll(/^npx riichi (.*)(?<! -v)$/gm)) {
      const { status, stdout } = riichi(command, { cwd });
      expect([command, status]).toEqual([command, 0]);
      printed = stdout;
    }
  }
  expect(printed).toMatch(/^defender\.ts \(0\) leads EfficiencyBot .*: significant\.$/m);
}, 300_000);

test("the tutorial's defender is the one in examples/", () => {
  const { text } = BLOCKS.find(({ file }) => file === 'defender.ts');
  expect(text).toBe(readFileSync(join(ROOT, 'examples/defensive-bot.ts'), 'utf8'));
});
