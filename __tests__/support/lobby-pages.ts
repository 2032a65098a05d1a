// User actions in the web client's lobby.
import { button, openPage } from './browser';
import { QUICK, keyOf } from './hosting';

export const idOf = (page) => /room\/([\w-]+)/.exec(page.url())[1];
export const link = (page, name) => page.getByRole('link', { name, exact: true });
export const seatRow = (page, seat) => page.locator('.room-seats li').nth(seat);

export async function choose(page, choices) {
  for (const [field, label] of Object.entries(choices)) {
    await page.getByLabel(field, { exact: true }).selectOption({ label });
  }
}

export async function say(page, text) {
  await page.getByLabel('Message').fill(text);
  await button(page, 'Send').click();
}

export async function createRoom(page, choices) {
  await button(page, 'Create a room').click();
  await choose(page, choices);
  await button(page, 'Create').click();
  await page.waitForURL(/room/);
}

/** Opens a page as a player with a saved name and key. */
export function pageOf(name, url, options = {}) {
  const stored = { settings: { name }, player: { key: keyOf(name) } };
  return openPage(url, { stored, ...options });
}

/** Creates a room hosted by the first of these players. Returns its ID and their seats. */
export async function hostedRoom(server, [first, ...guests], setup = {}, unlisted = false) {
  const person = (name) => ({ playerName: name, playerKey: keyOf(name) });
  const setupData = { ...QUICK, ...setup };
  const joined = [await server.ask('create', { setupData, unlisted, host: person(first) })];
  const id = joined[0].matchID;
  for (const name of guests) joined.push(await server.ask(`${id}/join`, person(name)));
  const seats = joined.map(({ playerID, playerCredentials }) => ({
    playerID,
    credentials: playerCredentials,
  }));
  return { id, seats, start: () => server.ask(`${id}/start`, { ...seats[0], bot: 'Nop' }) };
}
