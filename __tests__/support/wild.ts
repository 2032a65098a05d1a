// A run in which wild-bot.js misbehaves in one game.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith, riichi } from './cli';

export const BAD_GAME = 9;
export const RUN = 'simulate -s 1 -g 16 --rule length=one-round --default-actor Nop --json --each';

export function wildRun() {
  const cwd = folderWith({ 'wild.js': readFileSync(join(__dirname, 'wild-bot.js')) });
  const calm = riichi(`${RUN} -t 1 -1 wild.js(show)`, { cwd });
  const hand = calm.stderr.split('\n')[BAD_GAME];
  const games = calm.json().each;
  return {
    cwd,
    games,
    seed: games[BAD_GAME].seed,
    actor: (misdeed) => `wild.js(${misdeed},${hand})`,
  };
}
