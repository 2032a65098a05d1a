// Starts and stops the local web server that `-v` and the actor Gui use. It is loaded on demand.
import { once } from 'node:events';
import type { GuiServer } from '../../server/gui';
import { printMessage } from '../output';

export async function startGuiServer(): Promise<GuiServer> {
  return (await import('../../server/gui')).GuiServer.start();
}

/** Keeps serving after the game, until the pages are closed or the user presses Ctrl-C. */
export async function serveUntilClosed(server: GuiServer): Promise<void> {
  printMessage('The table stays open until you close its page or press Ctrl-C.');
  await Promise.race([server.waitUntilAbandoned(), once(process, 'SIGINT')]);
  server.close();
}
