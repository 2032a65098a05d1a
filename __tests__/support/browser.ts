// Helpers for tests in Chromium. Pages record every console error and every external request.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { afterTest, servePrepared, QUICK } from './hosting';
import { describeIf } from './needs';
import { findOnPath } from './processes';

// The headless shell opens a page in far less time than the whole browser.
const CHROMIUM =
  process.env.CHROMIUM ??
  findOnPath('chromium-headless-shell') ??
  findOnPath('chromium', 'chromium-browser', 'google-chrome');

let browser;
const problems = [];

export function describeWithBrowser(name, body) {
  describeIf(CHROMIUM, 'Chromium (on PATH or in CHROMIUM)', name, () => {
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu'] });
    });
    afterEach(() => expect([...new Set(problems.splice(0))]).toEqual([]));
    afterAll(() => browser.close());
    body();
  });
}

/** A page in a browser profile of its own. The test fails if it logs an error or leaves its host. */
export async function openPage(url, { stored = {}, expectedErrors = null, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 650 },
    locale: 'en-GB',
    reducedMotion: 'reduce',
    storageState: {
      cookies: [],
      origins: [
        {
          origin: new URL(url).origin,
          localStorage: Object.entries(stored).map(([name, value]) => ({
            name: `bgio-riichi.v1.${name}`,
            value: JSON.stringify(value),
          })),
        },
      ],
    },
    ...options,
  });
  const page = await context.newPage();
  const note = (problem) => expectedErrors?.test(problem) || problems.push(problem);
  page.setDefaultTimeout(60_000);
  page.on('pageerror', (error) => note(error.stack));
  page.on('console', (message) => message.type() === 'error' && note(message.text()));
  page.on('request', (request) => {
    const { protocol, host } = new URL(request.url());
    if (!['data:', 'blob:'].includes(protocol) && host !== new URL(url).host) note(request.url());
  });
  afterTest(() => context.close());
  await page.goto(url);
  return page;
}

/** A prepared round on a server, with a page in one seat. The others are sockets. */
export async function sitAt(round, seat, { setup = QUICK, stored, bots = [], ...options } = {}) {
  const table = await servePrepared(round, setup, { bots });
  const held = { matchID: table.id, playerID: String(seat), credentials: table.credentials[seat] };
  const page = await openPage(`${table.host.url}/#/room/${table.id}`, {
    stored: { ...stored, seats: { seats: [held] } },
    ...options,
  });
  await page.locator('.hand button').first().waitFor();
  return { ...table, page };
}

/** The same with Nop in the other seats, so that there are hints. */
export const sitWithBots = (round, seat, options = {}) =>
  sitAt(round, seat, { ...options, bots: [0, 1, 2, 3].filter((other) => other !== seat) });

export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const hand = (page) => page.getByRole('group', { name: 'Your hand', exact: true });
export const labels = (locator) =>
  locator.evaluateAll((elements) => elements.map((element) => element.ariaLabel));

/** What axe-core finds that is serious or critical. */
export async function violationsOn(page) {
  await page.evaluate(readFileSync(require.resolve('axe-core/axe.min.js'), 'utf8'));
  const { violations } = await page.evaluate('axe.run({ preload: false })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(' | ')}`);
}

export const PROMPTS = {
  over: '.ranking',
  continue: '.ending .primary',
  win: '[data-action=ron], [data-action=tsumo]',
  pass: '[data-action=pass]',
  discard: '.hand [aria-disabled=false]',
};

/** Waits for the table's next prompt, and returns its name. */
export async function nextPrompt(page) {
  const found = await page.waitForFunction(
    (prompts) => Object.keys(prompts).find((name) => document.querySelector(prompts[name])),
    PROMPTS,
    { polling: 20 },
  );
  return found.jsonValue();
}

/** Wins if it can, passes, and discards its last tile, until the game ends or for `decisions` prompts. */
export async function playByClicking(page, decisions = Infinity) {
  for (let prompt; decisions-- > 0 && (prompt = await nextPrompt(page)) !== 'over';) {
    await page.locator(PROMPTS[prompt]).last().click();
  }
}
