import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { RULES_PAGE, rulesTable } from '../scripts/rules-table';
import { ROOT } from './support/cli';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  'CONTRIBUTING.md',
  'examples/neural/README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');

const EXAMPLES = PAGES.flatMap((page) =>
  [...textOf(page).matchAll(/```js\n(.*?)```/gs)].map(([, code], index) => [page, index + 1, code]),
).filter(([, , code]) => code.includes('; // '));

test.each(EXAMPLES)('%s: example %i gives the values in its comments', (_, __, code) => {
  const checked = code
    .replace(/^import (.*) from (.*);$/gm, 'const $1 = require($2);')
    .replace(/^(.*); \/\/ (.*)$/gm, 'assert.deepStrictEqual($1, $2);');
  const script = `(async () => { ${checked} console.log('ran'); process.exit(); })()`;
  expect(execFileSync(process.execPath, ['-e', script], { cwd: ROOT, encoding: 'utf8' })).toBe(
    'ran\n',
  );
});

test('the table of rules is up to date; if not, run `npm run docs`', () => {
  expect(readFileSync(RULES_PAGE, 'utf8')).toContain(rulesTable());
});

/** As GitHub names a heading's anchor. */
const anchorsOf = (page) =>
  [...textOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('links lead to files and headings that exist', () => {
  const broken = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:|\.{3})([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
