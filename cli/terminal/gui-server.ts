// The web client's table as a window on a command: for `-v`, and for the actor Gui.
import { once } from 'node:events';
import type { GuiServer } from '../../server/gui';
import { tell } from '../output';

export async function startGuiServer(): Promise<GuiServer> {
  return (await import('../../server/gui')).GuiServer.start();
}

/** Keeps the pages alive after the game, until they are closed or the person presses Ctrl-C. */
export async function serveUntilLeft(server: GuiServer): Promise<void> {
  tell('The table stays open until you close its page or press Ctrl-C.');
  await Promise.race([server.untilLeft(), once(process, 'SIGINT')]);
  server.close();
}
