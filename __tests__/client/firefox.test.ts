// The lobby's main path. Every other browser test runs in Chromium.
import { defaultAction } from 'bgio-riichi';
import {
  button,
  describeWithFirefox,
  nextPrompt,
  openPage,
  playByClicking,
} from '../support/browser';
import { startServer } from '../support/hosting';
import { createRoom, idOf, link, say, seatRow } from '../support/lobby-pages';
import { networkTo } from '../support/network';

describeWithFirefox('in Firefox', () => {
  test('a host opens a room, chats, plays through an outage, replays and asks for a rematch', async () => {
    const server = await startServer();
    const network = await networkTo(server.url);
    const page = await openPage(network.url, {
      expectedErrors: /ws:\/\/127\.0\.0\.1/,
      reducedMotion: null,
    });
    await page.getByLabel('Your name').fill('Fox');
    await createRoom(page, {
      Length: 'One round',
      Clock: 'Untimed',
      'Bot speed': 'Instant',
      'West seat': 'EfficiencyBot',
    });
    const id = idOf(page);
    const friend = await server.watch(id, '1', await server.join(id, 1, 'Friend'));
    friend.playBy(defaultAction);
    await seatRow(page, 1).getByText('Friend').waitFor();
    await say(page, 'hello');
    await page.getByRole('log').getByText('hello').waitFor();
    await button(page, 'Start with bots').click();
    await playByClicking(page, 1);
    await nextPrompt(page);

    network.cut();
    await page.getByText('You are offline').waitFor();
    network.restore();
    await playByClicking(page);
    const { players, outcome } = await server.finished(id);
    expect(players).toEqual(['Fox', 'Friend', 'EfficiencyBot', 'ExpertBot']);

    await button(page, 'Play again').click();
    await seatRow(page, 1).getByText('Seat held').waitFor();
    await link(page, 'Lobby').click();
    const games = page.getByRole('region', { name: 'My games' });
    await games.getByText(`Place ${outcome.ranks[0]} · ${outcome.scores[0]} points`).waitFor();
    await link(games, 'Replay').click();
    await page.locator('.table').waitFor();
  }, 300_000);
});
