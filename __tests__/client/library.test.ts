// The entry `bgio-riichi/react`, as it is built.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readRecord, replayRecord } from 'bgio-riichi';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { dependencies, peerDependencies } from '../../package.json';
import {
  button,
  describeWithBrowser,
  nextPrompt,
  openPage,
  playByClicking,
} from '../support/browser';
import { ROOT } from '../support/cli';
import { startProcess } from '../support/processes';

const ENTRY = join(ROOT, 'dist/entries/react');

test('its types need only the packages that are installed with it', () => {
  const files = new Set([ENTRY]);
  const packages = new Set<string>();
  for (const file of files) {
    const imports = readFileSync(`${file}.d.ts`, 'utf8').matchAll(
      /(?:from |import\()['"](.+?)['"]/g,
    );
    for (const [, path] of imports) {
      if (path.startsWith('.')) files.add(join(dirname(file), path));
      else packages.add(path.match(/^(@[^/]+\/)?[^/]+/)[0]);
    }
  }
  const installed = { ...dependencies, ...peerDependencies };
  expect(packages).toContain('react');
  expect([...packages].filter((name) => !(name in installed))).toEqual([]);
});

test('a replay takes any language, seat or length of transcript', () => {
  const { RiichiReplay } = jest.requireActual(ENTRY);
  const record = readFileSync(join(ROOT, '__tests__/fixtures/version-1.riichi.json'));
  const transcript = replayRecord(readRecord(record));
  const html = (props) => renderToString(createElement(RiichiReplay, { transcript, ...props }));
  expect(html({ language: 'ja' })).toContain('東1局');
  expect(html({ language: 'fr', seat: 9 })).toContain('East 1');
  expect(html({ transcript: { ...transcript, rounds: [] } })).not.toContain('East 1');
});

test('the pieces take notation or numbers, and reject invalid tiles and melds', () => {
  const pieces = jest.requireActual(ENTRY);
  const faces = (name, props) =>
    [
      ...renderToString(createElement(pieces[name], props)).matchAll(
        /<span[^>]*class="tile\b([^>]*)>/g,
      ),
    ]
      .map(
        ([, rest]) =>
          (/data-face="(\d+)"/.exec(rest)?.[1] ?? 'back') +
          (/sideways/.test(rest) ? '~' : '') +
          (/^[^"]*dora/.test(rest) ? '*' : ''),
      )
      .join(' ');
  expect(faces('RiichiTile', { tile: 'p0', dora: 'p5' })).toBe('35*');
  expect(faces('RiichiTile', { tile: null })).toBe('back');
  expect(faces('RiichiMeld', { tiles: 'm312' })).toBe('2~ 0 1');
  expect(faces('RiichiMeld', { tiles: 'z1111', from: 'across', added: 'z1' })).toBe(
    '27 27~ 27~ 27',
  );
  expect(faces('RiichiHand', { tiles: [1, 0], drawn: 'm9', melds: [{ tiles: 's5550' }] })).toBe(
    '1 0 8 back 36 22 back',
  );
  expect(() => faces('RiichiTile', { tile: 99 })).toThrow(/99/);
  expect(() => faces('RiichiMeld', { tiles: 'm135' })).toThrow(/m135 is not a run/);
});

describeWithBrowser('the exported components', () => {
  test('play on Local, and replay a transcript, in the example', async () => {
    const args = ['examples/local-table', '--host', '127.0.0.1', '--port', '0', '--force'];
    const env = { ...process.env, NO_COLOR: '1' };
    const vite = startProcess(process.execPath, ['node_modules/vite/bin/vite.js', ...args], {
      env,
    });
    const [url] = await vite.prints(/http:\S+:\d+\//);

    const page = await openPage(url);
    await playByClicking(page, 3);
    await nextPrompt(page);
    expect(await page.locator('.river .tile').count()).toBeGreaterThan(2);

    await page.goto(`${url}?replay`);
    await button(page, 'Next turn').click();
    expect(await page.locator('.own [data-face]').count()).toBe(14);

    const looks = () =>
      page
        .locator('.riichi *')
        .evaluateAll((all) =>
          all.map((one) =>
            [
              ...Object.values(one.getBoundingClientRect().toJSON()),
              getComputedStyle(one).color,
            ].join(),
          ),
        );
    const before = await looks();
    const content = `
      .table, .row, .row > *, .table > :not(caption) > * > *, main .panel, .tile, .button, button, h2 {
        margin: 9px; padding: 9px; display: block; float: left; color: red; border: 3px solid;
      }
      .row::before { content: 'host'; display: block; width: 50px }`;
    await page.addStyleTag({ content });
    expect(await looks()).toEqual(before);
  });
});
