import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord, replayRecord } from 'bgio-riichi';
import { GuiServer } from '../../server/gui';
import { ROOT } from '../support/cli';
import { afterTest } from '../support/hosting';

test("a terminal's page has its record once the game is over, in a format that exists", async () => {
  const game = replayRecord(
    readRecord(readFileSync(join(ROOT, '__tests__/fixtures/version-1.riichi.json'))),
  );
  const server = await GuiServer.start();
  afterTest(() => server.close());
  const { rules, players } = game;
  const channel = server.open({ rules, players, bots: [], seat: null, isOpen: true });
  const status = async (format) =>
    (await fetch(`${channel.address.replace('/#', '')}?format=${format}`)).status;

  expect(await status('mjai')).toBe(409);
  channel.sendTranscript(game);
  expect([await status('mjai'), await status('pdf')]).toEqual([200, 400]);
});
